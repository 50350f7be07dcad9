#include <likeness/bindings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lk_collect_warning(void *lines, const char *message) {
    lk_bytes *bytes = lines;
    size_t room = strlen(message) + sizeof "\n";
    char *data = realloc(bytes->data, bytes->size + room);
    if (data) {
        (void)snprintf(data + bytes->size, room, "%s\n", message);
        *bytes = (lk_bytes){data, bytes->size + room - 1};
    }
}
