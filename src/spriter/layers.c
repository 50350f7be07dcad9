/* A fitting's layers: listing them, and leaving some out. */
#include "base/hash.h"
#include "base/util.h"
#include "icon/library.h"
#include "render/renderer.h"
#include "spriter/fitting.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LAYER_KEY_SIZE = 17 };

static bool is_far_half(const lk_wardrobe *wardrobe, const Piece *piece) {
    const ZoneRule *rule = &wardrobe->zones[piece->zone == NO_ZONE ? CHEST : piece->zone];
    return piece->look ? rule->far.icon && piece->layer == rule->far_layer
                       : piece->stencils[LEG_HALF] == &rule->far;
}

/* A game's mask that only blocks glow. It is not listed, and goes with the sprite that has its key. */
static bool is_blocker(const Piece *piece) {
    return !piece->tint && !piece->glow;
}

/* What tells it from another piece of the same state, or NULL. */
static const char *role_of(const lk_wardrobe *wardrobe, const Piece *piece) {
    if (!piece->tint && piece->glow) {
        return "glow";
    }
    if (piece->stencils[GRADIENT]) {
        return "gradient";
    }
    return is_far_half(wardrobe, piece) ? "far" : NULL;
}

/* It stays the same when a colour changes or the file is saved. */
static void format_key(const lk_wardrobe *wardrobe, const Piece *piece, char key[LAYER_KEY_SIZE]) {
    const Entry *entry = piece->entry;
    const char *const words[] = {kind_names[entry->kind].name, entry->id,
                                 entry->slot ? entry->slot->id : NULL, piece->state,
                                 role_of(wardrobe, piece)};
    uint64_t hash =
        hash_bytes(&piece->layer, sizeof piece->layer, piece->zone + (uint64_t)piece->twin * (ZONES + 1));
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = words[i] ? hash_bytes(words[i], strlen(words[i]), hash) : hash + 1;
    }
    (void)snprintf(key, LAYER_KEY_SIZE, "%016" PRIx64, hash);
}

static bool is_shown(const Fitting *fitting, const Piece *piece) {
    char key[LAYER_KEY_SIZE];
    format_key(fitting->character->wardrobe, piece, key);
    bool is_hidden = false;
    for (const Json *hidden = fitting->hidden; hidden; hidden = hidden->next) {
        is_hidden |= text_equal(hidden->text, key);
    }
    return fitting->only ? text_equal(fitting->only, key) : !is_hidden;
}

static bool collect(TrialPieces *tried, const Fitting *fitting) {
    return collect_with_trials(tried, fitting->character, LK_OUTFIT_CHOSEN, fitting->trials,
                               fitting->trial_count);
}

/* By itself, a mask of lights would show nothing. */
static void make_visible(Piece *piece) {
    if (!piece->tint && !is_blocker(piece)) {
        detach_piece(piece);
        piece->tint = &untinted;
        piece->color = color_from_pixel(OPAQUE_WHITE);
    }
}

const lk_appearance *fitting_look(const Fitting *fitting, lk_context *context, lk_error *error) {
    TrialPieces tried = {.collector = {fitting->character->wardrobe, context, fitting->document.warnings,
                                       .error = error, .is_partial = fitting->is_partial,
                                       .needed = fitting->id}};
    Collector *collector = &tried.collector;
    bool done = collect(&tried, fitting);
    size_t kept = 0;
    for (size_t i = 0; done && i < piece_count(collector); i++) {
        if (is_shown(fitting, piece_at(collector, i)) &&
            !is_spared_as_unreadable(collector, piece_at(collector, i))) {
            *piece_at(collector, kept++) = *piece_at(collector, i);
        }
    }
    for (size_t i = 0; fitting->only && i < kept; i++) {
        make_visible(piece_at(collector, i));
    }
    keep_pieces(collector, kept);
    const lk_appearance *look = done ? assemble(collector, &tried.placement) : NULL;
    trial_pieces_free(&tried);
    return look;
}

static void write_color(JsonWriter *writer, const Piece *piece) {
    json_write_key(writer, "color");
    if (!piece->tint || color_equal(&piece->color, &(ColorMatrix)COLOR_WHITE)) {
        json_write_text(writer, NULL);
    } else if (color_is_plain(&piece->color)) {
        json_write_color(writer, color_to_pixel(&piece->color));
    } else {
        json_open(writer, '[');
        for (int i = 0; i < COLOR_NUMBERS; i++) {
            json_write_float(writer, piece->color.rows[i / 4][i % 4]);
        }
        json_close(writer, ']');
    }
}

static void write_icon(JsonWriter *writer, const Piece *piece) {
    char made[PATH_SIZE];
    (void)snprintf(made, sizeof made, "made from %s", piece->made_from ? piece->made_from : "other icons");
    json_write_text_member(writer, "icon",
                           piece->look && library_is_made(piece->icon) ? made : icon_label(piece->icon));
}

static void write_facts(JsonWriter *writer, const lk_wardrobe *wardrobe, const Piece *piece) {
    const Entry *entry = piece->entry;
    char key[LAYER_KEY_SIZE];
    format_key(wardrobe, piece, key);
    json_write_text_member(writer, "key", key);
    json_write_text_member(writer, "kind", kind_names[entry->kind].name);
    json_write_text_member(writer, "id", entry->id);
    json_write_text_member(writer, "name", entry->name);
    json_write_text_member(writer, "source", piece->look ? piece->origin : entry->origin);
    json_write_text_member(writer, "slot", entry->slot ? entry->slot->id : NULL);
    json_write_text_member(writer, "zone", piece->zone == NO_ZONE ? NULL : zone_names[piece->zone]);
    json_write_text_member(writer, "role", role_of(wardrobe, piece));
    write_icon(writer, piece);
    json_write_text_member(writer, "state", piece->state);
    write_color(writer, piece);
    json_write_key(writer, "layer");
    json_write_float(writer, piece->layer);
}

static bool write_drawing(JsonWriter *writer, const TrialPieces *tried, Piece piece, lk_renderer *renderer,
                          lk_work_limits limits) {
    lk_error *error = tried->collector.error;
    Collector alone = {tried->collector.wardrobe, tried->collector.context, .error = error};
    lk_preview_options options = {.size = sizeof options, .still = true, .limits = limits};
    lk_bytes json = {0};
    make_visible(&piece);
    const lk_appearance *look = collect_piece(&alone, &piece) ? assemble(&alone, &tried->placement) : NULL;
    const lk_drawing *drawing = look ? lk_preview(renderer, look, &options, error) : NULL;
    bool done = drawing && lk_drawing_json(drawing, NULL, &json, error);
    json_write_key(writer, "drawing");
    json_write_raw(writer, done ? json.data : "null");
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    lk_appearance_release(look);
    collector_free(&alone);
    return done;
}

/* Within a layer, pieces are drawn in the order they were collected. */
static int by_drawing_order(const void *first, const void *second) {
    const Piece *a = *(const Piece *const *)first;
    const Piece *b = *(const Piece *const *)second;
    return a->layer != b->layer ? (a->layer > b->layer) - (a->layer < b->layer) : (a > b) - (a < b);
}

static bool write_layers(JsonWriter *writer, TrialPieces *tried, lk_renderer *renderer,
                         lk_work_limits limits) {
    Collector *collector = &tried->collector;
    size_t count = 0;
    const Piece **order = arena_array(&collector->arena, piece_count(collector), sizeof(Piece *));
    if (!order) {
        return FAIL_MEMORY(collector->error);
    }
    for (size_t i = 0; i < piece_count(collector); i++) {
        order[count] = piece_at(collector, i);
        count += !is_blocker(order[count]);
    }
    qsort(order, count, sizeof(Piece *), by_drawing_order);
    bool done = true;
    json_open_member(writer, "layers", '[');
    for (size_t i = 0; done && i < count; i++) {
        json_open(writer, '{');
        write_facts(writer, collector->wardrobe, order[i]);
        done = write_drawing(writer, tried, *order[i], renderer, limits);
        json_close(writer, '}');
    }
    json_close(writer, ']');
    return done;
}

static bool drop_missing_states(Collector *collector) {
    size_t kept = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        const Piece *piece = piece_at(collector, i);
        lk_error missing;
        if (!find_games_state(collector, piece, &missing)) {
            return false;
        }
        if (missing.status == LK_OK) {
            *piece_at(collector, kept++) = *piece;
        } else if (piece->tint) {
            report_warning(collector->warnings, "%s", missing.message);
        }
    }
    keep_pieces(collector, kept);
    return true;
}

bool fitting_layers(const Fitting *fitting, lk_renderer *renderer, lk_work_limits limits, lk_bytes *json,
                    lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    lk_warnings warnings = {json_write_warning, &writer};
    TrialPieces tried = {
        .collector = {fitting->character->wardrobe, renderer->context, &warnings, .error = error}};
    json_open(&writer, '{');
    json_open_member(&writer, "warnings", '[');
    bool done = collect(&tried, fitting) && drop_missing_states(&tried.collector);
    json_close(&writer, ']');
    done = done && write_layers(&writer, &tried, renderer, limits);
    json_close(&writer, '}');
    trial_pieces_free(&tried);
    return buffer_give_if(done, &text, json, error);
}
