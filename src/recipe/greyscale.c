/* The set of configs, and drawing one of them. */
#include "recipe/greyscale.h"

#include "base/hash.h"
#include "icon/library.h"
#include "recipe/maker.h"

#include <stdlib.h>

lk_greyscale_set *lk_greyscale_set_new(lk_error *error) {
    lk_greyscale_set *set = calloc(1, sizeof *set);
    if (!set) {
        error_set_memory(error);
        return NULL;
    }
    set->mutex = MUTEX_UNLOCKED;
    return set;
}

void lk_greyscale_set_free(lk_greyscale_set *set) {
    if (!set) {
        return;
    }
    while (set->newest) {
        GreyConfig *config = set->newest;
        set->newest = config->next;
        config_free(config);
    }
    table_free(&set->by_id);
    free(set);
}

static bool has_id(const TableLink *link, const void *id) {
    return strcmp(((const GreyConfig *)link)->id, id) == 0;
}

GreyConfig *set_find(const lk_greyscale_set *set, const char *id) {
    return table_find(&set->by_id, hash_text(id), has_id, id);
}

/* Takes the config over, even when memory runs out. */
static bool set_put(lk_greyscale_set *set, GreyConfig *config, Span json) {
    const uint64_t parts[] = {hash_text(config->id), hash_text(config->template_path),
                              hash_bytes(json.start, json.length, 0)};
    mutex_lock(&set->mutex);
    set->version = hash_bytes(parts, sizeof parts, set->version);
    GreyConfig *held = set_find(set, config->id);
    bool done = held || table_insert(&set->by_id, &config->link, hash_text(config->id));
    if (held) {
        /* The two exchange contents, so that the links stay as they are. */
        GreyConfig old = *held;
        *held = *config;
        held->link = old.link;
        held->next = old.next;
        *config = old;
    } else if (done) {
        config->next = set->newest;
        set->newest = config;
        config = NULL;
    }
    mutex_unlock(&set->mutex);
    config_free(config);
    return done;
}

static const lk_icon *load_template(lk_sheet_maker *maker, const char *path, lk_error *error) {
    IconFile *file = files_named(&maker->recipe.files, span_of(path));
    return file || FAIL_MEMORY(error) ? files_load(&maker->recipe.files, file, false, error) : NULL;
}

bool lk_greyscale_add(lk_sheet_maker *maker, lk_greyscale_set *set, const char *id, const char *json,
                      size_t size, const char *template_path, lk_error *error) {
    maker_begin(maker, NULL, false);
    GreyConfig *config = config_read(&maker->document, (Span){json, size}, id, template_path, error);
    bool done = config && (maker->defers_templates || load_template(maker, template_path, error));
    maker_end(maker);
    if (!done) {
        config_free(config);
        return FAIL_WITHIN(error, "%s", id);
    }
    return set_put(set, config, (Span){json, size}) || FAIL_MEMORY(error);
}

/* Also gives a copy of the template's path, and the set's version. */
static bool write_recipe(lk_greyscale_set *set, const char *id, const char *colors, Recipe *recipe,
                         const char **template_path, uint64_t *version, lk_error *error) {
    mutex_lock(&set->mutex);
    *version = set->version;
    const GreyConfig *config = set_find(set, id);
    bool done = config ? greyscale_to_recipe(set, config, colors, recipe, error)
                       : FAIL(error, LK_ERROR_NOT_FOUND, "no such config is loaded");
    *template_path =
        done ? arena_text(&recipe->arena, config->template_path, strlen(config->template_path)) : NULL;
    mutex_unlock(&set->mutex);
    return done && (*template_path || FAIL_MEMORY(error));
}

/* Unlike a recipe's sprite, a state keeps these from its first layer. */
static bool keep_flags(Sprite *sprite, Arena *arena) {
    const lk_icon_state *source = &sprite->icon->state->facts;
    sprite->facts.movement = source->movement && sprite->facts.frames > 1;
    if (source->hotspot_count == 0) {
        return true;
    }
    lk_hotspot *hotspot = arena_take(arena, sizeof *hotspot);
    if (hotspot) {
        const lk_hotspot *last = &source->hotspots[source->hotspot_count - 1];
        *hotspot = (lk_hotspot){last->x, last->y, 1};
        sprite->facts.hotspots = hotspot;
        sprite->facts.hotspot_count = 1;
    }
    return hotspot != NULL;
}

static bool draw_states(lk_sheet_maker *maker, const char *template_path, Buffer *dmi, lk_error *error) {
    const lk_icon *template = load_template(maker, template_path, error);
    if (!template) {
        return false;
    }
    Shape cell = {template->info.width, template->info.height, 1, 1};
    Recipe *recipe = &maker->recipe;
    Sprite **sprites = arena_array(&recipe->arena, recipe->sprites.count, sizeof(Sprite *));
    if (!sprites) {
        return FAIL_MEMORY(error);
    }
    for (Sprite *sprite = recipe->first; sprite; sprite = sprite->next) {
        sprites[sprite->index] = sprite;
        if (!maker_may_go_on(maker, error) || !maker_draw(maker, sprite, true, error) ||
            !(keep_flags(sprite, &recipe->arena) || FAIL_MEMORY(error))) {
            return FAIL_WITHIN(error, "state \"%.200s\"", sprite->name);
        }
    }
    return maker_encode(maker, sprites, recipe->sprites.count, cell, true, dmi, error);
}

typedef struct {
    lk_sheet_maker *maker;
    const char *template_path;
} DrawRequest;

static void free_kept(void *dmi) {
    if (dmi) {
        buffer_free(dmi);
        free(dmi);
    }
}

static void *draw_to_keep(void *state, size_t *bytes, lk_error *error) {
    const DrawRequest *request = state;
    Buffer *dmi = calloc(1, sizeof *dmi);
    if (!(dmi || FAIL_MEMORY(error)) || !draw_states(request->maker, request->template_path, dmi, error) ||
        !buffer_finish(dmi, error)) {
        free_kept(dmi);
        return NULL;
    }
    *bytes = sizeof *dmi + dmi->capacity;
    return dmi;
}

/* `version` is that of the set, the config and its colours. Any change to a file makes another entry. */
static bool draw_or_recall(DrawRequest request, uint64_t version, Buffer *dmi, lk_error *error) {
    static const CacheKind kept = {draw_to_keep, free_kept};
    const IconFiles *files = &request.maker->recipe.files;
    bool is_known = request.maker->keeps_greyscale &&
                    library_mix_version(files->context, request.template_path, &version, error);
    for (const IconFile *file = files->first; is_known && file; file = file->next) {
        is_known = text_equal(file->name.start, request.template_path) ||
                   library_mix_version(files->context, file->name.start, &version, error);
    }
    if (!is_known) {
        return draw_states(request.maker, request.template_path, dmi, error);
    }
    CacheEntry *entry =
        cache_acquire(&files->context->cache, (CacheKey){&kept, &version, sizeof version}, &request, error);
    const Buffer *found = entry ? cache_value(entry) : NULL;
    if (found) {
        buffer_append(dmi, found->data, found->size);
    }
    cache_unpin(entry);
    return found != NULL;
}

bool lk_greyscale_draw(lk_sheet_maker *maker, lk_greyscale_set *set, const char *id, const char *colors,
                       lk_bytes *dmi, lk_error *error) {
    Buffer file = {0};
    const char *template_path = NULL;
    maker_begin(maker, NULL, false);
    uint64_t parts[] = {0, hash_text(id), hash_text(colors)};
    bool done =
        write_recipe(set, id, colors, &maker->recipe, &template_path, &parts[0], error) &&
        draw_or_recall((DrawRequest){maker, template_path}, hash_bytes(parts, sizeof parts, 0), &file, error);
    maker_end(maker);
    return buffer_give_if(done || FAIL_WITHIN(error, "%s", id), &file, dmi, error);
}
