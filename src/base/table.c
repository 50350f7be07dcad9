#include "base/table.h"

#include "base/util.h"

#include <stdlib.h>
#include <string.h>

/* A table with fewer has borrowed them: its owner started it on zeroed buckets of its own. */
enum { FEWEST_BUCKETS = 32, MOST_BUCKETS_KEPT = 256 };

static void push(Table *table, TableLink *link) {
    TableLink **bucket = &table->buckets[link->hash & (table->bucket_count - 1)];
    link->next = *bucket;
    *bucket = link;
}

static void free_buckets(const Table *table) {
    if (table->bucket_count >= FEWEST_BUCKETS) {
        free(table->buckets);
    }
}

static bool resize(Table *table, size_t bucket_count) {
    Table resized = {calloc(bucket_count, sizeof(TableLink *)), bucket_count, table->count};
    if (!resized.buckets) {
        return false;
    }
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (TableLink *link = table->buckets[i], *next = NULL; link; link = next) {
            next = link->next;
            push(&resized, link);
        }
    }
    free_buckets(table);
    *table = resized;
    return true;
}

bool table_insert(Table *table, TableLink *link, uint64_t hash) {
    if (table->count == table->bucket_count && !resize(table, MAX(table->count * 2, FEWEST_BUCKETS))) {
        return false;
    }
    link->hash = hash;
    push(table, link);
    table->count++;
    return true;
}

void table_remove(Table *table, TableLink *link) {
    TableLink **at = &table->buckets[link->hash & (table->bucket_count - 1)];
    while (*at != link) {
        at = &(*at)->next;
    }
    *at = link->next;
    if (--table->count == 0 && table->bucket_count > MOST_BUCKETS_KEPT) {
        table_free(table);
    }
}

void table_clear(Table *table) {
    if (table->bucket_count > MOST_BUCKETS_KEPT) {
        table_free(table);
    } else if (table->count > 0) {
        memset(table->buckets, 0, table->bucket_count * sizeof(TableLink *));
        table->count = 0;
    }
}

void table_free(Table *table) {
    free_buckets(table);
    *table = (Table){0};
}
