/* Writes a save for a game: without what is hidden, and with each of a game's entries by its id. */
#include "character/reader.h"

#include <stdlib.h>

/* Nothing is hidden further down than a marking's colour. */
enum { DEEPEST_READ = 4 };

typedef struct {
    uintptr_t place;
    const char *id;
} Showing;

void note_shown_as(Reader *reader, const void *place, const char *id) {
    if (reader->wardrobe->game) {
        buffer_append(&reader->showings, &(Showing){(uintptr_t)place, id}, sizeof(Showing));
    }
}

static int compare_places(const void *first, const void *second) {
    const Showing *a = first;
    const Showing *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

static const Showing *showing_at(const Reader *reader, const void *place) {
    size_t count = reader->showings.size / sizeof(Showing);
    return count ? bsearch(&(Showing){(uintptr_t)place, NULL}, reader->showings.data, count, sizeof(Showing),
                           compare_places)
                 : NULL;
}

static const char *shown_text(const Reader *reader, const char *text) {
    const Showing *showing = showing_at(reader, text);
    return showing ? showing->id : text;
}

static void write_value(const Reader *reader, JsonWriter *writer, const Json *value, int depth) {
    bool is_object = value->type == JSON_OBJECT;
    if (value->type == JSON_STRING) {
        json_write_text(writer, shown_text(reader, value->text));
        return;
    }
    if (depth == DEEPEST_READ || (!is_object && value->type != JSON_ARRAY)) {
        json_write_tree(writer, value);
        return;
    }
    json_open(writer, is_object ? '{' : '[');
    JSON_FOR_EACH (inner, value) {
        if (showing_at(reader, inner) || (is_object && inner->type == JSON_NULL)) {
            continue;
        }
        if (is_object) {
            const char *known_as = depth == 0 ? find_member(reader, inner->key)->known_as : NULL;
            json_write_key(writer, known_as ? known_as : shown_text(reader, inner->key));
        }
        write_value(reader, writer, inner, depth + 1);
    }
    json_close(writer, is_object ? '}' : ']');
}

bool write_shown(Reader *reader) {
    Buffer *showings = &reader->showings;
    if (showings->size > 0) {
        qsort(showings->data, showings->size / sizeof(Showing), sizeof(Showing), compare_places);
    }
    Buffer text = {.failed = showings->failed};
    write_value(reader, &(JsonWriter){.out = &text}, reader->save->root, 0);
    bool done = buffer_finish(&text, reader->error);
    reader->character->shown = text.data;
    return done;
}
