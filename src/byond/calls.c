#include "byond/calls.h"

#include "recipe/greyscale_path.h"

lk_context *open_game_folder(const char *folder, lk_error *error) {
    lk_context_options options = {.size = sizeof options, .roots = &folder, .root_count = 1};
    lk_context *context = context_new(&options, NULL, &greyscale_maker, error);
    if (context) {
        context->rechecks_files = true;
    }
    return context;
}

bool reply_text(const char *text, lk_bytes *reply, lk_error *error) {
    Buffer copy = {0};
    buffer_append_text(&copy, text);
    return buffer_give(&copy, reply, error);
}

/* Makes a copy that is UTF-8, unless the text is plain ASCII. */
static bool repair(Span *text, Buffer *copy, lk_error *error) {
    if (span_is_ascii(*text)) {
        return true;
    }
    utf8_repair(copy, text->start);
    bool done = buffer_finish(copy, error);
    *text = (Span){copy->data, copy->size};
    return done;
}

bool answer_call(Workspace *workspace, CallHandler *handler, const Span arguments[MOST_ARGUMENTS],
                 lk_bytes *reply, lk_error *error) {
    Span repaired[MOST_ARGUMENTS];
    Buffer copies[MOST_ARGUMENTS] = {{0}};
    bool done = true;
    for (size_t i = 0; done && i < MOST_ARGUMENTS; i++) {
        repaired[i] = arguments[i];
        done = repair(&repaired[i], &copies[i], error);
    }
    done = done && handler(workspace, repaired, reply, error);
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        buffer_free(&copies[i]);
    }
    return done;
}
