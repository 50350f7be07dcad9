/* The routes that draw. They run on workers. */
#include "base/bounds.h"
#include "base/util.h"
#include "character/marking_sheet.h"
#include "server/exchange.h"
#include "service/saves.h"
#include "spriter/samples.h"

#include <stdio.h>

#define PNG_TYPE "image/png"
#define OUTFIT_OPTION(choice)                                                                                \
    { "outfit", "job|loadout|underwear|naked", .kind = OPTION_CHOICE, .place = (choice) }

enum {
    MOST_SCALE = 16,
    MOST_PATCHES = 1024,
    MOST_PATCH_PIXELS = 1 << 20,
    FORMAT_JSON = LK_FORMAT_DMI + 1,
    FORMAT_GAME
};

/* Room for a turntable of a large, animated character at scale 8. */
const lk_work_limits request_limits = {
    .operations = 200000000, .surface_bytes = 32 * MEBIBYTE, .picture_pixels = 32000000};

static lk_context *context_of(const Exchange *exchange) {
    return exchange->work_item.generation->source.context;
}

static const lk_wardrobe *wardrobe_of(const Exchange *exchange) {
    return exchange->work_item.generation->source.wardrobe;
}

static const lk_character *blank_of(const Exchange *exchange) {
    return exchange->work_item.generation->blank;
}

static const lk_appearance *look_in_body(const Exchange *exchange, lk_error *error) {
    lk_parse_options options = {.size = sizeof options, .warnings = exchange->warnings.sink};
    return lk_appearance_parse(context_of(exchange), exchange->body.data, exchange->body.size, &options,
                               error);
}

static const lk_character *character_in_body(const Exchange *exchange, lk_error *error) {
    lk_character_options options = {.size = sizeof options, .warnings = exchange->warnings.sink};
    return lk_character_parse(wardrobe_of(exchange), exchange->body.data, exchange->body.size, &options,
                              error);
}

/* `outfit` is an OUTFIT_OPTION's choice. The character may be NULL. */
static const lk_appearance *dress(const Exchange *exchange, const lk_character *character, int outfit,
                                  lk_error *error) {
    lk_dress_options options = {.size = sizeof options,
                                .outfit =
                                    outfit == UNCHOSEN ? LK_OUTFIT_CHOSEN : LK_OUTFIT_JOB + (lk_outfit)outfit,
                                .warnings = exchange->warnings.sink};
    return character ? lk_dress(context_of(exchange), character, &options, error) : NULL;
}

static const lk_appearance *dress_body(const Exchange *exchange, int outfit, lk_error *error) {
    const lk_character *character = character_in_body(exchange, error);
    const lk_appearance *look = dress(exchange, character, outfit, error);
    lk_character_release(character);
    return look;
}

bool read_preview_query(Exchange *exchange, Option options[MOST_OPTIONS + 1], lk_preview_options *chosen,
                        lk_error *error) {
    PreviewOptions given = {0};
    add_preview_options(options, &given);
    option_named(options, span_of("max-patches"))->highest = MOST_PATCHES;
    option_named(options, span_of("max-patch-pixels"))->highest = MOST_PATCH_PIXELS;
    bool done = read_query(exchange, options, error);
    *chosen = settle_preview_options(&given);
    chosen->limits = request_limits;
    chosen->warnings = exchange->warnings.sink;
    return done;
}

void add_served_picture_options(Option options[MOST_OPTIONS + 1], PictureOptions *given) {
    add_picture_options(options, given, NULL);
    option_named(options, span_of("scale"))->highest = MOST_SCALE;
}

bool reply_drawing(Exchange *exchange, const lk_appearance *look, const lk_preview_options *options,
                   const char *species, lk_error *error) {
    lk_bytes json = {0};
    lk_renderer *renderer = look ? generation_take_renderer(exchange->work_item.generation, error) : NULL;
    lk_drawing_label label = {.size = sizeof label, .species = species};
    const lk_drawing *drawing = renderer ? lk_preview(renderer, look, options, error) : NULL;
    bool done =
        drawing && lk_drawing_json(drawing, &label, &json, error) && reply_object(exchange, json, error);
    lk_drawing_release(drawing);
    generation_give_renderer(exchange->work_item.generation, renderer);
    lk_appearance_release(look);
    return done;
}

static const lk_appearance *find_floor(const void *wardrobe, lk_context *context, const char *id,
                                       lk_error *error) {
    return lk_wardrobe_background(wardrobe, context, id, error);
}

bool reply_picture(Exchange *exchange, const lk_appearance *look, PictureOptions *given, lk_error *error) {
    static const char *const types[] = {PNG_TYPE, "image/apng", "image/gif", PNG_TYPE};
    lk_format format = LK_FORMAT_PNG;
    lk_draw_options options = {.limits = request_limits, .warnings = exchange->warnings.sink};
    Floors floors = {find_floor, wardrobe_of(exchange)};
    lk_bytes file = {0};
    bool is_settled = look && settle_picture_options(given, &options, &format, error) &&
                      settle_background(given, context_of(exchange), floors, &options, error);
    lk_renderer *renderer =
        is_settled ? generation_take_renderer(exchange->work_item.generation, error) : NULL;
    bool done = renderer && lk_draw_encoded(renderer, look, &options, format, &file, error) &&
                reply_with(exchange, types[format], file);
    generation_give_renderer(exchange->work_item.generation, renderer);
    lk_appearance_release(options.background);
    lk_appearance_release(look);
    return done;
}

bool preview_look(Exchange *exchange, lk_error *error) {
    Option options[MOST_OPTIONS + 1] = {{0}};
    lk_preview_options chosen;
    return read_preview_query(exchange, options, &chosen, error) &&
           reply_drawing(exchange, look_in_body(exchange, error), &chosen, NULL, error);
}

bool draw_look(Exchange *exchange, lk_error *error) {
    PictureOptions given = NO_PICTURE_OPTIONS;
    Option options[MOST_OPTIONS + 1] = {{0}};
    add_served_picture_options(options, &given);
    return read_query(exchange, options, error) &&
           reply_picture(exchange, look_in_body(exchange, error), &given, error);
}

/* Takes over the character, which may be NULL. */
static bool reply_character(Exchange *exchange, const lk_character *character, int outfit,
                            const lk_preview_options *options, lk_error *error) {
    bool done = character && reply_drawing(exchange, dress(exchange, character, outfit, error), options,
                                           lk_character_species(character), error);
    lk_character_release(character);
    return done;
}

bool preview_character(Exchange *exchange, lk_error *error) {
    int outfit = UNCHOSEN;
    Option options[MOST_OPTIONS + 1] = {OUTFIT_OPTION(&outfit)};
    lk_preview_options chosen;
    return read_preview_query(exchange, options, &chosen, error) &&
           reply_character(exchange, character_in_body(exchange, error), outfit, &chosen, error);
}

bool draw_character(Exchange *exchange, lk_error *error) {
    int outfit = UNCHOSEN;
    PictureOptions given = NO_PICTURE_OPTIONS;
    Option options[MOST_OPTIONS + 1] = {OUTFIT_OPTION(&outfit)};
    add_served_picture_options(options, &given);
    return read_query(exchange, options, error) &&
           reply_picture(exchange, dress_body(exchange, outfit, error), &given, error);
}

bool dress_character(Exchange *exchange, lk_error *error) {
    int outfit = UNCHOSEN;
    const Option options[] = {OUTFIT_OPTION(&outfit), {0}};
    lk_bytes json = {0};
    const lk_appearance *look =
        read_query(exchange, options, error) ? dress_body(exchange, outfit, error) : NULL;
    bool done = look && lk_appearance_save(look, NULL, &json, error) && reply_object(exchange, json, error);
    lk_appearance_release(look);
    return done;
}

static bool reply_preferences(Exchange *exchange, lk_error *error) {
    lk_bytes file = {0};
    const lk_character *character = character_in_body(exchange, error);
    bool done = character && lk_export_preferences(&character, 1, &exchange->warnings.sink, &file, error) &&
                reply_with(exchange, JSON_TYPE, file);
    lk_character_release(character);
    return done;
}

bool export_character(Exchange *exchange, lk_error *error) {
    static const char *const endings[] = {"png", "png", "gif", "dmi", "json", "json"};
    int outfit = UNCHOSEN;
    int64_t save_slot = 0; /* Its character is the body already. */
    PictureOptions given = NO_PICTURE_OPTIONS;
    Option options[MOST_OPTIONS + 1] = {SAVE_SLOT_OPTION(&save_slot), OUTFIT_OPTION(&outfit)};
    add_served_picture_options(options, &given);
    option_named(options, span_of("format"))->value_name = FORMAT_CHOICES "|json|game";
    if (!read_query(exchange, options, error)) {
        return false;
    }
    (void)snprintf(exchange->headers, sizeof exchange->headers,
                   "content-disposition: attachment; filename=\"character.%s\"\r\n",
                   endings[MAX(given.format, LK_FORMAT_PNG)]);
    if (given.format == FORMAT_GAME) {
        return reply_preferences(exchange, error);
    }
    return given.format == FORMAT_JSON
               ? reply_with_buffer(exchange, JSON_TYPE, &exchange->body, error)
               : reply_picture(exchange, dress_body(exchange, outfit, error), &given, error);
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
    Sample sample = {.kind = exchange->rest, .id = id, .warnings = exchange->warnings.sink};
    PictureOptions given = NO_PICTURE_OPTIONS;
    given.facing = "south";
    given.canvas = LK_CANVAS_TILE;
    Option options[MOST_OPTIONS + 1] = {{"species", .kind = OPTION_TEXT, .place = &sample.species},
                                        {"zone", .kind = OPTION_TEXT, .place = &sample.zone}};
    add_served_picture_options(options, &given);
    return read_query(exchange, options, error) &&
           reply_picture(exchange, sample_look(context_of(exchange), blank_of(exchange), &sample, error),
                         &given, error);
}

bool preview_species(Exchange *exchange, lk_error *error) {
    bool is_bare = false;
    int outfit = UNCHOSEN;
    Option options[MOST_OPTIONS + 1] = {{"body", .kind = OPTION_FLAG, .place = &is_bare},
                                        OUTFIT_OPTION(&outfit)};
    lk_preview_options chosen;
    if (!require_ending(exchange, ".json", error) || !read_preview_query(exchange, options, &chosen, error)) {
        return false;
    }
    int usual = (is_bare ? LK_OUTFIT_NAKED : LK_OUTFIT_JOB) - LK_OUTFIT_JOB;
    return reply_character(exchange, stock_character(blank_of(exchange), exchange->rest, error),
                           outfit == UNCHOSEN ? usual : outfit, &chosen, error);
}

bool draw_markings(Exchange *exchange, lk_error *error) {
    bool is_index = take_ending(exchange, ".json");
    const char *body = NULL;
    const Option options[] = {{"body", .kind = OPTION_TEXT, .place = &body}, {0}};
    lk_bytes files[2] = {0};
    if ((!is_index && !require_ending(exchange, ".png", error)) || !read_query(exchange, options, error) ||
        !marking_sheet(context_of(exchange), blank_of(exchange), exchange->rest, body, &files[0], &files[1],
                       error)) {
        return false;
    }
    lk_bytes_free(&files[!is_index]);
    return reply_with(exchange, is_index ? JSON_TYPE : PNG_TYPE, files[is_index]);
}
