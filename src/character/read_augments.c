/* Reads the limbs' augments, then the implants in them, then each limb's style, then its colours. */
#include "base/util.h"
#include "character/reader.h"

enum { FINISH_STRING_LENGTH = 7 * FINISH_COLORS };

/* For each limb, whether its augment or its style is hidden. What depends on it is then hidden too, but is
 * not reported. */
typedef struct {
    bool is_waiting[LIMBS];
} Waiting;

static void read_item(Reader *reader, const Json *value, int limb, Waiting *waiting) {
    const Entry *item = find_named(reader, value, value->text, KIND_AUGMENT, NULL);
    bool is_worn = item && allows(reader, value, item, objection_to_augment(reader->character, item, limb));
    reader->character->augments[limb].item = is_worn ? item : NULL;
    waiting->is_waiting[limb] = !is_worn;
}

static void read_implant(Reader *reader, const Json *value) {
    lk_character *character = reader->character;
    const Entry *implant = find_named(reader, value, value->text, KIND_IMPLANT, NULL);
    if (!implant) {
        return;
    }
    size_t place = 0;
    while (place < character->implant_count &&
           !span_is(span_of(character->implants[place]->group), value->key)) {
        place++;
    }
    if (!span_is(span_of(implant->group), value->key)) {
        hide(reader, value, HIDDEN_UNFIT, "%.80s goes in \"%.60s\"", implant->name, implant->group);
    } else if (place == MOST_IMPLANTS) {
        hide(reader, value, HIDDEN_UNFIT, "that is past the limit of %d implants", MOST_IMPLANTS);
    } else if (allows(reader, value, implant, objection_to_implant(character, implant))) {
        character->implants[place] = implant;
        character->implant_count = MAX(character->implant_count, place + 1);
    } else if (limb_of_zone(implant->zone) != NO_LIMB &&
               objection_to_entry(character, implant, NULL).rule == ALLOWED) {
        character->waiting_points[limb_of_zone(implant->zone)] += implant->cost;
    }
}

const Entry *find_style(const lk_wardrobe *wardrobe, const char *name) {
    const Entry *brand = wardrobe_find(wardrobe, KIND_BRAND, NULL, name);
    return brand ? brand : wardrobe_find(wardrobe, KIND_FINISH, NULL, name);
}

static void read_style(Reader *reader, const Json *value, int limb, Waiting *waiting) {
    if (waiting->is_waiting[limb] && !is_patched(reader, value)) {
        return;
    }
    const Entry *style = find_style(reader->wardrobe, value->text);
    style = style ? style : find_named(reader, value, value->text, KIND_FINISH, NULL);
    Objection objection = objection_to_style(reader->character, style, limb);
    if (objection.rule == NOT_OFFERED && !is_patched(reader, value)) {
        objection.rule = ALLOWED;
    }
    if (style && allows(reader, value, style, objection)) {
        reader->character->augments[limb].style = style;
    } else {
        waiting->is_waiting[limb] = true;
    }
}

static bool is_finish_string(const char *text) {
    bool is_right = strlen(text) == FINISH_STRING_LENGTH;
    for (const char *color = text; is_right && *color; color += 7) {
        is_right = *color == '#' && strspn(color + 1, "0123456789abcdefABCDEF") == 6;
    }
    return is_right;
}

static void read_style_colors(Reader *reader, const Json *value, int limb, Waiting *waiting) {
    Augment *augment = &reader->character->augments[limb];
    if (!is_finish_string(value->text)) {
        hide(reader, value, HIDDEN_INVALID, "expected four \"#rrggbb\" run together");
    } else if (augment->style && augment->style->kind == KIND_FINISH) {
        augment->colors = read_colors(reader, value);
    } else if (!waiting->is_waiting[limb] || is_patched(reader, value)) {
        hide(reader, value, HIDDEN_UNFIT, "the %s has no recolourable finish", limb_names[limb]);
    }
}

static bool is_set(Reader *reader, const Json *value) {
    return has_type(reader, value, JSON_STRING) && !means_none(value);
}

typedef void LimbReader(Reader *reader, const Json *value, int limb, Waiting *waiting);

static void read_by_limb(Reader *reader, const Json *limbs, LimbReader *read, Waiting *waiting) {
    for (const Json *value = limbs ? limbs->first : NULL; value; value = value->next) {
        int limb = limb_named(value->key);
        if (limb != NO_LIMB && is_set(reader, value)) {
            read(reader, value, limb, waiting);
        } else if (limb == NO_LIMB && read != read_item && is_set(reader, value)) {
            hide(reader, value, HIDDEN_INVALID, "there is no limb \"%.60s\"", value->key);
        }
    }
}

void read_augments(Reader *reader) {
    Waiting waiting = {0};
    const Json *augments = object_preference(reader, KEY_AUGMENTS);
    read_by_limb(reader, augments, read_item, &waiting);
    for (const Json *value = augments ? augments->first : NULL; value; value = value->next) {
        if (limb_named(value->key) == NO_LIMB && is_set(reader, value)) {
            read_implant(reader, value);
        }
    }
    read_by_limb(reader, object_preference(reader, KEY_STYLES), read_style, &waiting);
    read_by_limb(reader, object_preference(reader, KEY_STYLE_COLORS), read_style_colors, &waiting);
}
