/* Options and warnings over HTTP, against the command line's. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/json.h"
#include "base/util.h"
#include "preview/preview_options.h"
#include "render/picture_options.h"
#include "server/site.h"
#include "support/command.h"
#include "support/tiny_dmi.h"

#define LOOK                                                                                                 \
    "{'icon':'dot.dmi','overlays':[{'icon':'dot.dmi','plane':13,'color':'#ff0000','pixel_x':1},"             \
    "{'icon':'dot.dmi','invisibility':9,'pixel_x':2,'animate':[{'pixel_y':9,'time':3}]},"                    \
    "{'icon':'dot.dmi','pixel_x':40,'animate':[{'pixel_y':9,'time':3}]}]}"

static void write_dot(Fixture *fixture) {
    const Pixel fills[] = {RGB(1, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(4, 0, 0),
                           RGB(5, 0, 0), RGB(6, 0, 0), RGB(7, 0, 0), RGB(8, 0, 0)};
    const TinyState states[] = {{.dirs = 8, .fills = fills},
                                {.extra = "movement = 1", .fills = &fills[7]},
                                {"floor", .fills = &fills[3]}};
    write_dmi(fixture, "dot.dmi", 1, 1, states, COUNT_OF(states));
}

static bool has_body(Response response, const char *bytes, size_t size) {
    return response.body.length == size && memcmp(response.body.start, bytes, size) == 0;
}

static void every_option_draws_as_on_the_command_line(void **state) {
    static const char *const cases[][3] = {{"lights=mask", "--lights=mask"},
                                           {"background=%23102030", "--background=#102030"},
                                           {"background=navy", "--background=navy"},
                                           {"background=dot.dmi:floor", "--background=dot.dmi:floor"},
                                           {"walking", "--walking"},
                                           {"walking=true", "--walking"},
                                           {"facing=northwest", "--facing=northwest"},
                                           {"facing=6", "--facing=southeast"},
                                           {"plane=13", "--plane=13"},
                                           {"all_planes=1", "--plane=all"},
                                           {"see_invisible=9", "--see-invisible=9"},
                                           {"see-invisible=9", "--see-invisible=9"},
                                           {"animate&fps=5", "--motion=animated", "--fps=5"},
                                           {"turntable", "--motion=turntable"},
                                           {"format=dmi&time=150", "--format=dmi", "--time=150"},
                                           {"canvas=tile", "--canvas=tile"}};
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_dot(fixture);
    SITE_START(site, NULL);
    Response plain = POST(site, "/api/draw", LOOK);
    assert_true(has_body(POST(site, "/api/draw?walking=0", LOOK), plain.body.start, plain.body.length));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Response response = POST(site, text_of(fixture, "/api/draw?%s", cases[i][0]), LOOK);
        Outcome outcome =
            CLI_FED(fixture, json_of(fixture, LOOK), "draw", "-", "-o-", cases[i][1], cases[i][2]);
        assert_response(response, 200, "PNG");
        assert_true(has_body(response, assert_status(outcome, 0).output, outcome.output_size));
        assert_false(has_body(response, plain.body.start, plain.body.length));
    }
}

static void an_unknown_option_is_refused(void **state) {
    static const char *const posted[] = {"preview",        "draw",           "character/preview",
                                         "character/draw", "character/look", "fitting/preview",
                                         "fitting/layers", "lineup",         "icon",
                                         "import"};
    static const char *const fetched[] = {"constants.json", "thumbnail/hair/afro.png", "species/moth.json",
                                          "markings/head.png"};
    Site *site = *state;
    SITE_START(site, NULL);
    for (size_t i = 0; i < COUNT_OF(posted); i++) {
        assert_response(POST(site, text_of(site->fixture, "/api/%s?x=1", posted[i]), "{}"), 400, "no option");
    }
    for (size_t i = 0; i < COUNT_OF(fetched); i++) {
        assert_response(GET(site, text_of(site->fixture, "/w/current/%s?x=1", fetched[i])), 400, "no option");
    }
    assert_response(POST(site, "/api/draw?scael=2", "{}"), 400, "did you mean \\\"scale\\\"");
    assert_response(POST(site, "/api/draw?walking=maybe", "{}"), 400, "true or false");
    assert_response(POST(site, "/api/draw?facing=up", "{}"), 400, "northwest");
    assert_response(GET(site, "/healthz?probe=1"), 200, "ok");
}

static void every_option_is_documented(void **state) {
    Site *site = *state;
    PictureOptions picture = NO_PICTURE_OPTIONS;
    PreviewOptions preview = {0};
    Option options[MOST_OPTIONS + 1] = {{0}};
    add_picture_options(options, &picture, NULL);
    add_preview_options(options, &preview);
    SITE_START(site, NULL);
    const char *routes = GET(site, "/openapi.json").body.start;
    Buffer manual = {0};
    require(file_read(SOURCE_FOLDER "/docs/drawing.md", MAX_JSON_BYTES, &manual, NULL));
    for (const Option *option = options; option->name; option++) {
        char *name = text_of(site->fixture, "%s", option->name);
        for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-')) {
            *dash = '_';
        }
        assert_contains(routes, text_of(site->fixture, "\"name\": \"%s\"", name));
        assert_contains(manual.data, text_of(site->fixture, "\n| `%s` |", name));
    }
    buffer_free(&manual);
}

/* The messages of the header, one a line. */
static const char *warnings_of(Fixture *fixture, Response response) {
    static const char name[] = "\r\nlikeness-warnings: ";
    assert_contains(response.head.start, name);
    Span value = {strstr(response.head.start, name) + strlen(name), 0};
    value.length = strcspn(value.start, "\r");
    assert_true(span_is_ascii(value) && value.length < 2048);
    JsonDocument document = {0};
    assert_ok(json_parse(&document, value, &fixture->error), fixture->error);
    const char *lines = "";
    JSON_FOR_EACH (message, document.root) {
        lines = text_of(fixture, "%s%s\n", lines, message->text);
    }
    json_free(&document);
    return lines;
}

static void warnings_come_in_a_header_and_in_json(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_dot(fixture);
    SITE_START(site, NULL);
    const char *misspelt = "{'icon':'dot.dmi','icon_state':'flor'}";
    const char *said = warnings_of(fixture, POST(site, "/api/draw", misspelt));
    assert_contains(said, "no state \"flor\"; did you mean \"floor\"?");
    assert_contains(CLI_FED(fixture, json_of(fixture, "%s", misspelt), "draw", "-", "-o-").messages, said);
    assert_contains(json_by_path(fixture, POST(site, "/api/preview", misspelt).body.start, "warnings"),
                    "flor");
    assert_contains(warnings_of(fixture, POST(site, "/api/draw?bloom=1", "{}")), "lights off");
    assert_contains(warnings_of(fixture, POST(site, "/api/draw?format=gif", "{'icon':'dot.dmi','alpha':99}")),
                    "translucent");

    const char *moth = "{'species':'moht'}";
    assert_contains(warnings_of(fixture, POST(site, "/api/character/draw", moth)), "did you mean \"moth\"");
    assert_contains(json_by_path(fixture, POST(site, "/api/character/preview", moth).body.start, "warnings"),
                    "moht");
    assert_contains(json_by_path(fixture, POST(site, "/api/character/look", moth).body.start, "warnings"),
                    "moht");
    assert_contains(
        warnings_of(fixture, POST(site, "/api/fitting/preview", "{'character':{'species':'moht'}}")), "moht");
    assert_null(strstr(POST(site, "/api/character/draw", "{}").head.start, "warnings"));
}

static void a_warning_stays_text_in_a_short_header(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_dot(fixture);
    SITE_START(site, NULL);
    Response response = POST(site, "/api/draw", "{'icon':'dot.dmi','icon_state':'\\r\\nx: \\\\\\' шляпа🎩'}");
    assert_contains(warnings_of(fixture, response), "??x: \\\" шляпа🎩");
    const char *overlays = "{}";
    for (int i = 0; i < 90; i++) {
        overlays = text_of(fixture, "%s,{'icon':'dot.dmi','icon_state':'%d🎩🎩🎩🎩🎩🎩🎩🎩'}", overlays, i);
    }
    response = POST(site, "/api/preview", text_of(fixture, "{'overlays':[%s]}", overlays));
    assert_contains(warnings_of(fixture, response), " more\n");
    assert_contains(json_by_path(fixture, response.body.start, "warnings"), "89🎩");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(every_option_draws_as_on_the_command_line),
        SITE_TEST(an_unknown_option_is_refused),
        SITE_TEST(every_option_is_documented),
        SITE_TEST(warnings_come_in_a_header_and_in_json),
        SITE_TEST(a_warning_stays_text_in_a_short_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
