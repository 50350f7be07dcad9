/* Reads augments and implants, then each limb's style, then its colours. */
#include "base/util.h"
#include "character/reader.h"

enum { FINISH_STRING_LENGTH = 7 * FINISH_COLORS };

/* For each limb, whether it has an item or a style that this wardrobe lacks. What depends on that is kept
 * too. */
typedef struct {
    bool is_strange[LIMBS];
} Strangers;

static bool is_digitigrade_body(const Reader *reader) {
    return reader->character->traits & DIGITIGRADE && !(reader->character->zones_under_parts & LEG_ZONES);
}

static bool takes_item(Reader *reader, const Json *value, const Entry *item, int limb) {
    uint64_t zone = BIT(limb_zones[limb]);
    const Entry *set = item->augment.set;
    if (!(item->augment.limbs & BIT(limb))) {
        drop(reader, value, "%.80s cannot be the %s", item->name, limb_names[limb]);
    } else if (reader->character->zones_under_parts & zone) {
        set_aside(reader, value, "this body has no %s", limb_names[limb]);
    } else if (zone & LEG_ZONES && is_digitigrade_body(reader) && set &&
               !(set->limb_set.shapes & DIGITIGRADE)) {
        set_aside(reader, value, "%.80s has no digitigrade form", item->name);
    } else {
        return true;
    }
    return false;
}

static void read_implant(Reader *reader, const Json *value) {
    lk_character *character = reader->character;
    const Entry *implant = read_choice(reader, value, KIND_IMPLANT, NULL);
    if (!implant) {
        return;
    }
    size_t place = 0;
    while (place < character->implant_count &&
           !span_is(span_of(character->implants[place]->group), value->key)) {
        place++;
    }
    if (!span_is(span_of(implant->group), value->key)) {
        drop(reader, value, "%.80s goes in \"%.60s\"", implant->name, implant->group);
    } else if (place == MOST_IMPLANTS) {
        drop(reader, value, "past the limit of %d implants", MOST_IMPLANTS);
    } else {
        ((Json *)value)->key = implant->group;
        character->implants[place] = implant;
        character->implant_count = MAX(character->implant_count, place + 1);
    }
}

static void read_item(Reader *reader, const Json *value, int limb, Strangers *strangers) {
    if (limb == NO_LIMB) {
        read_implant(reader, value);
        return;
    }
    const Entry *item = read_choice(reader, value, KIND_AUGMENT, NULL);
    reader->character->augments[limb].item = item && takes_item(reader, value, item, limb) ? item : NULL;
    strangers->is_strange[limb] = !reader->character->augments[limb].item && value->type == JSON_STRING;
}

static bool takes_style(Reader *reader, const Json *value, const Entry *style, int limb) {
    const Entry *item = reader->character->augments[limb].item;
    if (!item || !item->augment.takes_styles) {
        drop(reader, value, "the %s has no augment that takes a style", limb_names[limb]);
    } else if (!(style->zones & BIT(limb_zones[limb]))) {
        drop(reader, value, "%.80s has no %s", style->name, limb_names[limb]);
    } else if (is_digitigrade_body(reader) && !(style->limb_set.shapes & DIGITIGRADE)) {
        drop(reader, value, "%.80s does not fit a digitigrade body", style->name);
    } else if (style->kind == KIND_FINISH && !reader->wardrobe->offers_finishes &&
               is_patched(reader, value)) {
        drop(reader, value, "%.80s is not offered", style->name);
    } else {
        return true;
    }
    return false;
}

static void read_style(Reader *reader, const Json *value, int limb, Strangers *strangers) {
    if (strangers->is_strange[limb] && !is_patched(reader, value)) {
        return;
    }
    Kind kind = wardrobe_find(reader->wardrobe, KIND_BRAND, NULL, value->text) ? KIND_BRAND : KIND_FINISH;
    const Entry *style = find_choice(reader, value, value->text, kind, NULL);
    strangers->is_strange[limb] = !style;
    if (style && takes_style(reader, value, style, limb)) {
        respell(value, style->name);
        reader->character->augments[limb].style = style;
    }
}

static bool is_finish_string(const char *text) {
    bool is_right = strlen(text) == FINISH_STRING_LENGTH;
    for (const char *color = text; is_right && *color; color += 7) {
        is_right = *color == '#' && strspn(color + 1, "0123456789abcdefABCDEF") == 6;
    }
    return is_right;
}

static void read_style_colors(Reader *reader, const Json *value, int limb, Strangers *strangers) {
    Augment *augment = &reader->character->augments[limb];
    if (!is_finish_string(value->text)) {
        drop(reader, value, "expected four \"#rrggbb\" run together");
    } else if (augment->style && augment->style->kind == KIND_FINISH) {
        augment->colors = read_colors(reader, value);
    } else if (!strangers->is_strange[limb] || is_patched(reader, value)) {
        drop(reader, value, "the %s has no recolourable finish", limb_names[limb]);
    }
}

typedef void LimbReader(Reader *reader, const Json *value, int limb, Strangers *strangers);

static void read_by_limb(Reader *reader, const char *key, LimbReader *read, Strangers *strangers) {
    const Json *limbs = typed_preference(reader, key, JSON_OBJECT);
    for (const Json *value = limbs ? limbs->first : NULL; value; value = value->next) {
        int limb = limb_named(value->key);
        if (!keep_if_type(reader, value, JSON_STRING) || means_none(value)) {
            drop_silently(value);
        } else if (limb == NO_LIMB && read != read_item) {
            drop(reader, value, "no limb \"%.60s\"", value->key);
        } else {
            ((Json *)value)->key = limb == NO_LIMB ? value->key : limb_names[limb];
            read(reader, value, limb, strangers);
        }
    }
    tidy(limbs);
}

void read_augments(Reader *reader) {
    Strangers strangers = {0};
    read_by_limb(reader, KEY_AUGMENTS, read_item, &strangers);
    read_by_limb(reader, KEY_STYLES, read_style, &strangers);
    read_by_limb(reader, KEY_STYLE_COLORS, read_style_colors, &strangers);
}
