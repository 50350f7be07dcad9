#include "wardrobe/style_layers.h"

#include "base/util.h"

#include <stdio.h>

const Entry *style_drawn_for(const Entry *entry) {
    if (entry->kind != KIND_AUGMENT) {
        return entry->kind == KIND_BRAND || entry->kind == KIND_FINISH ? entry : NULL;
    }
    const Entry *set = entry->augment.set;
    return set && set->kind == KIND_LIMBS ? entry : set;
}

const Entry *style_set(const Entry *style) {
    return style->kind == KIND_AUGMENT ? style->augment.set : style;
}

void format_style_stem(const Entry *style, char stem[STYLE_STEM_SIZE]) {
    const char *prefix = style->kind == KIND_AUGMENT ? "augment-" : "brand-";
    (void)snprintf(stem, STYLE_STEM_SIZE, "%s%.200s", style->kind == KIND_FINISH ? "" : prefix, style->id);
}

static size_t color_count(const Tint *tint) {
    return tint->form == PACKED_TINT ? 3 : tint->form == PLAIN_TINT;
}

bool tints_alike(const Tint *a, const Tint *b) {
    bool are_alike = a->form == b->form;
    for (size_t i = 0; are_alike && i < color_count(a); i++) {
        are_alike = a->colors[i].source == b->colors[i].source && a->colors[i].value == b->colors[i].value;
    }
    return are_alike;
}

static void add_tints(StyleLayers *layers, const Sprite *sprite) {
    for (const Tint *tint = sprite->tints; tint < sprite->tints + sprite->tint_count; tint++) {
        size_t place = 0;
        while (place < layers->count && !tints_alike(layers->items[place].tint, tint)) {
            place++;
        }
        if (place == layers->count && place < MOST_STYLE_LAYERS) {
            layers->items[layers->count++].tint = tint;
        }
    }
}

/* The first layer of each usual sort has a word for its name. */
static void name_finish_layers(StyleLayers *layers) {
    enum { BASE, PAINT, SHINE, SORTS };
    static const char *const suffixes[SORTS] = {"-skin", "-paint", "-glow"};
    bool is_taken[SORTS] = {0};
    for (StyleLayer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        ColorRef first = layer->tint->colors[0];
        int packed_sort = first.source == CHOSEN_COLOR && first.value == 0 ? PAINT : SHINE;
        int sort = layer->tint->form == PACKED_TINT ? packed_sort : BASE;
        if (!is_taken[sort]) {
            *layer = (StyleLayer){layer->tint, suffixes[sort], sort == BASE ? "-skinh" : NULL};
        }
        is_taken[sort] = true;
    }
}

/* A brand's whole picture is drawn for a white body, so such a tint leaves it as it is in its file. */
static bool suits_whole_picture(const Tint *tint) {
    return color_count(tint) == 0 || (tint->form == PLAIN_TINT && tint->colors[0].source == BODY_COLOR);
}

StyleLayers style_layers(const Entry *style) {
    static const char *const numbers[MOST_STYLE_LAYERS] = {"-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8"};
    const Entry *set = style_set(style);
    StyleLayers layers = {0};
    if (set->is_games) {
        layers.items[layers.count++].tint = &untinted;
    }
    for (int is_over = 0; is_over <= 1; is_over++) {
        for (size_t i = 0; i < set->sprite_count; i++) {
            if (set->sprites[i].over_markings == is_over) {
                add_tints(&layers, &set->sprites[i]);
            }
        }
    }
    for (size_t i = 0; i < layers.count; i++) {
        layers.items[i].suffix = numbers[i];
    }
    if (style->kind == KIND_FINISH) {
        name_finish_layers(&layers);
    } else if (layers.count == 1 && suits_whole_picture(layers.items[0].tint)) {
        layers.items[0].suffix = "";
    }
    return layers;
}

/* Only a finish's colours can be chosen, so any other set's are given as what they stand for. */
static void write_color_source(JsonWriter *writer, const Entry *set, ColorRef color) {
    while (color.source == CHOSEN_COLOR && set->kind != KIND_FINISH) {
        ColorRef own = color.value < set->color_count ? set->colors[color.value] : color;
        bool is_unset = own.source == CHOSEN_COLOR && own.value >= color.value;
        color = is_unset ? (ColorRef){FIXED_COLOR, OPAQUE_WHITE} : own;
    }
    if (color.source == CHOSEN_COLOR) {
        json_write_number(writer, color.value);
    } else if (color.source == BODY_COLOR) {
        json_write_text(writer, body_color_names[color.value]);
    } else {
        json_write_color(writer, color.value);
    }
}

static void write_layer(JsonWriter *writer, const Entry *set, const StyleLayer *layer) {
    json_open(writer, '{');
    json_write_text_member(writer, "suffix", layer->suffix);
    if (layer->mutant_suffix) {
        json_write_text_member(writer, "mutant_suffix", layer->mutant_suffix);
    }
    json_open_member(writer, "tint", '[');
    for (size_t i = 0; i < color_count(layer->tint); i++) {
        write_color_source(writer, set, layer->tint->colors[i]);
    }
    json_close(writer, ']');
    if (layer->tint->form == UNTINTED) {
        json_open_member(writer, "greyscale_tint", '[');
        json_write_text(writer, body_color_names[SKIN]);
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

void write_style_art(JsonWriter *writer, const Entry *style) {
    StyleLayers layers = style_layers(style);
    json_open_member(writer, "art", '{');
    json_write_text_member(writer, "sheet", style->kind == KIND_FINISH ? "paint" : "brands");
    char stem[STYLE_STEM_SIZE];
    format_style_stem(style, stem);
    json_write_text_member(writer, "stem", stem);
    json_open_member(writer, "layers", '[');
    for (size_t i = 0; i < layers.count; i++) {
        write_layer(writer, style_set(style), &layers.items[i]);
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

const char *finish_channel(const Entry *finish, int color) {
    static const char *const keys[FINISH_COLORS] = {"paint", "accent", "frame", "lights"};
    const Json *channels = json_member(finish->json, "channels");
    const Json *label = channels && channels->type == JSON_OBJECT ? json_member(channels, keys[color]) : NULL;
    return label && label->type == JSON_STRING ? label->text : NULL;
}
