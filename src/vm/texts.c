/* Interns text. A game has hundreds of thousands, so a search reads no text but the one that it finds. */
#include "base/hash.h"
#include "base/util.h"
#include "vm/errors.h"
#include "vm/heap.h"

enum { FEWEST_BUCKETS = 256, BUCKET_SIZE = sizeof(Text *) + sizeof(uint32_t) };

static size_t text_size(size_t length) {
    return MAX(offsetof(Text, bytes) + length + 1, sizeof(Text));
}

static size_t next_bucket(const TextTable *table, size_t bucket) {
    return (bucket + 1) & (table->capacity - 1);
}

static size_t home_bucket(const TextTable *table, uint32_t hash) {
    return hash & (table->capacity - 1);
}

static void put(TextTable *table, uint32_t hash, Text *text) {
    size_t at = home_bucket(table, hash);
    while (table->hashes[at]) {
        at = next_bucket(table, at);
    }
    table->hashes[at] = hash;
    table->texts[at] = text;
    table->count++;
}

static bool make_room(Vm *vm, TextTable *table) {
    if (table->count < table->capacity - table->capacity / 4) {
        return true;
    }
    TextTable grown = {.capacity = MAX(table->capacity * 2, FEWEST_BUCKETS)};
    grown.texts = vm_allocate(vm, grown.capacity * BUCKET_SIZE);
    if (!grown.texts) {
        return false;
    }
    grown.hashes = memset(grown.texts + grown.capacity, 0, grown.capacity * sizeof *grown.hashes);
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->hashes[i]) {
            put(&grown, table->hashes[i], table->texts[i]);
        }
    }
    vm_deallocate(vm, table->texts, table->capacity * BUCKET_SIZE);
    *table = grown;
    return true;
}

static Text *find(const TextTable *table, uint32_t hash, Span bytes) {
    for (size_t at = home_bucket(table, hash); table->count && table->hashes[at];
         at = next_bucket(table, at)) {
        Text *text = table->hashes[at] == hash ? table->texts[at] : NULL;
        if (text && text->length == bytes.length && memcmp(text->bytes, bytes.start, bytes.length) == 0) {
            return text;
        }
    }
    return NULL;
}

static Text *add(Vm *vm, uint32_t hash, Span bytes) {
    if (bytes.length > INT32_MAX) {
        vm_stop(vm, LK_ERROR_LIMIT, "a text would be longer than 2 GiB");
        return NULL;
    }
    Text *text = make_room(vm, &vm->texts) ? vm_allocate(vm, text_size(bytes.length)) : NULL;
    if (text) {
        *text = (Text){{.kind = VALUE_TEXT}, hash, (uint32_t)bytes.length, span_is_ascii(bytes)};
        memcpy(text->bytes, bytes.start, bytes.length);
        text->bytes[bytes.length] = '\0';
        put(&vm->texts, hash, text);
        queue_unused(vm, &text->counted);
    }
    return text;
}

Value vm_text(Vm *vm, Span bytes) {
    bytes.start = bytes.length > 0 ? bytes.start : "";
    /* The top bit keeps it from being zero. */
    uint32_t hash = (uint32_t)hash_bytes(bytes.start, bytes.length, 0) | UINT32_C(1) << 31;
    /* So that both arrays are fetched at once. */
    __builtin_prefetch(vm->texts.count ? &vm->texts.texts[home_bucket(&vm->texts, hash)] : NULL);
    vm->steps_left -= (int64_t)(bytes.length / BLOCK_BYTES_A_STEP);
    Text *found = find(&vm->texts, hash, bytes);
    return text_value(found ? found : add(vm, hash, bytes));
}

Value vm_text_of(Vm *vm, const char *text) {
    return vm_text(vm, span_of(text));
}

Value vm_text_from(Vm *vm, Buffer *buffer) {
    if (buffer->failed) {
        vm_stop_for_memory(vm);
    }
    Value text = vm_failed(vm) ? NULL_VALUE : vm_text(vm, (Span){buffer->data, buffer->size});
    buffer_free(buffer);
    return text;
}

Text *vm_name(Vm *vm, const char *name) {
    Value text = vm_text_of(vm, name);
    vm_keep(text);
    return as_text(text);
}

void text_free(Vm *vm, Text *text) {
    TextTable *table = &vm->texts;
    size_t gap = home_bucket(table, text->hash);
    while (table->texts[gap] != text) {
        gap = next_bucket(table, gap);
    }
    /* Later ones move back, so that no search stops short at the gap. */
    size_t mask = table->capacity - 1;
    for (size_t at = next_bucket(table, gap); table->hashes[at]; at = next_bucket(table, at)) {
        if (((at - table->hashes[at]) & mask) >= ((at - gap) & mask)) {
            table->hashes[gap] = table->hashes[at];
            table->texts[gap] = table->texts[at];
            gap = at;
        }
    }
    table->hashes[gap] = 0;
    table->count--;
    vm_deallocate(vm, text, text_size(text->length));
}

void texts_free(Vm *vm) {
    const TextTable *table = &vm->texts;
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->hashes[i] && !is_pooled(vm, table->texts[i])) {
            vm_deallocate(vm, table->texts[i], text_size(table->texts[i]->length));
        }
    }
    vm_deallocate(vm, table->texts, table->capacity * BUCKET_SIZE);
}
