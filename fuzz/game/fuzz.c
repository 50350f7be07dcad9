/* DM source as the last file of a small checkout, whose declarations become a wardrobe. */
#include "support/harness.h"

#include "base/bounds.h"
#include "base/file.h"

#define STATION SOURCE_FOLDER "/tests/game/station/"

static void copy_checkout(Fixture *fixture) {
    static const char *const names[] = {"code/defines.dm", "code/bodies.dm",     "code/accessories.dm",
                                        "code/items.dm",   "configs/cloth.json", "configs/hood.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Buffer text = {0};
        assert_ok(file_read(text_of(fixture, STATION "%s", names[i]), MAX_JSON_BYTES, &text, &fixture->error),
                  fixture->error);
        write_bytes(fixture, names[i], text.data, text.size);
        buffer_free(&text);
    }
    write_text(fixture, "station.dme",
               json_of(fixture,
                       "#include 'code/defines.dm'\n#include 'code/bodies.dm'\n"
                       "#include 'code/accessories.dm'\n#include 'code/items.dm'\n#include 'case.dm'\n"));
}

void fuzz_case(Fixture *fixture, Span input) {
    static bool is_copied;
    if (!is_copied) {
        copy_checkout(fixture);
        is_copied = true;
    }
    write_bytes(fixture, "case.dm", input.start, input.length);
    lk_game *game = lk_game_open(fixture->folder, &fixture->error);
    assert_ok(game, fixture->error);
    lk_wardrobe_options options = {.size = sizeof options, .warnings = checked_warnings()};
    lk_wardrobe *wardrobe = lk_game_wardrobe(game, &options, &fixture->error);
    accepted(fixture, wardrobe);
    lk_wardrobe_free(wardrobe);
    lk_game_free(game);
}
