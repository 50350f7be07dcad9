/* Plain C, so that it can be tested on any system. */
#include "base/windows/link_text.h"

#include <stdio.h>
#include <string.h>

#define DRIVES "\\??\\"

static bool starts_with_drive(const char *path) {
    char letter = (char)(path[0] | ' ');
    return letter >= 'a' && letter <= 'z' && path[1] == ':' && path[2] == '\\';
}

bool link_destination(Span folder, const char *text, bool is_relative, char out[PATH_SIZE]) {
    if (is_relative) {
        return !strchr("\\/", *text) && !strchr(text, ':') &&
               snprintf(out, PATH_SIZE, "%.*s%s", (int)folder.length, folder.start, text) < PATH_SIZE;
    }
    return strncmp(text, DRIVES, strlen(DRIVES)) == 0 && starts_with_drive(text + strlen(DRIVES)) &&
           snprintf(out, PATH_SIZE, "%s", text + strlen(DRIVES)) < PATH_SIZE;
}

bool link_is_volume(const char *text) {
    static const char start[] = DRIVES "Volume{";
    if (strncmp(text, start, strlen(start)) != 0) {
        return false;
    }
    text += strlen(start);
    return strcmp(text + strspn(text, "0123456789abcdefABCDEF-"), "}\\") == 0;
}
