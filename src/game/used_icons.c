#include "game/used_icons.h"

#include "base/hash.h"
#include "icon/library.h"

#include <string.h>

typedef struct {
    const char *name;
    uint64_t states;
    bool took_pixels;
} Use;

static uint64_t hash_states(const lk_icon *icon) {
    const lk_icon_info *info = lk_icon_get_info(icon);
    uint64_t hash = (uint64_t)info->width << 32 | (uint32_t)info->height;
    for (size_t i = 0; i < info->state_count; i++) {
        const char *name = lk_icon_get_state(icon, i)->name;
        hash = hash_bytes(name, strlen(name) + 1, hash);
    }
    return hash;
}

static void note_use(void *state, Span name, const lk_icon *icon, bool has_pixels) {
    UsedIcons *used = state;
    char *copy = arena_array(&used->names, name.length + 1, 1);
    used->uses.failed |= !copy;
    if (copy) {
        Use use = {memcpy(copy, name.start, name.length), hash_states(icon), has_pixels};
        buffer_append(&used->uses, &use, sizeof use);
    }
}

bool used_icons_note(UsedIcons *used, lk_context *context, lk_error *error) {
    library_visit_files(context, note_use, used);
    return !used->uses.failed || FAIL_MEMORY(error);
}

void used_icons_free(UsedIcons *used) {
    buffer_free(&used->uses);
    arena_free(&used->names);
}

bool used_icons_are_stale(const UsedIcons *used, const char *path) {
    lk_icon *icon = lk_icon_read(path, NULL);
    const Use *uses = (const Use *)(const void *)used->uses.data;
    bool is_stale = false;
    for (size_t i = 0; i < used->uses.size / sizeof *uses; i++) {
        is_stale |= text_ends_any_case(path, uses[i].name) &&
                    (uses[i].took_pixels || !icon || hash_states(icon) != uses[i].states);
    }
    lk_icon_free(icon);
    return is_stale;
}
