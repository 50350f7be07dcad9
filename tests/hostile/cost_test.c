/* Input that is past a limit, or small but costly, must be refused with the limit's name.
 *
 * Given a release build's `likeness` as its argument, this is the benchmark that .ci/refusals runs: each
 * refusal must then take under a second of processor time, in 512 MB of address space. */
#include "base/base64.h"
#include "base/bounds.h"
#include "base/util.h"
#include "support/command.h"
#include "support/raw_png.h"
#include "support/tiny_dmi.h"

#include <unistd.h>

#define TILE_ICON "'icon':'tile.dmi'"
#define STATE "state = \"\"\ndirs = 1\nframes = 1\n"

static const char *measured_program;
static double most_seconds = 1;

static void check_cost(Fixture *fixture, const char *name, int status, const char *fragment,
                       const char *const *words) {
    const char *const launcher[] = {"time",    "-qf%U %S %M",    "-ocost",         "prlimit",
                                    "--cpu=9", "--as=512000000", measured_program, NULL};
    Outcome outcome = run_cli(fixture, (Streams){.launcher = measured_program ? launcher : NULL}, words);
    if (outcome.status != status || !strstr(outcome.messages, fragment)) {
        fail_at(__FILE__, __LINE__, "%s: exit status %d: %.1000s", name, outcome.status, outcome.messages);
    }
    if (measured_program) {
        char *rest = read_bytes(fixture, "cost", NULL);
        double seconds = strtod(rest, &rest);
        seconds += strtod(rest, &rest);
        print_message("%-44s %-8s %5.2f s %4.0f MB\n", name, words[0], seconds, strtod(rest, NULL) / 1000);
        require(seconds < most_seconds);
    }
}

#define REFUSES(fixture, name, fragment, ...)                                                                \
    check_cost(fixture, name, 1, fragment, (const char *const[]){__VA_ARGS__, NULL})

/* `count` copies, in which @ is the copy's number and ^ the one after it. */
static char *copies(Fixture *fixture, size_t count, const char *pattern) {
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        for (const char *at = pattern; *at;) {
            size_t plain = strcspn(at, "@^");
            buffer_append(&text, at, plain);
            at += plain;
            if (*at) {
                buffer_print(&text, "%06zu", i + (*at++ == '^'));
            }
        }
    }
    lk_bytes bytes;
    require(buffer_give(&text, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

#define WRITE_INPUT(fixture, ...) write_text(fixture, "in", json_of(fixture, __VA_ARGS__))

static void refuses_input_look(Fixture *fixture, const char *name, const char *fragment) {
    write_filled_icon(fixture, "tile.dmi", 32, 32, RGB(1, 1, 1));
    REFUSES(fixture, name, fragment, "draw", "in", "-o", "out.png");
    if (measured_program) {
        REFUSES(fixture, name, fragment, "preview", "in");
    }
}

#define REFUSES_LOOK(fixture, name, fragment, ...)                                                           \
    (WRITE_INPUT(fixture, __VA_ARGS__), refuses_input_look(fixture, name, fragment))

/* An opaque square of one bit a pixel, which packs a thousand times over. Each `shade` is another file. */
static Span bomb(Fixture *fixture, uint32_t side, int cell, const char *states, uint8_t shade) {
    size_t row_bytes = (side + 7) / 8 + 1;
    Buffer png = {0};
    raw_png_begin(&png, (RawHeader){side, side, 1, PNG_PALETTE, 0});
    raw_png_chunk(&png, "PLTE", (Span){(const char[]){(char)shade, 0, 0}, 3});
    raw_png_packed_chunk(&png, "zTXt", BYTES("Description\0\0"),
                         span_of(text_of(fixture, "# BEGIN DMI\nversion = 4.0\nwidth = %d\nheight = %d\n%s",
                                         cell, cell, states)));
    raw_png_end(&png, (Span){arena_array(&fixture->arena, side, row_bytes), side * row_bytes});
    Span kept = {arena_text(&fixture->arena, png.data, png.size), png.size};
    buffer_free(&png);
    return kept;
}

static void write_bomb(Fixture *fixture, const char *name, uint32_t side, int cell, const char *states) {
    Span file = bomb(fixture, side, cell, states, 0);
    write_bytes(fixture, name, file.start, file.length);
}

static char *inline_bombs(Fixture *fixture, int count, uint32_t side, const char *states) {
    Buffer list = {0};
    for (int i = 0; i < count; i++) {
        Span file = bomb(fixture, side, 32, states, (uint8_t)i);
        buffer_append_text(&list, "{'icon':'");
        data_url_append(&list, file.start, file.length);
        buffer_append_text(&list, "'},");
    }
    lk_bytes bytes;
    require(buffer_give(&list, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

static void refuses_icon(Fixture *fixture, const char *name, const char *fragment, uint32_t side,
                         const char *states) {
    write_bomb(fixture, "bomb.dmi", side, 1, states);
    REFUSES(fixture, name, fragment, "icon", "info", "bomb.dmi");
}

static void icons(void **state) {
    Fixture *fixture = *state;
    refuses_icon(fixture, "an image of 8193x8193", "limit of 64 M pixels", 8193, STATE);
    refuses_icon(fixture, "16,385 states", "limit of 16384", 129, copies(fixture, 16385, STATE));
    refuses_icon(fixture, "4,097 frames", "limit of 4096 frames", 65, STATE "frames = 4097\n");
    refuses_icon(fixture, "a description that unpacks to 8 MB", "limit of 4 MiB", 1,
                 copies(fixture, 8000, copies(fixture, 1000, "\n")));
    refuses_icon(fixture, "16 million images of one pixel", "limit of 1000000 images", 4096,
                 copies(fixture, 4096, STATE "frames = 4096\n"));
    require(truncate(path_of(fixture, "bomb.dmi"), MAX_ICON_FILE_BYTES + 1) == 0);
    REFUSES(fixture, "an icon file of 320 MiB", "limit of 320 MiB", "icon", "info", "bomb.dmi");
}

static void icons_that_a_look_makes(void **state) {
    Fixture *fixture = *state;
    const char *limit = "limit of 32 M pixels of inline, greyscale and repeated icons";
    REFUSES_LOOK(fixture, "an inline icon of 64 M pixels", "an inline icon: past the limit of 16 M pixels",
                 "{'overlays':[%s{}]}", inline_bombs(fixture, 1, 8192, STATE));
    REFUSES_LOOK(fixture, "40 inline icons of 4 M pixels", limit, "{'overlays':[%s{}]}",
                 inline_bombs(fixture, 40, 2048, STATE "frames = 4096\n"));
    REFUSES_LOOK(fixture, "inline icons with long descriptions", limit, "{'overlays':[%s{}]}",
                 inline_bombs(fixture, 20, 32, copies(fixture, 2000, copies(fixture, 1000, "\n"))));

    write_bomb(fixture, "spellings.dmi", 2048, 32, STATE);
    Buffer list = {0};
    for (unsigned spelling = 0; spelling < 512; spelling++) {
        char name[] = "spellings";
        for (size_t i = 0; name[i]; i++) {
            name[i] = (char)(name[i] - (spelling >> i & 1 ? 'a' - 'A' : 0));
        }
        buffer_print(&list, "{'icon':'%s.dmi'},", name);
    }
    require(buffer_finish(&list, NULL));
    REFUSES_LOOK(fixture, "one large icon in 512 spellings", limit, "{'overlays':[%s{}]}", list.data);
    buffer_free(&list);

    /* The measured program gets a template that is small, and so a great many of them. */
    write_bomb(fixture, "grey.dmi", measured_program ? 32 : 1024, measured_program ? 32 : 1024, STATE);
    write_text(fixture, "grey.json",
               json_of(fixture, "{'':[{'type':'icon_state','icon_state':'','blend_mode':'overlay',"
                                "'color_ids':[1]}]}"));
    REFUSES_LOOK(fixture, "a greyscale config in 20,000 colours", limit, "{'overlays':[%s{}]}",
                 copies(fixture, 20000, "{'icon':'grey.json#@'},"));
}

static void large_text(void **state) {
    Fixture *fixture = *state;
    REFUSES_LOOK(fixture, "overlays 129 deep", "128 levels", "%s{}%s", copies(fixture, 129, "{'overlays':["),
                 copies(fixture, 129, "]}"));
    REFUSES_LOOK(fixture, "a million open brackets", "128 levels", "%s", copies(fixture, 1000000, "["));
    REFUSES_LOOK(fixture, "100,001 nodes", "limit of 100000 nodes", "{'overlays':[%s{}]}",
                 copies(fixture, MAX_LOOK_NODES - 1, "{},"));
    REFUSES_LOOK(fixture, "5,000,001 values", "limit of 5000000 values", "[%s0]",
                 copies(fixture, 1000, copies(fixture, MAX_JSON_VALUES / 1000, "0,")));
    if (measured_program) {
        /* Just inside both limits, so it must be read, in the memory that the benchmark allows. That is no
         * quick refusal, so it gets longer. */
        most_seconds = 3;
        REFUSES_LOOK(fixture, "5,000,000 members in 62 MiB", "expected a look", "[{%s'a':0}]",
                     copies(fixture, 1000, copies(fixture, MAX_JSON_VALUES / 1000 - 1, "'abcdefgh':0,")));
        most_seconds = 1;
    }
    require(truncate(path_of(fixture, "in"), MAX_JSON_BYTES + 1) == 0);
    refuses_input_look(fixture, "JSON of 64 MiB", "limit of 64 MiB");
}

static void costly_looks(void **state) {
    Fixture *fixture = *state;
    const char *work = "limit of 2000000000 pixel operations";
    REFUSES_LOOK(fixture, "a render source doubled 60 times", work,
                 "{'render_source':'*000060','overlays':[%s{" TILE_ICON ",'render_target':'*000000'}]}",
                 copies(fixture, 60,
                        "{'render_target':'*^','appearance_flags':'KEEP_TOGETHER',"
                        "'overlays':[{'render_source':'*@'},{'render_source':'*@'}]},"));
    const char *filtered = "{" TILE_ICON ",'filters':[%s{'type':'blur'}]}";
    const char *blur = "{'type':'blur','size':3},";
    REFUSES_LOOK(fixture, "60 blurs", work, filtered, copies(fixture, 60, blur));
    REFUSES_LOOK(fixture, "1,000 blurs", "4096x4096", filtered, copies(fixture, 1000, blur));
    REFUSES_LOOK(fixture, "an outline of 1,000", work, filtered, "{'type':'outline','size':1000},");
    REFUSES_LOOK(fixture, "a scale of a billion", "4096x4096",
                 "{" TILE_ICON ",'transform':[1e9,0,0,0,1e9,0]}");
    REFUSES_LOOK(fixture, "2,000 sprites at 30 times their size", work, "{'overlays':[%s{}]}",
                 copies(fixture, 2000, "{" TILE_ICON ",'transform':[30,0,0,0,30,0]},"));
    REFUSES_LOOK(fixture, "nine large groups in one another", "MiB of surfaces",
                 "%s{" TILE_ICON "},{" TILE_ICON ",'pixel_x':3000,'pixel_y':3000}%s",
                 copies(fixture, 9, "{'appearance_flags':'KEEP_TOGETHER','alpha':99,'overlays':["),
                 copies(fixture, 9, "]}"));
    REFUSES_LOOK(fixture, "NaN", "JSON has no NaN", "{'transform':[NaN,0,0,0,1,0]}");
    REFUSES_LOOK(fixture, "a number past every double", "too large", "{'transform':[1e999,0,0,0,1,0]}");

    WRITE_INPUT(fixture, "{" TILE_ICON "}");
    REFUSES(fixture, "--scale 256", "64 M pixels", "draw", "in", "--scale=256", "-o", "out.png");
    WRITE_INPUT(fixture, "{" TILE_ICON ",'animate':[{'time':1e6,'alpha':0}]}");
    REFUSES(fixture, "a day of animation", "4096 frames", "draw", "in", "-o", "out.gif");
    WRITE_INPUT(fixture, "{" TILE_ICON ",'animate':[%s{'time':2000,'alpha':0,'flags':4}]}",
                copies(fixture, 4000, "{'time':1,'pixel_x':1,'flags':4},"));
    REFUSES(fixture, "4,000 parallel steps for 4,000 frames", work, "draw", "in", "-o", "out.gif");
}

/* A state's frames are timed before any is drawn, which is work too. */
static void costly_timing(void **state) {
    enum { FRAMES = 128 };
    Fixture *fixture = *state;
    const char *work = "limit of 2000000000 pixel operations";
    const Pixel fills[FRAMES] = {RGB(1, 1, 1)};
    const TinyState states[] = {
        {.name = "rare", .frames = FRAMES, .fills = fills},
        {.name = "quick", .frames = 2, .extra = "delay = 0.1,0.1", .fills = fills},
        {.name = "long", .frames = 2, .extra = "delay = 1e6,1e6", .fills = fills},
    };
    write_dmi(fixture, "a.dmi", 1, 1, states, COUNT_OF(states));
    const char *crowd = "{'icon':'a.dmi','icon_state':'long','overlays':[%s{'icon_state':'%s'}]}";
    const char *rare = copies(fixture, 300, "{'icon_state':'rare'},");
    WRITE_INPUT(fixture, crowd, rare, "quick");
    check_cost(fixture, "300 states that seldom change, and a quick one", 0, "",
               (const char *const[]){"preview", "in", NULL});
    WRITE_INPUT(fixture, crowd, rare, "rare");
    REFUSES(fixture, "300 states that seldom change, for a day", work, "preview", "in");

    write_bomb(fixture, "b.dmi", 182, 1, copies(fixture, MAX_ICON_STATES, "state = \"@\"\nframes = 2\n"));
    WRITE_INPUT(fixture, "{'icon':'b.dmi','overlays':[%s{'icon':'a.dmi','icon_state':'long'}]}",
                copies(fixture, MAX_ICON_STATES, "{'icon_state':'@'},"));
    REFUSES(fixture, "16,384 moving states, for a day", work, "draw", "in", "-o", "out.gif");
}

/* Each warning suggests near names, which must not cost the product of the two counts. */
static void many_mistakes_are_cheap(void **state) {
    Fixture *fixture = *state;
    write_bomb(fixture, "many.dmi", 128, 1, copies(fixture, MAX_ICON_STATES, "state = \"@@@@@@@\"\n"));
    WRITE_INPUT(fixture, "{'icon':'many.dmi','overlays':[%s{}]}",
                copies(fixture, measured_program ? 5000 : 3, "{'icon_state':'@@@@@@@x'},"));
    check_cost(fixture, "missing states among 16,384", 0, "did you mean",
               (const char *const[]){"draw", "in", "-o", "out.png", NULL});
}

static void recipes(void **state) {
    Fixture *fixture = *state;
    write_filled_icon(fixture, "tile.dmi", 32, 32, RGB(1, 1, 1));
    const char *sprite = "{'a':{'icon_file':'tile.dmi','transform':[%s{'type':'Flip','dir':1}]}}";
    WRITE_INPUT(fixture, sprite, "{'type':'Scale','width':2147483647,'height':2147483647},");
    REFUSES(fixture, "a Scale to two billion", "limit", "sheet", "in", "-o", "out");
    WRITE_INPUT(
        fixture, sprite,
        copies(fixture, 100, "{'type':'Scale','width':5000,'height':5000},{'type':'Turn','angle':1},"));
    REFUSES(fixture, "100 turns of 25 M pixels", "2 G pixel operations", "sheet", "in", "-o", "out");
    WRITE_INPUT(fixture, "{'a':%s{'icon_file':'tile.dmi'}%s}",
                copies(fixture, 128,
                       "{'icon_file':'tile.dmi','transform':[{'type':'BlendIcon','blend_mode':3,'icon':"),
                copies(fixture, 128, "}]}"));
    REFUSES(fixture, "icons 129 deep", "limit of 128 icons", "sheet", "in", "-o", "out");

    write_bomb(fixture, "frames.dmi", 64, 1, STATE "frames = 4096\n");
    WRITE_INPUT(fixture, "{%s'a':{'icon_file':'tile.dmi'}}",
                copies(fixture, measured_program ? 16000 : 257, "'@':{'icon_file':'frames.dmi'},"));
    REFUSES(fixture, "millions of frames of one pixel", "limit of", "sheet", "in", "--dmi", "-o", "out");

    const char *layer = "{'type':'reference','reference_type':'self','icon_state':'^','blend_mode':'add'}";
    WRITE_INPUT(fixture, "{%s'000060':[{'type':'icon_state','icon_state':'','blend_mode':'add'}]}",
                copies(fixture, 60, text_of(fixture, "'@':[%s,%s],", layer, layer)));
    REFUSES(fixture, "a config's reference doubled 60 times", "limit of 100000 layers", "gags", "in",
            "tile.dmi", "--colors=#ff0000", "--reference=self=in|tile.dmi", "-o", "out.dmi");
}

static void wardrobes_and_their_sources(void **state) {
    Fixture *fixture = *state;
    WRITE_INPUT(fixture,
                "{'wardrobe':1,'include':['builtin'],'templates':{%s'000007':{" TILE_ICON "}},"
                "'hair':[{'id':'a','template':'000000'}]}",
                copies(fixture, 7,
                       text_of(fixture, "'@':{'sprites':[%s{'template':'^'}]},",
                               "{'template':'^'},{'template':'^'},"
                               "{'template':'^'},{'template':'^'},{'template':'^'},")));
    REFUSES(fixture, "templates that multiply", "limit of", "wardrobe", "list", "--wardrobe=in");
    WRITE_INPUT(fixture, "{%s'a':1}", copies(fixture, 100000, "'@':1,"));
    REFUSES(fixture, "a character of 100,000 keys", "limit of 1 MiB", "dress", "in");

    const char *sheet = "size 512 512\nstate a\nplates %s\n%s";
    write_text(fixture, "art/a.art",
               text_of(fixture, sheet, copies(fixture, 32, "@:- "), copies(fixture, 8, "frame\n")));
    REFUSES(fixture, "art on 32 large sheets", "200 M cells", "wardrobe", "build", "art", "-o", "out");

    write_text(
        fixture, "game/a.dme",
        text_of(fixture, "%s/datum/a\n\tvar/b = M000000\n", copies(fixture, 60, "#define M@ M^ M^\n")));
    REFUSES(fixture, "a macro doubled 60 times", "macro", "run", "game/a.dme", "--check");
    write_text(fixture, "game/a.dme", text_of(fixture, "%s", copies(fixture, 100000, "a{")));
    REFUSES(fixture, "DM blocks 100,000 deep", "limit", "run", "game/a.dme", "--check");
}

/* With less than the usual budgets, which take a few seconds to spend. */
static void endless_programs(void **state) {
    static const char *const programs[][3] = {
        {"an endless loop", "while(TRUE) continue", "steps"},
        {"endless recursion", "main()", "calls within one another"},
        {"a growing list", "var/list/all = list(); while(TRUE) all += list(list())", "memory"},
        {"endless spawning", "while(TRUE) spawn(1) main()", "memory"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        write_text(*state, "in.dm", text_of(*state, "/proc/main()\n\t%s\n", programs[i][1]));
        REFUSES(*state, programs[i][0], programs[i][2], "run", "in.dm", "--call=main", "--steps=20",
                "--memory=64");
    }
}

int main(int count, char **words) {
    measured_program = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(icons),
        FIXTURE_TEST(icons_that_a_look_makes),
        FIXTURE_TEST(large_text),
        FIXTURE_TEST(costly_looks),
        FIXTURE_TEST(costly_timing),
        FIXTURE_TEST(many_mistakes_are_cheap),
        FIXTURE_TEST(recipes),
        FIXTURE_TEST(wardrobes_and_their_sources),
        FIXTURE_TEST(endless_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
