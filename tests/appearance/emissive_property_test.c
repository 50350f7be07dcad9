/* What grouping promises, over random slots that are really drawn. */
#include "base/util.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

#include <likeness/likeness.h>

enum { SLOTS = 150, SIDE = 6, DIRS = 4, STATES = 3, LAYERS = 3, TILE_SIDE = 32, CHANNELS = 4 };
/* Translucent pixels are rounded once more inside a KEEP_TOGETHER group, and grouping makes and empties
 * those. */
enum { ROUNDING = 3 };

/* The plane as the client has it. LK_GLOW_MASK would put stray masks back on the body. */
static const int emissive_plane = LK_EMISSIVE_PLANE;
#define GLOW .planes = &emissive_plane, .plane_count = 1

#define BODY "'icon':'clear.dmi','layer':4,'appearance_flags':'KEEP_TOGETHER'"

static const lk_pass passes[] = {LK_PASS_WORN, LK_PASS_BODY};

typedef struct {
    Fixture *fixture;
    Random random;
    /* Adds what the game seldom has: other planes, absolute layers, blend modes and flags. */
    bool is_unusual;
    bool is_flat; /* No entry has children. */
    /* A usual slot has KEEP_TOGETHER or alpha but not both, since a group fades its masks as one. */
    bool has_groups;
    Buffer json;
} Maker;

static void write_art(Fixture *fixture) {
    Random random = {1};
    Pixel pixels[STATES][DIRS * SIDE * SIDE];
    TinyState states[STATES];
    for (int i = 0; i < STATES; i++) {
        for (size_t at = 0; at < COUNT_OF(pixels[i]); at++) {
            pixels[i][at] = random_pixel(&random);
        }
        states[i] = (TinyState){.name = text_of(fixture, "%d", i), .dirs = DIRS, .pixels = pixels[i]};
    }
    write_dmi(fixture, "art.dmi", SIDE, SIDE, states, STATES);
    write_filled_icon(fixture, "clear.dmi", TILE_SIDE, TILE_SIDE, 0);
}

static void sometimes(Maker *maker, int one_in, const char *members) {
    if (random_one_in(&maker->random, one_in)) {
        buffer_append_text(&maker->json, members);
    }
}

static void add_entries(Maker *maker, const char *var, int count, int depth);

static void add_mask_members(Maker *maker) {
    static const char *const constants[] = {"1,0,0", "0,1,0", "0,0,0"};
    buffer_print(&maker->json, ",'plane':13,'color':[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,%s,0]",
                 RANDOM_ITEM(&maker->random, constants));
    bool is_odd = maker->is_unusual && random_one_in(&maker->random, 6);
    buffer_print(&maker->json, ",'appearance_flags':'KEEP_APART|%sRESET_COLOR'",
                 is_odd ? "" : "KEEP_TOGETHER|");
}

static void add_sprite_members(Maker *maker, int depth) {
    static const char *const flags[] = {"KEEP_TOGETHER", "KEEP_APART", "RESET_COLOR", "RESET_ALPHA"};
    const char *flag = maker->is_unusual ? RANDOM_ITEM(&maker->random, flags) : flags[0];
    if (maker->is_unusual || maker->has_groups) {
        sometimes(maker, 4, text_of(maker->fixture, ",'appearance_flags':'%s'", flag));
    }
    sometimes(maker, 3, ",'color':'#80c0ff'");
    if (maker->is_unusual) {
        sometimes(maker, 12, ",'plane':4");
    }
    if (!maker->is_flat && depth < 3) {
        add_entries(maker, "underlays", random_int(&maker->random, -3, 1), depth + 1);
        add_entries(maker, "overlays", random_int(&maker->random, -1, 3), depth + 1);
    }
}

static void add_entry(Maker *maker, int depth) {
    Random *random = &maker->random;
    bool is_absolute = maker->is_unusual && random_one_in(random, 12);
    int layer = random_int(random, 1, LAYERS);
    int reach = depth ? 1 : 5;
    buffer_print(&maker->json, "{'layer':%d", is_absolute ? layer : -layer);
    buffer_print(&maker->json, ",'icon_state':'%d'", random_int(random, 0, STATES - 1));
    buffer_print(&maker->json, ",'pixel_w':%d", random_int(random, -reach, reach) + (depth ? 0 : 10));
    buffer_print(&maker->json, ",'pixel_y':%d", random_int(random, -reach, reach) + (depth ? 0 : 10));
    sometimes(maker, depth ? 2 : 1, ",'icon':'art.dmi'");
    sometimes(maker, 5, ",'dir':4");
    if (maker->is_unusual || !maker->has_groups) {
        sometimes(maker, 5, ",'alpha':170");
    }
    if (maker->is_unusual) {
        sometimes(maker, 10, ",'blend_mode':'BLEND_ADD'");
        sometimes(maker, 10, ",'transform':[-1,0,0,0,1,0]");
    }
    if (random_one_in(random, 3)) {
        add_mask_members(maker);
    } else {
        add_sprite_members(maker, depth);
    }
    buffer_append_text(&maker->json, "}");
}

static void add_entries(Maker *maker, const char *var, int count, int depth) {
    buffer_print(&maker->json, ",'%s':[", var);
    for (int i = 0; i < count; i++) {
        buffer_append_text(&maker->json, i ? "," : "");
        add_entry(maker, depth);
    }
    buffer_append_text(&maker->json, "]");
}

static const lk_appearance *random_slot(Maker *maker) {
    Fixture *fixture = maker->fixture;
    maker->has_groups = random_one_in(&maker->random, 2);
    add_entries(maker, "overlays", random_int(&maker->random, 1, maker->is_flat ? 40 : 6), 0);
    assert_ok(buffer_finish(&maker->json, &fixture->error), fixture->error);
    const lk_appearance *slot = look(fixture, "{" BODY "%s}", maker->json.data);
    buffer_free(&maker->json);
    return slot;
}

static const lk_appearance *grouped(Fixture *fixture, const lk_appearance *slot, lk_pass pass) {
    return keep(fixture, lk_emissive_group(slot, pass, &fixture->error));
}

/* A quarter turn clockwise. */
static const lk_appearance *lying(Fixture *fixture, const lk_appearance *body) {
    static const char turn[] = "{\"transform\": [0, 1, 0, -1, 0, 0]}";
    lk_parse_options options = {.size = sizeof options, .defaults = body};
    return keep(fixture,
                lk_appearance_parse(fixture->context, turn, strlen(turn), &options, &fixture->error));
}

static lk_picture *draw(Fixture *fixture, const lk_appearance *body, lk_draw_options options) {
    options.size = sizeof options;
    lk_renderer *renderer = lk_renderer_new(fixture->context, &fixture->error);
    lk_picture *picture = renderer ? lk_draw(renderer, body, &options, &fixture->error) : NULL;
    lk_renderer_free(renderer);
    assert_ok(picture, fixture->error);
    return picture;
}

/* Premultiplied, since a faint pixel's straight colour magnifies rounding. */
static int pixel_difference(const uint8_t *a, const uint8_t *b) {
    int most = abs(a[3] - b[3]);
    for (int channel = 0; channel < 3; channel++) {
        most = MAX(most, (abs(a[channel] * a[3] - b[channel] * b[3]) + 254) / 255);
    }
    return most;
}

static void assert_drawn_alike(Fixture *fixture, const lk_appearance *before, const lk_appearance *after,
                               lk_draw_options options) {
    lk_picture *expected = draw(fixture, before, options);
    lk_picture *actual = draw(fixture, after, options);
    const lk_picture_info *info = lk_picture_get_info(expected);
    assert_memory_equal(lk_picture_get_info(actual), info, sizeof *info);
    int most = 0;
    for (int at = 0; at < info->width * info->height * CHANNELS; at += CHANNELS) {
        most = MAX(most,
                   pixel_difference(lk_picture_pixels(expected, 0) + at, lk_picture_pixels(actual, 0) + at));
    }
    lk_picture_free(expected);
    lk_picture_free(actual);
    if (most > ROUNDING) {
        fail_at(__FILE__, __LINE__, "grouping changes pixels by %d in %s", most, saved(fixture, before));
    }
}

/* The picture turns with the body, so masks stay on their sprites if the glow turns in the same way. */
static bool glow_turns_with(Fixture *fixture, const lk_appearance *body) {
    lk_draw_options options = {GLOW, .canvas = LK_CANVAS_TILE, .facing = LK_SOUTH};
    lk_picture *upright = draw(fixture, body, options);
    lk_picture *turned = draw(fixture, lying(fixture, body), options);
    int most = 0;
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            const uint8_t *from = lk_picture_pixels(upright, 0) + (y * TILE_SIDE + x) * CHANNELS;
            const uint8_t *to = lk_picture_pixels(turned, 0) + (x * TILE_SIDE + TILE_SIDE - 1 - y) * CHANNELS;
            most = MAX(most, pixel_difference(from, to));
        }
    }
    lk_picture_free(upright);
    lk_picture_free(turned);
    return most <= ROUNDING;
}

static void grouping_alters_no_input_and_twice_is_once(void **state) {
    Maker maker = {*state, {2}, .is_unusual = true};
    int changed = 0;
    for (int i = 0; i < 4 * SLOTS; i++) {
        const lk_appearance *slot = random_slot(&maker);
        const char *before = saved(maker.fixture, slot);
        const lk_appearance *once = grouped(maker.fixture, slot, passes[i % 2]);
        assert_string_equal(saved(maker.fixture, slot), before);
        assert_same_look(maker.fixture, grouped(maker.fixture, once, passes[i % 2]), once);
        changed += once != slot;
    }
    assert_true(changed > SLOTS);
}

static void the_picture_and_its_bounds_never_change(void **state) {
    Maker maker = {*state, {3}, .is_unusual = true};
    Fixture *fixture = maker.fixture;
    write_art(fixture);
    for (int i = 0; i < SLOTS; i++) {
        const lk_appearance *slot = random_slot(&maker);
        slot = i % 3 ? slot : lying(fixture, slot);
        assert_drawn_alike(fixture, slot, grouped(fixture, slot, passes[i % 2]), (lk_draw_options){0});
    }
}

static void an_upright_body_keeps_its_glow(void **state) {
    Maker maker = {.fixture = *state, .random = {4}};
    Fixture *fixture = maker.fixture;
    write_art(fixture);
    for (int i = 0; i < SLOTS; i++) {
        /* The worn pass moves unusual masks too, at the price that docs/looks.md gives. */
        maker.is_unusual = passes[i % 2] == LK_PASS_BODY;
        const lk_appearance *slot = random_slot(&maker);
        assert_drawn_alike(fixture, slot, grouped(fixture, slot, passes[i % 2]), (lk_draw_options){GLOW});
    }
}

static void masks_stay_on_their_sprites_when_the_body_lies_down(void **state) {
    Maker maker = {.fixture = *state, .random = {5}};
    Fixture *fixture = maker.fixture;
    write_art(fixture);
    int astray_before = 0;
    for (int i = 0; i < SLOTS; i++) {
        maker.is_flat = i % 2;
        const lk_appearance *slot = random_slot(&maker);
        if (!maker.is_flat) {
            /* In a worn slot a mask at the top level counts as already grouped, so put all of it in one item.
             */
            slot = look(fixture, "{" BODY ",'overlays':[{%s]}", strstr(saved(fixture, slot), "\"overlays\""));
        }
        astray_before += !glow_turns_with(fixture, slot);
        if (!glow_turns_with(fixture, grouped(fixture, slot, passes[i % 2]))) {
            fail_at(__FILE__, __LINE__, "masks go astray in %s", saved(fixture, slot));
        }
    }
    assert_true(astray_before > SLOTS / 2);
}

static void body_parts_on_one_layer_are_one_entry_and_their_masks_another(void **state) {
    Maker maker = {*state, {6}, .is_flat = true};
    for (int i = 0; i < SLOTS; i++) {
        const lk_appearance *body = grouped(maker.fixture, random_slot(&maker), LK_PASS_BODY);
        const lk_list *entries = lk_appearance_children(body, LK_OVERLAYS);
        int counts[LAYERS + 1][2] = {{0}};
        for (size_t at = 0; at < lk_list_count(entries); at++) {
            const lk_appearance *entry = lk_list_get(entries, at);
            bool glows = lk_appearance_number(entry, "plane") == LK_EMISSIVE_PLANE;
            assert_int_equal(++counts[(int)-lk_appearance_number(entry, "layer")][glows], 1);
        }
        assert_true(lk_list_count(entries) > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(grouping_alters_no_input_and_twice_is_once),
        FIXTURE_TEST(the_picture_and_its_bounds_never_change),
        FIXTURE_TEST(an_upright_body_keeps_its_glow),
        FIXTURE_TEST(masks_stay_on_their_sprites_when_the_body_lies_down),
        FIXTURE_TEST(body_parts_on_one_layer_are_one_entry_and_their_masks_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
