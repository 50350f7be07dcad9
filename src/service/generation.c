#include "service/generation.h"

#include "base/context.h"
#include "base/hash.h"
#include "base/private_folders.h"
#include "base/util.h"
#include "character/editor_constants.h"
#include "service/saves.h"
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

static bool name_version(Generation *generation, lk_error *error) {
    const char *page = generation->source.page_version;
    uint64_t hash = page ? hash_files(built_in_files, hash_text(lk_version()) ^ hash_text(page)) : 0;
    return (page || random_fill(&hash, sizeof hash, error)) &&
           snprintf(generation->version, VERSION_SIZE, "%016" PRIx64, hash) > 0;
}

Generation *generation_new(GenerationSource source, lk_error *error) {
    Generation *generation = calloc(1, sizeof *generation);
    if (!generation) {
        source.close(source.owner);
        error_set_memory(error);
        return NULL;
    }
    generation->source = source;
    generation->mutex = MUTEX_UNLOCKED;
    atomic_init(&generation->references, 1);
    generation->blank = lk_character_new(source.wardrobe, error);
    if (!generation->blank || !name_version(generation, error)) {
        generation_release(generation);
        return NULL;
    }
    return generation;
}

Generation *generation_retain(Generation *generation) {
    atomic_fetch_add(&generation->references, 1);
    return generation;
}

static lk_renderer *pop_renderer(Buffer *idle) {
    if (idle->size == 0) {
        return NULL;
    }
    idle->size -= sizeof(lk_renderer *);
    return ((lk_renderer **)idle->data)[idle->size / sizeof(lk_renderer *)];
}

void generation_release(Generation *generation) {
    if (!generation || atomic_fetch_sub(&generation->references, 1) != 1) {
        return;
    }
    while (generation->idle_renderers.size > 0) {
        lk_renderer_free(pop_renderer(&generation->idle_renderers));
    }
    buffer_free(&generation->idle_renderers);
    for (size_t i = 0; i < GENERATION_FILES; i++) {
        lk_bytes_free(&generation->files[i]);
    }
    lk_character_release(generation->blank);
    generation->source.close(generation->source.owner);
    free(generation);
}

static bool constants_json(const Generation *generation, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_text_member(&writer, "version", generation->version);
    json_write_number_member(&writer, "slot_count", SAVE_SLOT_COUNT);
    bool done =
        write_editor_constants(&writer, generation->source.wardrobe, generation->source.context, error);
    json_close(&writer, '}');
    return buffer_give_if(done, &text, out, error);
}

static bool make_file(const Generation *generation, GenerationFile file, lk_bytes made[GENERATION_FILES],
                      lk_error *error) {
    if (file == CONSTANTS) {
        return constants_json(generation, &made[CONSTANTS], error);
    }
    bool is_paint = file <= PAINT_INDEX;
    lk_bytes *pair = &made[is_paint ? PAINT_PNG : BRANDS_PNG];
    return lk_wardrobe_sheet(generation->source.wardrobe, generation->source.context,
                             is_paint ? LK_SHEET_PAINT : LK_SHEET_BRANDS, &pair[0], &pair[1], error);
}

const lk_bytes *generation_file(Generation *generation, GenerationFile file, lk_error *error) {
    mutex_lock(&generation->mutex);
    bool exists = generation->files[file].data != NULL;
    mutex_unlock(&generation->mutex);
    /* Drawings need the lock too, so it is not held for this. Of two threads, the first to finish wins. */
    lk_bytes made[GENERATION_FILES] = {0};
    if (!exists && !make_file(generation, file, made, error)) {
        return NULL;
    }
    mutex_lock(&generation->mutex);
    for (size_t i = 0; i < GENERATION_FILES; i++) {
        if (generation->files[i].data) {
            lk_bytes_free(&made[i]);
        } else {
            generation->files[i] = made[i];
        }
    }
    mutex_unlock(&generation->mutex);
    return &generation->files[file];
}

void write_address(JsonWriter *writer, const char *key, const Generation *generation, const char *folder,
                   const char *name, const char *ending) {
    Buffer address = {0};
    buffer_print(&address, "/w/%s%s", generation->version, folder);
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++) {
        buffer_print(&address, isalnum(*letter) || *letter == '_' || *letter == '-' ? "%c" : "%%%02X",
                     *letter);
    }
    buffer_append_text(&address, ending);
    writer->out->failed |= !buffer_finish(&address, NULL);
    json_write_text_member(writer, key, address.failed ? NULL : address.data);
    buffer_free(&address);
}

bool generation_shows_code(const Generation *generation, const char *message) {
    return lk_game_context(generation->source.wardrobe) &&
           (*message == ' ' || strstr(message, ".dm:") || strstr(message, ".dme:"));
}

bool generation_is_private_path(const Generation *generation, const char *path) {
    const Roots *roots = &generation->source.context->roots;
    return is_private_path(roots, roots->count, path);
}

lk_renderer *generation_take_renderer(Generation *generation, lk_error *error) {
    mutex_lock(&generation->mutex);
    lk_renderer *renderer = pop_renderer(&generation->idle_renderers);
    mutex_unlock(&generation->mutex);
    return renderer ? renderer : lk_renderer_new(generation->source.context, error);
}

void generation_give_renderer(Generation *generation, lk_renderer *renderer) {
    if (!renderer) {
        return;
    }
    mutex_lock(&generation->mutex);
    buffer_append(&generation->idle_renderers, &renderer, sizeof(lk_renderer *));
    if (generation->idle_renderers.failed) {
        generation->idle_renderers.failed = false;
        lk_renderer_free(renderer);
    }
    mutex_unlock(&generation->mutex);
}
