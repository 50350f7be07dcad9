/* Flattens an entry's tree of sprites and templates into its leaves. */
#include "appearance/look_read.h"
#include "base/util.h"
#include "wardrobe/loader.h"
#include "wardrobe/pattern.h"

/* Templates can name one another, so a small file could otherwise stand for a vast tree. */
enum { MOST_SPRITES = 256, MOST_TINTS = 16, MOST_ALTERATIONS = 16, DEEPEST = 16, MOST_WORK = 16000000 };
/* A unit of work is a value, or this much text or memory. */
enum { BYTES_IN_A_UNIT = 16 };

const char sprite_keys[] =
    "icon state layer zones when color tints lights glow blocks over_markings optional "
    "offset alpha instead cuts invert color_from template sprites";

typedef struct {
    Loader *loader;
    const Entry *entry;
    Sprite *leaves;
    size_t count;
} Flattening;

/* A sprite's own `sprites`, or its template's. */
typedef struct {
    const Json *list;
    Source *source;
} Children;

static const ColorMatrix *read_matrix(Loader *loader, const Json *numbers) {
    static const Field field = {"color", FIELD_COLOR, 0, 0, 0, 0};
    LookReader reader = {.document = &loader->source->document, .error = &loader->error};
    ColorMatrix *matrix = take(loader, 1, sizeof *matrix);
    bool has_alpha = false;
    loader->failed = !matrix || !read_value(&reader, &field, numbers, matrix, &has_alpha);
    return matrix;
}

static Tint read_tint(Loader *loader, const Json *color, const char *suffix) {
    Tint tint = {.suffix = suffix};
    if (color->type == JSON_ARRAY && color->count == COUNT_OF(tint.colors)) {
        tint.form = PACKED_TINT;
        ColorRef *next = tint.colors;
        JSON_FOR_EACH (channel, color) {
            *next++ = read_color_ref(loader, channel);
        }
    } else if (color->type == JSON_ARRAY) {
        tint.form = MATRIX_TINT;
        tint.matrix = read_matrix(loader, color);
    } else if (color->type != JSON_NULL) {
        tint.form = PLAIN_TINT;
        tint.colors[0] = read_color_ref(loader, color);
    }
    return tint;
}

static void read_tints(Loader *loader, const Json *object, Sprite *sprite) {
    const Json *color = json_member(object, "color");
    const Json *suffixes = member(loader, object, "tints", JSON_OBJECT);
    if (suffixes && (color || suffixes->count == 0 || suffixes->count > MOST_TINTS)) {
        refuse(loader, suffixes, "expected 1 to %d tints, and no \"color\" beside them", MOST_TINTS);
    }
    size_t count = suffixes ? suffixes->count : 1;
    Tint *tints = color || suffixes ? take(loader, count, sizeof *tints) : NULL;
    if (!tints) {
        return;
    }
    sprite->tints = tints;
    sprite->tint_count = count;
    loader->sprite_work += count * sizeof *tints / BYTES_IN_A_UNIT;
    for (const Json *value = first_of(suffixes); value; value = value->next) {
        *tints++ = read_tint(loader, value, value->key);
    }
    if (color) {
        *tints = read_tint(loader, color, "");
    }
}

static Glow read_glow(Loader *loader, const Json *value, Glow fallback) {
    if (value && value->type == JSON_BOOLEAN) {
        return value->number != 0 ? BLOOMING_GLOW : NO_GLOW;
    }
    return value && read_word(loader, value, "soft") == 0 ? SOFT_GLOW : fallback;
}

/* Not inlined, or its buffer would be on the stack once for each level of sprites. */
__attribute__((noinline)) static void check_pattern(Flattening *flattening, const Json *pattern) {
    Loader *loader = flattening->loader;
    Paints paints = paints_for(NULL, NULL, plain_body_colors);
    PatternScope scope = {.wardrobe = loader->wardrobe, .entry = flattening->entry, .paints = &paints};
    char text[PATH_SIZE];
    if (expect(loader, pattern, JSON_STRING) &&
        !pattern_expand(&scope, pattern->text, text, &loader->error)) {
        refuse_as_told(loader, pattern);
    }
}

static void read_names(Flattening *flattening, const Json *object, Sprite *sprite) {
    Loader *loader = flattening->loader;
    const Json *icon = any_member(loader, object, "icon");
    check_pattern(flattening, icon);
    check_pattern(flattening, any_member(loader, object, "state"));
    loader->sprite_work +=
        icon && loader->source->icons ? strlen(loader->source->icons) / BYTES_IN_A_UNIT : 0;
    sprite->icon = icon ? read_icon_path(loader, icon) : sprite->icon;
    sprite->state = text_member(loader, object, "state", sprite->state);
    sprite->lights =
        json_member(object, "lights") ? text_member(loader, object, "lights", NULL) : sprite->lights;
}

/* Puts them before those that it inherits. */
static const Alteration *read_alterations(Loader *loader, const Json *list, const Alteration *inherited) {
    if (list && list->count > MOST_ALTERATIONS) {
        refuse_past_limit(loader, list, MOST_ALTERATIONS, "choices");
    }
    Alteration *all = first_of(list) ? take(loader, list->count, sizeof *all) : NULL;
    Alteration *next = all;
    for (const Json *item = first_of(list); all && expect(loader, item, JSON_OBJECT); item = item->next) {
        warn_of_other_keys(loader, item, "when icon", span_is(span_of(list->key), "cuts") ? "state" : "");
        (void)required_text(loader, item, "icon");
        *next = (Alteration){read_needs(loader, member(loader, item, "when", JSON_ARRAY)),
                             {read_icon_path(loader, any_member(loader, item, "icon")),
                              text_member(loader, item, "state", ""), 0},
                             item->next ? next + 1 : inherited};
        next++;
    }
    return all ? all : inherited;
}

static void read_alteration_keys(Loader *loader, const Json *object, Sprite *sprite) {
    sprite->instead =
        read_alterations(loader, member(loader, object, "instead", JSON_ARRAY), sprite->instead);
    sprite->cuts = read_alterations(loader, member(loader, object, "cuts", JSON_ARRAY), sprite->cuts);
    sprite->is_inverted = flag_member(loader, object, "invert", sprite->is_inverted);
    const Json *pixel = any_member(loader, object, "color_from");
    if (pixel) {
        Offset at = read_offset(loader, pixel);
        sprite->sample_x = (int)at.x;
        sprite->sample_y = (int)at.y;
    }
}

static void read_keys(Flattening *flattening, const Json *object, Sprite *sprite) {
    Loader *loader = flattening->loader;
    const Entry *entry = flattening->entry;
    read_names(flattening, object, sprite);
    read_tints(loader, object, sprite);
    read_alteration_keys(loader, object, sprite);
    sprite->layer = read_layer(loader, any_member(loader, object, "layer"), sprite->layer);
    sprite->glow = read_glow(loader, any_member(loader, object, "glow"), sprite->glow);
    sprite->blocks = flag_member(loader, object, "blocks", sprite->blocks);
    sprite->over_markings = flag_member(loader, object, "over_markings", sprite->over_markings);
    sprite->is_optional = flag_member(loader, object, "optional", sprite->is_optional);
    sprite->alpha = (float)number_member(loader, object, "alpha", sprite->alpha, 0, 255);

    Needs when = read_needs(loader, member(loader, object, "when", JSON_ARRAY));
    sprite->when = (Needs){sprite->when.wanted | when.wanted, sprite->when.unwanted | when.unwanted};
    const Json *zones = member(loader, object, "zones", JSON_ARRAY);
    /* A limb set's or marking's own zones are the entry's, which limit all of its sprites. */
    if (zones && !(object == entry->json && entry->zones)) {
        sprite->zones = read_zones(loader, zones);
    }
    const Json *offset = any_member(loader, object, "offset");
    if (offset) {
        Offset shift = read_offset(loader, offset);
        sprite->x = shift.x;
        sprite->y = shift.y;
    }
}

/* The work of reading a sprite, without the sprites inside it. */
static size_t work_of(const Json *value, int levels) {
    size_t bytes =
        (value->key ? strlen(value->key) : 0) + (value->type == JSON_STRING ? strlen(value->text) : 0);
    size_t work = 1 + bytes / BYTES_IN_A_UNIT;
    if (levels > 0 && (value->type == JSON_OBJECT || value->type == JSON_ARRAY)) {
        JSON_FOR_EACH (inner, value) {
            work += work_of(inner, text_equal(inner->key, "sprites") ? 0 : levels - 1);
        }
    }
    return work;
}

static void apply(Flattening *flattening, const Json *object, Sprite *sprite, Children *children, int depth) {
    Loader *loader = flattening->loader;
    loader->sprite_work += sizeof *sprite / BYTES_IN_A_UNIT + work_of(object, 3);
    if (depth > DEEPEST) {
        refuse_past_limit(loader, object, DEEPEST, "levels of sprites and templates");
    } else if (loader->sprite_work > MOST_WORK) {
        refuse_past_limit(loader, object, MOST_WORK, "values in sprites, with templates filled in");
    }
    if (loader->failed) {
        return;
    }
    const Json *name = member(loader, object, "template", JSON_STRING);
    const Definition *template = name ? require_definition(loader, TEMPLATES, name, "template") : NULL;
    if (template) {
        Source *source = loader->source;
        loader->source = template->source;
        apply(flattening, template->value, sprite, children, depth + 1);
        loader->source = source;
    }
    read_keys(flattening, object, sprite);
    const Json *list = member(loader, object, "sprites", JSON_ARRAY);
    if (list) {
        *children = (Children){list, loader->source};
    }
}

static void add_leaf(Flattening *flattening, const Json *object, Sprite sprite) {
    const Entry *entry = flattening->entry;
    if (!sprite.icon) {
        /* An entry need not be drawn at all, as most implants are not. */
        if (object != entry->json || sprite.state) {
            refuse(flattening->loader, object, "\"icon\" is missing");
        }
    } else if (flattening->count == MOST_SPRITES) {
        refuse_past_limit(flattening->loader, object, MOST_SPRITES, "sprites in an entry");
    } else {
        sprite.state = sprite.state ? sprite.state : "{art}";
        if (entry->zones) {
            sprite.zones = (sprite.zones ? sprite.zones : ALL_ZONES) & entry->zones;
        }
        flattening->leaves[flattening->count] = sprite;
        flattening->count += sprite.zones || !entry->zones;
    }
}

static void flatten(Flattening *flattening, const Json *object, Sprite sprite, int depth) {
    Loader *loader = flattening->loader;
    Children children = {NULL, loader->source};
    apply(flattening, object, &sprite, &children, depth);
    if (!children.list) {
        add_leaf(flattening, object, sprite);
        return;
    }
    Source *source = loader->source;
    loader->source = children.source;
    for (const Json *child = children.list->first; expect(loader, child, JSON_OBJECT); child = child->next) {
        warn_of_other_keys(loader, child, sprite_keys, "");
        flatten(flattening, child, sprite, depth + 1);
    }
    loader->source = source;
}

void read_sprites(Loader *loader, Entry *entry) {
    Sprite *leaves = loader->leaves ? loader->leaves : take(loader, MOST_SPRITES, sizeof *leaves);
    if (!leaves) {
        return;
    }
    loader->leaves = leaves;
    Flattening flattening = {loader, entry, leaves, 0};
    flatten(&flattening, entry->json,
            (Sprite){.tints = &untinted, .tint_count = 1, .alpha = 255, .blocks = true}, 0);
    Sprite *sprites = take(loader, flattening.count, sizeof *sprites);
    if (sprites) {
        entry->sprites = memcpy(sprites, leaves, flattening.count * sizeof *sprites);
        entry->sprite_count = flattening.count;
    }
}
