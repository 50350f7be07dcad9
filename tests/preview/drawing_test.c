/* The wire format, names, sharing and glow. */
#include "support/failing_alloc.h"
#include "support/page.h"
#include "support/tiny_dmi.h"

#define BLOOMS "'plane':13,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1, 1,0,0,0]"
#define GLOWS "'plane':13,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1, 0,1,0,0]"
#define BLOCKS "'plane':13,'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1, 0,0,0,0]"
#define DOT "'icon':'dot.dmi'"

static const Pixel sides[] = {RGB(1, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(4, 0, 0)};
static const lk_preview_options dark = {.size = sizeof dark, .lights_off = true};

static void write_dot(Fixture *fixture) {
    write_dmi(fixture, "dot.dmi", 1, 1, &(TinyState){.dirs = 4, .fills = sides}, 1);
}

static const lk_drawing *try_drawing(Fixture *fixture, const lk_appearance *look,
                                     const lk_preview_options *options) {
    lk_renderer *renderer = lk_renderer_new(fixture->context, NULL);
    require(renderer);
    const lk_drawing *drawing = lk_preview(renderer, look, options, &fixture->error);
    lk_renderer_free(renderer);
    return drawing;
}

static void a_plain_drawing_has_exactly_these_members(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    Page page = PLAIN_PAGE(fixture, look(fixture, "{" DOT "}"));
    const char *name = page_text(&page, "name");
    const char *image = page_text(&page, "image");
    assert_string_equal(page_text(&page, ""),
                        text_of(fixture,
                                "{'id':1,'name':%s,'species':null,'slot':1,'image':%s,'width':32,'height':32,"
                                "'x':0,'y':0,'frames':{'south':0,'north':32,'east':64,'west':96}}",
                                name, image));
    assert_memory_equal(name, "'preview_", 9);
    assert_string_equal(name + 9 + strspn(name + 9, "0123456789abcdef"), "'");
    assert_int_equal(strlen(name), 9 + 32 + 1);
    assert_memory_equal(image, "'data:image/png;base64,", 23);
    assert_true(rect_equal(page.strip.area, (Rect){0, 0, 128, 32}));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(image_get(&page.strip, 32 * i, 31), sides[i]);
    }
    assert_int_equal(count_files(fixture), 1);
}

static void x_and_y_are_the_reach_left_of_and_below_the_tile(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    Page page = PLAIN_PAGE(fixture, look(fixture, "{'overlays':[{" DOT ",'pixel_x':-3,'pixel_y':-5},"
                                                  "{" DOT ",'pixel_x':33,'pixel_y':38}]}"));
    assert_contains(page_text(&page, ""), "'width':37,'height':44,'x':3,'y':5,"
                                          "'frames':{'south':0,'north':37,'east':74,'west':111}");
    assert_int_equal(image_get(&page.strip, 0, 43), sides[0]);
    assert_int_equal(image_get(&page.strip, 147, 0), sides[3]);
    assert_page_shows_look(&page, 0);
}

static void the_label_is_written_as_text(void **state) {
    Fixture *fixture = *state;
    const lk_drawing *drawing = try_drawing(fixture, look(fixture, "{}"), NULL);
    lk_drawing_label label = {.size = sizeof label, .id = 7, .slot = 3, .species = "a\",\\"};
    lk_bytes json;
    assert_ok(drawing && lk_drawing_json(drawing, &label, &json, &fixture->error), fixture->error);
    assert_contains(keep_bytes(fixture, &json),
                    json_of(fixture, "{'id':7,'name':'%s','species':'a\\',\\\\','slot':3,'image':",
                            lk_drawing_get_info(drawing)->name));
    lk_drawing_release(drawing);
}

static void looks_that_look_alike_share_one_drawing(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    const lk_drawing *first = try_drawing(fixture, look(fixture, "{" DOT "}"), NULL);
    const lk_drawing *twin = try_drawing(fixture, look(fixture, "{'name':'x','overlays':[{" DOT "}]}"), NULL);
    const lk_drawing *other = try_drawing(fixture, look(fixture, "{" DOT ",'pixel_x':1}"), NULL);
    require(first && other);
    assert_ptr_equal(first, twin);
    assert_string_not_equal(lk_drawing_get_info(first)->name, lk_drawing_get_info(other)->name);
    assert_ptr_equal(lk_drawing_retain(first), first);
    lk_drawing_release(first);
    lk_drawing_release(first);
    assert_int_equal(lk_drawing_get_info(twin)->width, 32);
    lk_drawing_release(twin);
    lk_drawing_release(other);
}

static void the_name_follows_the_pixels_and_not_the_size(void **state) {
    Fixture *fixture = *state;
    const char *body = "{" DOT ",'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE','transform':[%d,0,0,0,1,0]}";
    write_filled_icon(fixture, "dot.dmi", 32, 32, RGB(9, 9, 9));
    Page plain = PLAIN_PAGE(fixture, look(fixture, body, 1));
    Page wide = PLAIN_PAGE(fixture, look(fixture, body, 2));
    assert_string_equal(page_text(&plain, "name"), page_text(&wide, "name"));
    assert_string_not_equal(plain.text, wide.text);

    fixture_new_context(fixture, (lk_context_options){.cpu = LK_CPU_PORTABLE});
    assert_string_equal(PLAIN_PAGE(fixture, look(fixture, body, 1)).text, plain.text);

    write_filled_icon(fixture, "dot.dmi", 32, 32, RGB(9, 9, 8));
    fixture_new_context(fixture, (lk_context_options){0});
    Page repainted = PLAIN_PAGE(fixture, look(fixture, body, 1));
    assert_string_not_equal(page_text(&repainted, "name"), page_text(&plain, "name"));
}

static void glow_follows_the_facings_in_the_strip(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    Page page = page_of(fixture,
                        look(fixture, "{'overlays':[{" DOT ",'pixel_x':-1},{" DOT "," BLOOMS "},"
                                      "{'overlays':[{'overlays':[{" DOT "," GLOWS ",'pixel_x':1}]}]},"
                                      "{" DOT "," BLOOMS ",'pixel_x':2},{" DOT "," BLOCKS ",'pixel_x':2}]}"),
                        dark);
    assert_contains(page_text(&page, ""),
                    "'west':99},'glow_frames':{'south':132,'north':165,'east':198,'west':231}}");
    assert_true(rect_equal(page.strip.area, (Rect){0, 0, 8 * 33, 32}));
    static const Pixel mask[] = {0, RGB(255, 0, 0), RGB(0, 255, 0), RGB(0, 0, 0), 0};
    assert_memory_equal(image_at(&page.strip, 165, 31), mask, sizeof mask);
    assert_page_shows_look(&page, 0);
    assert_page_shows_glow(&page);
}

static void glow_is_drawn_only_when_asked_for_and_present(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    const char *plain = PLAIN_PAGE(fixture, look(fixture, "{" DOT "}")).text;
    const char *with = "{" DOT ",'overlays':[{" DOT ",'pixel_x':40,%s}]}";
    assert_string_equal(PLAIN_PAGE(fixture, look(fixture, with, BLOOMS)).text, plain);
    assert_string_equal(page_of(fixture, look(fixture, "{" DOT "}"), dark).text, plain);
    assert_string_equal(page_of(fixture, look(fixture, with, BLOCKS), dark).text, plain);
    assert_string_equal(page_of(fixture, look(fixture, with, BLOOMS ",'alpha':0"), dark).text, plain);
    assert_contains(page_of(fixture, look(fixture, with, BLOOMS), dark).text, "glow_frames");
}

static void one_glowing_facing_gives_all_four_a_mask(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    Page page = page_of(fixture,
                        look(fixture, "{" DOT ",'overlays':[{" DOT "," BLOCKS "}],"
                                      "'facings':{'east':{" DOT ",'overlays':[{" DOT "," GLOWS "}]}}}"),
                        dark);
    assert_int_equal(image_get(&page.strip, 4 * 32, 31), RGB(0, 0, 0));
    assert_int_equal(image_get(&page.strip, 6 * 32, 31), RGB(0, 255, 0));
    assert_page_shows_glow(&page);
}

static void glow_can_come_from_a_span_of_layers(void **state) {
    Fixture *fixture = *state;
    write_dot(fixture);
    const lk_appearance *both = look(fixture, "{'overlays':[{" DOT "," BLOOMS ",'layer':-9},"
                                              "{" DOT "," GLOWS ",'layer':-4,'pixel_x':1}]}");
    lk_preview_options options = {.lights_off = true, .lowest_glow_layer = -5, .highest_glow_layer = -4};
    Page page = page_of(fixture, both, options);
    assert_int_equal(image_get(&page.strip, 128, 31), 0);
    assert_int_equal(image_get(&page.strip, 129, 31), RGB(0, 255, 0));
    options.highest_glow_layer = -4.5F;
    assert_null(strstr(page_of(fixture, both, options).text, "glow_frames"));
}

static void failures_name_their_cause(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *dot = look(fixture, "{" DOT "}");
    assert_null(try_drawing(fixture, dot, NULL));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "dot.dmi");

    write_filled_icon(fixture, "dot.dmi", 32, 32, RGB(9, 9, 9));
    lk_preview_options options = {.size = sizeof options, .caps.pixels = -1};
    assert_null(try_drawing(fixture, dot, &options));
    assert_error(fixture->error, LK_ERROR_INPUT, "pixels is below zero");
    options = (lk_preview_options){.size = sizeof options, .limits.operations = 1000};
    assert_null(try_drawing(fixture, dot, &options));
    assert_error(fixture->error, LK_ERROR_LIMIT, "pixel operations");

    /* The frame is small, but the page could not show it. */
    const lk_appearance *giant = look(
        fixture, "{" DOT ",'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE','transform':[1000,0,0,0,1000,0]}");
    assert_null(try_drawing(fixture, giant, NULL));
    assert_error(fixture->error, LK_ERROR_LIMIT, "32000x32000 is past the limit of 4096x4096");
}

typedef struct {
    Fixture *fixture;
    const char *look, *expected;
    bool in_slices;
} Order;

static bool draw_from_nothing(void *state, lk_error *error) {
    const Order *order = state;
    lk_context_options roots = {.size = sizeof roots, .roots = &order->fixture->folder, .root_count = 1};
    lk_context *context = lk_context_new(&roots, error);
    const lk_appearance *look =
        context ? lk_appearance_parse(context, order->look, strlen(order->look), NULL, error) : NULL;
    lk_renderer *renderer = look ? lk_renderer_new(context, error) : NULL;
    lk_preview_options options = dark;
    options.reader = renderer && order->in_slices ? lk_motion_reader_new(context, error) : NULL;
    bool is_ready = renderer && (options.reader || !order->in_slices);
    const lk_drawing *drawing = is_ready ? lk_preview(renderer, look, &options, error) : NULL;
    while (drawing && lk_drawing_get_info(drawing)->awaits_reading) {
        lk_drawing_release(drawing);
        lk_motion_reader_step(options.reader);
        drawing = lk_preview(renderer, look, &options, error);
    }
    lk_bytes json = {0};
    bool done = drawing && lk_drawing_json(drawing, NULL, &json, error);
    if (done) {
        assert_string_equal(json.data, order->expected);
    }
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    lk_motion_reader_free(options.reader);
    lk_renderer_free(renderer);
    lk_appearance_release(look);
    assert_int_equal(context ? lk_context_count(context, LK_COUNT_INTERNED) : 0, 0);
    lk_context_free(context);
    return done;
}

static void any_allocation_may_fail(void **state) {
    Fixture *fixture = *state;
    write_dmi(fixture, "dot.dmi", 1, 1, &(TinyState){.frames = 2, .fills = sides}, 1);
    write_filled_icon(fixture, "map.dmi", 32, 2, RGB(128, 255, 0));
    const char *text = json_of(fixture, "{'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE',"
                                        "'transform':[2,0,0,0,2,0],"
                                        "'filters':[{'type':'displace','icon':'map.dmi','size':1}],"
                                        "'overlays':[{" DOT "},{" DOT "," BLOOMS "}]}");
    Order order = {fixture, text, page_of(fixture, look(fixture, "%s", text), dark).text, false};
    static const char *const members[] = {"glow_frames", "animation", "rows", "transform"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        assert_contains(order.expected, members[i]);
    }
    assert_survives_allocation_failures(draw_from_nothing, &order);
    order.in_slices = true;
    assert_survives_allocation_failures(draw_from_nothing, &order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_plain_drawing_has_exactly_these_members),
        FIXTURE_TEST(x_and_y_are_the_reach_left_of_and_below_the_tile),
        FIXTURE_TEST(the_label_is_written_as_text),
        FIXTURE_TEST(looks_that_look_alike_share_one_drawing),
        FIXTURE_TEST(the_name_follows_the_pixels_and_not_the_size),
        FIXTURE_TEST(glow_follows_the_facings_in_the_strip),
        FIXTURE_TEST(glow_is_drawn_only_when_asked_for_and_present),
        FIXTURE_TEST(one_glowing_facing_gives_all_four_a_mask),
        FIXTURE_TEST(glow_can_come_from_a_span_of_layers),
        FIXTURE_TEST(failures_name_their_cause),
        FIXTURE_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
