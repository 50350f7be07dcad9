#include "dm/outline.h"

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "dm/scan.h"

#include <stdlib.h>

typedef struct {
    const char *at;
    uint32_t number;
    Buffer lines, text;
    char *to;
    size_t brackets, brackets_at_if; /* Those that are open. */
    uint32_t bracket_line;
    bool compound; /* The line has a brace or semicolon outside brackets. */
    bool in_modified_type;
    const char *fault; /* Why the rest of the file cannot be read. */
    uint32_t fault_line;
} Outliner;

/* A table, because nearly every byte of a project passes through here. */
static const bool needs_thought[256] = {
    ['\0'] = true, ['\n'] = true, ['"'] = true, ['\''] = true, ['@'] = true, ['/'] = true, ['\\'] = true,
    ['('] = true,  [')'] = true,  ['['] = true, [']'] = true,  ['{'] = true, ['}'] = true, [';'] = true};

static void fail(Outliner *outliner, const char *fault, uint32_t line) {
    outliner->fault = fault;
    outliner->fault_line = line;
    outliner->at += strlen(outliner->at);
}

static void skip_line_comment(Outliner *outliner) {
    outliner->at += strcspn(outliner->at, "\n");
    while (outliner->at[0] && outliner->at[-1] == '\\') {
        outliner->number++;
        outliner->at += 1 + strcspn(outliner->at + 1, "\n");
    }
}

/* They nest, and a line comment within one hides both an opening and an end. */
static void skip_block_comment(Outliner *outliner) {
    uint32_t first_line = outliner->number;
    const char *at = outliner->at + 2;
    for (size_t depth = 1; depth > 0; at++) {
        at += strcspn(at, "*/\n");
        if (!*at) {
            fail(outliner, "this comment never ends", first_line);
            return;
        }
        if (*at == '\n') {
            outliner->number++;
        } else if (at[0] == '*' && at[1] == '/') {
            depth--;
            at++;
        } else if (at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        }
    }
    outliner->at = at;
}

static void copy_quote(Outliner *outliner) {
    Span inside;
    const char *end = dm_quote_end(outliner->at, &inside);
    if (!end && *outliner->at == '\'') {
        end = inside.start + inside.length;
    }
    if (!end) {
        fail(outliner, "this string never ends", outliner->number);
        return;
    }
    size_t length = (size_t)(end - outliner->at);
    for (const char *at = outliner->at; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        outliner->number++;
    }
    memcpy(outliner->to, outliner->at, length);
    outliner->to += length;
    outliner->at = end;
}

/* Whether the line so far ends with a type that is a value, so that a brace would modify it. */
static bool ends_with_type(const Outliner *outliner) {
    const char *line = outliner->text.data + outliner->text.size;
    const char *at = outliner->to;
    while (at > line && at[-1] == ' ') {
        at--;
    }
    while (at > line && (at[-1] == '/' || dm_starts_word(at[-1]) || dm_is_digit(at[-1]))) {
        at--;
    }
    bool is_path = at < outliner->to && *at == '/';
    while (at > line && at[-1] == ' ') {
        at--;
    }
    return is_path && at > line && (at[-1] == '=' || (at - line >= 3 && memcmp(at - 3, "new", 3) == 0));
}

static void copy_mark(Outliner *outliner) {
    char mark = *outliner->at++;
    bool modifies = mark == '{' && !outliner->brackets && ends_with_type(outliner);
    outliner->in_modified_type |= modifies;
    if (mark == '(' || mark == '[' || modifies) {
        outliner->bracket_line = outliner->brackets++ ? outliner->bracket_line : outliner->number;
    } else if (mark == '}' && outliner->in_modified_type && outliner->brackets == 1) {
        outliner->in_modified_type = false;
        outliner->brackets = 0;
    } else if (mark == ')' || mark == ']') {
        outliner->brackets -= outliner->brackets > 0;
    } else if (mark != '/' && mark != '\\' && !outliner->brackets) {
        outliner->compound = true;
    }
    *outliner->to++ = mark;
}

static bool starts_directive(const char *at) {
    at += strspn(at, " \t");
    return at[0] == '#' && at[1] != '#';
}

static bool starts_definition(const char *at) {
    return strncmp(at + strspn(at, " \t"), "#define ", strlen("#define ")) == 0;
}

static void copy_special(Outliner *outliner, bool is_directive) {
    const char *at = outliner->at;
    if (at[0] == '/' && at[1] == '/') {
        skip_line_comment(outliner);
    } else if (at[0] == '/' && at[1] == '*') {
        skip_block_comment(outliner);
    } else if (at[0] == '\\' && at[1] && !is_directive) {
        /* An escape makes any character part of a name. */
        *outliner->to++ = (char)(dm_word_end(at + 1) > at + 1 ? at[1] : '_');
        outliner->at += 2;
    } else if (dm_starts_quote(at)) {
        copy_quote(outliner);
    } else {
        copy_mark(outliner);
    }
}

/* Copies up to the end of the logical line. */
static void copy_line(Outliner *outliner, bool is_directive) {
    for (;;) {
        const char *at = outliner->at;
        char *to = outliner->to;
        while (!needs_thought[(unsigned char)*at]) {
            *to++ = *at++;
        }
        outliner->at = at;
        outliner->to = to;
        if (!*at || (*at == '\n' && (is_directive || !outliner->brackets || starts_directive(at + 1)))) {
            return;
        }
        const char *line_end = *at == '\\' ? at + 1 + strspn(at + 1, " \t") : at;
        if (*line_end != '\n') {
            copy_special(outliner, is_directive);
        } else if (is_directive ? starts_definition(line_end + 1) : starts_directive(line_end + 1)) {
            outliner->at = line_end;
            return;
        } else {
            *outliner->to++ = ' ';
            outliner->at = line_end + 1 + strspn(line_end + 1, " \t");
            outliner->number++;
        }
    }
}

static void keep_line(Outliner *outliner, DmLine line) {
    *outliner->to++ = '\0';
    outliner->text.size = (size_t)(outliner->to - outliner->text.data);
    buffer_append(&outliner->lines, &line, sizeof line);
}

static void read_directive(Outliner *outliner, DmLine line) {
    outliner->at += 1 + strspn(outliner->at + 1, " \t");
    Span name = dm_span(outliner->at, dm_word_end(outliner->at));
    line.kind = DM_LINE_DIRECTIVE;
    if (dm_word_is(name, "warn") || dm_word_is(name, "warning") || dm_word_is(name, "error")) {
        size_t length = strcspn(outliner->at, "\n");
        memcpy(outliner->to, outliner->at, length);
        outliner->to += length;
        skip_line_comment(outliner);
        keep_line(outliner, line);
        return;
    }
    size_t brackets = outliner->brackets;
    copy_line(outliner, true);
    /* Each branch may open the same bracket. */
    outliner->brackets = strncmp(name.start, "el", 2) == 0 ? outliner->brackets_at_if : brackets;
    if (strncmp(name.start, "if", 2) == 0) {
        outliner->brackets_at_if = brackets;
    }
    keep_line(outliner, line);
}

static void read_code(Outliner *outliner, DmLine line) {
    const char *text = outliner->to;
    outliner->compound = false;
    copy_line(outliner, false);
    while (outliner->to > text && (outliner->to[-1] == ' ' || outliner->to[-1] == '\t')) {
        outliner->to--;
    }
    if (outliner->to == text) {
        return;
    }
    if (outliner->brackets > 0) {
        line.kind = DM_LINE_PIECE;
    } else if (outliner->compound) {
        line.kind = DM_LINE_COMPOUND;
    }
    keep_line(outliner, line);
}

/* As in BYOND, a tab and a space are one column each. */
static void read_line(Outliner *outliner) {
    size_t indent = 0;
    for (; *outliner->at == '\t' || *outliner->at == ' '; outliner->at++) {
        indent++;
    }
    DmLine line = {(uint32_t)outliner->text.size, outliner->number, (uint16_t)MIN(indent, UINT16_MAX), 0};
    outliner->to = outliner->text.data + outliner->text.size;
    if (starts_directive(outliner->at)) {
        read_directive(outliner, line);
    } else {
        read_code(outliner, line);
    }
    outliner->at += *outliner->at == '\n';
    outliner->number++;
}

static void use_line_feeds(char *text) {
    char *to = strchr(text, '\r');
    if (!to) {
        return;
    }
    for (const char *from = to; *from; from++) {
        if (*from != '\r') {
            *to++ = *from;
        } else if (from[1] != '\n') {
            *to++ = '\n';
        }
    }
    *to = '\0';
}

bool dm_outline(char *text, size_t size, DmOutline *out, lk_error *error) {
    *out = (DmOutline){0};
    if (!json_check_encoding((Span){text, size}, error)) {
        return false;
    }
    if (strlen(text) != size) {
        return FAIL(error, LK_ERROR_INPUT, "it holds a zero byte, so it is not DM code");
    }
    use_line_feeds(text);
    Outliner outliner = {.at = span_without_bom(span_of(text)).start, .number = 1};
    while (buffer_reserve(&outliner.text, outliner.text.capacity ? 0 : size + 1) && *outliner.at) {
        read_line(&outliner);
    }
    if (outliner.brackets && !outliner.fault) {
        fail(&outliner, "this bracket is never closed", outliner.bracket_line);
    }
    if (outliner.fault) {
        DmLine line = {(uint32_t)outliner.text.size, outliner.fault_line, 0, DM_LINE_BROKEN};
        buffer_append(&outliner.lines, &line, sizeof line);
        buffer_append(&outliner.text, outliner.fault, strlen(outliner.fault) + 1);
    }
    /* One block of just the right size, since thousands are kept. */
    bool failed = outliner.lines.failed || outliner.text.failed;
    out->lines = failed ? NULL : malloc(outliner.lines.size + outliner.text.size + 1);
    if (out->lines && outliner.lines.size) {
        out->count = outliner.lines.size / sizeof(DmLine);
        memcpy(out->lines, outliner.lines.data, outliner.lines.size);
        out->text = memcpy(out->lines + out->count, outliner.text.data, outliner.text.size);
    }
    buffer_free(&outliner.lines);
    buffer_free(&outliner.text);
    return out->lines || FAIL_MEMORY(error);
}

void dm_outline_free(DmOutline *outline) {
    free(outline->lines);
    *outline = (DmOutline){0};
}
