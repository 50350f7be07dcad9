/* Broken files, and input past each limit: the message names the file and the cause, and the output stays as
 * it was. */
#include "base/bounds.h"
#include "support/command.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#include <unistd.h>

#define DESCRIPTION_START "# BEGIN DMI\nversion = 4.0\nwidth = 1\nheight = 1\n"
#define STATE "state = \"\"\ndirs = 1\nframes = 1\n"

static void check_refusal(Fixture *fixture, const char *file, const char *cause, const char *const *words) {
    write_text(fixture, "out.png", "as it was");
    size_t files = count_files(fixture);
    Outcome outcome = run_cli(fixture, (Streams){0}, words);
    assert_refused(outcome, 1, file);
    assert_contains(outcome.messages, cause);
    assert_string_equal(strchr(outcome.messages, '\n'), "\n");
    assert_string_equal(read_bytes(fixture, "out.png", NULL), "as it was");
    assert_int_equal(count_files(fixture), files);
}

#define REFUSES(fixture, file, cause, ...)                                                                   \
    check_refusal(fixture, file, cause, (const char *const[]){__VA_ARGS__, NULL})

static void refuses_look_file(Fixture *fixture, const char *cause) {
    REFUSES(fixture, "likeness: look.json: ", cause, "draw", "look.json", "-o", "out.png");
    REFUSES(fixture, "likeness: look.json: ", cause, "preview", "look.json");
}

static void refuses_look(Fixture *fixture, const char *text, const char *cause) {
    write_text(fixture, "look.json", json_of(fixture, "%s", text));
    refuses_look_file(fixture, cause);
}

/* Frees the file. */
static void refuses_icon(Fixture *fixture, Buffer file, const char *cause) {
    write_bytes(fixture, "bad.dmi", file.data, file.size);
    buffer_free(&file);
    write_text(fixture, "look.json", json_of(fixture, "{'icon':'bad.dmi'}"));
    REFUSES(fixture, "bad.dmi: ", cause, "draw", "look.json", "-o", "out.png");
    REFUSES(fixture, "bad.dmi: ", cause, "icon", "info", "bad.dmi", "--json");
    REFUSES(fixture, "bad.dmi: ", cause, "icon", "copy", "bad.dmi", "out.png");
    REFUSES(fixture, "bad.dmi: ", cause, "icon", "extract", "bad.dmi", "-o", "out.png");
}

static const char *repeated(Fixture *fixture, const char *text, size_t times) {
    size_t length = strlen(text);
    char *all = arena_array(&fixture->arena, length * times + 1, 1);
    require(all);
    for (size_t i = 0; i < times; i++) {
        memcpy(all + i * length, text, length + 1);
    }
    return all;
}

static Buffer dmi_with(Fixture *fixture, uint32_t width, const char *states) {
    return raw_dmi(width, 1, span_of(text_of(fixture, DESCRIPTION_START "%s# END DMI\n", states)));
}

static void broken_icons_are_refused(void **state) {
    Fixture *fixture = *state;
    Buffer cut = dmi_with(fixture, 64, STATE);
    cut.size -= 40;
    refuses_icon(fixture, cut, "truncated");
    refuses_icon(fixture, dmi_with(fixture, 2, STATE STATE STATE), "too small");
    Buffer text = {0};
    buffer_append_text(&text, "<html>");
    refuses_icon(fixture, text, "not a PNG or DMI file: it is damaged, or in another format");
}

static void icons_past_a_limit_are_refused(void **state) {
    Fixture *fixture = *state;
    Buffer huge = {0};
    raw_png_begin(&huge, (RawHeader){8193, 8192, 8, PNG_RGBA, 0});
    raw_png_end(&huge, BYTES("\0"));
    refuses_icon(fixture, huge, "8193x8192 is past the limit of 64 M pixels");
    refuses_icon(fixture, dmi_with(fixture, 16385, repeated(fixture, STATE, 16385)),
                 "16385 states is past the limit of 16384");
    refuses_icon(fixture, dmi_with(fixture, 4097, "state = \"\"\ndirs = 1\nframes = 4097\n"),
                 "limit of 4096 frames");
    refuses_icon(fixture,
                 dmi_with(fixture, 1, repeated(fixture, STATE "\n", 4 * MEBIBYTE / sizeof STATE + 1)),
                 "limit of 4 MiB");
}

static void broken_looks_are_refused(void **state) {
    Fixture *fixture = *state;
    refuses_look_file(fixture, "No such file");
    refuses_look(fixture, "", "empty");
    refuses_look(fixture, "{'overlays':[\n{'alpha':}]}", "line 2, column 10");
    refuses_look(fixture, "{'overlays':[{},{'color':'#12'}]}", "$.overlays[1].color");
    refuses_look(fixture, "{'icon':'gone.dmi'}", "gone.dmi");
    refuses_look(fixture, "{'render_target':'a','render_source':'a'}", "cycle");
    write_pixel_icon(fixture, "look.json", RGB(1, 1, 1));
    refuses_look_file(fixture, "a picture, where JSON was expected");
}

static void icon_paths_stay_inside_the_roots(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "root/file", "");
    const char *const paths[] = {"../outside.dmi", "..\\\\outside.dmi",
                                 write_pixel_icon(fixture, "outside.dmi", RGB(1, 1, 1))};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_text(fixture, "look.json", json_of(fixture, "{'icon':'%s'}", paths[i]));
        REFUSES(fixture, "outside.dmi", "root", "draw", "look.json", "--root", "root", "-o", "out.png");
    }
}

static void looks_past_a_limit_are_refused(void **state) {
    Fixture *fixture = *state;
    write_filled_icon(fixture, "tile.dmi", 32, 32, RGB(1, 1, 1));
    refuses_look(
        fixture,
        text_of(fixture, "%s{}%s", repeated(fixture, "{'overlays':[", 129), repeated(fixture, "]}", 129)),
        "128 levels");
    refuses_look(fixture,
                 text_of(fixture, "{'overlays':[%s{}]}", repeated(fixture, "{},", MAX_LOOK_NODES - 1)),
                 "limit of 100000 nodes");
    refuses_look(fixture, "{'icon':'tile.dmi','pixel_x':4065}", "4097x32 is past the limit of 4096x4096");
    const char *large = "{'icon':'tile.dmi','transform':[30,0,0,0,30,0]},";
    refuses_look(fixture, text_of(fixture, "{'overlays':[%s{}]}", repeated(fixture, large, 2000)),
                 "limit of 2000000000 pixel operations");
    const char *group = "{'appearance_flags':'KEEP_TOGETHER','alpha':99,'overlays':[";
    refuses_look(fixture,
                 text_of(fixture, "%s{'icon':'tile.dmi'},{'icon':'tile.dmi','pixel_x':3000,'pixel_y':3000}%s",
                         repeated(fixture, group, 9), repeated(fixture, "]}", 9)),
                 "of surfaces");
    require(truncate(path_of(fixture, "look.json"), MAX_JSON_BYTES + 1) == 0);
    refuses_look_file(fixture, "limit of 64 MiB");

    write_text(fixture, "look.json", "{}");
    REFUSES(fixture, "look.json: ", "64 M pixels", "draw", "look.json", "--scale=129", "-o", "out.png");
}

static void a_bad_root_or_output_is_named(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "look.json", "{}");
    REFUSES(fixture, "gone: ", "cannot use it as a root", "draw", "look.json", "--root=gone", "-o",
            "out.png");
    REFUSES(fixture, "gone/a.png: ", "cannot write it", "draw", "look.json", "-o", "gone/a.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(broken_icons_are_refused),       FIXTURE_TEST(icons_past_a_limit_are_refused),
        FIXTURE_TEST(broken_looks_are_refused),       FIXTURE_TEST(icon_paths_stay_inside_the_roots),
        FIXTURE_TEST(looks_past_a_limit_are_refused), FIXTURE_TEST(a_bad_root_or_output_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
