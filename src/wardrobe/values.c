/* Reads the small values that a wardrobe is made of. */
#include "base/roots.h"
#include "base/util.h"
#include "wardrobe/colors.h"
#include "wardrobe/loader.h"

#include <math.h>
#include <stdio.h>

enum { FARTHEST_OFFSET = 4096 };

void refuse_as_told(Loader *loader, const Json *value) {
    if (loader->error.status != LK_ERROR_MEMORY) {
        loader->error.status = loader->error.status == LK_ERROR_LIMIT ? LK_ERROR_LIMIT : LK_ERROR_INPUT;
        json_locate(&loader->source->document, value, &loader->error);
    }
    loader->failed = true;
}

void refuse(Loader *loader, const Json *value, const char *format, ...) {
    if (!loader->failed) {
        va_list arguments;
        va_start(arguments, format);
        loader->error.status = LK_ERROR_INPUT;
        format_message(loader->error.message, sizeof loader->error.message, format, arguments);
        va_end(arguments);
        refuse_as_told(loader, value);
    }
}

void refuse_past_limit(Loader *loader, const Json *value, size_t limit, const char *what) {
    if (!loader->failed) {
        error_set(&loader->error, LK_ERROR_LIMIT, "past the limit of %zu %s", limit, what);
        refuse_as_told(loader, value);
    }
}

void *take(Loader *loader, size_t count, size_t each) {
    void *memory = loader->failed ? NULL : arena_array(&loader->wardrobe->arena, count, each);
    if (!memory && !loader->failed) {
        error_set_memory(&loader->error);
        loader->failed = true;
    }
    return memory;
}

const char *take_text(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = take(loader, (size_t)MAX(length, 0) + 1, 1);
    if (!text) {
        return "";
    }
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)MAX(length, 0) + 1, format, arguments);
    va_end(arguments);
    return text;
}

bool expect(Loader *loader, const Json *value, JsonType type) {
    if (value && value->type != type) {
        refuse(loader, value, "expected %s, not %s", json_type_name(&(Json){.type = type}),
               json_type_name(value));
    }
    return value && !loader->failed;
}

const Json *any_member(const Loader *loader, const Json *object, const char *key) {
    const Json *value = object && !loader->failed ? json_member(object, key) : NULL;
    return value && value->type != JSON_NULL ? value : NULL;
}

const Json *member(Loader *loader, const Json *object, const char *key, JsonType type) {
    const Json *value = any_member(loader, object, key);
    return expect(loader, value, type) ? value : NULL;
}

static int place_among(const char *words, const char *word) {
    Span rest = span_of(words);
    for (int place = 0; rest.length > 0; place++) {
        if (span_is(span_take(&rest, ' '), word)) {
            return place;
        }
    }
    return -1;
}

static void warn_of_key(Loader *loader, const Json *value, const char *keys, const char *more_keys) {
    char words[1024];
    (void)snprintf(words, sizeof words, "%s %s", keys, more_keys);
    Suggester suggester = {.wanted = value->key};
    for (char *rest = words; rest;) {
        char *word = rest;
        rest = strchr(rest, ' ');
        if (rest) {
            *rest++ = '\0';
        }
        suggester_offer(&suggester, word);
    }
    json_warn(&loader->source->document, value, "unknown key%s", suggester_wording(&suggester));
}

void warn_of_other_keys(Loader *loader, const Json *object, const char *keys, const char *more_keys) {
    for (const Json *value = first_of(object); value && json_wants_warnings(&loader->source->document);
         value = value->next) {
        if (place_among(keys, value->key) < 0 && place_among(more_keys, value->key) < 0) {
            warn_of_key(loader, value, keys, more_keys);
        }
    }
}

const Json *read_texts(Loader *loader, const Json *object, const char *key) {
    const Json *list = member(loader, object, key, JSON_ARRAY);
    const Json *name = first_of(list);
    while (expect(loader, name, JSON_STRING)) {
        name = name->next;
    }
    return list;
}

const char *text_member(Loader *loader, const Json *object, const char *key, const char *fallback) {
    const Json *value = member(loader, object, key, JSON_STRING);
    return value ? value->text : fallback;
}

const char *required_text(Loader *loader, const Json *object, const char *key) {
    const char *text = text_member(loader, object, key, "");
    if (!*text) {
        refuse(loader, object, "\"%s\" is missing", key);
    }
    return text;
}

bool flag_member(Loader *loader, const Json *object, const char *key, bool fallback) {
    const Json *value = any_member(loader, object, key);
    /* DM has only 1 and 0. */
    if (!value || value->type != JSON_NUMBER || !loader->source->is_games) {
        value = member(loader, object, key, JSON_BOOLEAN);
    }
    return value ? value->number != 0 : fallback;
}

static double read_number(Loader *loader, const Json *value, double lowest, double highest) {
    if (expect(loader, value, JSON_NUMBER) && (value->number < lowest || value->number > highest)) {
        refuse(loader, value, "expected a number from %.9g to %.9g", lowest, highest);
    }
    return loader->failed ? lowest : value->number;
}

double number_member(Loader *loader, const Json *object, const char *key, double fallback, double lowest,
                     double highest) {
    const Json *value = any_member(loader, object, key);
    return value ? read_number(loader, value, lowest, highest) : fallback;
}

int read_word(Loader *loader, const Json *value, const char *words) {
    int place = expect(loader, value, JSON_STRING) ? place_among(words, value->text) : 0;
    if (place < 0) {
        refuse(loader, value, "expected one of: %s", words);
    }
    return MAX(place, 0);
}

float read_layer(Loader *loader, const Json *value, float fallback) {
    if (value && value->type == JSON_STRING) {
        const Definition *named = require_definition(loader, LAYERS, value, "layer");
        return named ? (float)named->value->number : fallback;
    }
    return value ? (float)read_number(loader, value, -1e6, -1e-3) : fallback;
}

static Zone require_zone(Loader *loader, const Json *at, const char *name) {
    Zone zone = zone_named(name);
    if (zone == NO_ZONE) {
        refuse(loader, at, "no zone \"%.60s\"; they are head, chest, and l_ or r_ arm, hand and leg", name);
    }
    return zone == NO_ZONE ? HEAD : zone;
}

Zone read_zone(Loader *loader, const Json *name) {
    return expect(loader, name, JSON_STRING) ? require_zone(loader, name, name->text) : NO_ZONE;
}

Zone zone_of_key(Loader *loader, const Json *value) {
    return require_zone(loader, value, value->key);
}

unsigned read_zones(Loader *loader, const Json *list) {
    unsigned zones = 0;
    for (const Json *name = first_of(list); name; name = name->next) {
        zones |= 1U << read_zone(loader, name);
    }
    return zones & ALL_ZONES;
}

const Slot *slot_named(Loader *loader, const Json *at, const char *id) {
    const Slot *slot = wardrobe_slot(loader->wardrobe, id);
    if (!slot) {
        Suggester suggester = {.wanted = id};
        for (size_t i = 0; i < loader->wardrobe->slot_count; i++) {
            suggester_offer(&suggester, loader->wardrobe->slots[i].id);
        }
        refuse(loader, at, "no slot \"%.60s\"%s", id,
               loader->wardrobe->slot_count ? suggester_wording(&suggester)
                                            : "; to add to ours, write \"include\": [\"builtin\"]");
    }
    return slot;
}

Offset read_offset(Loader *loader, const Json *pair) {
    if (expect(loader, pair, JSON_ARRAY) && pair->count != 2) {
        refuse(loader, pair, "expected [right, up]");
    }
    if (!pair || loader->failed) {
        return (Offset){0, 0};
    }
    return (Offset){(float)read_number(loader, pair->first, -FARTHEST_OFFSET, FARTHEST_OFFSET),
                    (float)read_number(loader, pair->first->next, -FARTHEST_OFFSET, FARTHEST_OFFSET)};
}

void add_need(Loader *loader, const Json *at, const char *name, Needs *needs) {
    lk_wardrobe *wardrobe = loader->wardrobe;
    bool is_unwanted = *name == '!';
    name += is_unwanted;
    size_t index = 0;
    while (index < wardrobe->trait_count && !span_is(span_of(name), wardrobe->trait_names[index])) {
        index++;
    }
    if (index == MOST_TRAITS) {
        refuse_past_limit(loader, at, MOST_TRAITS, "traits");
    } else if (*name) {
        if (index == wardrobe->trait_count) {
            wardrobe->trait_names[wardrobe->trait_count++] = name;
        }
        *(is_unwanted ? &needs->unwanted : &needs->wanted) |= BIT(index);
    }
}

Needs read_needs(Loader *loader, const Json *list) {
    Needs needs = {0, 0};
    for (const Json *name = first_of(list); expect(loader, name, JSON_STRING); name = name->next) {
        add_need(loader, name, name->text, &needs);
    }
    return needs;
}

const char *read_icon_path(Loader *loader, const Json *path) {
    if (!expect(loader, path, JSON_STRING)) {
        return NULL;
    }
    const char *folder = loader->source->icons;
    if (strlen(path->text) + (folder ? strlen(folder) + 1 : 0) >= PATH_SIZE) {
        refuse_past_limit(loader, path, PATH_SIZE - 1, "bytes in a path");
    }
    return folder && *folder ? take_text(loader, "%s/%s", folder, path->text) : path->text;
}

Stencil read_stencil(Loader *loader, const Json *object) {
    if (!expect(loader, object, JSON_OBJECT)) {
        return (Stencil){0};
    }
    warn_of_other_keys(loader, object, "icon state size", "");
    (void)required_text(loader, object, "icon");
    return (Stencil){read_icon_path(loader, any_member(loader, object, "icon")),
                     text_member(loader, object, "state", ""),
                     (float)number_member(loader, object, "size", 1, -FARTHEST_OFFSET, FARTHEST_OFFSET)};
}

Colors read_fixed_colors(Loader *loader, const Json *value) {
    Colors colors = {0};
    if (value && !loader->failed && !colors_read(value, &colors, &loader->error)) {
        refuse_as_told(loader, value);
    }
    return colors;
}

ColorRef read_color_ref(Loader *loader, const Json *value) {
    if (value->type == JSON_NUMBER) {
        return (ColorRef){CHOSEN_COLOR, (uint32_t)read_number(loader, value, 1, MOST_COLORS) - 1};
    }
    if (!expect(loader, value, JSON_STRING)) {
        return (ColorRef){FIXED_COLOR, OPAQUE_WHITE};
    }
    for (uint32_t named = 0; named < BODY_COLORS; named++) {
        if (span_is(span_of(value->text), body_color_names[named])) {
            return (ColorRef){BODY_COLOR, named};
        }
    }
    return (ColorRef){FIXED_COLOR, read_fixed_colors(loader, value).values[0]};
}

const Entry *read_reference(Loader *loader, const Json *id, Kind kind, const Slot *slot) {
    if (!expect(loader, id, JSON_STRING)) {
        return NULL;
    }
    const Entry *entry = wardrobe_find(loader->wardrobe, kind, slot, id->text);
    /* Whoever removes an entry should not have to rewrite every species and job that names it. */
    bool is_removed =
        table_find(&loader->definition_lists[kind].by_name, hash_name(id->text, 0), NULL, NULL) != NULL;
    if (!entry && !(is_removed && slot && !find_definition(&loader->definition_lists[kind], id->text))) {
        wardrobe_explain_missing(loader->wardrobe, kind, slot, id->text, &loader->error);
        refuse_as_told(loader, id);
    }
    return entry;
}
