/* Applies a merge patch, along with what follows from it. */
#include "base/util.h"
#include "character/reader.h"

/* One key of an object that is being patched. Of two members with that key, the last counts. */
typedef struct Keyed {
    TableLink link;
    struct Keyed *next;
    Json value;
    const Json *change;
} Keyed;

typedef struct {
    Table by_key;
    Keyed *first, *last;
} Members;

static bool has_key(const TableLink *link, const void *key) {
    return span_is(span_of(((const Keyed *)link)->value.key), key);
}

/* A new one is null. */
static Keyed *member_for(Members *members, const char *key, Arena *arena) {
    uint64_t hash = hash_name(key, 0);
    Keyed *keyed = table_find(&members->by_key, hash, has_key, key);
    if (keyed) {
        return keyed;
    }
    keyed = arena_array(arena, 1, sizeof *keyed);
    if (!keyed || !table_insert(&members->by_key, &keyed->link, hash)) {
        return NULL;
    }
    keyed->value.key = key;
    *(members->last ? &members->last->next : &members->first) = keyed;
    return members->last = keyed;
}

static bool list_members(Members *members, const Json *first, bool are_changes, Arena *arena) {
    for (const Json *member = first; member; member = member->next) {
        Keyed *keyed = member_for(members, member->key, arena);
        if (!keyed) {
            return false;
        }
        if (are_changes) {
            keyed->change = member;
        } else {
            keyed->value = *member;
        }
    }
    return true;
}

/* Copies keep their `parent`, which is how the reader tells what the patch touched. */
static bool merge(Json *object, const Json *patch, Arena *arena) {
    Members members = {0};
    bool done = list_members(&members, object->first, false, arena) &&
                list_members(&members, patch->first, true, arena);
    table_free(&members.by_key);
    object->first = members.first ? &members.first->value : NULL;
    object->count = 0;
    for (Keyed *keyed = members.first; done && keyed; keyed = keyed->next) {
        Json *value = &keyed->value;
        const Json *inner = value->type == JSON_OBJECT ? value->first : NULL;
        *value = keyed->change ? *keyed->change : *value;
        value->next = keyed->next ? &keyed->next->value : NULL;
        object->count++;
        if (keyed->change && value->type == JSON_OBJECT) {
            value->first = inner;
            done = merge(value, keyed->change, arena);
        }
    }
    if (done) {
        unlink_nulls(object);
    }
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
