#include "icon/description.h"

#include "base/bounds.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    lk_icon *icon;
    Rect sheet;
    bool has_version;
    lk_icon_state *state; /* The one being read. */
    Span delays;
    Buffer hotspots;
    int64_t images;
    lk_error *error;
} Parser;

typedef struct {
    Span key, value;
} Line;

static Line take_line(Span *rest) {
    Span value = span_take(rest, '\n');
    Span key = span_take(&value, '=');
    return (Line){span_trimmed(key), span_trimmed(value)};
}

bool is_dmi_description(Span text) {
    for (Span rest = span_without_bom(text); rest.length > 0;) {
        Line line = take_line(&rest);
        if (span_is(line.key, "# BEGIN DMI") || (span_is(line.key, "state") && line.value.length > 0)) {
            return true;
        }
    }
    return false;
}

static bool fail_value(Parser *parser, Line line, const char *expected) {
    return FAIL(parser->error, LK_ERROR_INPUT, "%.*s must be %s, not \"%.*s\"", (int)line.key.length,
                line.key.start, expected, (int)MIN(line.value.length, 60), line.value.start);
}

static bool parse_whole(Span text, int lowest, int *out) {
    double number = 0;
    if (!number_parse(span_trimmed(text), &number) || number != floor(number) || number < lowest) {
        return false;
    }
    *out = (int)MIN(number, INT32_MAX);
    return true;
}

static bool read_size(Parser *parser, Line line, int *out) {
    return parse_whole(line.value, 1, out) || fail_value(parser, line, "a whole number above 0");
}

static bool read_switch(Parser *parser, Line line, bool *out) {
    int number = 0;
    bool valid = parse_whole(line.value, 0, &number);
    *out = number != 0;
    return valid || fail_value(parser, line, "0 or 1");
}

static bool read_hotspot(Parser *parser, Line line) {
    Span rest = line.value;
    lk_hotspot hotspot = {.image = 1};
    if (!parse_whole(span_take(&rest, ','), INT32_MIN, &hotspot.x) ||
        !parse_whole(span_take(&rest, ','), INT32_MIN, &hotspot.y) ||
        (rest.length > 0 && !parse_whole(rest, INT32_MIN, &hotspot.image))) {
        return fail_value(parser, line, "three whole numbers");
    }
    buffer_append(&parser->hotspots, &hotspot, sizeof hotspot);
    return true;
}

static bool read_delays(Parser *parser, Line line) {
    parser->delays = line.value;
    for (Span rest = line.value; rest.length > 0;) {
        double delay = 0;
        if (!number_parse(span_trimmed(span_take(&rest, ',')), &delay)) {
            return fail_value(parser, line, "numbers with commas between them");
        }
    }
    return true;
}

static bool read_state_property(Parser *parser, Line line) {
    lk_icon_state *state = parser->state;
    if (span_is(line.key, "dirs")) {
        bool valid = parse_whole(line.value, 1, &state->dirs) &&
                     (state->dirs == 1 || state->dirs == 4 || state->dirs == 8);
        return valid || fail_value(parser, line, "1, 4 or 8");
    }
    if (span_is(line.key, "frames")) {
        return read_size(parser, line, &state->frames) &&
               (state->frames <= MAX_STATE_FRAMES ||
                FAIL(parser->error, LK_ERROR_LIMIT, "past the limit of %d frames in a state",
                     MAX_STATE_FRAMES));
    }
    if (span_is(line.key, "delay")) {
        return read_delays(parser, line);
    }
    if (span_is(line.key, "loop")) {
        /* animate() spells "for ever" as -1, and a file may too. */
        bool valid = parse_whole(line.value, INT32_MIN, &state->loop);
        state->loop = MAX(state->loop, 0);
        return valid || fail_value(parser, line, "a whole number");
    }
    if (span_is(line.key, "rewind") || span_is(line.key, "movement")) {
        return read_switch(parser, line, span_is(line.key, "rewind") ? &state->rewind : &state->movement);
    }
    return !span_is(line.key, "hotspot") || read_hotspot(parser, line);
}

static int64_t images_on_sheet(const Parser *parser) {
    const lk_icon_info *info = &parser->icon->info;
    return (int64_t)(rect_width(parser->sheet) / info->width) * (rect_height(parser->sheet) / info->height);
}

bool check_image_count(int64_t images, lk_error *error) {
    return images <= MAX_ICON_IMAGES ||
           FAIL(error, LK_ERROR_LIMIT, "past the limit of %d images in a DMI", MAX_ICON_IMAGES);
}

static bool finish_state(Parser *parser) {
    lk_icon_state *state = parser->state;
    if (!state) {
        return true;
    }
    parser->images += (int64_t)state->dirs * state->frames;
    if (parser->images > images_on_sheet(parser)) {
        return true; /* The file will be refused, so spend no memory on it. */
    }
    if (!check_image_count(parser->images, parser->error)) {
        return false;
    }
    Arena *arena = &parser->icon->arena;
    double *delays = arena_array(arena, (size_t)state->frames, sizeof *delays);
    state->hotspots =
        (lk_hotspot *)(parser->hotspots.size ? arena_text(arena, parser->hotspots.data, parser->hotspots.size)
                                             : NULL);
    if (!delays || parser->hotspots.failed || (parser->hotspots.size && !state->hotspots)) {
        return FAIL_MEMORY(parser->error);
    }
    for (int frame = 0; frame < state->frames; frame++) {
        delays[frame] = 1;
        if (parser->delays.length > 0) {
            number_parse(span_trimmed(span_take(&parser->delays, ',')), &delays[frame]);
        }
    }
    state->delays = delays;
    state->hotspot_count = parser->hotspots.size / sizeof(lk_hotspot);
    return true;
}

static bool start_state(Parser *parser, Line line) {
    Span quoted = line.value;
    if (quoted.length < 2 || quoted.start[0] != '"' || quoted.start[quoted.length - 1] != '"') {
        return fail_value(parser, line, "a name in double quotes");
    }
    char *name = arena_take(&parser->icon->arena, quoted.length);
    if (!name) {
        return FAIL_MEMORY(parser->error);
    }
    parser->state = &parser->icon->states[parser->icon->info.state_count++].facts;
    *parser->state = (lk_icon_state){.name = name, .dirs = 1, .frames = 1};
    parser->delays = span_of("");
    buffer_clear(&parser->hotspots);
    for (size_t i = 1; i + 1 < quoted.length; i++) {
        i += quoted.start[i] == '\\' && i + 2 < quoted.length;
        *name++ = quoted.start[i];
    }
    *name = '\0';
    return true;
}

static bool read_line(Parser *parser, Line line) {
    if (span_is(line.key, "state")) {
        return finish_state(parser) && start_state(parser, line);
    }
    if (span_is(line.key, "version")) {
        double version = 0;
        parser->has_version = number_parse(line.value, &version) && version >= 3 && version < 5;
        return parser->has_version || fail_value(parser, line, "4.0");
    }
    if (span_is(line.key, "width") || span_is(line.key, "height")) {
        lk_icon_info *info = &parser->icon->info;
        if (parser->state) {
            return FAIL(parser->error, LK_ERROR_INPUT, "width and height must come before the first state");
        }
        return read_size(parser, line, span_is(line.key, "width") ? &info->width : &info->height);
    }
    return !parser->state || read_state_property(parser, line);
}

static bool read_lines(Parser *parser, Span text) {
    for (size_t number = 1; text.length > 0; number++) {
        if (!read_line(parser, take_line(&text))) {
            return FAIL_WITHIN(parser->error, "line %zu of the description", number);
        }
    }
    if (!finish_state(parser)) {
        return false;
    }
    const lk_icon_info *info = &parser->icon->info;
    if (!parser->has_version) {
        return FAIL(parser->error, LK_ERROR_INPUT, "the description has no version line");
    }
    if (parser->images > images_on_sheet(parser)) {
        return FAIL(parser->error, LK_ERROR_INPUT,
                    "the %dx%d sheet is too small for its states: it holds %" PRId64
                    " images of %dx%d, and they need %" PRId64,
                    rect_width(parser->sheet), rect_height(parser->sheet), images_on_sheet(parser),
                    info->width, info->height, parser->images);
    }
    return image_check_size(info->width, info->height, parser->error);
}

bool description_parse(Span text, Rect sheet, lk_icon *icon, lk_error *error) {
    text = span_without_bom(text);
    size_t state_count = 0;
    for (Span rest = text; rest.length > 0;) {
        state_count += span_is(take_line(&rest).key, "state");
    }
    if (state_count > MAX_ICON_STATES) {
        return FAIL(error, LK_ERROR_LIMIT, "%zu states is past the limit of %d", state_count,
                    MAX_ICON_STATES);
    }
    icon->info = (lk_icon_info){TILE, TILE, 0};
    icon->states = arena_array(&icon->arena, state_count, sizeof(IconState));
    Parser parser = {.icon = icon, .sheet = sheet, .error = error};
    bool done = icon->states ? read_lines(&parser, text) : FAIL_MEMORY(error);
    buffer_free(&parser.hotspots);
    return done;
}
