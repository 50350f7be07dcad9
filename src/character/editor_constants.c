#include "character/editor_constants.h"

#include "base/util.h"
#include "character/rules.h"

static void write_zones(JsonWriter *writer, const Entry *entry) {
    json_open_member(writer, "zones", '[');
    for (unsigned left = entry->zones; left; left &= left - 1) {
        json_write_text(writer, zone_names[__builtin_ctz(left)]);
    }
    json_close(writer, ']');
}

static void write_finish(JsonWriter *writer, const Entry *finish) {
    const Json *channels = json_member(finish->json, "channels");
    json_open_member(writer, finish->name, '{');
    json_write_text_member(writer, "id", finish->id);
    json_write_key(writer, "channels");
    json_write_tree(writer, channels ? channels : &(Json){.type = JSON_OBJECT});
    write_color_string(writer, "default", paints_for(finish, NULL, plain_body_colors).chosen, FINISH_COLORS);
    json_open_member(writer, "presets", '[');
    const Json *preset = finish->preset_count ? json_member(finish->json, "presets")->first : NULL;
    for (const Colors *colors = finish->presets; preset; preset = preset->next, colors++) {
        json_open(writer, '{');
        json_write_text_member(writer, "name", json_member(preset, "name")->text);
        write_color_string(writer, "colors", paints_for(finish, colors, plain_body_colors).chosen,
                           FINISH_COLORS);
        json_close(writer, '}');
    }
    json_close(writer, ']');
    write_zones(writer, finish);
    json_close(writer, '}');
}

static void write_swatches(JsonWriter *writer, const lk_wardrobe *wardrobe, const char *name) {
    Swatches found = {0};
    for (size_t i = 0; i < wardrobe->swatch_count; i++) {
        found = text_equal(wardrobe->swatches[i].name, name) ? wardrobe->swatches[i] : found;
    }
    json_write_key(writer, name);
    json_write_colors(writer, found.colors, found.count);
}

static void write_augment_paint(JsonWriter *writer, const lk_wardrobe *wardrobe) {
    const EntryList *finishes = &wardrobe->entries[KIND_FINISH];
    const EntryList *brands = &wardrobe->entries[KIND_BRAND];
    json_open_member(writer, "augment_paint", '{');
    json_open_member(writer, "finishes", '{');
    for (size_t i = 0; wardrobe->offers_finishes && i < finishes->count; i++) {
        write_finish(writer, finishes->items[i]);
    }
    json_close(writer, '}');
    json_open_member(writer, "brands", '{');
    for (size_t i = 0; i < brands->count; i++) {
        json_open_member(writer, brands->items[i]->name, '{');
        json_write_text_member(writer, "key", brands->items[i]->id);
        write_zones(writer, brands->items[i]);
        json_close(writer, '}');
    }
    json_close(writer, '}');
    json_open_member(writer, "swatches", '{');
    write_swatches(writer, wardrobe, "metal");
    write_swatches(writer, wardrobe, "lights");
    json_close(writer, '}');
    json_close(writer, '}');
}

static void write_marking_presets(JsonWriter *writer, const EntryList *markings) {
    json_open_member(writer, "marking_presets", '[');
    for (size_t i = 0; i < markings->count; i++) {
        const Entry *marking = markings->items[i];
        if (!is_marking_preset(marking)) {
            continue;
        }
        json_open(writer, '{');
        json_write_text_member(writer, "id", marking->id);
        json_write_text_member(writer, "name", marking->name);
        write_preset_markings(writer, "markings", marking);
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

/* One whose icon is missing is left out, rather than leave the page with nothing. */
static void write_tile(JsonWriter *writer, const lk_wardrobe *wardrobe, lk_context *context,
                       lk_renderer *renderer, const Entry *entry) {
    lk_draw_options options = {.size = sizeof options, .canvas = LK_CANVAS_TILE, .facing = LK_SOUTH};
    lk_bytes png = {0};
    const lk_appearance *tile = lk_wardrobe_background(wardrobe, context, entry->id, NULL);
    if (tile && lk_draw_encoded(renderer, tile, &options, LK_FORMAT_PNG, &png, NULL)) {
        json_write_key(writer, entry->name);
        json_write_png(writer, png.data, png.size);
    }
    lk_bytes_free(&png);
    lk_appearance_release(tile);
}

static void write_backgrounds(JsonWriter *writer, const lk_wardrobe *wardrobe, lk_context *context,
                              lk_renderer *renderer) {
    const EntryList *backgrounds = &wardrobe->entries[KIND_BACKGROUND];
    json_open_member(writer, "background_state", '{');
    json_open_member(writer, "choices", '[');
    for (size_t i = 0; i < backgrounds->count; i++) {
        json_write_text(writer, backgrounds->items[i]->name);
    }
    json_close(writer, ']');
    json_open_member(writer, "tiles", '{');
    for (size_t i = 0; i < backgrounds->count; i++) {
        write_tile(writer, wardrobe, context, renderer, backgrounds->items[i]);
    }
    json_close(writer, '}');
    json_close(writer, '}');
}

bool write_editor_constants(JsonWriter *writer, const lk_wardrobe *wardrobe, lk_context *context,
                            lk_error *error) {
    lk_bytes catalogue = {0};
    lk_renderer *renderer = lk_renderer_new(context, error);
    bool done = renderer && lk_wardrobe_catalogue(wardrobe, &catalogue, error);
    if (done) {
        json_write_boolean_member(writer, "is_game", wardrobe->game != NULL);
        json_open_member(writer, "body_size", '{');
        json_write_number_member(writer, "least", SMALLEST_SIZE);
        json_write_number_member(writer, "most", LARGEST_SIZE);
        json_close(writer, '}');
        json_write_key(writer, "catalogue");
        json_write_raw(writer, catalogue.data);
        write_backgrounds(writer, wardrobe, context, renderer);
        write_augment_paint(writer, wardrobe);
        write_marking_presets(writer, &wardrobe->entries[preset_kind(wardrobe)]);
    }
    lk_bytes_free(&catalogue);
    lk_renderer_free(renderer);
    return done;
}
