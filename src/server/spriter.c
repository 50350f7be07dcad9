/* The routes of the Spriter tab. They run on workers, and keep nothing. */
#include "base/bounds.h"
#include "server/exchange.h"
#include "spriter/fitting.h"
#include "spriter/upload.h"

enum { MOST_LINEUP_SCALE = 6, MOST_LINEUP_COLUMNS = 256 };

static Span body_of(const Exchange *exchange) {
    return (Span){exchange->body.data, exchange->body.size};
}

static bool fitting_in_body(Exchange *exchange, Fitting *fitting, lk_error *error) {
    return fitting_read(fitting, exchange->work_item.generation->source.wardrobe, body_of(exchange),
                        &exchange->warnings.sink, error);
}

bool open_icon(Exchange *exchange, lk_error *error) {
    int64_t state = WHOLE_UPLOAD;
    const Option options[] = {{"state", .kind = OPTION_WHOLE, &state, 0, MAX_ICON_STATES - 1}, {0}};
    lk_bytes json = {0};
    return read_query(exchange, options, error) && open_upload(body_of(exchange), (int)state, &json, error) &&
           reply_with(exchange, JSON_TYPE, json);
}

bool preview_fitting(Exchange *exchange, lk_error *error) {
    Fitting fitting;
    lk_preview_options options;
    bool done =
        fitting_in_body(exchange, &fitting, error) &&
        read_preview_query(exchange, (Option[MOST_OPTIONS + 1]){{0}}, &options, error) &&
        reply_drawing(exchange, fitting_look(&fitting, exchange->work_item.generation->source.context, error),
                      &options, lk_character_species(fitting.character), error);
    fitting_free(&fitting);
    return done;
}

bool list_layers(Exchange *exchange, lk_error *error) {
    Fitting fitting;
    lk_bytes json = {0};
    Generation *generation = exchange->work_item.generation;
    lk_renderer *renderer = fitting_in_body(exchange, &fitting, error) && read_query(exchange, NULL, error)
                                ? generation_take_renderer(generation, error)
                                : NULL;
    bool done = renderer && fitting_layers(&fitting, renderer, request_limits, &json, error) &&
                reply_with(exchange, JSON_TYPE, json);
    generation_give_renderer(generation, renderer);
    fitting_free(&fitting);
    return done;
}

bool draw_lineup(Exchange *exchange, lk_error *error) {
    Fitting fitting;
    Generation *generation = exchange->work_item.generation;
    lk_lineup_options options = {
        .size = sizeof options, .limits = request_limits, .warnings = exchange->warnings.sink};
    int64_t scale = 0;
    int64_t columns = 0;
    const Option table[] = {{"scale", .kind = OPTION_WHOLE, &scale, 1, MOST_LINEUP_SCALE},
                            {"columns", .kind = OPTION_WHOLE, &columns, 1, MOST_LINEUP_COLUMNS},
                            {"feminine", .kind = OPTION_FLAG, .place = &options.feminine},
                            {0}};
    bool done = fitting_in_body(exchange, &fitting, error) && read_query(exchange, table, error);
    options.scale = (int)scale;
    options.columns = (int)columns;
    options.id = fitting.id;
    options.kind = fitting.kind;
    options.title = fitting.title;
    options.trials = fitting.trials;
    options.trial_count = fitting.trial_count;
    lk_bytes png = {0};
    lk_renderer *renderer = done ? generation_take_renderer(generation, error) : NULL;
    lk_picture *picture = renderer ? lk_lineup(renderer, generation->source.wardrobe, &options, error) : NULL;
    done = picture && lk_picture_encode(picture, LK_FORMAT_PNG, &png, error) &&
           reply_with(exchange, "image/png", png);
    lk_picture_free(picture);
    generation_give_renderer(generation, renderer);
    fitting_free(&fitting);
    return done;
}

bool import_preferences(Exchange *exchange, lk_error *error) {
    lk_bytes json = {0};
    lk_character_options options = {.size = sizeof options, .warnings = exchange->warnings.sink};
    return read_query(exchange, NULL, error) &&
           lk_import_preferences(exchange->work_item.generation->source.wardrobe, exchange->body.data,
                                 exchange->body.size, &options, &json, error) &&
           reply_with(exchange, JSON_TYPE, json);
}
