/* DM source as the last file of a small game, which is started and lists its wardrobe. */
#include "support/harness.h"
#include "support/outpost.h"

void fuzz_case(Fixture *fixture, Span input) {
    static bool is_copied;
    if (!is_copied) {
        write_outpost(fixture, "");
        write_text(fixture, "outpost.dme",
                   text_of(fixture, "%s#include \"case.dm\"\n", read_bytes(fixture, "outpost.dme", NULL)));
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
