/* The HTTP routes, against the command line's answers. */
#include "base/util.h"
#include "server/site.h"
#include "support/command.h"
#include "support/tiny_dmi.h"

#include <likeness/icon.h>
#include <signal.h>

#define LOOK "{'icon':'dot.dmi','overlays':[{'icon':'dot.dmi','plane':13,'color':'#ff0000'}]}"
#define LIZARD "{'species':'lizard','height':'tall'}"

static void assert_body_is_output(Response response, Outcome outcome) {
    assert_response(response, 200, "");
    assert_status(outcome, 0);
    assert_int_equal(response.body.length, outcome.output_size);
    assert_memory_equal(response.body.start, outcome.output, outcome.output_size);
}

static void routes_draw_what_the_command_line_does(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_pixel_icon(fixture, "dot.dmi", 0xff00ffff);
    write_text(fixture, "look.json", json_of(fixture, LOOK));
    SITE_START(site, NULL);
    assert_string_equal(text_of(fixture, "%s\n", POST(site, "/api/preview?lights=off", LOOK).body.start),
                        CLI(fixture, "preview", "look.json", "--lights=off").output);
    assert_body_is_output(
        POST(site, "/api/draw?scale=3&facing=east&lights=off&bloom=4&background=plating", LOOK),
        CLI(fixture, "draw", "look.json", "-o-", "--scale=3", "--facing=east", "--lights=off", "--bloom=4",
            "--background=plating"));

    const char *dressed = CLI_FED(fixture, json_of(fixture, LIZARD), "dress", "-", "--outfit=naked").output;
    assert_string_equal(
        text_of(fixture, "%s\n", POST(site, "/api/character/look?outfit=naked", LIZARD).body.start), dressed);
    Response gif = POST(site, "/api/character/draw?outfit=naked&format=gif&motion=turntable", LIZARD);
    assert_body_is_output(gif, CLI_FED(fixture, dressed, "draw", "-", "-o-", "--format=gif", "--turntable"));
    assert_contains(gif.head.start, "content-type: image/gif");
    assert_response(
        POST(site, "/api/character/draw?format=gif&motion=turntable",
             "{'feature_wings':'fairy','loadout_list':{'galaxy_suit':{},'halo':{}},'body_size':1.5}"),
        200, "GIF");
    assert_response(POST(site, "/api/character/preview", LIZARD), 200, "\"species\":\"lizard\"");
}

static void mistakes_are_named(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    assert_response(POST(site, "/api/preview", "{'alpha':"), 400, "line 1");
    assert_response(POST(site, "/api/preview", ""), 400, "a body of JSON");
    assert_response(POST(site, "/api/preview", "{'icon':'hat.dmi'}"), 400, "hat.dmi");
    assert_response(POST(site, "/api/draw?scale=17", "{}"), 400, "from 1 to 16");
    assert_response(POST(site, "/api/draw?format=jpeg", "{}"), 400, "png|apng|gif|dmi");
    assert_response(POST(site, "/api/character/draw", "[]"), 400, "expected an object");
    assert_response(GET(site, "/api/preview"), 405, "POST");
    assert_response(site_request(site, "DELETE", "/healthz", "", NULL), 405, "GET");
    assert_response(site_request(site, "POST", "/api/draw", "", NULL), 400, "a body of JSON");
    assert_response(site_request(site, "GET", "/healthz", "", "{}"), 400, "no body");
    assert_response(GET(site, "/nothing"), 404, "openapi.json");
    assert_response(GET(site, "/w/current"), 404, "nothing");
    assert_response(GET(site, "/w/current/thumbnail/hair/afroo.png"), 404, "afro");
    assert_response(GET(site, "/w/current/markings/head.png?body=1-2"), 400, "markings_body");
    assert_response(GET(site, text_of(site->fixture, "/%01100d", 0)), 414, "limit");
    assert_response(GET(site, text_of(site->fixture, "/healthz?%01100d", 0)), 414, "limit");
}

static void the_wardrobe_is_cached_under_its_version(void **state) {
    static const char *const paths[] = {"/constants.json", "/paint.png", "/paint.json",
                                        "/markings/l_arm.json",
                                        "/thumbnail/finish/Iron%20Brute.png?facing=all&species=lizard"};
    Site *site = *state;
    SITE_START(site, NULL);
    Tab *tab = &site_tab(site, NULL, "a")->tab;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Response response =
            GET(site, text_of(site->fixture, "%s%s", held_text(tab, "constants.base"), paths[i]));
        assert_response(response, 200, "");
        assert_contains(response.head.start, "immutable");
    }
    assert_contains(GET(site, "/w/current/paint.json").head.start, "no-store");
    assert_response(GET(site, "/w/0123456789abcdef/paint.json"), 404, "version");
    const char *constants = GET(site, "/w/current/constants.json").body.start;
    assert_contains(json_by_path(site->fixture, constants, "background_state.tiles.Plasteel"),
                    "data:image/png");
    assert_string_equal(json_by_path(site->fixture, constants, "version"), held(tab, "constants.version"));

    assert_done(tab, "augment_brand_sprites", "{}");
    assert_response(GET(site, held_text(tab, "augment_brand_sprites.index")), 200, "\"brand-");
    assert_done(tab, "species_page_sprites", "{}");
    const char *dressed = GET(site, held_text(tab, "species_page_sprites.drawings.moth")).body.start;
    assert_done(tab, "species_page_sprites", "{'body':true}");
    assert_string_not_equal(
        assert_response(GET(site, held_text(tab, "species_page_sprites.drawings.moth")), 200, "\"moth\""),
        dressed);
}

static void a_player_exports_only_their_own_characters(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *ann = site_tab(site, NULL, "a");
    assert_done(&ann->tab, "change", "{'patch':{'real_name':'Ann'}}");
    const char *cookie = text_of(site->fixture, "Cookie: likeness_player=%s\r\n", ann->link.player);
    assert_response(site_request(site, "GET", "/api/export?format=json", cookie, NULL), 200, "Ann");
    assert_null(
        strstr(site_request(site, "GET", "/api/export?format=json&slot=2", cookie, NULL).body.start, "Ann"));
    Response dmi = site_request(site, "GET", "/api/export?format=dmi", cookie, NULL);
    assert_contains(dmi.head.start, "filename=\"character.dmi\"");
    lk_icon *icon = lk_icon_decode(dmi.body.start, dmi.body.length, NULL);
    assert_non_null(icon);
    lk_icon_free(icon);

    assert_response(GET(site, "/api/export?format=json"), 403, "cookie");
    SiteTab *bob = site_tab(site, NULL, "a");
    assert_string_not_equal(bob->link.player, ann->link.player);
    assert_null(strstr(held(&bob->tab, "character"), "Ann"));
    assert_done(&ann->tab, "share", "{}");
    assert_response(GET(site, text_of(site->fixture, "/api/share/%s", held_text(&ann->tab, "share.token"))),
                    200, "Ann");

    link_close(&ann->link);
    link_close(&bob->link);
    assert_int_equal(site_stop(site, SIGINT), 0);
    size_t size = 0;
    const char *saves = read_bytes(site->fixture, "data/saves.sqlite", &size);
    assert_non_null(memmem(saves, size, "Ann", 3));
    assert_null(memmem(saves, size, ann->link.player, strlen(ann->link.player)));
}

static void the_page_comes_with_a_cookie_and_a_policy(void **state) {
    Site *site = *state;
    write_text(site->fixture, "page/index.html", "<p>Hello");
    write_text(site->fixture, "page/app.js", text_of(site->fixture, "%0200000d;", 0));
    write_text(site->fixture, "page/.secret", "hidden");
    write_text(site->fixture, "secret.txt", "hidden");
    SITE_START(site, "--page", path_of(site->fixture, "page"));
    Link *link = site_link(site);
    Response page = link_request(link, "GET", "/?tab=augments", "", NULL);
    assert_response(page, 200, "Hello");
    assert_contains(page.head.start, "content-security-policy: default-src 'self';");
    assert_contains(page.head.start, "HttpOnly; SameSite=Lax\r\n");
    const char *cookie = text_of(site->fixture, "likeness_player=%s", link->player);
    page = site_request(site, "GET", "/",
                        text_of(site->fixture, "Cookie: %s\r\nX-Forwarded-Proto: https\r\n", cookie), NULL);
    assert_contains(page.head.start, cookie);
    assert_contains(page.head.start, "; Secure");

    assert_contains(site_request(site, "HEAD", "/app.js", "", NULL).head.start, "content-length: 200001");
    assert_int_equal(GET(site, "/app.js").body.length, 200001);
    assert_response(GET(site, "/.secret"), 404, "");
    assert_response(GET(site, "/..%2fsecret.txt"), 404, "");
    assert_response(GET(site, "/..%5csecret.txt"), 404, "");
}

static void metrics_follow_the_work(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    assert_true(site_metric(site, "cache_bytes") == 0);
    Tab *tab = &site_tab(site, NULL, "a")->tab;
    tab_send(tab, "character_preview", "{}");
    await_key(tab, "character_preview");
    assert_true(site_metric(site, "cache_bytes") > 0 && site_metric(site, "rebuild_cost_seconds") > 0);
    assert_true(site_metric(site, "drawings_total") == 1 && site_metric(site, "queue_length") == 0);
    assert_near(site_metric(site, "overrun_budget_seconds"), 0.06, 1e-9);
}

static void what_stops_it_starting_is_named(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    SITE_START(site, NULL);
    const char *port = text_of(fixture, "--port=%d", site->server.port);
    assert_refused(CLI(fixture, "serve", "--data=other", port), 1, "already in use");
    assert_refused(CLI(fixture, "serve", "--data=data", "--port=0"), 1, "another server");
    assert_refused(CLI(fixture, "serve", "--data=other", "--listen=here"), 1, "is no address");
    assert_refused(CLI(fixture, "serve", "--data=other", "--page=nowhere"), 1, "nowhere");
    assert_refused(CLI(fixture, "serve", "--data=messages.txt"), 1, "messages.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(routes_draw_what_the_command_line_does),
        SITE_TEST(mistakes_are_named),
        SITE_TEST(the_wardrobe_is_cached_under_its_version),
        SITE_TEST(a_player_exports_only_their_own_characters),
        SITE_TEST(the_page_comes_with_a_cookie_and_a_policy),
        SITE_TEST(metrics_follow_the_work),
        SITE_TEST(what_stops_it_starting_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
