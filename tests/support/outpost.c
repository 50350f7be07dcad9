#include "support/outpost.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "support/tiny_dmi.h"

#include <likeness/art.h>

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

static bool write_sheet(void *fixture, const char *name, const void *dmi, size_t size, lk_error *error) {
    (void)error;
    write_bytes(fixture, text_of(fixture, "icons/%s", name), dmi, size);
    return true;
}

Fixture *outpost(void **state) {
    static const char *const folders[][2] = {{"", ".dme"}, {"code/", ".dm"}, {"config/", ".txt"}};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        require(folder_visit(text_of(fixture, SOURCE_FOLDER "/tests/game/outpost/%s", folders[i][0]),
                             folders[i][1], copy_file, &(Copying){fixture, folders[i][0]}, &fixture->error));
    }
    assert_ok(lk_art_build(SOURCE_FOLDER "/tests/game/outpost/art", write_sheet, fixture, &fixture->error),
              fixture->error);
    write_filled_icon(fixture, "icons/swatch.dmi", 2, 2, RGB(255, 255, 255));
    return fixture;
}
