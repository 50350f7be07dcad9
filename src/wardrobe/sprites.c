/* Flattens an entry's tree of sprites and templates into its leaves. */
#include "appearance/look_read.h"
#include "base/util.h"
#include "wardrobe/loader.h"
#include "wardrobe/pattern.h"

/* Templates can name one another, so a small file could otherwise stand for a vast tree. */
enum { MOST_SPRITES = 256, MOST_TINTS = 16, DEEPEST = 16, MOST_WORK = 4000000 };

const char sprite_keys[] =
    "icon state layer zones when color tints lights glow blocks over_markings optional "
    "offset alpha template sprites";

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
    loader->sprite_work += count;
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

static void check_pattern(Flattening *flattening, const Json *pattern) {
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
    sprite->icon = icon ? read_icon_path(loader, icon) : sprite->icon;
    sprite->state = text_member(loader, object, "state", sprite->state);
    sprite->lights =
        json_member(object, "lights") ? text_member(loader, object, "lights", NULL) : sprite->lights;
}

static void read_keys(Flattening *flattening, const Json *object, Sprite *sprite) {
    Loader *loader = flattening->loader;
    const Entry *entry = flattening->entry;
    read_names(flattening, object, sprite);
    read_tints(loader, object, sprite);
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
        Nudge nudge = read_nudge(loader, offset);
        sprite->x = nudge.x;
        sprite->y = nudge.y;
    }
}

static void apply(Flattening *flattening, const Json *object, Sprite *sprite, Children *children, int depth) {
    Loader *loader = flattening->loader;
    loader->sprite_work += 1 + object->count;
    if (depth > DEEPEST || loader->sprite_work > MOST_WORK) {
        refuse(loader, object,
               depth > DEEPEST ? "sprites and templates nest past the limit of %d levels"
                               : "past the limit of %d sprite keys, with templates filled in",
               depth > DEEPEST ? DEEPEST : MOST_WORK);
        return;
    }
    const Json *name = member(loader, object, "template", JSON_STRING);
    const Definition *template = name ? shelf_require(loader, TEMPLATES, name, "template") : NULL;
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
        refuse(flattening->loader, object, "past the limit of %d sprites in an entry", MOST_SPRITES);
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
    static const Tint untinted = {.suffix = ""};
    Sprite leaves[MOST_SPRITES];
    Flattening flattening = {loader, entry, leaves, 0};
    flatten(&flattening, entry->json,
            (Sprite){.tints = &untinted, .tint_count = 1, .alpha = 255, .blocks = true}, 0);
    Sprite *sprites = take(loader, flattening.count, sizeof *sprites);
    if (sprites) {
        entry->sprites = memcpy(sprites, leaves, flattening.count * sizeof *sprites);
        entry->sprite_count = flattening.count;
    }
}
