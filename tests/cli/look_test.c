/* likeness preview, and likeness look */
#include "support/command.h"
#include "support/page.h"
#include "support/tiny_dmi.h"

static void preview_prints_the_librarys_drawing(void **state) {
    Fixture *fixture = *state;
    static const Pixel fills[] = {RGB(1, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(4, 0, 0)};
    write_dmi(fixture, "dot.dmi", 1, 1, &(TinyState){.frames = 4, .fills = fills}, 1);
    const char *text = json_of(fixture, "{'icon':'dot.dmi','overlays':[{'icon':'dot.dmi','plane':13}]}");
    static const struct {
        const char *option;
        lk_preview_options options;
    } cases[] = {{"--lights=on", {0}},
                 {"--lights=off", {.lights_off = true}},
                 {"--still", {.still = true}},
                 {"--max-patches=4", {.caps.patches = 4}},
                 {"--max-patch-pixels=8", {.caps.pixels = 8}}};
    const char *plain = assert_status(CLI_FED(fixture, text, "preview", "-"), 0).output;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = CLI_FED(fixture, text, "preview", "-", "--root", fixture->folder, cases[i].option);
        Page page = page_of(fixture, look(fixture, "%s", text), cases[i].options);
        assert_string_equal(assert_status(outcome, 0).output, text_of(fixture, "%s\n", page.text));
        assert_int_equal(text_equal(outcome.output, plain), i == 0);
    }
}

static const char *printed(Fixture *fixture, const char *look, const char *option) {
    return assert_status(CLI_FED(fixture, json_of(fixture, "%s", look), "look", "-", option), 0).output;
}

static void look_prints_the_shortest_form(void **state) {
    Fixture *fixture = *state;
    assert_string_equal(printed(fixture, "{'alpha': 255, 'pixel_x': 2.0}", NULL), "{\"pixel_x\":2}\n");
    assert_string_equal(printed(fixture, "{'animate':[{'pixel_x':8,'time':10}]}", "--time=250"),
                        "{\"pixel_x\":2}\n");
    write_text(fixture, "base.json", json_of(fixture, "{'alpha':9}"));
    assert_string_equal(printed(fixture, "{'alpha':9,'pixel_x':2}", "--defaults=base.json"),
                        "{\"pixel_x\":2}\n");
}

static void look_groups_and_merges_overlays(void **state) {
    Fixture *fixture = *state;
    const char *parts =
        "{'overlays':[{'icon':'dot.dmi','layer':-3},{'icon':'dot.dmi','layer':-3,'pixel_x':1}]}";
    const lk_appearance *grouped = look(fixture, "%s", printed(fixture, parts, "--group=body"));
    assert_int_equal(lk_list_count(lk_appearance_children(grouped, LK_OVERLAYS)), 1);

    write_pixel_icon(fixture, "art/dot.dmi", RGB(1, 2, 3));
    Outcome merged = CLI_FED(fixture, json_of(fixture, "%s", parts), "look", "-", "--merge", "--root=art");
    assert_status(CLI_FED(fixture, assert_status(merged, 0).output, "draw", "-", "-o", "out.png"), 0);
    Image strip = png_file(fixture, "out.png");
    assert_int_equal(image_get(&strip, 1, 31), RGB(1, 2, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(preview_prints_the_librarys_drawing),
        FIXTURE_TEST(look_prints_the_shortest_form),
        FIXTURE_TEST(look_groups_and_merges_overlays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
