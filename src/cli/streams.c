/* The commands' input, output and messages. */
#include "base/bounds.h"
#include "base/context.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "icon/icon.h"
#include "pixel/png_read.h"

#include <stdio.h>

Status conclude(bool done, const lk_error *error) {
    if (!done) {
        print_message("likeness: %s\n", error->message);
    }
    return done ? STATUS_DONE : STATUS_FAILED;
}

static void print_warning(void *name, const char *message) {
    lk_error line;
    error_set(&line, LK_OK, "%s", message);
    if (name) {
        error_prefix(&line, "%s", (const char *)name);
    }
    print_message("likeness: warning: %s\n", line.message);
}

lk_warnings printed_warnings(const char *name) {
    return (lk_warnings){print_warning, (void *)name};
}

lk_context *open_context(const TextList *roots, lk_error *error) {
    static const char *const here[] = {"."};
    lk_context_options options = {.size = sizeof options,
                                  .roots = roots->count ? roots->items : here,
                                  .root_count = MAX(roots->count, 1)};
    lk_context *context = lk_context_new(&options, error);
    if (context) {
        context->roots.on_found = note_input;
    }
    return context;
}

void note_named_input(const char *path) {
    if (text_equal(path, "-")) {
        note_standard_input();
    } else {
        note_input(path);
    }
}

const char *input_name(const char *path) {
    return text_equal(path, "-") ? "standard input" : path;
}

bool read_input_bytes(const char *path, size_t limit, Buffer *bytes, lk_error *error) {
    note_named_input(path);
    return (text_equal(path, "-") ? file_read_rest(STANDARD_INPUT, limit, bytes, error)
                                  : file_read(path, limit, bytes, error)) ||
           FAIL_WITHIN(error, "%s", input_name(path));
}

bool read_input(const char *path, Buffer *text, lk_error *error) {
    return read_input_bytes(path, MAX_JSON_BYTES, text, error) &&
           (!has_png_signature(text->data, text->size) ||
            FAIL(error, LK_ERROR_INPUT, "%s: a picture, where JSON was expected; see likeness icon --help",
                 input_name(path)));
}

lk_icon *read_icon_file(const char *path, lk_error *error) {
    Buffer file = {0};
    lk_icon *icon = NULL;
    if (read_input_bytes(path, MAX_ICON_FILE_BYTES, &file, error)) {
        icon = lk_icon_decode(file.data, file.size, error);
        if (!icon) {
            error_prefix(error, "%s", input_name(path));
        }
    }
    buffer_free(&file);
    if (icon && icon_caveat(icon, path)) {
        print_warning((void *)input_name(path), icon_caveat(icon, path));
    }
    return icon;
}

bool stream_lines(int file, const char *path, LineTaker *take, void *state, lk_error *error) {
    Buffer pending = {0};
    bool done = true;
    bool is_first_line = true;
    for (size_t count = 1; done && count > 0;) {
        done = file_read_some(file, &pending, &count, error) &&
               (!is_first_line || json_check_encoding((Span){pending.data, pending.size}, error));
        const char *newline =
            done ? span_find_last((Span){pending.data + pending.size - count, count}, '\n') : NULL;
        if (done && (newline || count == 0)) {
            size_t whole = newline ? (size_t)(newline + 1 - pending.data) : pending.size;
            done = take(state, (Span){pending.data, whole}, error);
            is_first_line = false;
            pending.size -= whole;
            memmove(pending.data, pending.data + whole, pending.size);
        } else if (done) {
            /* Enough of an overlong line is kept for the parser to refuse it by its size. */
            pending.size = MIN(pending.size, MAX_JSON_BYTES + 1);
        }
    }
    buffer_free(&pending);
    return done || FAIL_WITHIN(error, "%s", input_name(path));
}

const lk_appearance *read_look_file(lk_context *context, const char *path, lk_error *error) {
    Buffer text = {0};
    lk_parse_options options = {
        .size = sizeof options, .name = input_name(path), .warnings = printed_warnings(NULL)};
    const lk_appearance *look = read_input(path, &text, error)
                                    ? lk_appearance_parse(context, text.data, text.size, &options, error)
                                    : NULL;
    buffer_free(&text);
    return look;
}

static bool print_bytes(const void *bytes, size_t size, lk_error *error) {
    return fwrite(bytes, 1, size, stdout) == size || FAIL_SYSTEM(error, "cannot write to standard output");
}

bool write_output(const char *path, const lk_bytes *bytes, lk_error *error) {
    if (!text_equal(path, "-")) {
        return check_not_input(path, error) && lk_write_file(path, bytes->data, bytes->size, error);
    }
    return stream_is_terminal(stdout)
               ? FAIL(error, LK_ERROR_INPUT, "standard output is a terminal; send it to a file")
               : print_bytes(bytes->data, bytes->size, error);
}

bool print_line(lk_bytes *text, lk_error *error) {
    bool done = print_bytes(text->data, text->size, error) && print_bytes("\n", 1, error);
    lk_bytes_free(text);
    return done;
}
