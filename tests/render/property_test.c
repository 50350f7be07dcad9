/* Random looks, which must come out alike however they are drawn. */
#include "base/thread.h"
#include "render/studio.h"
#include "support/random.h"

enum { LOOKS = 150, THREADS = 3 };

static const char *const filters[] = {
    "'alpha','icon':'noise.dmi','x':2",
    "'alpha','icon':'noise.dmi','y':3,'flags':3",
    "'displace','icon':'noise.dmi','size':3",
    "'color','space':2,'color':[1,0,0, 0,0.5,0, 0,0,1, 0.2,0,0]",
    "'color','color':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1, 0.5,0,0,0.2]",
    "'layer','icon':'noise.dmi','x':4,'transform':[1.3,0.4,0,0,1,0]",
    "'outline','size':1.5",
    "'drop_shadow','x':-2.5,'offset':1",
    "'drop_shadow','size':-1",
    "'blur','size':0.7",
    "'bloom','offset':1",
    "'motion_blur','x':0.5,'y':0.7",
    "'angular_blur','size':4,'x':3",
    "'radial_blur','size':0.04",
    "'rays','size':7",
    "'ripple','radius':9,'size':2,'repeat':3",
    "'wave','x':5,'y':2,'size':2,'flags':1",
};

static const char *random_look(Fixture *fixture, Random *random, int depth) {
    static const char *const extras[] = {
        "'name':''",
        "'alpha':150",
        "'color':'#8fc'",
        "'color':[0.3,0.6,0, 0.6,0.2,0.1, -0.2,0,1.4, 0.1,0,0]",
        "'transform':[0.9,0.5,0.3,-0.5,0.9,0]",
        "'transform':[1.25,0,0,0,0.75,1]",
        "'blend_mode':2",
        "'blend_mode':3",
        "'blend_mode':4",
        "'blend_mode':5",
        "'plane':13",
    };
    static const int flags[] = {0, 0, 32, 32, 32 | 512, 64, 2 | 4 | 8, 512};
    const char *children = "{}";
    for (int i = depth ? 2 : 0; i > 0; i--) {
        children = text_of(fixture, "%s,%s", children, random_look(fixture, random, depth - 1));
    }
    const char *filter =
        random_one_in(random, 3) ? text_of(fixture, "{'type':%s}", RANDOM_ITEM(random, filters)) : "";
    const char *extra = RANDOM_ITEM(random, extras);
    int flag = RANDOM_ITEM(random, flags);
    int x = random_int(random, -6, 6);
    int y = random_int(random, -6, 6);
    return text_of(fixture,
                   "{'icon':'noise.dmi',%s,'appearance_flags':%d,'pixel_x':%d,'pixel_y':%d,'filters':[%s],"
                   "'overlays':[%s]}",
                   extra, flag, x, y, filter, children);
}

/* 13x11 in four directions, with a clear margin that loading trims. */
static void write_noise(Studio *studio) {
    Random random = {1};
    Pixel pixels[4 * 13 * 11] = {0};
    for (int i = 0; i < (int)COUNT_OF(pixels); i++) {
        pixels[i] = rect_holds((Rect){3, 2, 12, 8}, i % 13, i / 13 % 11) ? random_pixel(&random) : 0;
    }
    write_dmi(studio->fixture, "noise.dmi", 13, 11, &(TinyState){.dirs = 4, .pixels = pixels}, 1);
}

static lk_picture *take_picture(Studio *studio) {
    lk_picture *picture = studio->picture;
    studio->picture = NULL;
    return picture;
}

static void check_same_within(Studio *studio, const lk_picture *expected, int facing, int low, int high) {
    for (int y = low; y < high; y++) {
        for (int x = low; x < high; x++) {
            assert_pixel(studio, x, y, cell_pixel(expected, 0, facing, x, y));
        }
    }
}

static void one_facing_of_the_tile_is_a_crop_of_the_strip(void **state) {
    Studio *studio = *state;
    write_noise(studio);
    Random random = {2};
    for (int i = 0; i < LOOKS; i++) {
        const char *json = random_look(studio->fixture, &random, 2);
        studio->options = (lk_draw_options){.size = sizeof studio->options, .lights = (lk_lights)(i % 3)};
        draw_json(studio, json);
        lk_picture *strip = take_picture(studio);
        studio->options.canvas = LK_CANVAS_TILE;
        studio->options.facing = (const int[]){LK_SOUTH, LK_NORTH, LK_EAST, LK_WEST}[i % 4];
        draw_json(studio, json);
        check_same_within(studio, strip, i % 4, 0, 32);
        lk_picture_free(strip);
    }
}

/* A lone sprite's filters see only its visible box, and a group's see the whole rectangle. */
static void trimming_changes_no_filters_result(void **state) {
    Studio *studio = *state;
    write_noise(studio);
    studio->options.facing = LK_SOUTH;
    const char *json =
        "{'icon':'noise.dmi'," TOGETHER ",'filters':[{'type':%s},{'type':%s}],'overlays':[%s]}";
    for (size_t i = 0; i < 3 * COUNT_OF(filters); i++) {
        const char *first = filters[i / 3];
        const char *second = filters[i * 5 % COUNT_OF(filters)];
        draw(studio, json, first, second, "{}");
        lk_picture *whole = take_picture(studio);
        draw(studio, json, first, second, "");
        check_same_within(studio, whole, 0, -20, 32);
        lk_picture_free(whole);
    }
}

typedef struct {
    lk_context *context;
    const char *const *looks;
    lk_picture *pictures[LOOKS];
} Batch;

static void *draw_batch(void *argument) {
    Batch *batch = argument;
    lk_renderer *renderer = lk_renderer_new(batch->context, NULL);
    for (int i = 0; renderer && i < LOOKS; i++) {
        lk_draw_options options = {.size = sizeof options, .facing = LK_EAST, .lights = (lk_lights)(i % 2)};
        const lk_appearance *parsed =
            lk_appearance_parse(batch->context, batch->looks[i], strlen(batch->looks[i]), NULL, NULL);
        batch->pictures[i] = parsed ? lk_draw(renderer, parsed, &options, NULL) : NULL;
        lk_appearance_release(parsed);
    }
    lk_renderer_free(renderer);
    return NULL;
}

static void finish_batch(Batch *batch, const Batch *expected) {
    for (int i = 0; i < LOOKS; i++) {
        require(batch->pictures[i] && expected->pictures[i]);
        const Image *sheet = &batch->pictures[i]->sheet;
        assert_true(rect_equal(sheet->area, expected->pictures[i]->sheet.area));
        assert_true(image_same_pixels(sheet, &expected->pictures[i]->sheet));
        lk_picture_free(batch->pictures[i]);
    }
}

static void every_cpu_level_and_thread_draws_the_same_pixels(void **state) {
    Studio *studio = *state;
    Fixture *fixture = studio->fixture;
    write_noise(studio);
    Random random = {3};
    const char *looks[LOOKS];
    for (int i = 0; i < LOOKS; i++) {
        looks[i] = json_of(fixture, "%s", random_look(fixture, &random, 2));
    }
    Batch expected = {.context = fixture->context, .looks = looks};
    draw_batch(&expected);
    for (lk_cpu cpu = LK_CPU_PORTABLE; cpu <= LK_CPU_AVX2; cpu++) {
        /* So small a budget evicts the icon whenever no thread has it pinned. */
        lk_context_options options = {sizeof options, &fixture->folder, 1, .memory_budget = 1, .cpu = cpu};
        lk_context *context = lk_context_new(&options, NULL);
        require(context);
        Batch batches[THREADS];
        Thread threads[THREADS];
        for (int i = 0; i < THREADS; i++) {
            batches[i] = (Batch){.context = context, .looks = looks};
            require(thread_start(&threads[i], draw_batch, &batches[i]));
        }
        for (int i = 0; i < THREADS; i++) {
            thread_join(threads[i]);
            finish_batch(&batches[i], &expected);
        }
        lk_context_free(context);
    }
    for (int i = 0; i < LOOKS; i++) {
        lk_picture_free(expected.pictures[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(one_facing_of_the_tile_is_a_crop_of_the_strip),
        STUDIO_TEST(trimming_changes_no_filters_result),
        STUDIO_TEST(every_cpu_level_and_thread_draws_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
