/* The routes that draw. They run on workers. */
#include "base/bounds.h"
#include "icon/icon.h"
#include "server/exchange.h"
#include "service/samples.h"

#include <limits.h>
#include <stdio.h>

#define FACING_CHOICES "all|south|north|east|west"
#define FORMAT_CHOICES "png|apng|gif|dmi"
#define PNG_TYPE "image/png"

enum { MOST_SCALE = 16, FORMAT_JSON = LK_FORMAT_DMI + 1 };

/* Room for a turntable of a large, animated character at scale 8. */
const lk_work_limits request_limits = {
    .operations = 200000000, .surface_bytes = 32 * MEBIBYTE, .picture_pixels = 32000000};

static lk_context *context_of(const Exchange *exchange) {
    return exchange->errand.edition->source.context;
}

static const lk_wardrobe *wardrobe_of(const Exchange *exchange) {
    return exchange->errand.edition->source.wardrobe;
}

static const lk_appearance *look_in_body(const Exchange *exchange, lk_error *error) {
    return lk_appearance_parse(context_of(exchange), exchange->body.data, exchange->body.size, NULL, error);
}

static const lk_character *character_in_body(const Exchange *exchange, lk_error *error) {
    return lk_character_parse(wardrobe_of(exchange), exchange->body.data, exchange->body.size, NULL, error);
}

static const lk_appearance *dress(const Exchange *exchange, const lk_character *character, lk_outfit fallback,
                                  lk_error *error) {
    int choice = (int)fallback - LK_OUTFIT_JOB;
    if (!character || !query_choice(exchange, "outfit", "job|loadout|underwear|naked", &choice, error)) {
        return NULL;
    }
    lk_dress_options options = {.size = sizeof options, .outfit = (lk_outfit)(choice + LK_OUTFIT_JOB)};
    return lk_dress(context_of(exchange), character, &options, error);
}

static const lk_appearance *dress_body(const Exchange *exchange, lk_error *error) {
    const lk_character *character = character_in_body(exchange, error);
    const lk_appearance *look = dress(exchange, character, LK_OUTFIT_CHOSEN, error);
    lk_character_release(character);
    return look;
}

/* These take over the look, which is NULL if making it failed. */

bool reply_drawing(Exchange *exchange, const lk_appearance *look, const char *species, lk_error *error) {
    int lights = 0;
    lk_bytes json = {0};
    lk_renderer *renderer = look && query_choice(exchange, "lights", "on|off", &lights, error)
                                ? edition_take_renderer(exchange->errand.edition, error)
                                : NULL;
    lk_preview_options options = {.size = sizeof options, .lights_off = lights, .limits = request_limits};
    lk_drawing_label label = {.size = sizeof label, .species = species};
    const lk_drawing *drawing = renderer ? lk_preview(renderer, look, &options, error) : NULL;
    bool done =
        drawing && lk_drawing_json(drawing, &label, &json, error) && reply_with(exchange, JSON_TYPE, json);
    lk_drawing_release(drawing);
    edition_give_renderer(exchange->errand.edition, renderer);
    lk_appearance_release(look);
    return done;
}

/* `options` comes with the defaults for the facing and the canvas. */
static bool read_options(const Exchange *exchange, lk_format format, lk_draw_options *options,
                         lk_error *error) {
    int facing = options->facing ? 1 : 0;
    int canvas = (int)options->canvas;
    int motion = format == LK_FORMAT_PNG || query_value(exchange, "time") ? LK_STILL : LK_ANIMATED;
    int lights = LK_LIGHTS_ON;
    int bloom = 2;
    int time = 0;
    if (!query_choice(exchange, "facing", FACING_CHOICES, &facing, error) ||
        !query_choice(exchange, "canvas", "grow|tile", &canvas, error) ||
        !query_choice(exchange, "motion", "still|animated|turntable", &motion, error) ||
        !query_choice(exchange, "lights", "on|off", &lights, error) ||
        !query_whole(exchange, "bloom", 0, LK_MOST_BLOOM, &bloom, error) ||
        !query_whole(exchange, "scale", 1, MOST_SCALE, &options->scale, error) ||
        !query_whole(exchange, "time", 0, INT_MAX, &time, error)) {
        return false;
    }
    options->size = sizeof *options;
    options->facing = facing > 0 ? dirs_in_file_order[facing - 1] : 0;
    options->canvas = (lk_canvas)canvas;
    options->motion = (lk_motion)motion;
    options->lights = (lk_lights)lights;
    options->bloom = bloom == 0 ? LK_NO_BLOOM : bloom;
    options->time_ms = time;
    options->limits = request_limits;
    const char *floor = query_value(exchange, "background");
    options->background =
        floor ? lk_wardrobe_background(wardrobe_of(exchange), context_of(exchange), floor, error) : NULL;
    return !floor || options->background;
}

static bool reply_picture(Exchange *exchange, const lk_appearance *look, lk_draw_options options,
                          lk_error *error) {
    static const char *const types[] = {PNG_TYPE, "image/apng", "image/gif", PNG_TYPE};
    int format = LK_FORMAT_PNG;
    lk_bytes file = {0};
    lk_renderer *renderer = look && query_choice(exchange, "format", FORMAT_CHOICES, &format, error) &&
                                    read_options(exchange, (lk_format)format, &options, error)
                                ? edition_take_renderer(exchange->errand.edition, error)
                                : NULL;
    format = format == LK_FORMAT_PNG && options.motion != LK_STILL ? LK_FORMAT_APNG : format;
    bool done = renderer && lk_draw_encoded(renderer, look, &options, (lk_format)format, &file, error) &&
                reply_with(exchange, types[format], file);
    edition_give_renderer(exchange->errand.edition, renderer);
    lk_appearance_release(options.background);
    lk_appearance_release(look);
    return done;
}

bool preview_look(Exchange *exchange, lk_error *error) {
    return reply_drawing(exchange, look_in_body(exchange, error), NULL, error);
}

bool draw_look(Exchange *exchange, lk_error *error) {
    return reply_picture(exchange, look_in_body(exchange, error), (lk_draw_options){0}, error);
}

/* Takes over the character, which may be NULL. */
static bool reply_character(Exchange *exchange, const lk_character *character, lk_outfit outfit,
                            lk_error *error) {
    bool done = character && reply_drawing(exchange, dress(exchange, character, outfit, error),
                                           lk_character_species(character), error);
    lk_character_release(character);
    return done;
}

bool preview_character(Exchange *exchange, lk_error *error) {
    return reply_character(exchange, character_in_body(exchange, error), LK_OUTFIT_CHOSEN, error);
}

bool draw_character(Exchange *exchange, lk_error *error) {
    return reply_picture(exchange, dress_body(exchange, error), (lk_draw_options){0}, error);
}

bool dress_character(Exchange *exchange, lk_error *error) {
    lk_bytes json = {0};
    const lk_appearance *look = dress_body(exchange, error);
    bool done = look && lk_appearance_save(look, NULL, &json, error) && reply_with(exchange, JSON_TYPE, json);
    lk_appearance_release(look);
    return done;
}

bool export_character(Exchange *exchange, lk_error *error) {
    static const char *const endings[] = {"png", "png", "gif", "dmi", "json"};
    int format = LK_FORMAT_PNG;
    if (!query_choice(exchange, "format", FORMAT_CHOICES "|json", &format, error)) {
        return false;
    }
    (void)snprintf(exchange->headers, sizeof exchange->headers,
                   "content-disposition: attachment; filename=\"character.%s\"\r\n", endings[format]);
    return format == FORMAT_JSON ? reply_with_buffer(exchange, JSON_TYPE, &exchange->body, error)
                                 : draw_character(exchange, error);
}

/* Cuts the ending off the rest of the path, if it has it. */
static bool take_ending(Exchange *exchange, const char *ending) {
    bool has_it = text_ends_any_case(exchange->rest, ending);
    if (has_it) {
        exchange->rest[strlen(exchange->rest) - strlen(ending)] = '\0';
    }
    return has_it;
}

static bool require_ending(Exchange *exchange, const char *ending, lk_error *error) {
    return take_ending(exchange, ending) ||
           FAIL(error, LK_ERROR_NOT_FOUND, "the address must end in %s", ending);
}

bool draw_thumbnail(Exchange *exchange, lk_error *error) {
    if (!require_ending(exchange, ".png", error)) {
        return false;
    }
    char *id = exchange->rest + strcspn(exchange->rest, "/");
    if (*id) {
        *id++ = '\0';
    }
    Sample sample = {exchange->rest, id, query_value(exchange, "species"),
                     .zone = query_value(exchange, "zone")};
    return reply_picture(exchange, sample_look(exchange->errand.edition, &sample, error),
                         (lk_draw_options){.facing = LK_SOUTH, .canvas = LK_CANVAS_TILE}, error);
}

bool preview_species(Exchange *exchange, lk_error *error) {
    int is_bare = 0;
    return require_ending(exchange, ".json", error) &&
           query_choice(exchange, "body", "false|true", &is_bare, error) &&
           reply_character(exchange, stock_character(exchange->errand.edition, exchange->rest, error),
                           is_bare ? LK_OUTFIT_NAKED : LK_OUTFIT_JOB, error);
}

bool draw_markings(Exchange *exchange, lk_error *error) {
    bool is_index = take_ending(exchange, ".json");
    lk_bytes files[2] = {0};
    if ((!is_index && !require_ending(exchange, ".png", error)) ||
        !marking_sheet(exchange->errand.edition, exchange->rest, query_value(exchange, "body"), &files[0],
                       &files[1], error)) {
        return false;
    }
    lk_bytes_free(&files[!is_index]);
    return reply_with(exchange, is_index ? JSON_TYPE : PNG_TYPE, files[is_index]);
}
