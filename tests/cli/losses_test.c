/* No command writes over its input, or drops part of it unannounced. */
#include "base/util.h"
#include "support/command.h"
#include "support/page.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#include <unistd.h>

#define RED RGB(255, 0, 0)
#define SPRITES "{'a':{'icon_file':'%s','icon_state':'','dir':2,'frame':1,'transform':[]}}"

static void write_blinking_apng(Fixture *fixture, const char *name) {
    const TinyState blink = {.frames = 2, .fills = (const Pixel[]){RED, RGB(0, 0, 255)}};
    write_dmi(fixture, "blink.dmi", 1, 1, &blink, 1);
    assert_status(CLI(fixture, "icon", "extract", "blink.dmi", "--format=apng", "-o", name), 0);
}

static void write_raw_png(Fixture *fixture, const char *name, uint8_t depth) {
    Buffer png = {0};
    raw_png_begin(&png, (RawHeader){1, 1, depth, PNG_GREY, 0});
    raw_png_end(&png, (Span){"\0\x12\x34", 1 + depth / 8U});
    write_bytes(fixture, name, png.data, png.size);
    buffer_free(&png);
}

static void an_input_is_never_written_over(void **state) {
    static const struct {
        const char *file, *words[9];
    } cases[] = {
        {"t.dmi", {"gags", "c.json", "t.dmi", "--colors=#ff0000", "-o", "t.dmi"}},
        {"t.dmi", {"gags", "c.json", "T.DMI", "--colors=#ff0000", "-o", "link.dmi"}},
        {"c.json", {"gags", "c.json", "t.dmi", "--colors=#ff0000", "-o", "./c.json"}},
        {"t.dmi", {"draw", "look.json", "-o", "t.dmi"}},
        {"t.dmi", {"draw", "grey.json", "-o", "t.dmi"}},
        {"look.json", {"draw", "look.json", "--format=png", "-o", "look.json"}},
        {"s_1x1.png", {"draw", "look.json", "--background=s_1x1.png", "-o", "s_1x1.png"}},
        {"t.dmi", {"draw", "--batch=batch.jsonl", "--format=dmi", "-o", "."}},
        {"t.dmi", {"sheet", "sprites.json", "-o", "t.dmi"}},
        {"s_1x1.png", {"sheet", "again.json", "--name=s", "-o", "."}},
        {"t.dmi", {"lineup", "t.dmi", "--slot=head", "--scale=1", "-o", "t.dmi"}},
        {"character1.json", {"import", "character1.json", "-o", "."}},
        {"a.png", {"icon", "copy", "a.png", "a.png"}},
        {"deep.png", {"icon", "copy", "deep.png", "deep.png"}},
    };
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "t.dmi", RED);
    write_pixel_icon(fixture, "s_1x1.png", RED);
    write_blinking_apng(fixture, "a.png");
    write_raw_png(fixture, "deep.png", 16);
    require(symlink("t.dmi", path_of(fixture, "link.dmi")) == 0);
    write_text(
        fixture, "c.json",
        json_of(fixture,
                "{'':[{'type':'icon_state','icon_state':'','blend_mode':'overlay','color_ids':[1]}]}"));
    write_text(fixture, "look.json", json_of(fixture, "{'icon':'t.dmi'}"));
    write_text(fixture, "grey.json", json_of(fixture, "{'icon':'c.json|t.dmi#ff0000'}"));
    write_text(fixture, "batch.jsonl", json_of(fixture, "{'name':'t','look':{'icon':'t.dmi'}}"));
    write_text(fixture, "sprites.json", json_of(fixture, SPRITES, "t.dmi"));
    write_text(fixture, "again.json", json_of(fixture, SPRITES, "s_1x1.png"));
    write_text(fixture, "character1.json", json_of(fixture, "{'character1':{'real_name':'Pat'}}"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t size = 0;
        size_t later_size = 0;
        const char *before = read_bytes(fixture, cases[i].file, &size);
        assert_refused(run_cli(fixture, (Streams){0}, cases[i].words), 1, strstr(cases[i].file, "."));
        const char *after = read_bytes(fixture, cases[i].file, &later_size);
        assert_int_equal(later_size, size);
        assert_memory_equal(after, before, size);
    }
    /* An earlier output is no input. */
    for (int run = 0; run < 2; run++) {
        assert_status(CLI(fixture, "sheet", "sprites.json", "--name=s", "-o", "."), 0);
        assert_status(CLI(fixture, "draw", "--batch=batch.jsonl", "-o", "."), 0);
    }
}

static void nor_is_one_that_a_later_line_of_a_batch_reads(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "t.dmi", RED);
    write_pixel_icon(fixture, "old.dmi", RED);
    write_pixel_icon(fixture, "blue.dmi", RGB(0, 0, 255));
    const char *lines =
        "{'name':'t','look':{'icon':'blue.dmi'}}\n{'name':'old','look':{'icon':'blue.dmi'}}\n";
    for (int line = 0; line < 40; line++) {
        lines = text_of(fixture, "%s{'name':'%d','look':{'icon':'blue.dmi'}}\n", lines, line);
    }
    write_text(fixture, "batch.jsonl", json_of(fixture, "%s{'name':'last','look':{'icon':'t.dmi'}}", lines));
    size_t sizes[2];
    const char *before = read_bytes(fixture, "t.dmi", &sizes[0]);
    assert_refused(CLI(fixture, "draw", "--batch=batch.jsonl", "--format=dmi", "--threads=1", "-o", "."), 1,
                   "t.dmi is also an input");
    assert_memory_equal(read_bytes(fixture, "t.dmi", &sizes[1]), before, sizes[0]);
    const char *blue = read_bytes(fixture, "0.dmi", &sizes[0]);
    const char *replaced = read_bytes(fixture, "old.dmi", &sizes[1]);
    assert_int_equal(sizes[1], sizes[0]);
    assert_memory_equal(replaced, blue, sizes[0]);
}

static void frames_and_depth_that_are_not_read_are_named(void **state) {
    Fixture *fixture = *state;
    write_blinking_apng(fixture, "a.png");
    write_raw_png(fixture, "deep.png", 16);
    assert_refused(CLI(fixture, "icon", "copy", "a.png", "-"), 1, "later frames");
    assert_contains(assert_status(CLI(fixture, "icon", "extract", "a.png", "-o-"), 0).messages,
                    "first frame");
    assert_contains(assert_status(CLI_FED(fixture, "{\"icon\":\"a.png\"}", "draw", "-", "-o-"), 0).messages,
                    "first frame");
    assert_contains(assert_status(CLI(fixture, "icon", "copy", "deep.png", "b.dmi"), 0).messages, "16 bits");
}

static void a_lost_description_is_named(void **state) {
    Fixture *fixture = *state;
    write_raw_png(fixture, "hats.dmi", 8);
    write_raw_png(fixture, "photo.png", 8);
    const char *look = json_of(fixture, "{'icon':'hats.dmi','icon_state':'fez'}");
    assert_contains(CLI_FED(fixture, look, "draw", "-", "-o-").messages,
                    "hats.dmi: it has lost the description");
    assert_contains(CLI(fixture, "icon", "info", "hats.dmi").messages, "lost the description");
    assert_contains(CLI(fixture, "icon", "copy", "hats.dmi", "-").messages, "lost the description");
    assert_refused(CLI(fixture, "icon", "extract", "hats.dmi", "fez", "-o-"), 1, "no DMI description");
    look = json_of(fixture, "{'icon':'photo.png','icon_state':'fez'}");
    assert_string_equal(assert_status(CLI_FED(fixture, look, "draw", "-", "-o-"), 0).messages, "");
}

static void what_a_gif_cannot_hold_is_named(void **state) {
    Fixture *fixture = *state;
    Pixel pixels[256];
    for (int i = 0; i < 256; i++) {
        pixels[i] = RGB(i, 0, 0);
    }
    write_icon(fixture, "ramp.dmi", 16, 16, pixels);
    write_pixel_icon(fixture, "ghost.dmi", RGBA(255, 0, 0, 100));
    const char *ghost = "{\"icon\":\"ghost.dmi\"}";
    assert_contains(CLI_FED(fixture, ghost, "draw", "-", "-o", "a.gif").messages, "translucent");
    assert_string_equal(CLI_FED(fixture, ghost, "draw", "-", "-o", "a.gif", "--background=red").messages, "");
    assert_string_equal(CLI_FED(fixture, ghost, "draw", "-", "-o", "a.apng").messages, "");
    assert_contains(CLI(fixture, "icon", "extract", "ramp.dmi", "-o", "a.gif").messages, "255 colours");
}

static void a_character_is_not_drawn_as_a_blank(void **state) {
    Fixture *fixture = *state;
    assert_refused(CLI_FED(fixture, "{\"species\": \"lizard\"}", "draw", "-", "-o", "x.png"), 1,
                   "likeness dress");
    assert_int_equal(count_files(fixture), 0);
}

static void names_in_an_old_code_page_match_as_bytes(void **state) {
    Fixture *fixture = *state;
    /* In Windows-1251. The second holds a pair of bytes that is UTF-8 by chance. */
    const TinyState states[] = {{"\xea\xee\xf2", .fills = &(Pixel){RGB(1, 0, 0)}},
                                {"\xc5\xb8\xf2", .fills = &(Pixel){RGB(2, 0, 0)}},
                                {"\xea\xe8\xf2", .fills = &(Pixel){RGB(3, 0, 0)}}};
    write_dmi(fixture, "old.dmi", 1, 1, states, COUNT_OF(states));
    assert_status(CLI(fixture, "icon", "copy", "old.dmi", "old.dmi"), 0);
    Outcome info = CLI(fixture, "icon", "info", "old.dmi", "--json");
    assert_contains(info.messages, "old.dmi: it has state names that are not UTF-8");
    const char *name = info.output;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        name = strstr(name, "\"name\":") + strlen("\"name\":");
        const char *look =
            json_of(fixture, "{'icon':'old.dmi','icon_state':%.*s}", (int)strcspn(name, ","), name);
        assert_string_equal(CLI_FED(fixture, look, "draw", "-", "-o", "a.png").messages, "");
        Image drawn = png_file(fixture, "a.png");
        assert_int_equal(*image_at(&drawn, 0, 31), *states[i].fills);
        assert_status(CLI(fixture, "icon", "extract", "old.dmi", states[i].name, "-o", "a.png"), 0);
    }
    assert_contains(
        CLI_FED(fixture, "{\"icon\":\"old.dmi\",\"icon_state\":\"кот\"}", "draw", "-", "-o-").messages,
        "old.dmi: no state \"кот\", and the file has state names that are not UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_input_is_never_written_over),
        FIXTURE_TEST(nor_is_one_that_a_later_line_of_a_batch_reads),
        FIXTURE_TEST(frames_and_depth_that_are_not_read_are_named),
        FIXTURE_TEST(a_lost_description_is_named),
        FIXTURE_TEST(what_a_gif_cannot_hold_is_named),
        FIXTURE_TEST(a_character_is_not_drawn_as_a_blank),
        FIXTURE_TEST(names_in_an_old_code_page_match_as_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
