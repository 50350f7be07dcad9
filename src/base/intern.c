#include "base/intern.h"

#include "base/hash.h"
#include "base/util.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_KEPT_BYTES = 1024 };

typedef struct {
    TableLink link;
    InternerShard *shard;
    uint64_t id;
    RecordShape shape;
    atomic_uint_least32_t references;
    _Alignas(8) char record[];
} Header;

typedef struct {
    RecordShape shape;
    const char *bytes;
} Draft;

static Header *header_of(const void *record) {
    return (Header *)((const char *)record - offsetof(Header, record));
}

static const void *pointer_at(const void *record, size_t index) {
    const void *pointer = NULL;
    memcpy(&pointer, (const char *)record + index * sizeof pointer, sizeof pointer);
    return pointer;
}

static size_t texts_end(RecordShape shape) {
    return shape.text_count * sizeof(char *);
}

static uint64_t hash_draft(Draft draft, size_t *text_bytes) {
    size_t start = texts_end(draft.shape);
    uint64_t hash = hash_bytes(draft.bytes + start, draft.shape.size - start, 0);
    for (size_t i = 0; i < draft.shape.text_count; i++) {
        const char *text = pointer_at(draft.bytes, i);
        if (text) {
            size_t length = strlen(text);
            hash = hash_bytes(text, length, hash + i);
            *text_bytes += length + 1;
        }
    }
    return hash;
}

static bool equals_draft(const TableLink *link, const void *key) {
    const Header *header = (const Header *)link;
    const Draft *draft = key;
    size_t start = texts_end(draft->shape);
    if (memcmp(&header->shape, &draft->shape, sizeof draft->shape) != 0 ||
        memcmp(header->record + start, draft->bytes + start, draft->shape.size - start) != 0) {
        return false;
    }
    for (size_t i = 0; i < draft->shape.text_count; i++) {
        const char *ours = pointer_at(header->record, i);
        const char *theirs = pointer_at(draft->bytes, i);
        if (ours != theirs && (!ours || !theirs || strcmp(ours, theirs) != 0)) {
            return false;
        }
    }
    return true;
}

static void copy_draft(char *record, Draft draft) {
    memcpy(record, draft.bytes, draft.shape.size);
    char *copy = record + draft.shape.size;
    for (size_t i = 0; i < draft.shape.text_count; i++) {
        const char *text = pointer_at(draft.bytes, i);
        if (text) {
            size_t size = strlen(text) + 1;
            memcpy(copy, text, size);
            memcpy(record + i * sizeof copy, &copy, sizeof copy);
            copy += size;
        }
    }
}

static Header *add_record(InternerShard *shard, Draft draft, uint64_t hash, size_t text_bytes) {
    Header *header = malloc(sizeof *header + draft.shape.size + text_bytes);
    if (!header || !table_insert(&shard->records, &header->link, hash)) {
        free(header);
        return NULL;
    }
    header->shard = shard;
    header->id = ++shard->made * INTERNER_SHARDS + (uint64_t)(shard - shard->interner->shards);
    header->shape = draft.shape;
    atomic_init(&header->references, 1);
    copy_draft(header->record, draft);
    draft_retain_references(draft.shape, draft.bytes);
    return header;
}

/* Looks share many layers. Made anew for each look, those would pass between the threads' heaps, whose locks
 * the threads would then queue for. A record that holds others is not kept, since it may hold any number. */
static bool is_worth_keeping(const Header *header, size_t text_bytes) {
    return header->shape.size + text_bytes <= LARGEST_KEPT_BYTES &&
           !draft_has_references(header->shape, header->record);
}

const void *intern(Interner *interner, RecordShape shape, const void *draft, lk_error *error) {
    Draft key = {shape, draft};
    size_t text_bytes = 0;
    uint64_t hash = hash_draft(key, &text_bytes);
    InternerShard *shard = &interner->shards[(hash >> 32) % INTERNER_SHARDS];
    /* Another core may hold the shard's lines. Locking would wait for the first before asking for the rest.
     */
    __builtin_prefetch(shard->first_buckets, 1);
    __builtin_prefetch(&shard->interner, 1);
    mutex_lock(&shard->mutex);
    Header *header = table_find(&shard->records, hash, equals_draft, &key);
    const void *displaced = NULL;
    if (header) {
        record_retain(header->record);
        if (shard->kept != header->record && is_worth_keeping(header, text_bytes)) {
            displaced = shard->kept;
            shard->kept = record_retain(header->record);
        }
    } else {
        header = add_record(shard, key, hash, text_bytes);
    }
    mutex_unlock(&shard->mutex);
    record_release(displaced);
    if (!header) {
        error_set_memory(error);
        return NULL;
    }
    return header->record;
}

const void *record_in_arena(Interner *interner, RecordShape shape, const void *draft, Arena *arena,
                            lk_error *error) {
    Header *header = arena_take(arena, sizeof *header + shape.size);
    if (!header) {
        error_set_memory(error);
        return NULL;
    }
    /* The second reference is the arena's, which is never released. */
    *header = (Header){.shard = interner->shards, .shape = shape, .references = 2};
    return memcpy(header->record, draft, shape.size);
}

bool draft_has_references(RecordShape shape, const void *draft) {
    bool has_any = false;
    for (size_t i = 0; !has_any && i < shape.reference_count; i++) {
        has_any = pointer_at(draft, shape.text_count + i) != NULL;
    }
    return has_any;
}

const void *record_retain(const void *record) {
    if (record) {
        atomic_fetch_add_explicit(&header_of(record)->references, 1, memory_order_relaxed);
    }
    return record;
}

void record_release(const void *record) {
    if (!record) {
        return;
    }
    Header *header = header_of(record);
    uint_least32_t references = atomic_load_explicit(&header->references, memory_order_relaxed);
    while (references > 1) {
        if (atomic_compare_exchange_weak(&header->references, &references, references - 1)) {
            return;
        }
    }
    /* The last reference goes under the lock, or a lookup could revive the record as it is freed. */
    InternerShard *shard = header->shard;
    mutex_lock(&shard->mutex);
    bool unused = atomic_fetch_sub(&header->references, 1) == 1;
    if (unused) {
        table_remove(&shard->records, &header->link);
    }
    mutex_unlock(&shard->mutex);
    if (unused) {
        draft_release_references(header->shape, record);
        free(header);
    }
}

void draft_retain_references(RecordShape shape, const void *draft) {
    for (size_t i = 0; i < shape.reference_count; i++) {
        record_retain(pointer_at(draft, shape.text_count + i));
    }
}

void draft_release_references(RecordShape shape, const void *draft) {
    for (size_t i = 0; i < shape.reference_count; i++) {
        record_release(pointer_at(draft, shape.text_count + i));
    }
}

RecordShape record_shape(const void *record) {
    return header_of(record)->shape;
}

Interner *record_interner(const void *record) {
    return header_of(record)->shard->interner;
}

uint64_t record_id(const void *record) {
    return header_of(record)->id;
}

void interner_init(Interner *interner) {
    for (size_t i = 0; i < INTERNER_SHARDS; i++) {
        InternerShard *shard = &interner->shards[i];
        *shard = (InternerShard){.interner = interner};
        shard->mutex = MUTEX_UNLOCKED;
        shard->records = (Table){shard->first_buckets, COUNT_OF(shard->first_buckets), 0};
    }
}

void interner_free(Interner *interner) {
    for (size_t i = 0; i < INTERNER_SHARDS; i++) {
        record_release(interner->shards[i].kept);
        table_free(&interner->shards[i].records);
    }
}

size_t interner_count(Interner *interner) {
    size_t count = 0;
    for (size_t i = 0; i < INTERNER_SHARDS; i++) {
        InternerShard *shard = &interner->shards[i];
        mutex_lock(&shard->mutex);
        bool is_only_kept = shard->kept && atomic_load(&header_of(shard->kept)->references) == 1;
        count += shard->records.count - is_only_kept;
        mutex_unlock(&shard->mutex);
    }
    return count;
}
