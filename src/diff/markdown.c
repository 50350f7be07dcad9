/* The report as a comment on a pull request. */
#include "diff/report.h"

/* GitHub refuses a comment of more than 65,536 characters. */
enum { MOST_BYTES = 60000, LONGEST_TEXT = 200, MOST_WARNINGS = 10, SHOWN_WIDTH = 256, MOST_ZOOM = 3 };

static bool is_word_letter(char letter) {
    char lower = (char)(letter | ' ');
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9');
}

/* Whether no Markdown gives it a meaning where it stands. "www." would begin a link. */
static bool is_plain(const char *text, size_t at) {
    bool is_within_word = at > 0 && is_word_letter(text[at - 1]) && is_word_letter(text[at + 1]);
    bool ends_www = at >= 3 && text_equal_any_case(text + at - 3, 3, "www");
    return is_word_letter(text[at]) || strchr(" /,-()", text[at]) || (text[at] == '_' && is_within_word) ||
           (text[at] == '.' && !ends_www);
}

/* As code, in which GitHub links no @name or #number either. */
static void append_text(Buffer *out, const char *text) {
    buffer_append_text(out, "<code>");
    size_t at = 0;
    for (size_t length = 0; text[at] && at < LONGEST_TEXT; at += length) {
        uint32_t character = utf8_decode(text + at, &length);
        if (character < 128 && is_plain(text, at)) {
            buffer_append(out, text + at, 1);
        } else {
            buffer_print(out, "&#%u;", character < ' ' ? '?' : (unsigned)character);
        }
    }
    buffer_print(out, "%s</code>", text[at] ? "…" : "");
}

static void append_picture(const Report *report, const Difference *difference, int which, Buffer *out) {
    const char *url = report->options.url ? report->options.url : "";
    if (difference->pictures[which]) {
        buffer_append_text(out, "<img src=\"");
        for (const char *at = url; *at; at++) {
            buffer_print(out, (unsigned char)*at <= ' ' || strchr("\"<>|\\", *at) ? "%%%02X" : "%c",
                         (unsigned char)*at);
        }
        int width = difference->canvas.width;
        buffer_print(out, "%s%s\" width=\"%d\" alt=\"\">", *url && url[strlen(url) - 1] != '/' ? "/" : "",
                     difference->pictures[which], width * CLAMP(SHOWN_WIDTH / width, 1, MOST_ZOOM));
    }
    buffer_append_text(out, " | ");
}

static void append_row(const Report *report, const Difference *difference, Buffer *out) {
    buffer_append_text(out, "| ");
    if (*difference->name) {
        append_text(out, difference->name);
    } else {
        buffer_append_text(out, "(unnamed)");
    }
    if (difference->alike_count) {
        buffer_print(out, " and %zu more", difference->alike_count);
    }
    buffer_print(out, "<br>**%s**", diff_change_names[difference->change]);
    if (difference->cause) {
        buffer_print(out, " by %s", diff_cause_names[difference->cause]);
    }
    if (difference->note) {
        buffer_append_text(out, "<br>");
        append_text(out, difference->note);
    }
    buffer_append_text(out, " | ");
    for (int i = 0; i < PICTURES; i++) {
        append_picture(report, difference, i, out);
    }
    buffer_append_text(out, "\n");
}

static void append_heading(const Difference *difference, Buffer *out) {
    static const char *const headings[DIFF_KINDS] = {
        "Files that could not be compared", "States", "Types", "Worn items", "Species", "Accessories"};
    buffer_print(out, "\n### %s", headings[difference->kind]);
    if (difference->kind == DIFF_STATE && difference->file) {
        buffer_append_text(out, " of ");
        append_text(out, difference->file);
    }
    buffer_append_text(out, "\n\n| Name | Before | After | Changed pixels |\n| --- | --- | --- | --- |\n");
}

void report_markdown(const Report *report, Buffer *out) {
    buffer_append_text(out, "## Changes to the pictures\n\n");
    report_summarize(report, out);
    buffer_append_text(out, "\n");
    const char *warning = report->warnings.data;
    for (int i = 0; i < MOST_WARNINGS && warning < report->warnings.data + report->warnings.size; i++) {
        buffer_append_text(out, "\n> Warning: ");
        append_text(out, warning);
        buffer_append_text(out, "\n");
        warning += strlen(warning) + 1;
    }
    size_t left_out = 0;
    const Difference *last = NULL;
    for (const Difference *difference = report->first; difference; difference = difference->next) {
        if (difference->first_alike) {
            continue;
        }
        if (out->size > MOST_BYTES - 8 * LONGEST_TEXT) {
            left_out += 1 + difference->alike_count;
            continue;
        }
        if (!last || last->kind != difference->kind ||
            (difference->kind == DIFF_STATE && !text_equal(last->file, difference->file))) {
            append_heading(difference, out);
        }
        append_row(report, difference, out);
        last = difference;
    }
    if (left_out) {
        buffer_print(out, "\nThere is no room for %zu more. They are in index.html.\n", left_out);
    }
}
