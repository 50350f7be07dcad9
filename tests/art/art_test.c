#include "icon/icon.h"
#include "support/failing_alloc.h"
#include "support/tiny_dmi.h"

#include <likeness/art.h>

/* Each ink's red is its own code, so a compiled image can be read back as a grid. */
#define START "size 3 2\nink a #610000\nink b #620000\nink c #630000\n"

static bool write_sheet(void *user, const char *name, const void *dmi, size_t size, lk_error *error) {
    (void)error;
    write_bytes(user, name, dmi, size);
    return true;
}

static bool build(Fixture *fixture, const char *source) {
    write_text(fixture, "a.art", source);
    return lk_art_build(fixture->folder, write_sheet, fixture, &fixture->error);
}

static void append_grid(Buffer *out, const lk_icon *icon, const Image *image) {
    for (int y = 0; y < icon->info.height; y++) {
        buffer_append_text(out, y ? "/" : " ");
        for (int x = 0; x < icon->info.width; x++) {
            Pixel pixel = image_get(image, x, y);
            buffer_print(out, "%c", pixel ? (int)pixel_channel(pixel, 0) : '.');
        }
    }
}

/* "name: row/row row/row ...;" for each state, with its images in file order. */
static const char *grids(Fixture *fixture, const char *sheet) {
    lk_icon *icon = lk_icon_read(path_of(fixture, sheet), &fixture->error);
    assert_ok(icon, fixture->error);
    Buffer out = {0};
    for (const IconState *state = icon->states; state < icon->states + icon->info.state_count; state++) {
        buffer_print(&out, "%s:", state->facts.name);
        for (int i = 0; i < state->facts.dirs * state->facts.frames; i++) {
            Image image = icon_image(icon, state, i % state->facts.dirs, i / state->facts.dirs);
            append_grid(&out, icon, &image);
        }
        buffer_print(&out, ";");
    }
    lk_icon_free(icon);
    lk_bytes text;
    require(buffer_give(&out, &text, NULL));
    return keep_bytes(fixture, &text);
}

static void facings_are_drawn_side_by_side(void **state) {
    Fixture *fixture = *state;
    assert_ok(build(fixture, START "# A comment.\n\nstate s\ndraw south 0,0 east 1,0\n| abc b\n| a.a c\n"
                                   "draw south -1,0\n| ..~a\ncopy west facing east mirror move -1,0\n"),
              fixture->error);
    assert_string_equal(grids(fixture, "a.dmi"), "s: a.a/a.a .../... .b./.c. b../c..;");
}

static void each_way_of_copying_lays_its_grid(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"copy south from p", "bca/a.."},
        {"copy all from p under", "aaa/a.."},
        {"copy south from p move 0,1 inside", "aaa/b.."},
        {"copy south from p move 1,1 under", "aaa/abc"},
        {"copy south from p mirror", "acb/a.."},
        {"copy south from p swap bc cb", "cba/a.."},
        {"copy south from p swap bc .~", "a.a/a.."},
        {"copy south from p frame 2", "aaa/a.c"},
        {"copy south move 1,0", "aaa/aa."},
        {"clip south from p", "aa./..."},
        {"cut south from p", "..a/a.."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(
            build(fixture, text_of(fixture,
                                   START "dirs 1\nshape p\ndraw south 0,0\n| bc\nframe\ndraw south 2,1\n| c\n"
                                         "state s\ndraw south 0,0\n| aaa\n| a..\n%s\n",
                                   cases[i][0])),
            fixture->error);
        assert_string_equal(grids(fixture, "a.dmi"), text_of(fixture, "s: %s;", cases[i][1]));
    }
}

static void frames_have_delays_and_can_rewind(void **state) {
    Fixture *fixture = *state;
    assert_ok(build(fixture, START
                    "dirs 1\nstate s\nrewind\nframe 2.5\ndraw south 0,0\n| a\nframe\n"
                    "copy south frame 1 move 1,1\nstate t\ncopy south from s\nframe\ncopy south from s\n"),
              fixture->error);
    assert_string_equal(grids(fixture, "a.dmi"), "s: a../... .../.a.;t: a../... .../.a.;");
    lk_icon *icon = lk_icon_read(path_of(fixture, "a.dmi"), NULL);
    require(icon);
    assert_memory_equal(icon->states[0].facts.delays, ((double[]){2.5, 1}), 2 * sizeof(double));
    assert_true(icon->states[0].facts.rewind && !icon->states[1].facts.rewind);
    lk_icon_free(icon);
}

#define PLATED                                                                                               \
    START "dirs 1\nink 1 _1=#310000\nink * -=#780000 _e=#790000 other:_p=#7a0000\n"                          \
          "state s\nplates _blank\ndraw south 0,0\n| a1*\nink a #410000\nstate t\ndraw south 0,0\n| a\n"

static void inks_print_on_plates(void **state) {
    Fixture *fixture = *state;
    assert_ok(build(fixture, PLATED), fixture->error);
    assert_string_equal(grids(fixture, "a.dmi"),
                        "s_blank: .../...;s: a.x/...;s_e: ..y/...;s_1: .1./...;t: A../...;");
    assert_string_equal(grids(fixture, "other.dmi"), "s_p: ..z/...;");
}

static void an_include_gives_inks_and_figures_but_no_states_or_settings(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "lib/base.art",
               "include base.art\n" START "sheet no\nstate base\ndraw south 0,0\n| ab\n");
    write_text(fixture, "b.art",
               "size 2 1\ndirs 1\nsheet a\ninclude lib/base.art\nstate t\ndraw south 0,0\n| c\n");
    assert_ok(
        build(
            fixture,
            "size 2 1\ndirs 1\ninclude lib\\base.art\ninclude lib/base.art\nstate s\ncopy south from base\n"),
        fixture->error);
    assert_string_equal(grids(fixture, "a.dmi"), "s: ab;t: c.;");
    assert_int_equal(count_files(fixture), 4);
}

static void a_bom_and_other_line_ends_change_no_byte(void **state) {
    Fixture *fixture = *state;
    size_t size = 0;
    size_t again = 0;
    assert_ok(build(fixture, PLATED), fixture->error);
    const char *first = read_bytes(fixture, "a.dmi", &size);
    static const char *const endings[] = {"\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *source = text_of(fixture, "\xef\xbb\xbf# A comment.%s", endings[i]);
        for (Span rest = span_of(PLATED); rest.length > 0;) {
            Span line = span_take(&rest, '\n');
            source = text_of(fixture, "%s%.*s%s", source, (int)line.length, line.start, endings[i]);
        }
        assert_ok(build(fixture, source), fixture->error);
        const char *second = read_bytes(fixture, "a.dmi", &again);
        assert_int_equal(again, size);
        assert_memory_equal(second, first, size);
        assert_false(build(fixture, text_of(fixture, "dirs 1%s%soops", endings[i], endings[i])));
        assert_error(fixture->error, LK_ERROR_INPUT, "line 3: \"oops\" is no directive");
    }
}

static void a_fault_names_its_line_and_gives_no_sheet(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "0.art", START "state fine\nplates -\n");
    write_text(fixture, "bad.txt", "\nsize 0 0\n");
    static const char *const cases[][2] = {
        {"stat s", "a.art: line 5: \"stat\" is no directive"},
        {"draw south 0,0", "line 5: `draw` needs a `state`"},
        {"state", "line 5: it needs a name"},
        {"state s t", "line 5: \"t\" is left over"},
        {"state s\n| a", "line 6: a row needs a `draw`"},
        {"state s\ndraw up 0,0", "line 6: expected south, north, east or west"},
        {"dirs 1\nstate s\ndraw east 0,0", "line 7: expected south, not \"east\""},
        {"state s\ndraw south 0", "line 6: expected a whole number"},
        {"state s\ndraw south 0,0\n| aa\n| a", "line 8: south is 1 wide in this row, but 2 in the first"},
        {"state s\ndraw south 0,0 east 0,0\n| a", "line 7: the row has nothing for east"},
        {"state s\ndraw south 2,1\n| ab", "line 7: \"b\" falls at 3,1, outside the 3x2 cell"},
        {"state s\ndraw south 0,0\n| \xc3\xa9", "line 7: a grid takes only printable ASCII"},
        {"state s\ndraw south 0,0\n| z\nstate t", "line 5: state \"s\": no ink has the code \"z\""},
        {"state s\n\n", "line 5: state \"s\": it is blank"},
        {"shape s\nshape s", "line 6: \"s\" stands above already"},
        {"state s\ncopy all from t", "line 6: no state or shape \"t\""},
        {"state s\ncopy all frame 2", "line 6: \"s\" has no frame 2"},
        {"state s\ncopy all swap ab c", "line 6: swap takes two runs"},
        {"state s\ncut all under", "line 6: expected from"},
        {"state s\nframe 0", "line 6: expected a delay"},
        {"ink . #000", "line 5: an ink's code"},
        {"ink d #12", "line 5: \"#12\" is not a colour"},
        {"dirs 8", "line 5: dirs is 1 or 4"},
        {"size 513 1", "line 5: expected a whole number from 1 to 512"},
        {"sheet ../x", "line 5: \"../x\" is no name for a sheet"},
        {"sheet 0\nstate fine\nplates -", "line 6: state \"fine\": the sheet \"0\" has a \"fine\" already"},
        {"sheet 0\nsize 1 1\nstate s\nplates -",
         "line 7: state \"s\": it is 1x1, but the sheet \"0\" is 3x2"},
        {"include bad.txt", "bad.txt: line 2: expected a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(build(fixture, text_of(fixture, START "%s\n", cases[i][0])));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
    assert_false(build(fixture, "include gone.art"));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "gone.art: cannot open it");
    assert_int_equal(count_files(fixture), 3);
}

static void frames_plates_and_includes_are_limited(void **state) {
    Fixture *fixture = *state;
    const char *frames = "size 1 1\nstate s\nplates -\n";
    for (int i = 0; i < 128; i++) {
        frames = text_of(fixture, "%sframe\n", frames);
    }
    assert_true(build(fixture, frames));
    assert_false(build(fixture, text_of(fixture, "%sframe", frames)));
    assert_error(fixture->error, LK_ERROR_LIMIT, "line 132: past the limit of 128 frames");

    const char *plates = "size 1 1\nstate s\nplates";
    for (int i = 0; i < 32; i++) {
        plates = text_of(fixture, "%s %d", plates, i);
        write_text(fixture, text_of(fixture, "%d", i), text_of(fixture, "include %d", i + 1));
    }
    assert_true(build(fixture, plates));
    assert_false(build(fixture, text_of(fixture, "%s x", plates)));
    assert_error(fixture->error, LK_ERROR_LIMIT, "32 plates");
    assert_false(build(fixture, "include 0"));
    assert_error(fixture->error, LK_ERROR_LIMIT, "16 includes");
}

static bool discard_sheet(void *user, const char *name, const void *dmi, size_t size, lk_error *error) {
    (void)user, (void)name, (void)dmi, (void)size, (void)error;
    return true;
}

static bool build_folder(void *fixture, lk_error *error) {
    return lk_art_build(((Fixture *)fixture)->folder, discard_sheet, NULL, error);
}

static void building_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "inks", "ink q #000\n");
    write_text(fixture, "a.art", "include inks\n" PLATED);
    assert_survives_allocation_failures(build_folder, fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(facings_are_drawn_side_by_side),
        FIXTURE_TEST(each_way_of_copying_lays_its_grid),
        FIXTURE_TEST(frames_have_delays_and_can_rewind),
        FIXTURE_TEST(inks_print_on_plates),
        FIXTURE_TEST(an_include_gives_inks_and_figures_but_no_states_or_settings),
        FIXTURE_TEST(a_bom_and_other_line_ends_change_no_byte),
        FIXTURE_TEST(a_fault_names_its_line_and_gives_no_sheet),
        FIXTURE_TEST(frames_plates_and_includes_are_limited),
        FIXTURE_TEST(building_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
