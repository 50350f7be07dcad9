#include "support/outpost.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "support/tiny_dmi.h"

#include <likeness/art.h>
#include <likeness/game.h>

typedef struct {
    Fixture *fixture;
    const char *folder;
} Copying;

static bool copy_file(void *state, const char *path, const char *name, lk_error *error) {
    const Copying *copying = state;
    Buffer text = {0};
    assert_ok(file_read(path, MAX_JSON_BYTES, &text, error), *error);
    write_bytes(copying->fixture, text_of(copying->fixture, "%s%s", copying->folder, name), text.data,
                text.size);
    buffer_free(&text);
    return true;
}

static bool write_sheet(void *state, const char *name, const void *dmi, size_t size, lk_error *error) {
    (void)error;
    const Copying *copying = state;
    write_bytes(copying->fixture, text_of(copying->fixture, "%sicons/%s", copying->folder, name), dmi, size);
    return true;
}

void write_outpost(Fixture *fixture, const char *folder) {
    static const char *const folders[][2] = {
        {"", ".dme"}, {"", ".json"}, {"code/", ".dm"}, {"config/", ".txt"}};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        require(folder_visit(
            text_of(fixture, SOURCE_FOLDER "/tests/game/outpost/%s", folders[i][0]), folders[i][1], copy_file,
            &(Copying){fixture, text_of(fixture, "%s%s", folder, folders[i][0])}, &fixture->error));
    }
    assert_ok(lk_art_build(SOURCE_FOLDER "/tests/game/outpost/art", write_sheet, &(Copying){fixture, folder},
                           &fixture->error),
              fixture->error);
    write_filled_icon(fixture, text_of(fixture, "%sicons/swatch.dmi", folder), 2, 2, RGB(255, 255, 255));
}

Fixture *outpost(void **state) {
    write_outpost(*state, "");
    return *state;
}

void add_code(Fixture *fixture, const char *code) {
    write_text(fixture, "code/more.dm", code);
    write_text(fixture, "outpost.dme",
               text_of(fixture, "%s#include \"code/more.dm\"\n", read_bytes(fixture, "outpost.dme", NULL)));
}

const lk_wardrobe *load_game(WardrobeFixture *test) {
    Fixture *fixture = test->fixture;
    lk_game *game = lk_game_open(fixture->folder, &fixture->error);
    test->wardrobe = game ? lk_game_wardrobe(game, NULL, &fixture->error) : NULL;
    lk_game_free(game);
    assert_ok(test->wardrobe, fixture->error);
    buffer_append(&test->wardrobes, &test->wardrobe, sizeof(void *));
    return test->wardrobe;
}

const lk_wardrobe *load_outpost(WardrobeFixture *test) {
    write_outpost(test->fixture, "");
    return load_game(test);
}
