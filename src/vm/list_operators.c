#include "vm/errors.h"
#include "vm/list.h"

/* From this many items on both sides, a set is quicker than searching for each. */
enum { FEWEST_FOR_A_SET = 24, MOST_DIMENSIONS = 32 };

/* The right side as a list that stays as it is while the left changes. */
static List *items_of(Vm *vm, const List *left, Value right) {
    List *list = as_list(right);
    if (!list) {
        return vm_list_of(vm, &right, 1);
    }
    return list == left || list->kind ? vm_list_copy(vm, list, 0, list->count) : list;
}

/* A list that answers vm_list_has as this one does, but quickly if `questions` will be asked. */
static List *quick_to_search(Vm *vm, List *list, uint32_t questions) {
    if (list->kind || list->count == list->associations.count || list->count < FEWEST_FOR_A_SET ||
        questions < FEWEST_FOR_A_SET) {
        return list;
    }
    List *set = vm_list_new(vm);
    for (uint32_t i = 0; i < list->count && vm_list_associate(vm, set, list->items[i], NULL_VALUE); i++) {
    }
    return vm_failed(vm) ? list : set;
}

/* An association comes along, unless the key has one already. */
static bool append_from(Vm *vm, List *list, const List *from, Value item) {
    Value value = list->kind ? ABSENT_VALUE : map_get(&from->associations, item);
    if (is_absent(value) || !is_absent(map_get(&list->associations, item))) {
        return vm_list_append(vm, list, item);
    }
    return list_append_associated(vm, list, item, value);
}

bool vm_list_add(Vm *vm, List *list, Value right) {
    if (!as_list(right)) {
        return vm_list_append(vm, list, right);
    }
    const List *from = items_of(vm, list, right);
    if (!from || !list) {
        return false;
    }
    if (!list->kind && !list->is_alist && from->associations.count == 0) {
        return vm_list_splice(vm, list, list->count, list->count, from->items, from->count);
    }
    for (uint32_t i = 0; i < from->count && append_from(vm, list, from, from->items[i]); i++) {
    }
    return !vm_failed(vm);
}

static bool remove_last(Vm *vm, List *list, Value value) {
    ptrdiff_t at = vm_list_find_last(vm, list, value);
    return at >= 0 && vm_list_cut(vm, list, (uint32_t)at, (uint32_t)at + 1);
}

uint32_t vm_list_remove(Vm *vm, List *list, Value right) {
    if (!list || !as_list(right)) {
        return list && remove_last(vm, list, right);
    }
    const List *from = items_of(vm, list, right);
    List *present = from ? quick_to_search(vm, list, from->count) : NULL;
    uint32_t removed = 0;
    for (uint32_t i = from ? from->count : 0; i > 0 && !vm_failed(vm); i--) {
        Value item = from->items[i - 1];
        removed += (present == list || vm_list_has(vm, present, item)) && remove_last(vm, list, item);
    }
    return removed;
}

bool vm_list_unite(Vm *vm, List *list, Value right) {
    if (!list || !as_list(right)) {
        return list && (vm_list_has(vm, list, right) || vm_list_append(vm, list, right));
    }
    const List *from = items_of(vm, list, right);
    List *present = from ? quick_to_search(vm, list, from->count) : NULL;
    for (uint32_t i = 0; from && i < from->count && !vm_failed(vm); i++) {
        Value item = from->items[i];
        if (!vm_list_has(vm, present, item) && append_from(vm, list, from, item) && present != list) {
            vm_list_associate(vm, present, item, NULL_VALUE);
        }
    }
    return !vm_failed(vm);
}

/* Cuts each run of items whose presence in `searched` is not as wanted. */
static bool keep_by_presence(Vm *vm, List *kept, List *searched, bool wanted) {
    List *other = quick_to_search(vm, searched, kept->count);
    for (uint32_t end = kept->count; end > 0 && !vm_failed(vm);) {
        uint32_t start = end;
        while (start > 0 && vm_list_has(vm, other, kept->items[start - 1]) != wanted) {
            start--;
        }
        vm_list_cut(vm, kept, start, end);
        end = start > 0 && start <= kept->count ? start - 1 : 0;
    }
    return !vm_failed(vm);
}

bool vm_list_intersect(Vm *vm, List *list, Value right) {
    List *other = items_of(vm, list, right);
    return list && other && keep_by_presence(vm, list, other, true);
}

bool vm_list_toggle(Vm *vm, List *list, Value right) {
    List *other = items_of(vm, list, right);
    List *added = other ? vm_list_copy(vm, other, 0, other->count) : NULL;
    return list && added && keep_by_presence(vm, added, list, false) &&
           keep_by_presence(vm, list, other, false) && vm_list_add(vm, list, list_value(added));
}

bool vm_list_equivalent(Vm *vm, List *a, List *b) {
    bool is_same = a->count == b->count && vm_charge(vm, a->count);
    for (uint32_t i = 0; is_same && i < a->count; i++) {
        Value key = a->items[i];
        is_same = (a->is_alist || b->is_alist ? vm_list_has(vm, b, key) : is_equal(key, b->items[i])) &&
                  is_equal(vm_list_get(vm, a, key), vm_list_get(vm, b, key));
    }
    return is_same;
}

Value vm_list_of_sizes(Vm *vm, const Value *sizes, uint32_t count) {
    if (count > MOST_DIMENSIONS) {
        return vm_error(vm, "a list can have up to %d dimensions", MOST_DIMENSIONS);
    }
    if (count > 0 && as_number(sizes[0]) < 0) {
        return vm_error(vm, "a list's size cannot be negative");
    }
    List *list = vm_list_new(vm);
    if (count == 0 || !vm_list_resize(vm, list, (uint32_t)as_whole(sizes[0]))) {
        return list_value(list);
    }
    for (uint32_t i = 0; count > 1 && i < list->count && !vm_failed(vm); i++) {
        vm_list_set_item(vm, list, i, vm_list_of_sizes(vm, sizes + 1, count - 1));
    }
    return list_value(list);
}
