/* Art sources. Each sheet that one gives must be a DMI. */
#include "support/harness.h"

static bool check_sheet(void *user, const char *name, const void *dmi, size_t size, lk_error *error) {
    (void)user;
    require(!strpbrk(name, "/\\"));
    lk_icon *icon = lk_icon_decode(dmi, size, error);
    assert_ok(icon, *error);
    lk_icon_free(icon);
    return true;
}

void fuzz_case(Fixture *fixture, Span input) {
    /* `include` takes any path, and a case must not read outside its folder. */
    if (memchr(input.start, '/', input.length) || memchr(input.start, '\\', input.length)) {
        return;
    }
    write_text(fixture, "art/inks",
               "ink k #202020\nink 1 _1=#fff other:-=red\nshape dot\ndraw south 1,1\n| k1\n");
    write_bytes(fixture, "art/case.art", input.start, input.length);
    bool done = lk_art_build(path_of(fixture, "art"), check_sheet, NULL, &fixture->error);
    /* The system refuses to include a folder. */
    accepted(fixture, done || fixture->error.status == LK_ERROR_SYSTEM);
}
