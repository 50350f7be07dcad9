/* The recolourable finishes, pixel by pixel. */
#include "base/text.h"
#include "base/util.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

enum { ARMS = 1, LEGS = 2, HANDS_ALONE = 4, CHANNELS = 4 };

static const struct {
    const char *id, *name, *colors, *channels;
    unsigned lit;
    bool has_trunk;
} finishes[] = {
    {"bounty_hunter", "Bounty Hunter", "#c4c8d0#c4c8d0#787c88#5fd4ff", "{'paint':'Plating','frame':'Joints'}",
     0, true},
    {"chrome_rebel", "Chrome Rebel", "#969ba8#be3723#30323a#96e8ff",
     "{'paint':'Chrome','accent':'Panel','frame':'Frame','lights':'Lights'}", ARMS, false},
    {"phantom", "Phantom", "#464a52#28c8e6#808ca5#46ebff", "{'frame':'Plating','lights':'Lights'}",
     ARMS | LEGS, true},
    {"street_wired", "Street Wired", "#e8e6e2#cd2828#707482#ff2d28",
     "{'paint':'Hose','accent':'Wrap','frame':'Frame','lights':'Lights'}", LEGS | HANDS_ALONE, false},
    {"brawler", "Brawler", "#b2202a#cdd2dc#2a282e#8ce8ff",
     "{'paint':'Plating','accent':'Knuckles','frame':'Frame'}", 0, false},
    {"iron_brute", "Iron Brute", "#847e84#d7a046#28252a#ff2d28",
     "{'paint':'Iron','accent':'Brass','frame':'Frame','lights':'Lights'}", ARMS | LEGS, true},
    {"synthflesh", "Synthflesh", "#e6e8ec#e6e8ec#3c4250#46b4ff",
     "{'paint':'Chassis','frame':'Seams','lights':'LED'}", ARMS | LEGS, false},
    {"merc", "Merc", "#8a8f99#c8ccd4#2c2a30#3dff7a",
     "{'paint':'Gauntlets','accent':'Knuckles','frame':'Seams'}", 0, false},
    {"mechanist", "Mechanist", "#d8d4c8#c8a050#3c3a30#ff8c1a",
     "{'paint':'Plates','accent':'Brass','frame':'Joints'}", 0, true},
    {"bounty_hunter_boots", "Bounty Hunter Boots", "#c4c8d0#c4c8d0#787c88#5fd4ff",
     "{'paint':'Plating','frame':'Joints'}", 0, false},
    {"synthskin", "Synthskin", "#808080#808080#6a707c#808080", "{'frame':'Seams'}", 0, false},
};

/* A hand is drawn over its arm. */
typedef struct {
    const char *limb, *zone, *art, *hand, *species;
    unsigned group;
} Site;

static const Site sites[] = {
    {"Left Arm", "l_arm", "l_arm", "l_hand", "human", ARMS},
    {"Right Arm", "r_arm", "r_arm", "r_hand", "lizard", ARMS},
    {"Left Leg", "l_leg", "l_leg", NULL, "human", LEGS},
    {"Right Leg", "r_leg", "r_leg", NULL, "human", LEGS},
    {"Left Leg", "l_leg", "l_leg_digi", NULL, "lizard", LEGS},
    {"Right Leg", "r_leg", "r_leg_digi", NULL, "lizard", LEGS},
    {"Head", "head", "head", NULL, "human", 0},
    {"Chest", "chest", "chest_m", NULL, "lizard", 0},
};

/* What the sheets hold for one limb. */
typedef struct {
    Image skin, paint, glow, hand;
    Pixel skin_color;
} Art;

static Art zone_art(WardrobeFixture *test, const char *id, const char *zone, bool is_human) {
    Fixture *fixture = test->fixture;
    return (Art){builtin_strip(test, is_human ? "augments.dmi" : "augments_humanoid.dmi",
                               text_of(fixture, "%s_%s", id, zone)),
                 builtin_strip(test, "augments_paint.dmi", text_of(fixture, "%s_%s_paint", id, zone)),
                 builtin_strip(test, "augments_paint.dmi", text_of(fixture, "%s_%s_glow", id, zone)),
                 .skin_color = is_human ? RGB(0xfc, 0xdc, 0xc4) : RGB(0x62, 0xb0, 0x56)};
}

static Art limb_art(WardrobeFixture *test, const char *id, const Site *site) {
    bool is_human = text_equal(site->species, "human");
    Art art = zone_art(test, id, site->art, is_human);
    Art hand = zone_art(test, id, site->hand ? site->hand : "none", is_human);
    for (int i = 0; i < STRIP_PIXELS; i++) {
        if (hand.skin.pixels[i]) {
            art.skin.pixels[i] = hand.skin.pixels[i];
            art.paint.pixels[i] = hand.paint.pixels[i];
            art.glow.pixels[i] = hand.glow.pixels[i];
        }
        require(!art.paint.pixels[i] || !art.glow.pixels[i]);
        require(art.skin.pixels[i] || !(art.paint.pixels[i] | art.glow.pixels[i]));
    }
    art.hand = hand.skin;
    require(count_visible(&art.skin) > 20);
    return art;
}

static const lk_character *wearer(WardrobeFixture *test, size_t finish, const Site *site) {
    const lk_character *character = character_of(
        test, "{'species': '%s', 'augments': {'%s': 'cyborg'}, 'augment_limb_styles': {'%s': '%s'}}",
        site->species, site->limb, site->limb, finishes[finish].name);
    assert_string_equal(test->warnings.text, "");
    return character;
}

static Image limb_strip(WardrobeFixture *test, const lk_character *character, const Site *site,
                        lk_lights lights) {
    return tile_strip(test, dressed(test, character, site->limb), lights);
}

static double mix(Pixel packed, const Pixel colors[3], int channel) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += pixel_channel(packed, i) * pixel_channel(colors[i], channel) / 255.0;
    }
    return MIN(sum, 255);
}

static void assert_painted(const Image *drawn, const Art *art, const Pixel colors[CHANNELS]) {
    const Pixel shines[] = {colors[3], RGB(0xfa, 0xfb, 0xff), RGB(0xc4, 0xc7, 0xd0)};
    for (int i = 0; i < STRIP_PIXELS; i++) {
        require(pixel_alpha(drawn->pixels[i]) == pixel_alpha(art->skin.pixels[i]));
        for (int channel = 0; drawn->pixels[i] && channel < 3; channel++) {
            double expected =
                pixel_channel(art->skin.pixels[i], channel) * pixel_channel(art->skin_color, channel) / 255.0;
            expected = art->paint.pixels[i] ? mix(art->paint.pixels[i], colors, channel) : expected;
            expected = art->glow.pixels[i] ? mix(art->glow.pixels[i], shines, channel) : expected;
            assert_near(pixel_channel(drawn->pixels[i], channel), expected, 1);
        }
    }
}

/* Returns a bit for each channel that this limb has. */
static unsigned check_channels(WardrobeFixture *test, size_t finish, const Site *site) {
    static const Pixel colors[CHANNELS] = {RGB(0x20, 0x40, 0x10), RGB(0x10, 0x20, 0x40),
                                           RGB(0x40, 0x10, 0x20), RGB(0x10, 0x40, 0x40)};
    static const char text[] = "#204010#102040#401020#104040";
    Art art = limb_art(test, finishes[finish].id, site);
    const lk_character *character =
        keep_character(test, lk_character_recolor(wearer(test, finish, site), site->limb, text, NULL));
    Image before = limb_strip(test, character, site, LK_LIGHTS_ON);
    assert_painted(&before, &art, colors);
    unsigned used = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        const char *other =
            text_of(test->fixture, "%.*s#F0E0D0%s", 7 * channel, text, text + 7 * (channel + 1));
        Image after =
            limb_strip(test, keep_character(test, lk_character_recolor(character, site->limb, other, NULL)),
                       site, LK_LIGHTS_ON);
        for (int i = 0; i < STRIP_PIXELS; i++) {
            bool is_its_own = pixel_channel((channel < 3 ? art.paint : art.glow).pixels[i], channel % 3) > 0;
            require((after.pixels[i] != before.pixels[i]) == is_its_own);
            used |= is_its_own ? 1U << channel : 0;
        }
    }
    return used;
}

static size_t site_count(size_t finish) {
    return COUNT_OF(sites) - (finishes[finish].has_trunk ? 0 : 2);
}

static void each_channel_recolours_its_own_pixels_and_no_others(void **state) {
    static const char *const keys[CHANNELS] = {"'paint'", "'accent'", "'frame'", "'lights'"};
    for (size_t finish = 0; finish < COUNT_OF(finishes); finish++) {
        unsigned used = 0;
        for (size_t i = 0; i < site_count(finish); i++) {
            used |= check_channels(*state, finish, &sites[i]);
        }
        for (int channel = 0; channel < CHANNELS; channel++) {
            assert_int_equal(used >> channel & 1, strstr(finishes[finish].channels, keys[channel]) != NULL);
        }
    }
}

static bool glows_at(const Image *mask, int index) {
    return (mask->pixels[index] & 0xffffff) != 0;
}

static void check_lights(WardrobeFixture *test, size_t finish, const Site *site) {
    Art art = limb_art(test, finishes[finish].id, site);
    const lk_character *character = wearer(test, finish, site);
    Image mask = limb_strip(test, character, site, LK_GLOW_MASK);
    Image unlit =
        limb_strip(test, changed(test, character, "{'allow_emissives_toggle': false}"), site, LK_GLOW_MASK);
    bool limb_glows = false;
    bool hand_glows = false;
    for (int i = 0; i < STRIP_PIXELS; i++) {
        require(glows_at(&mask, i) == (pixel_channel(art.glow.pixels[i], 0) > 0));
        require(!glows_at(&unlit, i));
        *(art.hand.pixels[i] ? &hand_glows : &limb_glows) |= glows_at(&mask, i);
    }
    unsigned lit = finishes[finish].lit;
    assert_int_equal(limb_glows, (site->group ? lit & site->group : lit) != 0);
    require(hand_glows || !(site->hand && lit & HANDS_ALONE));
}

static void lights_glow_in_the_lit_zones_while_that_is_allowed(void **state) {
    for (size_t finish = 0; finish < COUNT_OF(finishes); finish++) {
        for (size_t i = 0; i < site_count(finish); i++) {
            check_lights(*state, finish, &sites[i]);
        }
    }
}

static void plates_hide_a_glowing_marking_but_not_their_lights(void **state) {
    WardrobeFixture *test = *state;
    write_filled_icon(test->fixture, "flood.dmi", 32, 32, RGB(255, 0, 255));
    add_to_wardrobe(test, "'markings': [{'id': 'flood', 'icon': 'flood.dmi', 'state': ''}]");
    for (size_t finish = 0; finish < COUNT_OF(finishes); finish++) {
        for (const Site *site = sites; site < sites + site_count(finish); site++) {
            Art art = limb_art(test, finishes[finish].id, site);
            const lk_character *marked =
                changed(test, wearer(test, finish, site),
                        "{'body_markings': {'%s': [{'id': 'flood', 'emissive': true}]}}", site->zone);
            Image mask = limb_strip(test, marked, site, LK_GLOW_MASK);
            Image seen = limb_strip(test, marked, site, LK_LIGHTS_ON);
            for (int i = 0; i < STRIP_PIXELS; i++) {
                bool is_covered = art.paint.pixels[i] || art.glow.pixels[i] || art.hand.pixels[i];
                bool is_light = pixel_channel(art.glow.pixels[i], 0) > 0;
                require(!art.skin.pixels[i] || (seen.pixels[i] == RGB(255, 0, 255)) == !is_covered);
                require(!art.skin.pixels[i] || glows_at(&mask, i) == (is_light || !is_covered));
            }
        }
    }
}

static void all_eleven_have_their_labels_defaults_and_presets(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const char *all = json_of(fixture, "%s", json_at(test, catalogue_of(test), "finishes"));
    assert_string_equal(json_at(test, all, "11"), "");
    for (size_t i = 0; i < COUNT_OF(finishes); i++) {
        const char *id = finishes[i].id;
        const char *colors = finishes[i].colors;
        assert_string_equal(json_at(test, all, text_of(fixture, "%s.channels", id)), finishes[i].channels);
        assert_string_equal(
            json_at(test, all, text_of(fixture, "%s.colors", id)),
            text_of(fixture, "['%.7s','%.7s','%.7s','%.7s']", colors, colors + 7, colors + 14, colors + 21));
        assert_contains(json_at(test, all, text_of(fixture, "%s.presets.4.colors.3", id)), "'#");
        const lk_character *plain = wearer(test, i, sites);
        assert_same_look(
            fixture, dressed(test, plain, NULL),
            dressed(test, keep_character(test, lk_character_recolor(plain, "Left Arm", colors, NULL)), NULL));
    }
}

static void a_finish_fills_the_muscular_outline(void **state) {
    WardrobeFixture *test = *state;
    for (const Site *site = sites; site->group; site++) {
        Image flesh = limb_strip(
            test, character_of(test, "{'species': '%s', 'muscle_size': 'muscular'}", site->species), site,
            LK_LIGHTS_ON);
        for (size_t finish = 0; finish < COUNT_OF(finishes); finish++) {
            Image metal = limb_strip(test, wearer(test, finish, site), site, LK_LIGHTS_ON);
            for (int i = 0; i < STRIP_PIXELS; i++) {
                require(pixel_alpha(metal.pixels[i]) >= pixel_alpha(flesh.pixels[i]));
            }
        }
    }
}

static void clothes_fit_a_finish_as_muscular_and_a_brand_as_normal(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const lk_character *finished = wearer(test, 0, sites);
    const char *uniform = saved(fixture, dressed(test, finished, "uniform"));
    assert_contains(uniform, "sleeve_l_arm_muscular");
    assert_null(strstr(uniform, "r_arm_muscular"));
    const lk_character *branded =
        keep_character(test, lk_character_restyle(finished, "Left Arm", "Samovar", NULL));
    assert_null(strstr(saved(fixture, dressed(test, branded, "uniform")), "muscular"));
    assert_same_look(fixture, dressed(test, changed(test, finished, "{'augments': null}"), NULL),
                     dressed(test, character_of(test, "{}"), NULL));
}

static void with_nothing_glowing_there_is_no_blocker(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *marked =
        changed(test, wearer(test, 0, sites), "{'body_markings': {'l_arm': ['bands']}}");
    assert_null(strstr(saved(test->fixture, dressed(test, marked, NULL)), "plane"));
}

static void only_a_greyscale_item_tints_a_brand_with_the_skin(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const lk_character *plain = character_of(test, "{'augments': {'Left Leg': 'prosthetic'}}");
    Image leg = tile_strip(test, dressed(test, plain, "Left Leg"), LK_LIGHTS_ON);
    Image art = builtin_strip(test, "brands.dmi", "surplus_l_leg");
    assert_true(image_same_pixels(&leg, &art));
    const lk_character *tinted = changed(test, plain, "{'augments': {'Left Leg': 'prosthetic_greyscale'}}");
    leg = tile_strip(test, dressed(test, tinted, "Left Leg"), LK_LIGHTS_ON);
    art = tile_strip(
        test,
        look(fixture, "{'icon': 'builtin/brands.dmi', 'icon_state': 'surplus_l_leg', 'color': '#fcdcc4'}"),
        LK_LIGHTS_ON);
    assert_true(image_same_pixels(&leg, &art));
    static const char finish[] = "{'augment_limb_styles': {'Left Leg': 'Merc'}}";
    assert_same_look(fixture, dressed(test, changed(test, plain, finish), NULL),
                     dressed(test, changed(test, tinted, finish), NULL));
}

static void finishes_that_are_not_offered_are_still_worn(void **state) {
    WardrobeFixture *test = *state;
    const lk_appearance *offered = dressed(test, wearer(test, 2, sites), NULL);
    add_to_wardrobe(test, "'offer_finishes': false");
    const lk_character *character =
        changed(test, wearer(test, 2, sites), "{'augments': {'Left Arm': 'prosthetic'}}");
    assert_same_look(test->fixture, dressed(test, character, NULL), offered);
    assert_null(lk_character_restyle(character, "Left Arm", "Merc", &test->fixture->error));
    assert_error(test->fixture->error, LK_ERROR_INPUT, "Merc is not offered");
    assert_string_equal(json_at(test, catalogue_of(test), "finishes"), "[]");
    lk_bytes list;
    require(lk_wardrobe_list(test->wardrobe, &list, NULL));
    assert_null(strstr(keep_bytes(test->fixture, &list), "Phantom"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(each_channel_recolours_its_own_pixels_and_no_others),
        WARDROBE_TEST(lights_glow_in_the_lit_zones_while_that_is_allowed),
        WARDROBE_TEST(plates_hide_a_glowing_marking_but_not_their_lights),
        WARDROBE_TEST(all_eleven_have_their_labels_defaults_and_presets),
        WARDROBE_TEST(a_finish_fills_the_muscular_outline),
        WARDROBE_TEST(clothes_fit_a_finish_as_muscular_and_a_brand_as_normal),
        WARDROBE_TEST(with_nothing_glowing_there_is_no_blocker),
        WARDROBE_TEST(only_a_greyscale_item_tints_a_brand_with_the_skin),
        WARDROBE_TEST(finishes_that_are_not_offered_are_still_worn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
