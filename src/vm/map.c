#include "vm/map.h"

#include "vm/heap.h"

bool map_reserve(Vm *vm, Map *map) {
    if (map->count < map->capacity - map->capacity / 4) {
        return true;
    }
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 4};
    grown.entries = vm_allocate(vm, grown.capacity * sizeof(MapEntry));
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < grown.capacity; i++) {
        grown.entries[i] = (MapEntry){ABSENT_VALUE, ABSENT_VALUE};
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (!is_absent(map->entries[i].key)) {
            *map_entry(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    map_free(vm, map);
    *map = grown;
    return true;
}

/* Moves later entries back, so that no search stops short at the gap. */
static void close_gap(Map *map, uint32_t gap) {
    uint32_t mask = map->capacity - 1;
    for (uint32_t at = (gap + 1) & mask; !is_absent(map->entries[at].key); at = (at + 1) & mask) {
        if (((at - map_home(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap] = (MapEntry){ABSENT_VALUE, ABSENT_VALUE};
}

Value map_exchange(Map *map, Value key, Value value) {
    MapEntry *entry = map_entry(map, key);
    Value old = entry->value;
    if (!is_absent(value)) {
        map->count += is_absent(old);
        *entry = (MapEntry){map_key(key), value};
    } else if (!is_absent(old)) {
        map->count--;
        close_gap(map, (uint32_t)(entry - map->entries));
    }
    return old;
}

bool map_copy(Vm *vm, Map *to, const Map *from) {
    MapEntry *entries = vm_allocate(vm, from->capacity * sizeof(MapEntry));
    if (entries) {
        memcpy(entries, from->entries, from->capacity * sizeof(MapEntry));
        *to = (Map){entries, from->count, from->capacity};
    }
    return entries != NULL;
}

void map_free(Vm *vm, Map *map) {
    vm_deallocate(vm, map->entries, map->capacity * sizeof(MapEntry));
    *map = (Map){0};
}
