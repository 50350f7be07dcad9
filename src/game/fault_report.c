#include "game/fault_report.h"

#include "base/hash.h"
#include "base/util.h"

enum { FORMAT_VERSION = 1 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* Of the texts as JSON has them, so that a baseline's are the same. */
static uint64_t identity_of(CheckReport *report, const SpriteFault *fault) {
    const char *const parts[] = {fault->kind, fault->use, fault->owner, fault->icon, fault->state};
    buffer_clear(&report->identity);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        utf8_repair(&report->identity, or_empty(parts[i]));
        buffer_append(&report->identity, "", 1);
    }
    report->text.failed |= report->identity.failed;
    return report->identity.failed ? 0 : hash_bytes(report->identity.data, report->identity.size, 0);
}

bool faults_knows(CheckReport *report, const SpriteFault *fault) {
    return table_find(&report->known, identity_of(report, fault), NULL, NULL) != NULL;
}

bool faults_learn(CheckReport *report, const SpriteFault *fault) {
    if (faults_knows(report, fault)) {
        return false;
    }
    TableLink *link = arena_take(&report->arena, sizeof *link);
    bool is_kept = link && table_insert(&report->known, link, identity_of(report, fault));
    report->text.failed |= !is_kept;
    return true;
}

static bool learn_entry(CheckReport *report, const JsonDocument *document, const Json *entry,
                        lk_error *error) {
    static const char *const keys[] = {"kind", "use", "owner", "icon", "state"};
    const char *texts[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Json *value = entry->type == JSON_OBJECT ? json_member(entry, keys[i]) : NULL;
        if (!value || value->type != JSON_STRING) {
            return JSON_FAIL(document, entry, error, "a fault needs \"%s\", as text", keys[i]);
        }
        texts[i] = value->text;
    }
    faults_learn(report, &(SpriteFault){texts[0], texts[1], texts[2], texts[3], .state = texts[4]});
    return true;
}

static bool read_baseline(CheckReport *report, JsonDocument *document, Span text, lk_error *error) {
    if (!json_parse(document, text, error)) {
        return false;
    }
    bool is_object = document->root->type == JSON_OBJECT;
    const Json *version = is_object ? json_member(document->root, "check") : NULL;
    const Json *faults = is_object ? json_member(document->root, "faults") : NULL;
    if (!version || version->type != JSON_NUMBER || !faults || faults->type != JSON_ARRAY) {
        return JSON_FAIL(document, document->root, error, "this is not what `wardrobe check --json` prints");
    }
    if (version->number != FORMAT_VERSION) {
        return JSON_FAIL(document, version, error, "this release reads only format %d", FORMAT_VERSION);
    }
    JSON_FOR_EACH (entry, faults) {
        if (!learn_entry(report, document, entry, error)) {
            return false;
        }
    }
    return true;
}

bool faults_begin(CheckReport *report, Span baseline, lk_error *error) {
    if (report->format == LK_CHECK_JSON) {
        buffer_print(&report->text, "{\"check\":%d,\"faults\":[", FORMAT_VERSION);
    }
    JsonDocument document = {.name = "the baseline"};
    bool done = !baseline.start || read_baseline(report, &document, baseline, error);
    json_free(&document);
    return done;
}

/* A line for each, so that a committed baseline changes by whole lines. */
static void write_json(CheckReport *report, const SpriteFault *fault) {
    buffer_append_text(&report->text, report->count ? ",\n" : "\n");
    JsonWriter writer = {.out = &report->text};
    json_open(&writer, '{');
    json_write_text_member(&writer, "kind", fault->kind);
    json_write_text_member(&writer, "use", or_empty(fault->use));
    json_write_text_member(&writer, "owner", or_empty(fault->owner));
    json_write_text_member(&writer, "icon", or_empty(fault->icon));
    json_write_text_member(&writer, "state", or_empty(fault->state));
    json_write_text_member(&writer, "file", fault->place.file);
    json_write_number_member(&writer, "line", fault->place.line);
    json_write_text_member(&writer, "message", fault->message);
    json_close(&writer, '}');
}

/* Control characters are replaced, and each of `special` is written as a workflow command wants it. */
static void append_escaped(Buffer *out, const char *text, const char *special) {
    lk_error line;
    error_set(&line, LK_OK, "%s", text);
    for (const char *at = line.message; *at; at++) {
        if (strchr(special, *at)) {
            buffer_print(out, "%%%02X", (unsigned)*at);
        } else {
            buffer_append(out, at, 1);
        }
    }
}

static void write_line(Buffer *out, const SpriteFault *fault, bool is_annotation) {
    buffer_append_text(out, is_annotation ? "::error file=" : "");
    append_escaped(out, fault->place.file, is_annotation ? "%:," : "");
    if (is_annotation) {
        buffer_print(out, ",line=%u,title=%s::", (unsigned)fault->place.line, fault->kind);
    } else {
        buffer_print(out, ":%u: ", (unsigned)fault->place.line);
    }
    append_escaped(out, fault->message, is_annotation ? "%" : "");
    buffer_append_text(out, "\n");
}

void faults_add(CheckReport *report, const SpriteFault *fault) {
    if (!faults_learn(report, fault)) {
        return;
    }
    if (report->format == LK_CHECK_JSON) {
        write_json(report, fault);
    } else {
        write_line(&report->text, fault, report->format == LK_CHECK_GITHUB);
    }
    report->count++;
}

bool faults_finish(bool done, CheckReport *report, lk_bytes *out, lk_error *error) {
    buffer_append_text(&report->text, report->format == LK_CHECK_JSON ? "\n]}\n" : "");
    buffer_free(&report->identity);
    table_free(&report->known);
    arena_free(&report->arena);
    return buffer_give_if(done, &report->text, out, error);
}
