#include "server/site.h"
#include "support/outpost.h"

static void a_games_types_are_served_as_looks_and_pictures(void **state) {
    Site *site = *state;
    write_outpost(site->fixture, "game/");
    SITE_START(site, "--game", path_of(site->fixture, "game"));
    const char *cook = assert_response(
        GET(site, "/api/spawn?type=/datum/outfit/assistant/cook&species=human"), 200, "boots");
    const char *newt =
        assert_response(GET(site, "/api/spawn?type=datum.outfit.assistant.cook&species=newt"), 200, "apron");
    assert_null(strstr(newt, "boots"));
    assert_string_equal(GET(site, "/api/spawn?type=/datum/outfit/assistant/cook&species=human").body.start,
                        cook);
    assert_response(GET(site, "/api/spawn/draw?type=/obj/item/clothing/head/cap&worn&format=gif"), 200,
                    "GIF");
    assert_response(GET(site, "/api/spawn?type=/obj/item/spon"), 404, "/obj/item/spoon");
    assert_response(GET(site, "/api/spawn?type=/obj/lamp&var=color=red"), 400, "no option");
    assert_response(GET(site, "/api/spawn/draw"), 400, "type=PATH");
}

static void a_server_with_no_game_says_so(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    assert_response(GET(site, "/api/spawn?type=/obj"), 404, "--game");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(a_games_types_are_served_as_looks_and_pictures),
        SITE_TEST(a_server_with_no_game_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
