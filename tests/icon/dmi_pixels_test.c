#include "support/failing_alloc.h"
#include "support/tiny_dmi.h"

#include <likeness/dmi.h>

static const lk_icon_info info = {2, 1, 2};
static const lk_icon_state states[] = {{"one", 1, 1, .delays = (const double[]){1}},
                                       {"two", 1, 2, .delays = (const double[]){1, 3}}};
static const Pixel one[] = {RGB(1, 0, 0), 0};
static const Pixel two[] = {0, RGBA(2, 0, 0, 9), RGB(3, 0, 0), RGB(4, 0, 0)};

static bool write_and_read(void *unused, lk_error *error) {
    (void)unused;
    lk_bytes file = {0};
    lk_bytes pixels = {0};
    lk_icon *icon = lk_dmi_encode(&info, states, (const void *[]){one, two}, &file, error)
                        ? lk_icon_decode(file.data, file.size, error)
                        : NULL;
    bool done = icon && lk_icon_state_pixels(icon, 1, &pixels, error);
    if (done) {
        assert_int_equal(pixels.size, sizeof two);
        assert_memory_equal(pixels.data, two, sizeof two);
        lk_bytes_free(&pixels);
        assert_false(lk_icon_state_pixels(icon, 2, &pixels, NULL));
    }
    lk_icon_free(icon);
    lk_bytes_free(&file);
    return done;
}

static void pixels_come_back_as_they_were_given(void **state) {
    lk_error error;
    assert_ok(write_and_read(*state, &error), error);
    assert_survives_allocation_failures(write_and_read, NULL);
}

static void a_huge_icon_is_refused_before_its_pixels_are_read(void **state) {
    (void)state;
    lk_error error;
    lk_bytes file;
    assert_false(lk_dmi_encode(&(lk_icon_info){INT32_MAX, INT32_MAX, 2}, states, NULL, &file, &error));
    assert_error(error, LK_ERROR_LIMIT, "limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pixels_come_back_as_they_were_given),
                                       cmocka_unit_test(a_huge_icon_is_refused_before_its_pixels_are_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
