#include "dm/outline.h"

#include "base/buffer.h"
#include "base/json.h"
#include "base/util.h"
#include "dm/lexis.h"

#include <stdlib.h>

enum { TAB_COLUMNS = 4, NO_PROC = INT32_MAX };

typedef struct {
    const char *at;
    uint32_t number;
    Buffer lines, text;
    char *to;
    size_t brackets, brackets_at_if; /* Those that are open. */
    uint32_t bracket_line;
    int proc_indent;    /* Deeper lines are a proc's body. */
    char proc_name[64]; /* With its "()", until the first line of its body. */
    bool in_body;       /* The line that is being read is dropped. */
    bool compound;      /* It has a brace or semicolon outside brackets. */
    bool interrupted;   /* It goes on from before a directive. */
    const char *fault;  /* Why the rest of the file cannot be read. */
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

/* They nest, and a line comment within one hides an opening. */
static void skip_block_comment(Outliner *outliner) {
    uint32_t first_line = outliner->number;
    const char *at = outliner->at + 2;
    bool hidden = false;
    for (size_t depth = 1; depth > 0; at++) {
        at += strcspn(at, "*/\n");
        if (!*at) {
            fail(outliner, "this comment never ends", first_line);
            return;
        }
        if (*at == '\n') {
            outliner->number++;
            hidden = false;
        } else if (at[0] == '*' && at[1] == '/') {
            depth--;
            at++;
        } else if (at[0] == '/' && at[1] == '*' && !hidden) {
            depth++;
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            hidden = true;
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

static void copy_mark(Outliner *outliner) {
    char mark = *outliner->at++;
    if (mark == '(' || mark == '[') {
        outliner->bracket_line = outliner->brackets++ ? outliner->bracket_line : outliner->number;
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
        if (*line_end == '\n') {
            *outliner->to++ = ' ';
            outliner->at = line_end + 1 + strspn(line_end + 1, " \t");
            outliner->number++;
        } else if (at[0] == '/' && at[1] == '/') {
            skip_line_comment(outliner);
        } else if (at[0] == '/' && at[1] == '*') {
            skip_block_comment(outliner);
        } else if (dm_starts_quote(at)) {
            copy_quote(outliner);
        } else {
            copy_mark(outliner);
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
    if (dm_word_is(name, "warn") || dm_word_is(name, "warning") || dm_word_is(name, "error")) {
        skip_line_comment(outliner);
        return;
    }
    size_t brackets = outliner->brackets;
    copy_line(outliner, true);
    /* Each branch may open the same bracket. */
    outliner->brackets = strncmp(name.start, "el", 2) == 0 ? outliner->brackets_at_if : brackets;
    if (strncmp(name.start, "if", 2) == 0) {
        outliner->brackets_at_if = brackets;
    }
    line.kind = DM_LINE_DIRECTIVE;
    keep_line(outliner, line);
}

/* Where the type's path ends in an absolute proc header. NULL for any other line. */
static char *owner_end(char *text) {
    char *end = text + (dm_path_end(text) - text);
    if (text[0] != '/' || *end != '(') {
        return NULL;
    }
    for (char *slash = text; slash; slash = memchr(slash + 1, '/', (size_t)(end - slash - 1))) {
        if (strncmp(slash, "/proc/", 6) == 0 || strncmp(slash, "/verb/", 6) == 0) {
            return slash;
        }
    }
    return memrchr(text, '/', (size_t)(end - text));
}

static void note_proc(Outliner *outliner, const char *header) {
    const char *end = dm_path_end(header);
    const char *name = (const char *)memrchr(header, '/', (size_t)(end - header)) + 1;
    size_t length = (size_t)(end - name);
    if (length + sizeof "()" <= sizeof outliner->proc_name) {
        memcpy(outliner->proc_name, name, length);
        memcpy(outliner->proc_name + length, "()", sizeof "()");
    }
}

/* There is room for the name, since the header lost it. */
static void keep_result(Outliner *outliner, DmLine line, char *text) {
    size_t name_length = strlen(outliner->proc_name);
    if (name_length > 0 && !outliner->interrupted &&
        (strncmp(text, "return \"", 8) == 0 || strncmp(text, "return list(", 12) == 0)) {
        const char *value = text + strlen("return");
        size_t length = strlen(value);
        memmove(text + name_length, value, length);
        memcpy(text, outliner->proc_name, name_length);
        outliner->to = text + name_length + length;
        line.kind = DM_LINE_RESULT;
        keep_line(outliner, line);
    }
}

static void read_code(Outliner *outliner, DmLine line) {
    char *text = outliner->to;
    bool goes_on = outliner->interrupted;
    outliner->compound = false;
    copy_line(outliner, false);
    outliner->interrupted = outliner->brackets > 0;
    while (outliner->to > text && (outliner->to[-1] == ' ' || outliner->to[-1] == '\t')) {
        outliner->to--;
    }
    if (outliner->to == text) {
        return;
    }
    outliner->in_body = goes_on ? outliner->in_body : line.indent > outliner->proc_indent;
    *outliner->to = '\0';
    if (outliner->in_body) {
        keep_result(outliner, line, text);
        outliner->proc_name[0] = '\0';
        return;
    }
    outliner->proc_name[0] = '\0';
    char *end = goes_on || outliner->compound ? NULL : owner_end(text);
    outliner->proc_indent = end ? line.indent : NO_PROC;
    if (end) {
        note_proc(outliner, text);
        outliner->in_body = true;
        outliner->to = end;
        line.kind = DM_LINE_OWNER;
    } else if (outliner->interrupted) {
        line.kind = DM_LINE_PIECE;
    } else if (outliner->compound) {
        line.kind = DM_LINE_COMPOUND;
    }
    keep_line(outliner, line);
}

static void read_line(Outliner *outliner) {
    size_t indent = 0;
    for (; *outliner->at == '\t' || *outliner->at == ' '; outliner->at++) {
        indent += *outliner->at == '\t' ? TAB_COLUMNS : 1;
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
    Outliner outliner = {.at = span_without_bom(span_of(text)).start, .number = 1, .proc_indent = NO_PROC};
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
