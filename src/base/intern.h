/* Immutable, reference-counted records of which equal ones are the same pointer. Safe across threads.
 *
 * A record is a struct laid out as text pointers, then pointers to other interned records, then plain bytes
 * with no padding. Any pointer may be NULL. Its texts are copied into the same allocation, so interning costs
 * one lookup and at most one malloc. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/arena.h"
#include "base/error.h"
#include "base/table.h"
#include "base/thread.h"

typedef struct {
    uint32_t size, text_count, reference_count;
} RecordShape;

enum { INTERNER_SHARDS = 256 };

typedef struct Interner Interner;

/* Threads that intern different records rarely want the same lock. */
typedef struct {
    Mutex mutex;
    Table records;
    TableLink *first_buckets[4]; /* Beside the lock, so that one fetch from another core brings both. */
    uint64_t made;
    const void *kept; /* A reference to the last small record that was wanted while it existed. */
    Interner *interner;
} InternerShard;

struct Interner {
    InternerShard shards[INTERNER_SHARDS];
};

void interner_init(Interner *interner);
void interner_free(Interner *interner);
/* Of the records that somebody holds. */
size_t interner_count(Interner *interner);

/* A new reference to the record that equals `draft`, which is only read. */
const void *intern(Interner *interner, RecordShape shape, const void *draft, lk_error *error);

/* A copy of a draft that holds no references, for a record that is used once. It costs no lookup, so it is
 * equal only to itself and has no id. It borrows the draft's texts, and nothing may hold it once the arena is
 * reset. */
const void *record_in_arena(Interner *interner, RecordShape shape, const void *draft, Arena *arena,
                            lk_error *error);
bool draft_has_references(RecordShape shape, const void *draft);

/* Both accept NULL. */
const void *record_retain(const void *record);
void record_release(const void *record);

/* For drafts that own their references. */
void draft_retain_references(RecordShape shape, const void *draft);
void draft_release_references(RecordShape shape, const void *draft);

RecordShape record_shape(const void *record);
Interner *record_interner(const void *record);
/* Above zero, and never used again by this interner once the record is gone. */
uint64_t record_id(const void *record);

#endif
