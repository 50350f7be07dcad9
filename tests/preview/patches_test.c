/* Whatever moves, and whatever carries it: a facing with its patches is the whole picture at that moment. */
#include "support/page.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

#include <limits.h>

enum { ROUNDS = 100, SIDE = 6, CELL = SIDE * SIDE, STATES = 4, FRAMES = 3, DIRS = 4 };

/* Loops of 300, 400 and 600 ms, in steps of 100. */
enum { STEP_MS = 100, PERIOD_MS = 1200 };
static const char *const timings[STATES] = {NULL, "delay = 1,2,1", "rewind = 1", "delay = 2,1,3"};

#define SECOND "'icon':'moving.dmi','icon_state':'1'"

static const char *const filters[] = {
    "'alpha'," SECOND,
    "'alpha','flags':1,'x':2," SECOND,
    "'alpha','render_source':'*target'",
    "'displace','size':2," SECOND,
    "'displace','size':3,'y':1,'render_source':'*target'",
    "'layer','x':3,'transform':[1.5,0.5,0,0,1,1]," SECOND,
    "'layer','flags':2,'render_source':'*target'",
    "'color','color':'#80ff40'",
    "'outline','size':1,'color':'#f00'",
    "'drop_shadow','x':2,'y':-1,'size':1,'offset':1",
    "'drop_shadow','size':-1",
    "'blur','size':1",
    "'bloom','size':1,'offset':1",
    "'motion_blur','x':1.5,'y':1",
    "'angular_blur','size':10,'x':2",
    "'radial_blur','size':0.1",
    "'rays','size':5",
    "'ripple','size':2,'radius':6,'repeat':3",
    "'wave','size':1.5,'x':4,'y':3",
};

static const char *const vars[] = {
    "'alpha':140",
    "'color':'#4080c0'",
    "'blend_mode':2",
    "'blend_mode':4",
    "'blend_mode':5",
    "'dir':'EAST'",
    "'appearance_flags':'KEEP_TOGETHER'",
    "'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE'",
    "'appearance_flags':'KEEP_APART'",
    "'transform':[-1,0,0,0,1,0]",
    "'transform':[0.8,0.6,0.5,-0.6,0.8,0]",
    "'transform':[1.5,0,0,0,0.7,1]",
    "'pixel_w':0.5",
    "'render_source':'*target'",
};

/* Each frame is the one before with a pixel or two changed, or none, so that boxes are small. */
static void write_moving_icon(Fixture *fixture, Random *random) {
    static const char *const names[STATES] = {"0", "1", "2", "3"};
    Pixel pixels[STATES][FRAMES * DIRS * CELL];
    TinyState states[STATES];
    for (int i = 0; i < STATES; i++) {
        int dirs = i % 2 ? DIRS : 1;
        for (int at = 0; at < FRAMES * dirs * CELL; at++) {
            bool is_new = at < dirs * CELL || random_one_in(random, CELL / 2);
            pixels[i][at] = is_new ? random_pixel(random) : pixels[i][at - dirs * CELL];
        }
        states[i] = (TinyState){names[i], dirs, FRAMES, timings[i], pixels[i], NULL};
    }
    write_dmi(fixture, "moving.dmi", SIDE, SIDE, states, STATES);
}

static void write_part(Buffer *out, Random *random, int depth) {
    buffer_print(out, "{'icon':'moving.dmi','icon_state':'%d'", random_int(random, 0, STATES - 1));
    buffer_print(out, ",'pixel_x':%d", random_int(random, -4, 12));
    buffer_print(out, ",'pixel_y':%d", random_int(random, -4, 12));
    for (int left = random_int(random, 0, 2); left > 0; left--) {
        buffer_print(out, ",%s", RANDOM_ITEM(random, vars));
    }
    if (random_one_in(random, 2)) {
        buffer_print(out, ",'filters':[{'type':%s}", RANDOM_ITEM(random, filters));
        if (random_one_in(random, 4)) {
            buffer_print(out, ",{'type':%s}", RANDOM_ITEM(random, filters));
        }
        buffer_append_text(out, "]");
    }
    if (depth > 0 && random_one_in(random, 2)) {
        buffer_print(out, ",'%s':[", random_one_in(random, 3) ? "underlays" : "overlays");
        write_part(out, random, depth - 1);
        buffer_append_text(out, "]");
    }
    buffer_append_text(out, "}");
}

static const lk_appearance *random_moving_look(Fixture *fixture, Random *random) {
    Buffer text = {0};
    buffer_append_text(&text, "{");
    if (random_one_in(random, 3)) {
        buffer_append_text(&text, "'appearance_flags':'KEEP_TOGETHER|PIXEL_SCALE',"
                                  "'transform':[1.2,0,0,0,1.2,3.2],"
                                  "'filters':[{'type':'displace','icon':'height.dmi','size':1,'y':-8}],");
    }
    buffer_append_text(&text, "'overlays':[{'icon':'moving.dmi','icon_state':'3','render_target':'*target'}");
    for (int left = random_int(random, 1, 2); left > 0; left--) {
        buffer_append_text(&text, ",");
        write_part(&text, random, 1);
    }
    buffer_append_text(&text, "]}");
    require(buffer_finish(&text, NULL));
    const lk_appearance *moving = look(fixture, "%s", text.data);
    buffer_free(&text);
    return moving;
}

static void a_facing_with_its_patches_is_the_whole_picture(void **state) {
    Fixture *fixture = *state;
    Random random = {2024};
    write_filled_icon(fixture, "height.dmi", 32, 8, RGB(128, 0, 0));
    int moving = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 10 == 0) {
            fixture_new_context(fixture, (lk_context_options){0});
            write_moving_icon(fixture, &random);
        }
        Page page = page_of(fixture, random_moving_look(fixture, &random),
                            (lk_preview_options){.caps = {.patches = INT_MAX, .pixels = INT_MAX}});
        moving += page.patches.pixels != NULL;
        for (int sample = 0; sample < 4; sample++) {
            assert_page_shows_look(&page, random_int(&random, 0, 2 * PERIOD_MS / STEP_MS) * STEP_MS);
        }
    }
    assert_in_range(moving, ROUNDS * 9 / 10, ROUNDS);
}

static void a_patch_holds_the_faint_edge_of_a_bloom(void **state) {
    Fixture *fixture = *state;
    enum { LENGTH = 24 };
    Pixel frames[2][2][LENGTH] = {0};
    for (int x = 0; x < LENGTH; x++) {
        frames[0][1][x] = frames[1][1][x] = RGB(255, 255, 255);
    }
    frames[1][0][0] = RGB(255, 255, 255);
    write_dmi(fixture, "bar.dmi", LENGTH, 2, &(TinyState){.frames = 2, .pixels = (Pixel *)frames}, 1);
    Page page = PLAIN_PAGE(
        fixture, look(fixture, "{'icon':'bar.dmi','filters':[{'type':'bloom','size':2,'offset':2}]}"));
    assert_page_shows_look(&page, STEP_MS);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_patch_holds_the_faint_edge_of_a_bloom),
                                       FIXTURE_TEST(a_facing_with_its_patches_is_the_whole_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
