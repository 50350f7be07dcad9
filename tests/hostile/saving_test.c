/* Every text format, as editors and people really save it: the result is the clean file's, or the message
 * names the file and the cause. */
#include "base/text.h"
#include "base/util.h"
#include "support/command.h"
#include "support/tiny_dmi.h"

#include <stdio.h>

typedef enum { JSON = 1, LINES = 2, ANY = JSON | LINES } Syntax;

typedef struct {
    const char *file;
    Syntax syntax;
    const char *text;   /* With ' for ". A comma may be put at its @. */
    const char *result; /* A file, or NULL for standard output. */
    const char *words[8];
} Format;

static const Format formats[] = {
    {"look.json",
     JSON,
     "{\n'icon': 'a.dmi',\n'color': 'red'@\n}\n",
     "out.png",
     {"draw", "look.json", "-o", "out.png"}},
    {"batch.jsonl",
     JSON,
     "{'name': 'a', 'look': {'icon': 'a.dmi'}@}\n{'name': 'b', 'look': {'icon': 'a.dmi'}}\n",
     "out/a.png",
     {"draw", "--batch", "batch.jsonl", "-o", "out"}},
    {"recipe.json",
     JSON,
     "{'a':{'icon_file':'a.dmi','icon_state':'','dir':2,'frame':1,'transform':[]}@}\n",
     "out.png",
     {"sheet", "recipe.json", "-o", "out.png"}},
    {"config.json",
     JSON,
     "{'a': [\n{'type': 'icon_state', 'icon_state': '', 'blend_mode': 'add', 'color_ids': [1]}@\n]}\n",
     "out.dmi",
     {"gags", "config.json", "a.dmi", "--colors=#ff0000", "-o", "out.dmi"}},
    {"wardrobe.json",
     JSON,
     "{'wardrobe': 1,\n'include': ['builtin/rules.json'],\n'backgrounds': [{'id': 'a', 'icon': 'a.dmi'}@]}\n",
     NULL,
     {"wardrobe", "list", "--wardrobe", "wardrobe.json"}},
    {"character.json", JSON, "{\n'species': 'lizard'@\n}\n", NULL, {"dress", "character.json"}},
    {"preferences.json",
     JSON,
     "{'character1': {\n'real_name': 'Pat',\n'species': 'lizard'@\n}}\n",
     NULL,
     {"import", "preferences.json"}},
    {"art/a.art",
     LINES,
     "ink k #202020\n# A dot.\nstate dot\ndraw south 1,1\n| k.\n| kk\n",
     "out/a.dmi",
     {"wardrobe", "build", "art", "-o", "out"}},
    {"game/a.dme",
     LINES,
     "#define LIMBS list('head' = /obj/limb@)\n/obj/limb\n\ticon = `a.dmi`\n"
     "// A species.\n/datum/newt\n\tvar/name = 'Newt'\n\tvar/limbs = LIMBS\n"
     "/proc/main()\n\tvar/datum/newt/newt = new\n\treturn list(newt.name, newt.limbs)\n",
     NULL,
     {"run", "game/a.dme", "--call", "main"}},
};

typedef struct {
    const char *name;
    Syntax syntax; /* Those that it applies to. */
    enum { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;
    const char *before, *after;
    const char *line_end, *comma, *quote;
    const char *cause; /* NULL if the result must be the clean one. */
} Saving;

static const Saving savings[] = {
    {"clean", ANY, .cause = NULL},
    {"a BOM", ANY, .before = "\xef\xbb\xbf"},
    {"CRLF", ANY, .line_end = "\r\n"},
    {"blank lines", ANY, .before = "\n \n", .line_end = "\n\n \t\n"},
    {"a BOM, CRLF and blank lines", ANY, .before = "\xef\xbb\xbf\r\n", .line_end = " \r\n\r\n"},
    {"Notepad's UTF-16", ANY, .before = "\xff\xfe", .encoding = UTF16_LITTLE, .cause = "UTF-16"},
    {"big-endian UTF-16", ANY, .before = "\xfe\xff", .encoding = UTF16_BIG, .cause = "UTF-16"},
    {"UTF-16 without a BOM", ANY, .encoding = UTF16_LITTLE, .cause = "UTF-16"},
    {"a trailing comma", JSON, .comma = ",", .cause = "a trailing comma"},
    {"a trailing comma in a list()", LINES, .comma = ","},
    {"a Markdown fence", JSON, .before = "```json\n", .after = "```\n", .cause = "a Markdown fence"},
    {"curly quotes", JSON, .quote = "\u201c", .cause = "a curly quote"},
};

static void append_encoded(Buffer *out, const Saving *saving, Span text) {
    for (size_t i = 0; i < text.length; i++) {
        buffer_append(out, "", saving->encoding == UTF16_BIG);
        buffer_append(out, &text.start[i], 1);
        buffer_append(out, "", saving->encoding == UTF16_LITTLE);
    }
}

static const char *or_else(const char *text, const char *fallback) {
    return text ? text : fallback;
}

static void save(Fixture *fixture, const Format *format, const Saving *saving) {
    static const char marks[] = "\n@'`";
    const char *const meanings[] = {or_else(saving->line_end, "\n"), or_else(saving->comma, ""),
                                    or_else(saving->quote, "\""), "'"};
    Buffer file = {0};
    buffer_append_text(&file, or_else(saving->before, ""));
    for (const char *at = format->text; *at; at++) {
        const char *mark = strchr(marks, *at);
        append_encoded(&file, saving, mark ? span_of(meanings[mark - marks]) : (Span){at, 1});
    }
    buffer_append_text(&file, or_else(saving->after, ""));
    write_bytes(fixture, format->file, file.data, file.size);
    buffer_free(&file);
}

static Span take_result(Fixture *fixture, const Format *format, const Outcome *outcome) {
    Span result = {outcome->output, outcome->output_size};
    if (format->result) {
        result.start = read_bytes(fixture, format->result, &result.length);
        require(remove(path_of(fixture, format->result)) == 0);
    }
    return result;
}

static void check_format(Fixture *fixture, const Format *format) {
    Span clean = {0};
    for (const Saving *saving = savings; saving < savings + COUNT_OF(savings); saving++) {
        if (!(saving->syntax & format->syntax)) {
            continue;
        }
        save(fixture, format, saving);
        Outcome outcome = run_cli(fixture, (Streams){0}, format->words);
        const char *name = strchr(format->file, '/') ? strchr(format->file, '/') + 1 : format->file;
        bool is_right = outcome.status == (saving->cause != NULL);
        if (is_right && saving->cause) {
            is_right = strstr(outcome.messages, saving->cause) && strstr(outcome.messages, name);
        } else if (is_right) {
            Span result = take_result(fixture, format, &outcome);
            clean = clean.start ? clean : result;
            is_right = result.length > 0 && result.length == clean.length &&
                       memcmp(result.start, clean.start, clean.length) == 0;
        }
        if (!is_right) {
            fail_at(__FILE__, __LINE__, "%s with %s: exit status %d: %s", format->file, saving->name,
                    outcome.status, outcome.messages);
        }
    }
}

static void every_format_in_every_saving(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RGB(200, 100, 50));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        check_format(fixture, &formats[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(every_format_in_every_saving)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
