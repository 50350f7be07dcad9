#include "vm/list.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/journal.h"
#include "vm/object.h"

/* A float counts no further. */
enum { MOST_ITEMS = 1 << 24, ITEMS_A_STEP = 4 };

static const ListKind plain_kind;

/* The list's kind, unless it has lost its owner. */
static const ListKind *kind_with_owner(const Vm *vm, const List *list, Object **owner) {
    *owner = list->owner_id ? as_object(vm_container_at(vm, list->owner_id)) : NULL;
    /* The id may have gone to another object, which keeps the list in an ordinary var. */
    bool is_owned = *owner && list->owner_var < (*owner)->var_count &&
                    (*owner)->class->layout[list->owner_var].var->declaration->flags & DM_BUILT_IN &&
                    as_list((*owner)->values[list->owner_var]) == list;
    return list->kind && (is_owned || !list->owner_id) ? list->kind : &plain_kind;
}

static Value stored_form(Vm *vm, const List *list, Value value) {
    return list->kind && list->kind->stored_form ? list->kind->stored_form(vm, list, value) : value;
}

List *vm_list_new(Vm *vm) {
    return container_new(vm, VALUE_LIST, sizeof(List));
}

static bool reserve(Vm *vm, List *list, size_t count) {
    if (count <= list->capacity) {
        return true;
    }
    if (count > MOST_ITEMS) {
        return vm_stop(vm, LK_ERROR_LIMIT, "a list would have more than %d items", MOST_ITEMS);
    }
    size_t capacity = CLAMP((size_t)list->capacity * 2, MAX(count, 3), MOST_ITEMS);
    Value *items = vm_reallocate(vm, list->items, list->capacity * sizeof(Value), capacity * sizeof(Value));
    if (items) {
        list->items = items;
        list->capacity = (uint32_t)capacity;
    }
    return items != NULL;
}

List *vm_list_of(Vm *vm, const Value *items, size_t count) {
    List *list = vm_list_new(vm);
    if (!list || !reserve(vm, list, count)) {
        return NULL;
    }
    copy_values(list->items, items, count);
    list->count = (uint32_t)count;
    return list;
}

List *vm_owned_list(Vm *vm, Object *owner, uint32_t index, const ListKind *kind) {
    List *list = as_list(owner->values[index]);
    if (list && list->kind == kind) {
        return list;
    }
    list = vm_list_new(vm);
    if (!list) {
        return NULL;
    }
    list->kind = kind;
    list->owner_id = owner->head.id;
    list->owner_var = index;
    return vm_set_var_at(vm, owner, index, list_value(list)) ? list : NULL;
}

bool list_set_association(Vm *vm, List *list, Value key, Value value) {
    Value old = map_get(&list->associations, key);
    if (old.bits == value.bits) {
        return true;
    }
    if ((is_absent(old) && !map_reserve(vm, &list->associations)) ||
        (is_marked(vm, &list->head) && !journal_association(vm, list, key, old))) {
        return false;
    }
    list_exchange_association(vm, list, key, value);
    return true;
}

static bool copy_associations(Vm *vm, List *copy, List *list) {
    Object *owner;
    const ListKind *kind = kind_with_owner(vm, list, &owner);
    const Map *map = &list->associations;
    if (map->count > 0 && copy->count == list->count && map->capacity <= 4 * list->count) {
        if (!map_copy(vm, &copy->associations, map)) {
            return false;
        }
        for (uint32_t i = 0; i < map->capacity; i++) {
            vm_retain(map->entries[i].key);
            vm_retain(map->entries[i].value);
        }
        return true;
    }
    for (uint32_t i = 0; i < copy->count && (kind->get || map->count > 0) && !vm_failed(vm); i++) {
        Value key = copy->items[i];
        list_set_association(vm, copy, key, kind->get ? kind->get(vm, owner, key) : map_get(map, key));
    }
    return !vm_failed(vm);
}

List *vm_list_copy(Vm *vm, List *list, uint32_t start, uint32_t end) {
    List *copy = vm_list_of(vm, start < end ? list->items + start : NULL, start < end ? end - start : 0);
    if (!copy) {
        return NULL;
    }
    copy->is_alist = list->is_alist;
    return copy_associations(vm, copy, list) ? copy : NULL;
}

/* Where every item is a key, the map knows what the list lacks. */
static bool surely_lacks(const List *list, Value value) {
    return list->associations.count == list->count && is_absent(map_get(&list->associations, value));
}

static ptrdiff_t search(Vm *vm, const List *list, Value value, uint32_t start, uint32_t end) {
    if (surely_lacks(list, value)) {
        return -1;
    }
    uint32_t at = start;
    end = MIN(end, list->count);
    while (at < end && !is_equal(list->items[at], value)) {
        at++;
    }
    vm_charge(vm, (at - start) / ITEMS_A_STEP);
    return at < end ? (ptrdiff_t)at : -1;
}

ptrdiff_t vm_list_find(Vm *vm, List *list, Value value, uint32_t start, uint32_t end) {
    return search(vm, list, stored_form(vm, list, value), start, end);
}

ptrdiff_t vm_list_find_last(Vm *vm, List *list, Value value) {
    value = stored_form(vm, list, value);
    if (surely_lacks(list, value)) {
        return -1;
    }
    uint32_t left = list->count;
    while (left > 0 && !is_equal(list->items[left - 1], value)) {
        left--;
    }
    vm_charge(vm, (list->count - left) / ITEMS_A_STEP);
    return (ptrdiff_t)left - 1;
}

bool vm_list_has(Vm *vm, List *list, Value value) {
    value = stored_form(vm, list, value);
    return !is_absent(map_get(&list->associations, value)) || search(vm, list, value, 0, list->count) >= 0;
}

Value vm_list_get(Vm *vm, List *list, Value key) {
    Object *owner = NULL;
    const ListKind *kind = list->kind ? kind_with_owner(vm, list, &owner) : &plain_kind;
    Value value = kind->get ? kind->get(vm, owner, key) : map_get(&list->associations, key);
    return is_absent(value) ? NULL_VALUE : value;
}

bool vm_list_splice(Vm *vm, List *list, uint32_t start, uint32_t end, const Value *values, uint32_t count) {
    if (!list) {
        return false;
    }
    end = MIN(end, list->count);
    start = MIN(start, end);
    if (!reserve(vm, list, (size_t)list->count - (end - start) + count)) {
        return false;
    }
    for (uint32_t i = start; i < end && list->associations.count > 0; i++) {
        if (!list_set_association(vm, list, list->items[i], ABSENT_VALUE)) {
            return false;
        }
    }
    if (is_marked(vm, &list->head) && !journal_splice(vm, list, start, end, count)) {
        return false;
    }
    vm_charge(vm, (end - start + (count == end - start ? 0 : (list->count - end) / 4)) / ITEMS_A_STEP);
    list_exchange_items(vm, list, start, end, values, count);
    return true;
}

void list_exchange_items(Vm *vm, List *list, uint32_t start, uint32_t end, const Value *values,
                         uint32_t count) {
    for (uint32_t i = start; i < end; i++) {
        vm_release(vm, list->items[i]);
    }
    if (end < list->count && count != end - start) {
        memmove(list->items + start + count, list->items + end, (list->count - end) * sizeof(Value));
    }
    for (uint32_t i = 0; i < count; i++) {
        list->items[start + i] = values ? values[i] : NULL_VALUE;
        vm_retain(list->items[start + i]);
    }
    list->count = list->count - (end - start) + count;
}

void list_exchange_association(Vm *vm, List *list, Value key, Value value) {
    Value old = map_exchange(&list->associations, key, value);
    vm_retain(value);
    vm_release(vm, old);
    if (!is_absent(value)) {
        vm_retain(key);
    }
    if (!is_absent(old)) {
        vm_release(vm, key);
    }
}

bool vm_list_insert(Vm *vm, List *list, uint32_t index, Value value) {
    if (!list) {
        return false;
    }
    if (list->is_alist) {
        return vm_list_has(vm, list, value) || vm_list_associate(vm, list, value, NULL_VALUE);
    }
    if (!list->kind) {
        return vm_list_splice(vm, list, index, index, &value, 1);
    }
    value = stored_form(vm, list, value);
    index = MIN(index, list->count);
    Object *owner;
    const ListKind *kind = kind_with_owner(vm, list, &owner);
    return !vm_failed(vm) && (kind->insert ? kind->insert(vm, owner, list, index, value)
                                           : vm_list_splice(vm, list, index, index, &value, 1));
}

bool vm_list_append(Vm *vm, List *list, Value value) {
    return list && vm_list_insert(vm, list, list->count, value);
}

bool vm_list_cut(Vm *vm, List *list, uint32_t start, uint32_t end) {
    end = list ? MIN(end, list->count) : 0;
    if (start >= end) {
        return list != NULL;
    }
    Object *owner;
    const ListKind *kind = kind_with_owner(vm, list, &owner);
    return kind->cut ? kind->cut(vm, owner, list, start, end) : vm_list_splice(vm, list, start, end, NULL, 0);
}

bool vm_list_set_item(Vm *vm, List *list, uint32_t index, Value value) {
    if (!list || list->items[index].bits == value.bits) {
        return list != NULL;
    }
    if (!list->kind) {
        return vm_list_splice(vm, list, index, index + 1, &value, 1);
    }
    Object *owner;
    const ListKind *kind = kind_with_owner(vm, list, &owner);
    return kind->replace ? kind->replace(vm, owner, list, index, value)
                         : vm_list_cut(vm, list, index, index + 1) && vm_list_insert(vm, list, index, value);
}

/* Nothing enters or leaves, so a special list needs no telling. */
bool vm_list_swap(Vm *vm, List *list, uint32_t a, uint32_t b) {
    Value first = list->items[a];
    Value second = list->items[b];
    if (is_marked(vm, &list->head) &&
        !(journal_splice(vm, list, a, a + 1, 1) && journal_splice(vm, list, b, b + 1, 1))) {
        return false;
    }
    list->items[a] = second;
    list->items[b] = first;
    return true;
}

bool vm_list_resize(Vm *vm, List *list, uint32_t count) {
    if (!list || count <= list->count) {
        return list && vm_list_cut(vm, list, count, list->count);
    }
    if (list->kind) {
        vm_error(vm, "this list cannot be made longer by its len");
        return false;
    }
    uint32_t added = count - list->count;
    return vm_list_splice(vm, list, list->count, list->count, NULL, added) &&
           vm_charge(vm, added / ITEMS_A_STEP);
}

bool vm_list_associate(Vm *vm, List *list, Value key, Value value) {
    if (!list) {
        return false;
    }
    if (list->kind) {
        Object *owner;
        const ListKind *kind = kind_with_owner(vm, list, &owner);
        if (!kind->set) {
            vm_error(vm, "this list cannot associate values");
        }
        return kind->set && kind->set(vm, owner, key, value);
    }
    return vm_list_has(vm, list, key) ? list_set_association(vm, list, key, value)
                                      : list_append_associated(vm, list, key, value);
}

bool list_append_associated(Vm *vm, List *list, Value key, Value value) {
    return vm_list_splice(vm, list, list->count, list->count, &key, 1) &&
           list_set_association(vm, list, key, value);
}

static bool is_in_bounds(Vm *vm, const List *list, Value index) {
    if (as_number(index) >= 1 && (uint32_t)as_whole(index) <= list->count) {
        return true;
    }
    vm_error(vm, "list index out of bounds");
    return false;
}

Value vm_list_index(Vm *vm, List *list, Value key) {
    if (!is_number(key) || list->is_alist) {
        return vm_list_get(vm, list, key);
    }
    return is_in_bounds(vm, list, key) ? list->items[as_whole(key) - 1] : NULL_VALUE;
}

bool vm_list_set_index(Vm *vm, List *list, Value key, Value value) {
    if (!is_number(key) || list->is_alist) {
        return vm_list_associate(vm, list, key, value);
    }
    return is_in_bounds(vm, list, key) && vm_list_set_item(vm, list, (uint32_t)as_whole(key) - 1, value);
}
