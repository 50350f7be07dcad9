#include "icon/icon.h"
#include "support/failing_alloc.h"
#include "support/random.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

enum { MOST_STATES = 5 };

typedef struct {
    int width, height;
    size_t count;
    TinyState states[MOST_STATES];
} RandomIcon;

static const Pixel *random_pixels(Fixture *fixture, Random *random, int count, int color_count) {
    Pixel *pixels = arena_array(&fixture->arena, (size_t)count, sizeof *pixels);
    require(pixels);
    for (int i = 0; i < count; i++) {
        pixels[i] = random_pixel(&(Random){(uint64_t)random_int(random, 1, color_count)});
    }
    return pixels;
}

static RandomIcon random_icon(Fixture *fixture, Random *random) {
    static const char *const names[] = {"", "a", "a b", "x = y", "q\\\"", "\\\\", "\xc3\xa9"};
    static const char *const extras[] = {NULL, "delay = 0.1,2.5,3", "delay = 7\nloop = 3", "rewind = 1",
                                         "movement = 1\nhotspot = 1,2,1\nhotspot = -3,4,2"};
    static const int dirs[] = {1, 4, 8};
    static const int color_counts[] = {1, 2, 4, 16, 200, 5000};
    RandomIcon icon = {0};
    icon.width = random_int(random, 1, 9);
    icon.height = random_int(random, 1, 9);
    icon.count = (size_t)random_int(random, 1, MOST_STATES);
    int color_count = RANDOM_ITEM(random, color_counts);
    for (TinyState *state = icon.states; state < icon.states + icon.count; state++) {
        state->name = RANDOM_ITEM(random, names);
        state->dirs = RANDOM_ITEM(random, dirs);
        state->frames = random_int(random, 1, 3);
        state->extra = RANDOM_ITEM(random, extras);
        state->pixels = random_pixels(fixture, random, icon.width * icon.height * state->dirs * state->frames,
                                      color_count);
    }
    return icon;
}

static void check_pixels(const lk_icon *icon, const RandomIcon *source) {
    assert_int_equal(icon->info.state_count, source->count);
    for (size_t s = 0; s < source->count; s++) {
        const TinyState *state = &source->states[s];
        const Pixel *expected = state->pixels;
        for (int i = 0; i < state->dirs * state->frames; i++) {
            Image image = icon_image(icon, &icon->states[s], i % state->dirs, i / state->dirs);
            for (int at = 0; at < source->width * source->height; at++) {
                assert_int_equal(image_get(&image, at % source->width, at / source->width), *expected++);
            }
        }
    }
}

static const char *described(Fixture *fixture, const lk_icon *icon) {
    lk_bytes json;
    require(lk_icon_describe(icon, &json, NULL));
    return keep_bytes(fixture, &json);
}

static void any_icon_survives_a_round_trip(void **state) {
    Fixture *fixture = *state;
    Random random = {3};
    for (int round = 0; round < 100; round++) {
        RandomIcon source = random_icon(fixture, &random);
        lk_icon *first = lk_icon_read(
            write_dmi(fixture, "a.dmi", source.width, source.height, source.states, source.count),
            &fixture->error);
        lk_bytes file;
        assert_ok(first && lk_icon_encode(first, &file, &fixture->error), fixture->error);
        lk_icon *second = lk_icon_decode(file.data, file.size, &fixture->error);
        assert_ok(second, fixture->error);
        check_pixels(second, &source);
        assert_string_equal(described(fixture, second), described(fixture, first));
        Span png = {file.data, file.size};
        Span text = find_chunk(png, "zTXt", 0);
        assert_true(text.start && text.start < find_chunk(png, "IDAT", 0).start);
        lk_bytes_free(&file);
        lk_icon_free(second);
        lk_icon_free(first);
    }
}

static const char *write_raw(Fixture *fixture, const char *name, const char *description) {
    Buffer png = raw_dmi(32, 32, span_of(description));
    const char *path = write_bytes(fixture, name, png.data, png.size);
    buffer_free(&png);
    return path;
}

static void a_copy_in_place_drops_unused_cells(void **state) {
    Fixture *fixture = *state;
    static const char *const descriptions[] = {"# BEGIN DMI\nversion = 4.0\n",
                                               "version = 4.0\nwidth = 2\nheight = 2\nstate = \"a\"\n"};
    for (size_t states = 0; states < COUNT_OF(descriptions); states++) {
        const char *path = write_raw(fixture, "a.dmi", descriptions[states]);
        size_t before = 0;
        size_t after = 0;
        read_bytes(fixture, "a.dmi", &before);
        assert_ok(lk_icon_copy(path, path, &fixture->error), fixture->error);
        read_bytes(fixture, "a.dmi", &after);
        assert_true(after < before);
        lk_icon *icon = lk_icon_read(path, &fixture->error);
        assert_ok(icon, fixture->error);
        assert_true(icon->info.state_count == states && !icon->is_plain_png);
        lk_icon_free(icon);
    }
}

static void a_failed_copy_writes_nothing(void **state) {
    Fixture *fixture = *state;
    assert_false(lk_icon_copy(write_text(fixture, "in.dmi", "\x89PNG\r\n"), path_of(fixture, "out.dmi"),
                              &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "in.dmi: truncated PNG");
    assert_int_equal(count_files(fixture), 1);
}

static bool read_and_use(void *path, lk_error *error) {
    lk_bytes json = {0};
    lk_bytes file = {0};
    lk_icon *icon = lk_icon_read(path, error);
    lk_picture *picture = icon ? lk_icon_extract(icon, NULL, error) : NULL;
    bool done = picture && lk_icon_describe(icon, &json, error) && lk_icon_encode(icon, &file, error);
    if (done) {
        assert_contains(json.data, "[[1,2,1]]}]}");
    }
    lk_bytes_free(&json);
    lk_bytes_free(&file);
    lk_picture_free(picture);
    lk_icon_free(icon);
    return done;
}

static void reading_and_writing_survive_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    const char *path =
        write_raw(fixture, "a.dmi",
                  "version = 4.0\nwidth = 1\nheight = 1\nstate = \"\"\nframes = 900\nhotspot = 1,2,1\n");
    assert_survives_allocation_failures(read_and_use, text_of(fixture, "%s", path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_icon_survives_a_round_trip),
        FIXTURE_TEST(a_copy_in_place_drops_unused_cells),
        FIXTURE_TEST(a_failed_copy_writes_nothing),
        FIXTURE_TEST(reading_and_writing_survive_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
