#include "service/edition.h"

#include "base/context.h"
#include "base/hash.h"
#include "base/private_folders.h"
#include "base/util.h"
#include "service/constants.h"
#include "service/secret.h"
#include "wardrobe/built_in.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_files(const EmbeddedFile *table, uint64_t hash) {
    for (const EmbeddedFile *file = table; file->path; file++) {
        hash = hash_bytes(file->bytes, file->size, hash);
    }
    return hash;
}

static bool name_version(Edition *edition, lk_error *error) {
    const char *page = edition->source.page_version;
    uint64_t hash = page ? hash_files(built_in_files, hash_text(lk_version()) ^ hash_text(page)) : 0;
    return (page || random_fill(&hash, sizeof hash, error)) &&
           snprintf(edition->version, VERSION_SIZE, "%016" PRIx64, hash) > 0;
}

Edition *edition_new(EditionSource source, lk_error *error) {
    Edition *edition = calloc(1, sizeof *edition);
    if (!edition) {
        source.close(source.owner);
        error_set_memory(error);
        return NULL;
    }
    edition->source = source;
    edition->mutex = MUTEX_UNLOCKED;
    atomic_init(&edition->references, 1);
    edition->blank = lk_character_new(source.wardrobe, error);
    if (!edition->blank || !name_version(edition, error)) {
        edition_release(edition);
        return NULL;
    }
    return edition;
}

Edition *edition_retain(Edition *edition) {
    atomic_fetch_add(&edition->references, 1);
    return edition;
}

static lk_renderer *pop_renderer(Buffer *idle) {
    if (idle->size == 0) {
        return NULL;
    }
    idle->size -= sizeof(lk_renderer *);
    return ((lk_renderer **)idle->data)[idle->size / sizeof(lk_renderer *)];
}

void edition_release(Edition *edition) {
    if (!edition || atomic_fetch_sub(&edition->references, 1) != 1) {
        return;
    }
    while (edition->idle_renderers.size > 0) {
        lk_renderer_free(pop_renderer(&edition->idle_renderers));
    }
    buffer_free(&edition->idle_renderers);
    for (size_t i = 0; i < EDITION_FILES; i++) {
        lk_bytes_free(&edition->files[i]);
    }
    lk_character_release(edition->blank);
    edition->source.close(edition->source.owner);
    free(edition);
}

static bool make_file(const Edition *edition, EditionFile file, lk_bytes made[EDITION_FILES],
                      lk_error *error) {
    if (file == CONSTANTS) {
        return constants_json(edition, &made[CONSTANTS], error);
    }
    bool is_paint = file <= PAINT_INDEX;
    lk_bytes *pair = &made[is_paint ? PAINT_PNG : BRANDS_PNG];
    return lk_wardrobe_sheet(edition->source.wardrobe, edition->source.context,
                             is_paint ? LK_SHEET_PAINT : LK_SHEET_BRANDS, &pair[0], &pair[1], error);
}

const lk_bytes *edition_file(Edition *edition, EditionFile file, lk_error *error) {
    mutex_lock(&edition->mutex);
    bool exists = edition->files[file].data != NULL;
    mutex_unlock(&edition->mutex);
    /* Drawings need the lock too, so it is not held for this. Of two threads, the first to finish wins. */
    lk_bytes made[EDITION_FILES] = {0};
    if (!exists && !make_file(edition, file, made, error)) {
        return NULL;
    }
    mutex_lock(&edition->mutex);
    for (size_t i = 0; i < EDITION_FILES; i++) {
        if (edition->files[i].data) {
            lk_bytes_free(&made[i]);
        } else {
            edition->files[i] = made[i];
        }
    }
    mutex_unlock(&edition->mutex);
    return &edition->files[file];
}

void write_address(JsonWriter *writer, const char *key, const Edition *edition, const char *folder,
                   const char *name, const char *ending) {
    Buffer address = {0};
    buffer_print(&address, "/w/%s%s", edition->version, folder);
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++) {
        buffer_print(&address, isalnum(*letter) || *letter == '_' || *letter == '-' ? "%c" : "%%%02X",
                     *letter);
    }
    buffer_append_text(&address, ending);
    writer->out->failed |= !buffer_finish(&address, NULL);
    json_write_text_member(writer, key, address.failed ? NULL : address.data);
    buffer_free(&address);
}

bool edition_shows_code(const Edition *edition, const char *message) {
    return lk_game_context(edition->source.wardrobe) &&
           (*message == ' ' || strstr(message, ".dm:") || strstr(message, ".dme:"));
}

bool edition_is_private_path(const Edition *edition, const char *path) {
    const Roots *roots = &edition->source.context->roots;
    return is_private_path(roots, roots->count, path);
}

lk_renderer *edition_take_renderer(Edition *edition, lk_error *error) {
    mutex_lock(&edition->mutex);
    lk_renderer *renderer = pop_renderer(&edition->idle_renderers);
    mutex_unlock(&edition->mutex);
    return renderer ? renderer : lk_renderer_new(edition->source.context, error);
}

void edition_give_renderer(Edition *edition, lk_renderer *renderer) {
    if (!renderer) {
        return;
    }
    mutex_lock(&edition->mutex);
    buffer_append(&edition->idle_renderers, &renderer, sizeof(lk_renderer *));
    if (edition->idle_renderers.failed) {
        edition->idle_renderers.failed = false;
        lk_renderer_free(renderer);
    }
    mutex_unlock(&edition->mutex);
}
