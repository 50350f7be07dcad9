/* Applies a merge patch, along with what follows from it. */
#include "base/util.h"
#include "character/reader.h"

typedef struct {
    TableLink link;
    Json *value;
} Keyed;

static bool has_key(const TableLink *link, const void *key) {
    return span_is(span_of(((const Keyed *)link)->value->key), key);
}

static Json *append_member(Json *object, const Json ***tail, const Json *value, Table *keys, Arena *arena) {
    Json *copy = arena_take(arena, sizeof *copy);
    Keyed *keyed = arena_take(arena, sizeof *keyed);
    if (!copy || !keyed || !table_insert(keys, &keyed->link, hash_name(value->key, 0))) {
        return NULL;
    }
    *copy = *value;
    copy->next = NULL;
    **tail = keyed->value = copy;
    *tail = &copy->next;
    object->count++;
    return copy;
}

/* Copies keep their `parent`, which is how the reader tells what the patch touched. */
static bool merge(Json *object, const Json *patch, Arena *arena) {
    Table keys = {0};
    const Json *old = object->first;
    const Json **tail = &object->first;
    object->first = NULL;
    object->count = 0;
    bool done = true;
    for (; done && old; old = old->next) {
        done = append_member(object, &tail, old, &keys, arena) != NULL;
    }
    for (const Json *change = patch->first; done && change; change = change->next) {
        Keyed *found = table_find(&keys, hash_name(change->key, 0), has_key, change->key);
        Json *value = found ? found->value : append_member(object, &tail, change, &keys, arena);
        if (!value) {
            done = false;
            break;
        }
        const Json *members = found && value->type == JSON_OBJECT ? value->first : NULL;
        const Json *next = value->next;
        *value = *change;
        value->next = next;
        if (change->type == JSON_OBJECT) {
            value->first = members;
            done = merge(value, change, arena);
        }
    }
    unlink_nulls(object);
    table_free(&keys);
    return done;
}

static void forget(const Json *saved, const char *key) {
    const Json *value = key && saved && saved->type == JSON_OBJECT ? json_member(saved, key) : NULL;
    if (value) {
        drop_silently(value);
    }
}

static void forget_colors(const Json *saved, const Slot *slot) {
    for (size_t i = 0; i < MOST_COLORS; i++) {
        forget(saved, slot->color_keys[i]);
    }
}

/* Another species starts with its own parts and colours. */
static void forget_species(const lk_character *character, const Json *saved, const Json *patch) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    const Json *id = json_member(patch, KEY_SPECIES);
    const Entry *species = id && id->type == JSON_STRING
                               ? wardrobe_find(wardrobe, KIND_SPECIES, NULL, id->text)
                               : wardrobe_first(wardrobe, KIND_SPECIES);
    if (!id || !species || species == character->species) {
        return;
    }
    forget(saved, KEY_MUTANT_COLORS);
    forget(saved, KEY_DIGITIGRADE);
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Slot *slot = &wardrobe->slots[i];
        bool is_of_species = slot->kind == KIND_PART || slot->kind == KIND_EYES;
        if (is_of_species || species->species.parts[i].count > 0) {
            forget(saved, slot->key);
        }
        if (is_of_species) {
            forget_colors(saved, slot);
        }
    }
}

/* Another finish starts in its own colours. */
static void forget_style_colors(const lk_character *character, const Json *saved, const Json *patch) {
    const Json *styles = json_member(patch, KEY_STYLES);
    for (int limb = 0; styles && styles->type == JSON_OBJECT && limb < LIMBS; limb++) {
        const Json *style = json_member(styles, limb_names[limb]);
        if (style &&
            (style->type != JSON_STRING || wardrobe_find(character->wardrobe, KIND_FINISH, NULL,
                                                         style->text) != character->augments[limb].style)) {
            forget(json_member(saved, KEY_STYLE_COLORS), limb_names[limb]);
        }
    }
}

static const lk_character *within_points(const lk_character *before, const lk_character *after,
                                         lk_error *error) {
    double budget = before->wardrobe->augment_points;
    if (after && character_points(after) > MAX(budget, character_points(before))) {
        error_set(error, LK_ERROR_INPUT, KEY_AUGMENTS ": that would cost %.0f points, and there are %.0f",
                  character_points(after), budget);
        lk_character_release(after);
        return NULL;
    }
    return after;
}

const lk_character *lk_character_change(const lk_character *character, const char *patch, size_t size,
                                        lk_error *error) {
    JsonDocument saved = {0};
    JsonDocument change = {0};
    const lk_character *changed = NULL;
    if (size > MOST_CHARACTER_BYTES) {
        error_set(error, LK_ERROR_LIMIT, "past the limit of %d KiB for a change",
                  MOST_CHARACTER_BYTES / 1024);
    } else if (json_parse(&change, (Span){patch, size}, error) &&
               (change.root->type == JSON_OBJECT ||
                JSON_FAIL_EXPECTED(&change, change.root, error, "an object")) &&
               json_parse(&saved, span_of(character->json), error)) {
        forget_species(character, saved.root, change.root);
        forget_style_colors(character, saved.root, change.root);
        if (merge((Json *)saved.root, change.root, &saved.arena) || FAIL_MEMORY(error)) {
            changed = character_read(character->wardrobe, saved.root, (Provenance){.patch = change.root},
                                     &saved.arena, error);
        }
    }
    json_free(&change);
    json_free(&saved);
    return within_points(character, changed, error);
}

const lk_character *character_change(const lk_character *character, Buffer *patch, lk_error *error) {
    const lk_character *changed =
        buffer_finish(patch, error) ? lk_character_change(character, patch->data, patch->size, error) : NULL;
    buffer_free(patch);
    return changed;
}
