/* A list's procs, and the global ones that work on lists. */
#include "builtins/builtins.h"

typedef struct {
    uint32_t start, end;
} Range;

static bool refuses_alist(Vm *vm, const NativeCall *call, const char *what) {
    if (as_list(call->src)->is_alist) {
        vm_error(vm, "an alist has no order, so it cannot %s", what);
    }
    return as_list(call->src)->is_alist;
}

/* From a position, which counts from 1, or back from the end if it is negative. */
static uint32_t clamped_index(Value position, uint32_t count, uint32_t otherwise) {
    int64_t whole = as_whole(position);
    return whole == 0 ? otherwise : (uint32_t)CLAMP(whole > 0 ? whole - 1 : count + whole, 0, (int64_t)count);
}

static Range clamped_range(const List *list, Value start, Value end) {
    bool starts_at_end = is_number(start) && as_whole(start) == 0;
    return (Range){clamped_index(start, list->count, starts_at_end ? list->count : 0),
                   clamped_index(end, list->count, list->count)};
}

static bool read_range(Vm *vm, const NativeCall *call, Range *range) {
    const List *list = as_list(call->src);
    int64_t start = is_number(argument(call, 0)) ? as_whole(argument(call, 0)) : 1;
    int64_t end = as_whole(argument(call, 1));
    end = end <= 0 ? list->count + 1 + end : end;
    start = start == 0 ? 1 : start;
    if (list->is_alist && (start != 1 || end != list->count + 1)) {
        return !refuses_alist(vm, call, "be taken in part");
    }
    if (start < 1 || end > list->count + 1 || start > list->count + 1) {
        vm_error(vm, "list index out of bounds");
        return false;
    }
    *range = (Range){(uint32_t)start - 1, (uint32_t)MAX(end, start) - 1};
    return true;
}

static Value add(Vm *vm, const NativeCall *call) {
    for (uint32_t i = 0; i < call->count && vm_list_add(vm, as_list(call->src), call->arguments[i]); i++) {
    }
    return NULL_VALUE;
}

enum { LAST_MATCH, EVERY_MATCH };

static Value remove_items(Vm *vm, const NativeCall *call) {
    bool removes_all = call->detail == EVERY_MATCH;
    uint32_t total = 0;
    for (uint32_t i = call->count; i > 0; i--) {
        uint32_t removed = 0;
        do {
            removed = vm_list_remove(vm, as_list(call->src), call->arguments[i - 1]);
            total += removed;
        } while (removes_all && removed > 0 && vm_charge(vm, 1));
    }
    return removes_all ? count_value(total) : bool_value(total > 0);
}

static Value copy(Vm *vm, const NativeCall *call) {
    Range range = {0};
    return read_range(vm, call, &range)
               ? list_value(vm_list_copy(vm, as_list(call->src), range.start, range.end))
               : NULL_VALUE;
}

static Value cut(Vm *vm, const NativeCall *call) {
    Range range = {0};
    return bool_value(read_range(vm, call, &range) && range.start < range.end &&
                      vm_list_cut(vm, as_list(call->src), range.start, range.end));
}

static Value find(Vm *vm, const NativeCall *call) {
    List *list = as_list(call->src);
    if (list->is_alist) {
        return bool_value(vm_list_has(vm, list, argument(call, 0)));
    }
    uint32_t start = clamped_index(argument(call, 1), list->count, 0);
    uint32_t end = clamped_index(argument(call, 2), list->count, list->count);
    return count_value((size_t)(vm_list_find(vm, list, argument(call, 0), start, end) + 1));
}

/* Gives the index that follows them. */
static uint32_t insert_arguments(Vm *vm, const NativeCall *call, uint32_t first, uint32_t index) {
    List *list = as_list(call->src);
    List *items = vm_list_new(vm);
    for (uint32_t i = first; i < call->count; i++) {
        vm_list_add(vm, items, call->arguments[i]);
    }
    if (!items || vm_failed(vm)) {
        return index;
    }
    if (!list->kind) {
        vm_list_splice(vm, list, index, index, items->items, items->count);
    }
    for (uint32_t i = 0; i < items->count && !vm_failed(vm); i++) {
        Value value = map_get(&items->associations, items->items[i]);
        if (list->kind) {
            vm_list_insert(vm, list, index + i, items->items[i]);
        } else if (!is_absent(value)) {
            list_set_association(vm, list, items->items[i], value);
        }
    }
    return index + items->count;
}

static Value insert(Vm *vm, const NativeCall *call) {
    const List *list = as_list(call->src);
    int64_t position = as_whole(argument(call, 0));
    if (refuses_alist(vm, call, "be inserted into") || position < 0 || position > list->count + 1) {
        return vm_error(vm, "list index out of bounds");
    }
    return count_value(insert_arguments(vm, call, 1, position ? (uint32_t)position - 1 : list->count) + 1);
}

static Value splice(Vm *vm, const NativeCall *call) {
    List *list = as_list(call->src);
    Range range = clamped_range(list, argument(call, 0), argument(call, 1));
    uint32_t start = MIN(range.start, range.end);
    if (!refuses_alist(vm, call, "be spliced") && vm_list_cut(vm, list, start, MAX(range.start, range.end))) {
        insert_arguments(vm, call, 2, start);
    }
    return NULL_VALUE;
}

static Value swap(Vm *vm, const NativeCall *call) {
    List *list = as_list(call->src);
    uint32_t a = (uint32_t)as_whole(argument(call, 0)) - 1;
    uint32_t b = (uint32_t)as_whole(argument(call, 1)) - 1;
    if (refuses_alist(vm, call, "have items swapped") || a >= list->count || b >= list->count) {
        return vm_error(vm, "list index out of bounds");
    }
    vm_list_swap(vm, list, a, b);
    return NULL_VALUE;
}

enum { LIST_IS_SRC, LIST_IS_ARGUMENT };

/* Join() takes the list as src, and jointext() as its first argument. */
static Value join(Vm *vm, const NativeCall *call) {
    uint32_t first = call->detail == LIST_IS_ARGUMENT ? 1 : 0;
    Value subject = first ? argument(call, 0) : call->src;
    const List *list = as_list(subject);
    if (!list) {
        return as_text(subject) ? subject
                                : vm_error(vm, "jointext() needs a list, not %s", vm_shown(vm, subject));
    }
    Span glue = text_span(as_text(argument(call, first)));
    Range range = clamped_range(list, argument(call, first + 1), argument(call, first + 2));
    Buffer text = {0};
    for (uint32_t i = range.start;
         i < MIN(range.end, list->count) && vm_has_room(vm, text.size + glue.length); i++) {
        buffer_append(&text, glue.start, i > range.start ? glue.length : 0);
        vm_append_text(vm, &text, list->items[i]);
        vm_charge(vm, 1);
    }
    return vm_text_from(vm, &text);
}

enum { SUM, PRODUCT, DOT };

static Value fold_values(Vm *vm, const NativeCall *call) {
    List *list = as_list(argument(call, 0));
    List *other = as_list(argument(call, 1));
    float total = call->detail == PRODUCT ? 1 : 0;
    for (uint32_t i = 0; list && i < list->count && vm_charge(vm, 1); i++) {
        Value value = vm_list_get(vm, list, list->items[i]);
        if (call->detail == PRODUCT) {
            total *= is_number(value) ? as_number(value) : 1;
        } else if (call->detail == SUM) {
            total += as_number(value);
        } else if (other) {
            total += as_number(value) * as_number(vm_list_get(vm, other, list->items[i]));
        }
    }
    return number_value(total);
}

/* Each is the sign of a cut value's distance from the limit. */
enum { CUTS_UNDER = -1, CUTS_OVER = 1 };

static Value cut_values(Vm *vm, const NativeCall *call) {
    List *list = as_list(argument(call, 0));
    float limit = as_number(argument(call, 1));
    uint32_t removed = 0;
    for (uint32_t i = list ? list->count : 0; i > 0 && vm_charge(vm, 1); i--) {
        Value value = vm_list_get(vm, list, list->items[i - 1]);
        float past = (as_number(value) - limit) * (float)call->detail;
        if (!is_number(value) || past > 0 || (past == 0 && is_true(argument(call, 2)))) {
            removed += vm_list_cut(vm, list, i - 1, i);
        }
    }
    return count_value(removed);
}

const Family list_family = {
    (const Native[]){{"/list/proc/Add(Item1)", .run = add},
                     {"/list/proc/Remove(Item1)", remove_items, .detail = LAST_MATCH},
                     {"/list/proc/RemoveAll(Item1)", remove_items, .detail = EVERY_MATCH},
                     {"/list/proc/Copy(Start, End)", .run = copy},
                     {"/list/proc/Cut(Start, End)", .run = cut},
                     {"/list/proc/Find(Elem, Start, End)", .run = find},
                     {"/list/proc/Insert(Index, Item1)", .run = insert},
                     {"/list/proc/Splice(Start, End, Item1)", .run = splice},
                     {"/list/proc/Swap(Index1, Index2)", .run = swap},
                     {"/list/proc/Join(Glue, Start, End)", join, .detail = LIST_IS_SRC},
                     {"/proc/jointext(List, Glue, Start, End)", join, .detail = LIST_IS_ARGUMENT},
                     {"/proc/values_sum(Alist)", fold_values, .detail = SUM},
                     {"/proc/values_product(Alist)", fold_values, .detail = PRODUCT},
                     {"/proc/values_dot(A, B)", fold_values, .detail = DOT},
                     {"/proc/values_cut_over(Alist, Max, inclusive)", cut_values, .detail = CUTS_OVER},
                     {"/proc/values_cut_under(Alist, Min, inclusive)", cut_values, .detail = CUTS_UNDER},
                     {0}},
    NULL};
