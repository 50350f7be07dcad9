#include "diff/report.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "game/report_index.h"
#include "game/report_page.h"
#include "icon/export.h"

#include <stdio.h>

enum { LONGEST_STEM = 60 };

const char *const diff_change_names[] = {"changed", "added", "removed"};
const char *const diff_cause_names[] = {NULL, "art", "code", "art and code"};

static const char *const picture_names[PICTURES] = {"before", "after", "changes"};
static const struct {
    const char *id, *one, *many;
} kinds[DIFF_KINDS] = {{"file", "file", "files"},         {"state", "state", "states"},
                       {"type", "type", "types"},         {"worn", "worn item", "worn items"},
                       {"species", "species", "species"}, {"accessory", "accessory", "accessories"}};

static bool save(Report *report, const char *name, Buffer *bytes, lk_error *error) {
    if (report->folder < 0) {
        report->folder = folder_open(report->path, error);
    }
    if (report->folder < 0) {
        return FAIL_WITHIN(error, "%s", report->path);
    }
    return (buffer_finish(bytes, error) &&
            folder_write(report->folder, name, bytes->data, bytes->size, error)) ||
           FAIL_WITHIN(error, "%s/%s", report->path, name);
}

static bool keep_text(Report *report, const char **text) {
    return !*text || (*text = arena_text(&report->arena, *text, strlen(*text))) != NULL;
}

/* The number makes it unique, so the rest need only be safe in a path and a link. */
static bool name_picture(Report *report, Difference *difference, int which) {
    char stem[LONGEST_STEM + 1] = {0};
    const char *from = difference->name + (*difference->name == '/');
    for (size_t i = 0; i < LONGEST_STEM && from[i]; i++) {
        char lower = (char)(from[i] | ' ');
        bool is_plain = (lower >= 'a' && lower <= 'z') || (from[i] >= '0' && from[i] <= '9');
        stem[i] = (char)(is_plain ? from[i] : '_');
    }
    char name[2 * LONGEST_STEM];
    (void)snprintf(name, sizeof name, "%zu-%s.%s.png", report->by_pictures.count, stem, picture_names[which]);
    difference->pictures[which] = arena_text(&report->arena, name, strlen(name));
    return difference->pictures[which] != NULL;
}

static bool save_picture(Report *report, const lk_picture *picture, const char *name, lk_error *error) {
    Buffer file = {0};
    lk_format format = picture->info.frames > 1 ? LK_FORMAT_APNG : LK_FORMAT_PNG;
    bool done =
        picture_export(&report->encoder, picture, format, &file, error) && save(report, name, &file, error);
    JsonWriter json = {&report->pictures, .needs_comma = report->pictures.size > 0};
    json_write_key(&json, name);
    json_write_png(&json, file.data, done ? file.size : 0);
    buffer_free(&file);
    return done;
}

static uint64_t hash_pictures(const Difference *difference, const Comparison *comparison) {
    uint64_t hash = (uint64_t)difference->kind << 8 | difference->change << 4 | difference->cause;
    hash += difference->note ? hash_text(difference->note) : 0;
    /* Each state is listed by itself, under its file. */
    hash += difference->kind == DIFF_STATE ? (uintptr_t)difference : 0;
    for (int side = 0; side < SIDES; side++) {
        const lk_picture *picture = comparison->pictures[side];
        if (picture) {
            hash = hash_bytes(&picture->info, sizeof picture->info, hash + (uint64_t)side);
            hash = hash_bytes(picture->frame_ms, (size_t)picture->info.frames * sizeof(uint32_t), hash);
            hash = hash_bytes(picture->sheet.pixels, (size_t)rect_area(picture->sheet.area) * sizeof(Pixel),
                              hash);
        }
    }
    return hash;
}

static bool add_pictures(Report *report, Difference *difference, const Comparison *comparison,
                         lk_error *error) {
    difference->pixels = comparison->pixels;
    difference->canvas = comparison->pictures[comparison->pictures[AFTER] ? AFTER : BEFORE]->info;
    uint64_t hash = hash_pictures(difference, comparison);
    Difference *alike = difference->first_alike = table_find(&report->by_pictures, hash, NULL, NULL);
    if (alike) {
        alike->alike_count++;
        memcpy((void *)difference->pictures, (const void *)alike->pictures, sizeof alike->pictures);
        return true;
    }
    bool done = table_insert(&report->by_pictures, &difference->link, hash) || FAIL_MEMORY(error);
    for (int i = 0; done && i < PICTURES; i++) {
        done = !comparison->pictures[i] ||
               ((name_picture(report, difference, i) || FAIL_MEMORY(error)) &&
                save_picture(report, comparison->pictures[i], difference->pictures[i], error));
    }
    return done;
}

bool report_add(Report *report, const Difference *found, const Comparison *comparison, lk_error *error) {
    Difference *difference = arena_take(&report->arena, sizeof *difference);
    if (!difference) {
        return FAIL_MEMORY(error);
    }
    *difference = *found;
    if (!keep_text(report, &difference->name) || !keep_text(report, &difference->file) ||
        !keep_text(report, &difference->title) || !keep_text(report, &difference->note)) {
        return FAIL_MEMORY(error);
    }
    Difference *last = report->last_of[found->kind];
    Difference **place = last ? &last->next : &report->first;
    while (!last && *place) {
        place = &(*place)->next;
    }
    difference->next = *place;
    *place = report->last_of[found->kind] = difference;
    report->total++;
    report->counts[found->kind][found->change]++;
    return !comparison || add_pictures(report, difference, comparison, error);
}

void report_warn(Report *report, const char *format, ...) {
    lk_error line;
    va_list arguments;
    va_start(arguments, format);
    format_message(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    buffer_append(&report->warnings, line.message, strlen(line.message) + 1);
    report_warning(&report->options.warnings, "%s", line.message);
}

void report_summarize(const Report *report, Buffer *out) {
    const char *separator = "";
    for (int kind = 0; kind < DIFF_KINDS; kind++) {
        bool is_named = false;
        for (int change = 0; change < DIFF_CHANGES; change++) {
            size_t count = report->counts[kind][change];
            if (count && is_named) {
                buffer_print(out, ", %zu %s", count, diff_change_names[change]);
            } else if (count) {
                buffer_print(out, "%s%zu %s %s", separator, count,
                             count == 1 ? kinds[kind].one : kinds[kind].many, diff_change_names[change]);
                separator = "; ";
                is_named = true;
            }
        }
    }
    if (report->shortfall) {
        buffer_print(out, "%s%s", report->first ? ". " : "No differences were found. ", report->shortfall);
    } else {
        buffer_append_text(out, report->first ? "." : "No differences.");
    }
    if (report->type_count) {
        buffer_print(out, " Compared %zu of %zu types.", report->types_compared, report->type_count);
    }
    if (report->is_partial) {
        buffer_append_text(
            out, " This quick search can miss what a change reaches indirectly; --all compares everything.");
    }
}

static void write_present(JsonWriter *json, const char *key, const char *text) {
    if (text) {
        json_write_text_member(json, key, text);
    }
}

static void write_index(const Report *report, Buffer *out) {
    buffer_append_text(out, "[");
    for (const Difference *difference = report->first; difference; difference = difference->next) {
        buffer_append_text(out, "\n");
        JsonWriter json = {.out = out};
        json_open(&json, '{');
        json_write_text_member(&json, "name", difference->name);
        json_write_text_member(&json, "change", diff_change_names[difference->change]);
        json_write_text_member(&json, "kind", kinds[difference->kind].id);
        write_present(&json, "file", difference->file);
        write_present(&json, "title", difference->title);
        write_present(&json, "cause", diff_cause_names[difference->cause]);
        write_present(&json, "note", difference->note);
        for (int i = 0; i < PICTURES; i++) {
            write_present(&json, picture_names[i], difference->pictures[i]);
        }
        if (difference->canvas.facings) {
            json_write_number_member(&json, "width", difference->canvas.width);
            json_write_number_member(&json, "height", difference->canvas.height);
            json_write_number_member(&json, "facings", difference->canvas.facings);
            json_write_number_member(&json, "pixels", (double)difference->pixels);
        }
        json_close(&json, '}');
        buffer_append_text(out, difference->next ? "," : "\n");
    }
    buffer_append_text(out, "]\n");
}

static void write_page(const Report *report, Buffer *out) {
    Buffer summary = {0};
    report_summarize(report, &summary);
    Buffer data = {0};
    JsonWriter json = {.out = &data};
    json_open(&json, '{');
    json_write_text_member(&json, "before", report->labels[BEFORE]);
    json_write_text_member(&json, "after", report->labels[AFTER]);
    json_write_text_member(&json, "summary", buffer_finish(&summary, NULL) ? summary.data : NULL);
    json_open_member(&json, "warnings", '[');
    for (size_t at = 0; at < report->warnings.size; at += strlen(report->warnings.data + at) + 1) {
        json_write_text(&json, report->warnings.data + at);
    }
    json_close(&json, ']');
    buffer_print(&data, ",\"pictures\":{%s},\"entries\":", report->pictures.data);
    write_index(report, &data);
    buffer_append_text(&data, "}");
    out->failed |= summary.failed || data.failed;
    report_page_write(out, diff_page, (Span){data.data, data.size});
    buffer_free(&summary);
    buffer_free(&data);
}

bool report_finish(Report *report, lk_error *error) {
    static const struct {
        const char *name;
        void (*write)(const Report *report, Buffer *out);
    } files[] = {{"index.html", write_page}, {"index.md", report_markdown}};
    Buffer text = {0};
    bool done = buffer_finish(&report->warnings, error) && buffer_finish(&report->pictures, error);
    for (size_t i = 0; done && i < COUNT_OF(files); i++) {
        buffer_clear(&text);
        files[i].write(report, &text);
        done = save(report, files[i].name, &text, error);
    }
    buffer_clear(&text);
    write_index(report, &text);
    done = done && (report_index_save(report->folder, report->path, &text, error) ||
                    FAIL_WITHIN(error, "%s", report->path));
    buffer_free(&text);
    return done;
}

void report_free(Report *report) {
    if (report->folder >= 0) {
        file_close(report->folder);
    }
    buffer_free(&report->warnings);
    buffer_free(&report->pictures);
    table_free(&report->by_pictures);
    png_encoder_free(&report->encoder);
    arena_free(&report->arena);
}
