/* From the file that a game exports for a player, to characters. */
#include "base/number.h"
#include "base/util.h"
#include "game/listing.h"
#include "game/match.h"

#include <likeness/game.h>

enum { MOST_CHARACTERS = 1000 };

static bool is_switch(const char *key) {
    return key && (text_equal(key, KEY_DIGITIGRADE) || text_equal(key, KEY_EMISSIVES) ||
                   text_ends_any_case(key, "emissive") || text_ends_any_case(key, "emissives"));
}

/* DM has only 1 and 0, where format 1 has true and false. */
static void write_with_booleans(JsonWriter *writer, const Json *value) {
    if (value->type == JSON_NUMBER && is_switch(value->key)) {
        json_write_boolean(writer, value->number != 0);
    } else if (value->type == JSON_OBJECT || value->type == JSON_ARRAY) {
        json_open(writer, value->type == JSON_OBJECT ? '{' : '[');
        JSON_FOR_EACH (member, value) {
            if (member->key) {
                json_write_key(writer, member->key);
            }
            write_with_booleans(writer, member);
        }
        json_close(writer, value->type == JSON_OBJECT ? '}' : ']');
    } else {
        json_write_tree(writer, value);
    }
}

static bool convert_in_game(World *world, const Json *save, Buffer *character, lk_error *error) {
    Buffer request = {0};
    Buffer answer = {0};
    JsonDocument document = {0};
    json_write_tree(&(JsonWriter){.out = &request}, save);
    bool done = buffer_finish(&request, error) &&
                world_json(world, &(WorldJob){"import_character", .argument = {request.data, request.size}},
                           &answer, error) &&
                json_parse(&document, (Span){answer.data, answer.size}, error);
    if (done) {
        write_with_booleans(&(JsonWriter){.out = character}, document.root);
    }
    json_free(&document);
    buffer_free(&answer);
    buffer_free(&request);
    return done;
}

/* The place that the message names is in our conversion, which nobody sees. */
static void note_warning(void *unmatched, const char *message) {
    const char *path = strstr(message, "$.");
    json_write_text(unmatched, path ? path + 2 : message);
}

static const lk_character *convert(const lk_wardrobe *wardrobe, const Json *save, JsonWriter *unmatched,
                                   lk_error *error) {
    const StartedGame *game = game_of(wardrobe);
    Buffer text = {0};
    if (!game) {
        match_save(wardrobe, save, &text, unmatched);
    }
    lk_character_options options = {.size = sizeof options, .warnings = {note_warning, unmatched}};
    bool done = (!game || convert_in_game(game->world, save, &text, error)) && buffer_finish(&text, error);
    const lk_character *character =
        done ? lk_character_parse(wardrobe, text.data, text.size, &options, error) : NULL;
    buffer_free(&text);
    return character;
}

static bool import_character(const lk_wardrobe *wardrobe, const Json *save, double save_slot,
                             JsonWriter *writer, lk_error *error) {
    Buffer notes = {0};
    JsonWriter unmatched = {.out = &notes};
    json_open(&unmatched, '[');
    const lk_character *character = convert(wardrobe, save, &unmatched, error);
    json_close(&unmatched, ']');
    bool done = character && buffer_finish(&notes, error);
    if (done) {
        json_open(writer, '{');
        json_write_number_member(writer, "slot", save_slot);
        json_write_text_member(writer, "name", text_at(save, "real_name"));
        json_write_key(writer, "character");
        json_write_raw(writer, lk_character_json(character));
        json_write_key(writer, "unmatched");
        json_write_raw(writer, notes.data);
        json_close(writer, '}');
    }
    lk_character_release(character);
    buffer_free(&notes);
    return done;
}

static bool read_save_slot(const Json *save, double *save_slot) {
    static const char prefix[] = "character";
    return save->type == JSON_OBJECT && strlen(save->key) >= sizeof prefix &&
           text_equal_any_case(save->key, strlen(prefix), prefix) &&
           number_parse(span_of(save->key + strlen(prefix)), save_slot);
}

static bool import_all(const lk_wardrobe *wardrobe, JsonDocument *file, Buffer *out, lk_error *error) {
    JsonWriter writer = {.out = out};
    size_t count = 0;
    json_open(&writer, '[');
    for (const Json *save = first_member(file->root); save; save = save->next) {
        double save_slot = 0;
        if (!read_save_slot(save, &save_slot)) {
            continue;
        }
        if (++count > MOST_CHARACTERS) {
            error_set(error, LK_ERROR_LIMIT, "past the limit of %d characters", MOST_CHARACTERS);
            return JSON_FAIL_WITHIN(file, save, error);
        }
        if (!import_character(wardrobe, save, save_slot, &writer, error)) {
            return JSON_FAIL_WITHIN(file, save, error);
        }
    }
    json_close(&writer, ']');
    return count > 0 ||
           JSON_FAIL(file, file->root, error,
                     "this is not a game's exported preferences: it has no \"character1\" or the like");
}

bool lk_import_preferences(const lk_wardrobe *wardrobe, const char *json, size_t size,
                           const lk_character_options *options, lk_bytes *out, lk_error *error) {
    lk_character_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    JsonDocument file = {.name = chosen.name};
    Buffer text = {0};
    bool done = (wardrobe_first(wardrobe, KIND_SPECIES) ||
                 FAIL(error, LK_ERROR_INPUT, "the wardrobe has no species")) &&
                json_parse(&file, (Span){json, size}, error) && import_all(wardrobe, &file, &text, error);
    json_free(&file);
    return buffer_give_if(done, &text, out, error);
}
