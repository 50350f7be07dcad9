#include "base/json_changes.h"

#include "base/hash.h"

bool has_changed_since(uint64_t *sent, const char *text, size_t size) {
    uint64_t before = *sent;
    *sent = hash_bytes(text, size, 0);
    return *sent != before;
}

PendingMember start_member(JsonWriter *writer, const char *name) {
    PendingMember member = {*writer, writer->out->size, 0};
    json_write_key(writer, name);
    member.value_start = writer->out->size;
    return member;
}

bool keep_if_new(JsonWriter *writer, PendingMember member, uint64_t *sent) {
    Buffer *out = writer->out;
    if (out->failed ||
        has_changed_since(sent, out->data + member.value_start, out->size - member.value_start)) {
        return true;
    }
    *writer = member.before;
    out->size = member.size_before;
    return false;
}
