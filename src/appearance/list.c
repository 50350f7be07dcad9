/* Interned lists: records that are nothing but references. */
#include "appearance/appearance.h"

#include "base/bounds.h"

#include <stdlib.h>

bool list_set(Interner *interner, const lk_list **place, const void *const *entries, size_t count,
              lk_error *error) {
    const lk_list *list = NULL;
    if (count > 0) {
        if (count > MAX_LOOK_NODES) {
            return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d nodes in a list", MAX_LOOK_NODES);
        }
        list = intern(interner, (RecordShape){(uint32_t)(count * sizeof *entries), 0, (uint32_t)count},
                      entries, error);
        if (!list) {
            return false;
        }
    }
    record_release(*place);
    *place = list;
    return true;
}

bool list_map(const lk_list **place, EntryMap *map, void *state, lk_error *error) {
    const lk_list *list = *place;
    ListDraft mapped = {0};
    bool done = true;
    for (size_t i = 0; done && i < list_count(list); i++) {
        const void *entry = list_at(list, i);
        const void *result = NULL;
        done = !entry || map(state, entry, i, &result, error);
        done = done && ((entry && !result) || list_draft_push(&mapped, result, error));
    }
    done = done && (!list || list_set(record_interner(list), place, mapped.entries, mapped.count, error));
    list_draft_free(&mapped);
    return done;
}

bool list_draft_push(ListDraft *draft, const void *entry, lk_error *error) {
    if (draft->count == draft->capacity) {
        size_t capacity = 2 * draft->capacity + 8;
        const void **entries = realloc(draft->entries, capacity * sizeof *entries);
        if (!entries) {
            record_release(entry);
            return FAIL_MEMORY(error);
        }
        draft->entries = entries;
        draft->capacity = capacity;
    }
    draft->entries[draft->count++] = entry;
    return true;
}

bool list_draft_extend(ListDraft *draft, const lk_list *list, lk_error *error) {
    bool done = true;
    for (size_t i = 0; done && i < list_count(list); i++) {
        done = list_draft_push(draft, record_retain(list_at(list, i)), error);
    }
    return done;
}

void list_draft_free(ListDraft *draft) {
    for (size_t i = 0; i < draft->count; i++) {
        record_release(draft->entries[i]);
    }
    free(draft->entries);
    *draft = (ListDraft){0};
}

size_t lk_list_count(const lk_list *list) {
    return list_count(list);
}

const lk_appearance *lk_list_get(const lk_list *list, size_t index) {
    return index < list_count(list) ? list_at(list, index) : NULL;
}

uint64_t lk_list_id(const lk_list *list) {
    return list ? record_id(list) : 0;
}
