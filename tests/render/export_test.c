/* Moving pictures, the files that they become, and merged overlays. */
#include "render/studio.h"
#include "support/raw_png.h"

#include <gif_lib.h>

static const char *frame_times(Studio *studio) {
    const char *text = "";
    for (int frame = 0; frame < studio->picture->info.frames; frame++) {
        text = text_of(studio->fixture, "%s%u ", text, lk_picture_frame_ms(studio->picture, frame));
    }
    return text_of(studio->fixture, "%sx%d", text, studio->picture->info.plays);
}

static void a_still_picture_shows_one_moment(void **state) {
    Studio *studio = *state;
    static const struct {
        int64_t ms;
        const char *art;
    } cases[] = {{0, "rrr"},   {99, "rrr"},  {100, "ggg"},      {300, "rrb"},
                 {600, "rgg"}, {800, "ggr"}, {INT64_MAX, "rgg"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        studio->options.time_ms = cases[i].ms;
        draw(studio,
             "{" BLINK ",'overlays':[{'icon_state':'twice','pixel_x':1},{'icon_state':'back','pixel_x':2}]}");
        assert_art(studio, cases[i].art, 0, 0);
    }
    studio->options.time_ms = 300;
    draw(studio, "{" R ",'animate':[{'time':4,'pixel_x':8}]}");
    assert_art(studio, "r", 6, 0);
}

static void an_animation_has_a_frame_for_each_change(void **state) {
    Studio *studio = *state;
    static const char *const cases[][3] = {
        {"{" BLINK "}", "rg", "100 200 x0"},
        {"{" SET ",'icon_state':'twice'}", "rg", "100 200 x2"},
        {"{" SET ",'icon_state':'back'}", "rgbg", "100 200 300 200 x0"},
        /* Loops of 300 and 200 ms meet at 600. */
        {"{" BLINK ",'overlays':[{'icon_state':'slow','pixel_x':1}]}", "rggrgg",
         "100 100 100 100 100 100 x0"},
        {"{" BLINK ",'overlays':[{" B "}]}", "b", "300 x0"},
        {"{" R ",'filters':[{'type':'layer'," BLINK "}]}", "rg", "100 200 x0"},
        {"{'render_source':'*a','overlays':[{" BLINK ",'render_target':'*a'}]}", "rg", "100 200 x0"},
        {"{" R ",'animate':[{'time':1,'pixel_x':2}]}", "r..", "50 50 50 x1"},
        {"{" R ",'animate':[{'time':1,'pixel_x':2,'loop':-1},{'time':1,'pixel_x':0}]}", "r...",
         "50 50 50 50 x0"},
        {"{" R ",'animate':[{'time':0.01,'pixel_x':2,'loop':-1}]}", "r", "1 x0"},
        {"{'icon':'minus.dmi'}", "rg", "100 100 x0"},
    };
    const Pixel fills[] = {letter_color('r'), letter_color('g')};
    write_dmi(studio->fixture, "minus.dmi", 1, 1,
              &(TinyState){.frames = 2, .extra = "loop = -1", .fills = fills}, 1);
    studio->options.motion = LK_ANIMATED;
    studio->options.facing = LK_SOUTH;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_json(studio, cases[i][0]);
        assert_letters(studio, cases[i][1]);
        assert_string_equal(frame_times(studio), cases[i][2]);
    }
    studio->options.fps = 30;
    draw(studio, "{" R ",'animate':[{'time':1,'pixel_x':-30}]}");
    assert_string_equal(frame_times(studio), "33 33 34 33 x1");
    assert_canvas(studio, "62x32+30+0");
}

static void a_turntable_turns_while_it_plays(void **state) {
    Studio *studio = *state;
    studio->options.motion = LK_TURNTABLE;
    draw(studio, "{" WAYS "}");
    assert_letters(studio, "rwgb");
    assert_string_equal(frame_times(studio), "650 650 650 650 x0");
    studio->options.facing = LK_EAST;
    draw(studio, "{" WAYS "}");
    assert_letters(studio, "brwg");
    /* 26 changes of frame, and two turns that fall between them. */
    draw(studio, "{" WAYS ",'overlays':[{'icon_state':'slow','pixel_x':1}]}");
    assert_letters(studio, "bbbbbbbrrrrrrrwwwwwwwggggggg");
}

static void scale_makes_each_pixel_a_block(void **state) {
    Studio *studio = *state;
    studio->options.scale = 2;
    draw(studio, "{" QUAD ",'pixel_x':-1,'pixel_y':-3}");
    assert_art(studio, "rrgg/rrgg/bbww/bbww", -2, -6);
    assert_canvas(studio, "66x70+2+6");
    draw(studio, "{" R ",'alpha':51}");
    assert_pixel(studio, 1, 1, RGBA(255, 0, 0, 51));
}

/* Writes it to the file "out". */
static Span export(Studio *studio, const char *json, lk_format format) {
    Fixture *fixture = studio->fixture;
    lk_bytes file;
    assert_ok(lk_draw_encoded(studio->renderer, look(fixture, "%s", json), &studio->options, format, &file,
                              &fixture->error),
              fixture->error);
    size_t size = file.size;
    write_bytes(fixture, "out", file.data, size);
    return (Span){keep_bytes(fixture, &file), size};
}

static void a_png_is_the_strip(void **state) {
    Studio *studio = *state;
    export(studio, "{" WAYS "}", LK_FORMAT_PNG);
    draw(studio, "{'icon':'out'}");
    assert_canvas(studio, "128x32+0+0");
    for (int facing = 0; facing < 4; facing++) {
        assert_pixel(studio, 32 * facing, 0, letter_color("rgbw"[facing]));
    }
}

static void an_animated_png_keeps_the_times(void **state) {
    Studio *studio = *state;
    studio->options.motion = LK_ANIMATED;
    Span png = export(studio, "{" SET ",'icon_state':'twice'}", LK_FORMAT_APNG);
    const char *control = find_chunk(png, "acTL", 0).start;
    require(control);
    assert_int_equal(read_big_endian(control, 4), 2);
    assert_int_equal(read_big_endian(control + 4, 4), 2);
    for (int frame = 0; frame < 2; frame++) {
        const char *header = find_chunk(png, "fcTL", frame).start;
        require(header);
        assert_int_equal(10 * read_big_endian(header + 20, 2),
                         (1U + (unsigned)frame) * read_big_endian(header + 22, 2));
    }
}

static void a_gif_keeps_the_times_and_thresholds_alpha(void **state) {
    Studio *studio = *state;
    studio->options.motion = LK_ANIMATED;
    export(studio, "{'overlays':[{" BLINK ",'alpha':128},{" B ",'alpha':127,'pixel_x':1}]}", LK_FORMAT_GIF);
    GifFileType *gif = DGifOpenFileName(path_of(studio->fixture, "out"), NULL);
    require(gif && DGifSlurp(gif) && gif->ImageCount == 2);
    for (int frame = 0; frame < 2; frame++) {
        GraphicsControlBlock control;
        require(DGifSavedExtensionToGCB(gif, frame, &control));
        assert_int_equal(control.DelayTime, 10 + 10 * frame);
        const GifByteType *bottom_row = gif->SavedImages[frame].RasterBits + 31 * 128;
        GifColorType color = gif->SColorMap->Colors[bottom_row[0]];
        assert_int_equal(RGB(color.Red, color.Green, color.Blue), letter_color("rg"[frame]));
        assert_int_equal(bottom_row[1], control.TransparentColor);
    }
    DGifCloseFile(gif, NULL);
}

#define DANCER "{" WAYS ",'overlays':[{'icon_state':'back','pixel_x':40},{" R ",'alpha':102,'pixel_y':3}]}"

static void check_draws_alike(Studio *studio, const char *json, const char *expected_json) {
    draw_json(studio, expected_json);
    const char *times = frame_times(studio);
    const char *canvas = canvas_text(studio);
    lk_picture *expected = studio->picture;
    studio->picture = NULL;
    draw_json(studio, json);
    assert_string_equal(frame_times(studio), times);
    assert_canvas(studio, canvas);
    assert_true(image_same_pixels(&studio->picture->sheet, &expected->sheet));
    lk_picture_free(expected);
}

static void a_dmi_loads_back_with_every_direction_and_frame(void **state) {
    Studio *studio = *state;
    studio->options.motion = LK_ANIMATED;
    export(studio, DANCER, LK_FORMAT_DMI);
    check_draws_alike(studio, "{'icon':'out'}", DANCER);
    assert_letters(studio, "rgbwrgbwrgbwrgbw");
}

static void merged_overlays_draw_as_the_tree_did(void **state) {
    Studio *studio = *state;
    Fixture *fixture = studio->fixture;
    studio->options.motion = LK_ANIMATED;
    static const char *const trees[] = {
        DANCER,
        "{" W ",'color':'#ff0','pixel_x':3,'layer':4,'plane':-4,'overlays':[{" QUAD
        ",'pixel_x':-9,'pixel_y':-5},"
        "{" G ",'plane':-4,'pixel_x':-3,'pixel_y':1}],'underlays':[{" QUAD ",'pixel_x':-3},{" WAYS
        ",'pixel_x':-4}]}",
        "{'overlays':[{" R "},{" G ",'pixel_x':1}],'facings':{'north':{'overlays':[{" B "},{" QUAD
        ",'pixel_y':1}]}}}",
    };
    /* A merged icon is at least a tile, so it may reach further. */
    studio->options.canvas = LK_CANVAS_TILE;
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        const lk_appearance *tree = look(fixture, "%s", trees[i]);
        const lk_appearance *merged =
            keep(fixture, lk_merge_overlays(studio->renderer, tree, &fixture->error));
        assert_int_equal(lk_list_count(lk_appearance_children(merged, LK_OVERLAYS)), 1);
        assert_int_equal(lk_list_count(lk_appearance_children(merged, LK_UNDERLAYS)), i == 1);
        assert_null(strstr(saved(fixture, merged), "quad.dmi"));
        check_draws_alike(studio, saved(fixture, merged), trees[i]);
        const char *moved = "{'pixel_x':%d,'pixel_y':8,'plane':%d,'overlays':[%s]}";
        int x = i == 0 ? -20 : 10;
        int plane = i == 1 ? -4 : 0;
        check_draws_alike(studio, text_of(fixture, moved, x, plane, saved(fixture, merged)),
                          text_of(fixture, moved, x, plane, trees[i]));
    }
    const lk_appearance *bare = look(fixture, "{" R "}");
    assert_ptr_equal(keep(fixture, lk_merge_overlays(studio->renderer, bare, &fixture->error)), bare);
    assert_null(lk_merge_overlays(studio->renderer, look(fixture, "{'overlays':[{'icon':'absent.dmi'}]}"),
                                  &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "absent.dmi");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_still_picture_shows_one_moment),
        STUDIO_TEST(an_animation_has_a_frame_for_each_change),
        STUDIO_TEST(a_turntable_turns_while_it_plays),
        STUDIO_TEST(scale_makes_each_pixel_a_block),
        STUDIO_TEST(a_png_is_the_strip),
        STUDIO_TEST(an_animated_png_keeps_the_times),
        STUDIO_TEST(a_gif_keeps_the_times_and_thresholds_alpha),
        STUDIO_TEST(a_dmi_loads_back_with_every_direction_and_frame),
        STUDIO_TEST(merged_overlays_draw_as_the_tree_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
