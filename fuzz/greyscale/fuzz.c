/* Greyscale configs, as "self", which may refer to itself and to "other". */
#include "support/harness.h"

void fuzz_case(Fixture *fixture, Span input) {
    static const char *const colors[] = {"#ff0000#00ff0080#123456", "#804020#ffffff#000000#102030",
                                         "#ff0000"};
    lk_error *error = &fixture->error;
    lk_sheet_maker *maker = lk_sheet_maker_new(fixture->context, NULL, error);
    lk_greyscale_set *set = lk_greyscale_set_new(error);
    require(maker && set);
    const char *other = read_bytes(fixture, "a.json", NULL);
    assert_ok(lk_greyscale_add(maker, set, "other", other, strlen(other), "b.dmi", error), *error);
    lk_bytes dmi;
    if (accepted(fixture, lk_greyscale_add(maker, set, "self", input.start, input.length, "a.dmi", error)) &&
        accepted(fixture, lk_greyscale_draw(maker, set, "self", colors[input.length % COUNT_OF(colors)], &dmi,
                                            error))) {
        lk_icon *icon = lk_icon_decode(dmi.data, dmi.size, error);
        assert_ok(icon, *error);
        lk_icon_free(icon);
        lk_bytes_free(&dmi);
    }
    lk_greyscale_set_free(set);
    lk_sheet_maker_free(maker);
}
