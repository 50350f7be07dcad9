/* How Windows reads a path's text. */
#include "base/hash.h"
#include "base/system.h"
#include "base/util.h"
#include "base/windows/wide.h"

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

const char *path_past_drive(const char *path) {
    if (is_separator(path[0]) && is_separator(path[1]) && path[2] == '?' && is_separator(path[3])) {
        path += 4;
    }
    char letter = (char)(path[0] | ' ');
    return letter >= 'a' && letter <= 'z' && path[1] == ':' ? path + 2 : path;
}

const char *path_name(const char *path) {
    const char *name = path_past_drive(path);
    for (const char *at = name; *at; at++) {
        name = is_separator(*at) ? at + 1 : name;
    }
    return name;
}

bool path_is_absolute(const char *path) {
    return is_separator(path[0]) || path_past_drive(path) != path;
}

/* Whatever follows a dot, and spaces before it, make no difference. */
static bool is_device(Span name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const superscripts[] = {"\xc2\xb9", "\xc2\xb2", "\xc2\xb3"};
    Span stem = span_take(&name, '.');
    while (stem.length > 0 && stem.start[stem.length - 1] == ' ') {
        stem.length--;
    }
    bool found = false;
    if (stem.length > 3 && (span_is((Span){stem.start, 3}, "com") || span_is((Span){stem.start, 3}, "lpt"))) {
        Span number = {stem.start + 3, stem.length - 3};
        found = number.length == 1 && *number.start >= '1' && *number.start <= '9';
        for (size_t i = 0; i < COUNT_OF(superscripts); i++) {
            found |= span_is(number, superscripts[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        found |= span_is(stem, devices[i]);
    }
    return found;
}

bool name_is_allowed(Span name) {
    for (size_t i = 0; i < name.length; i++) {
        if ((unsigned char)name.start[i] < ' ' || strchr("<>:\"/\\|?*", name.start[i])) {
            return false;
        }
    }
    return name.length > 0 && !strchr(". ", name.start[name.length - 1]) && !is_device(name);
}

uint64_t name_hash(const char *name) {
    wchar_t wide[PATH_SIZE];
    wchar_t upper[PATH_SIZE];
    int length = MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, PATH_SIZE);
    length = length ? LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, length, upper, PATH_SIZE) : 0;
    return length ? hash_bytes(upper, (size_t)length * sizeof *upper, 0) : hash_text(name);
}

bool path_may_be_short(const char *path) {
    return strchr(path, '~') != NULL;
}
