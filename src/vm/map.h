/* A hash table from values to values. It counts no references. A zeroed Map is empty. */
#ifndef VM_MAP_H
#define VM_MAP_H

#include "vm/value.h"

typedef struct {
    Value key, value; /* The key is absent in a free entry. */
} MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

static inline Value map_key(Value key) {
    return key.bits == number_value(-0.0F).bits ? number_value(0) : key;
}

static inline uint32_t map_home(const Map *map, Value key) {
    uint64_t mixed = (key.bits ^ key.bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(mixed >> 37 ^ mixed >> 51) & (map->capacity - 1);
}

/* The key's entry, or the free one where it would go. The map must have a capacity. */
static inline MapEntry *map_entry(const Map *map, Value key) {
    key = map_key(key);
    uint32_t at = map_home(map, key);
    while (map->entries[at].key.bits != key.bits && !is_absent(map->entries[at].key)) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

static inline Value map_get(const Map *map, Value key) {
    return map->count ? map_entry(map, key)->value : ABSENT_VALUE;
}

/* Makes room for one more key. A map never shrinks, so undoing a removal needs no memory. */
bool map_reserve(Vm *vm, Map *map);
/* An absent value removes the key. A new key needs its room first. Returns the value that it had. */
Value map_exchange(Map *map, Value key, Value value);
bool map_copy(Vm *vm, Map *to, const Map *from);
void map_free(Vm *vm, Map *map);

#endif
