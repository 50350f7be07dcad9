/* From characters to a file that their game loads. */
#include "base/json_writer.h"
#include "character/character.h"
#include "game/listing.h"

#include <likeness/game.h>

static const StartedGame *game_of_all(const lk_character *const *characters, size_t count, lk_error *error) {
    const StartedGame *game = NULL;
    for (size_t i = 0; i < count; i++) {
        const StartedGame *own = characters[i] ? game_of(characters[i]->wardrobe) : game;
        if (characters[i] && (!own || (game && own != game))) {
            error_set(error, LK_ERROR_INPUT, "only the characters of one game's wardrobe can be exported");
            return NULL;
        }
        game = own;
    }
    if (!game) {
        error_set(error, LK_ERROR_INPUT, "there is no character to export");
    }
    return game;
}

bool lk_export_preferences(const lk_character *const *characters, size_t count, const lk_warnings *warnings,
                           lk_bytes *out, lk_error *error) {
    const StartedGame *game = game_of_all(characters, count, error);
    Buffer request = {0};
    Buffer file = {0};
    JsonWriter writer = {.out = &request};
    json_open(&writer, '[');
    for (size_t i = 0; i < count; i++) {
        json_write_raw(&writer, characters[i] ? lk_character_json(characters[i]) : "null");
    }
    json_close(&writer, ']');
    WorldJob job = {"export_characters", .errors = warnings ? *warnings : (lk_warnings){0}};
    bool done = game && buffer_finish(&request, error);
    job.argument = (Span){request.data, request.size};
    done = done && world_json(game->world, &job, &file, error);
    buffer_free(&request);
    return buffer_give_if(done, &file, out, error);
}
