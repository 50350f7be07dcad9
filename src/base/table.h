/* A hash table of links that live inside the caller's own structs, as their first member.
 * The caller compares keys. A zeroed Table is empty. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TableLink {
    struct TableLink *next;
    uint64_t hash;
} TableLink;

typedef struct {
    TableLink **buckets;
    size_t bucket_count, count;
} Table;

typedef bool TableMatch(const TableLink *link, const void *key);

/* The link with this hash that `matches` accepts, or NULL. Without `matches` the hash alone is the key. */
static inline void *table_find(const Table *table, uint64_t hash, TableMatch *matches, const void *key) {
    TableLink *link = table->count ? table->buckets[hash & (table->bucket_count - 1)] : NULL;
    while (link && (link->hash != hash || (matches && !matches(link, key)))) {
        link = link->next;
    }
    return link;
}

/* False when memory runs out. */
bool table_insert(Table *table, TableLink *link, uint64_t hash);
void table_remove(Table *table, TableLink *link);
/* Forgets every link, keeping the buckets if they are few. */
void table_clear(Table *table);
void table_free(Table *table);

#endif
