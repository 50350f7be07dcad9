/* Sends only what has changed. The sender keeps a hash of each value that it last sent. */
#ifndef BASE_JSON_CHANGES_H
#define BASE_JSON_CHANGES_H

#include "base/json_writer.h"

/* True if the text is not the one that `sent` is the hash of, which it then becomes. */
bool has_changed_since(uint64_t *sent, const char *text, size_t size);

typedef struct {
    JsonWriter before;
    size_t size_before, value_start;
} PendingMember;

/* Write the member's value between these two. If it has not changed, the member is taken out again. */
PendingMember start_member(JsonWriter *writer, const char *name);
bool keep_if_new(JsonWriter *writer, PendingMember member, uint64_t *sent);

#endif
