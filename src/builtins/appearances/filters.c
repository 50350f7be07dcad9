/* filter(), and the `filters` list. The list holds its own copy of each filter, so changing one that was read
 * from it changes the owner. A var is null while its argument has the default. */
#include "builtins/appearances/appearances.h"
#include "builtins/icons/icons.h"

const HandleKind filter_tuple = {.name = "filter", .destroy = tuple_destroy};

static Value filter_value(const Vm *vm, const Object *filter, FilterVar which) {
    return filter->values[atoms_of(vm)->filter_vars[which]->index];
}

static bool set_filter_value(Vm *vm, Object *filter, FilterVar which, Value value) {
    return vm_set_var_at(vm, filter, atoms_of(vm)->filter_vars[which]->index, value);
}

static Object *as_filter(const Vm *vm, Value value) {
    return is_instance(value, atoms_of(vm)->filter) ? as_object(value) : NULL;
}

FilterType filter_type_in(Value stored_kind) {
    return (FilterType)CLAMP(as_whole(stored_kind), 0, FILTER_TYPES - 1);
}

static FilterType type_of(const Vm *vm, const Object *filter) {
    return filter_type_in(filter_value(vm, filter, FILTER_VAR_KIND));
}

static bool is_color(const Field *field) {
    return field->kind == FIELD_COLOR || field->kind == FIELD_PLAIN_COLOR;
}

static Value default_argument(Vm *vm, FilterType type, const Field *field) {
    Filter defaults = filter_defaults(type);
    if (field_is_number(field)) {
        return number_value((float)field_number(field, &defaults));
    }
    return is_color(field) ? normal_color(vm, &defaults.color) : NULL_VALUE;
}

static Value normal_argument(Vm *vm, FilterVar which, const Field *field, Value value) {
    bool has_alpha;
    if (field_is_number(field)) {
        return normal_number(field, value);
    }
    if (is_color(field)) {
        ColorMatrix color = read_color_value(value, &has_alpha);
        if (field->kind == FIELD_PLAIN_COLOR) {
            color = color_from_pixel(color_to_pixel(&color));
        }
        return normal_color(vm, &color);
    }
    if (which == FILTER_VAR_transform) {
        return normal_transform(vm, value);
    }
    return which == FILTER_VAR_icon ? icon_resource(vm, value) : normal_text(vm, value);
}

static bool store_argument(Vm *vm, Object *filter, FilterVar which, Value value) {
    FilterType type = type_of(vm, filter);
    const Field *field = atoms_of(vm)->filter_fields[type][which];
    if (!field) {
        return true;
    }
    value = is_null(value) ? value : normal_argument(vm, which, field, value);
    bool is_default = value.bits == default_argument(vm, type, field).bits;
    return !vm_failed(vm) && set_filter_value(vm, filter, which, is_default ? NULL_VALUE : value);
}

bool set_filter_argument(Vm *vm, Object *filter, Value name, Value value) {
    for (FilterVar which = 0; which < FILTER_FIELDS; which++) {
        if (atoms_of(vm)->filter_vars[which]->name == as_text(name)) {
            return store_argument(vm, filter, which, value);
        }
    }
    return true;
}

static const Field *require_argument(Vm *vm, const Object *filter, const Var *var) {
    FilterType type = type_of(vm, filter);
    const Field *field = atoms_of(vm)->filter_fields[type][var->accessor->detail];
    if (!field) {
        vm_error(vm, "a filter of type \"%s\" has no var %s", filter_type_name(type), var->name->bytes);
    }
    return field;
}

static Value get_argument(Vm *vm, Object *filter, const Var *var) {
    const Field *field = require_argument(vm, filter, var);
    Value value = filter->values[var->index];
    if (field && field->kind == FIELD_TRANSFORM) {
        return transform_for_dm(vm, value);
    }
    if (field && is_null(value)) {
        return default_argument(vm, type_of(vm, filter), field);
    }
    return color_for_dm(vm, value);
}

static bool set_argument(Vm *vm, Object *filter, const Var *var, Value value) {
    return require_argument(vm, filter, var) &&
           store_argument(vm, filter, (FilterVar)var->accessor->detail, value);
}

/* Its `type` var reads as the name that filter() took. */
static Object *new_filter(Vm *vm, FilterType type) {
    Object *filter = vm_object_new(vm, atoms_of(vm)->filter);
    const Var *type_var = filter ? vm_find_var(vm, filter->class, vm->names.type) : NULL;
    bool is_made = type_var && set_filter_value(vm, filter, FILTER_VAR_KIND, count_value(type)) &&
                   vm_set_var_at(vm, filter, type_var->index, vm_text_of(vm, filter_type_name(type)));
    return is_made ? filter : NULL;
}

Value filter_from(Vm *vm, List *arguments) {
    Value name = arguments ? vm_list_get(vm, arguments, text_value(vm->names.type)) : NULL_VALUE;
    FilterType type = 0;
    while (type < FILTER_TYPES && !text_equal(filter_type_name(type), text_span(as_text(name)).start)) {
        type++;
    }
    if (!arguments || type == FILTER_TYPES) {
        return vm_error(vm, "there is no filter of type %s", vm_shown(vm, name));
    }
    Object *filter = new_filter(vm, type);
    for (uint32_t i = 0; filter && i < arguments->count && !vm_failed(vm) && vm_charge(vm, 1); i++) {
        set_filter_argument(vm, filter, arguments->items[i], vm_list_get(vm, arguments, arguments->items[i]));
    }
    return object_value(filter);
}

static Value make_filter(Vm *vm, const NativeCall *call) {
    return filter_from(vm, call->named ? call->named : as_list(argument(call, 0)));
}

Value frozen_filter(Vm *vm, Value filter) {
    if (!as_filter(vm, filter)) {
        return NULL_VALUE;
    }
    Value items[FILTER_ITEMS];
    for (FilterVar which = 0; which < FILTER_FIELDS; which++) {
        items[which] = filter_value(vm, as_object(filter), which);
    }
    items[FILTER_VAR_KIND] = count_value(type_of(vm, as_object(filter)));
    return tuple_of(vm, &filter_tuple, items, FILTER_ITEMS, NULL_VALUE);
}

Value thawed_filter(Vm *vm, Value tuple, const Object *owner) {
    const Tuple *frozen = as_tuple(tuple, &filter_tuple);
    Object *filter = frozen ? new_filter(vm, filter_type_in(frozen->items[FILTER_VAR_KIND])) : NULL;
    for (FilterVar which = 0; filter && which < FILTER_FIELDS; which++) {
        set_filter_value(vm, filter, which, frozen->items[which]);
    }
    if (filter && owner) {
        set_filter_value(vm, filter, FILTER_VAR_OWNER, count_value(owner->head.id));
    }
    return object_value(filter);
}

/* From the end. -1 if there is none. */
static ptrdiff_t find_named(Vm *vm, const List *list, Value name) {
    ptrdiff_t at = list && as_text(name) && vm_charge(vm, list->count) ? (ptrdiff_t)list->count - 1 : -1;
    for (; at >= 0; at--) {
        const Object *filter = as_filter(vm, list->items[at]);
        if (filter && filter_value(vm, filter, FILTER_VAR_name).bits == name.bits) {
            break;
        }
    }
    return at;
}

static bool are_alike(const Vm *vm, const Object *a, const Object *b) {
    FilterVar which = 0;
    while (a && b && which < FILTER_ITEMS &&
           filter_value(vm, a, which).bits == filter_value(vm, b, which).bits) {
        which++;
    }
    return which == FILTER_ITEMS;
}

/* The list's own filter of that name, or one just like it. */
static Value own_filter(Vm *vm, const List *list, Value value) {
    ptrdiff_t named = find_named(vm, list, value);
    Value found = named >= 0 ? list->items[named] : value;
    for (uint32_t i = 0; as_filter(vm, value) && i < list->count && vm_charge(vm, 1); i++) {
        if (list->items[i].bits == value.bits) {
            return value;
        }
        found = are_alike(vm, as_filter(vm, list->items[i]), as_object(value)) ? list->items[i] : found;
    }
    return found;
}

/* It replaces one of the same name. */
static bool insert_filter(Vm *vm, Object *owner, List *list, uint32_t index, Value value) {
    Value copy = thawed_filter(vm, frozen_filter(vm, value), owner);
    if (is_null(copy)) {
        return !vm_failed(vm);
    }
    ptrdiff_t older = find_named(vm, list, filter_value(vm, as_object(copy), FILTER_VAR_name));
    if (older >= 0 && vm_list_splice(vm, list, (uint32_t)older, (uint32_t)older + 1, NULL, 0)) {
        index -= older < index;
    }
    index = MIN(index, list->count);
    return vm_list_splice(vm, list, index, index, &copy, 1);
}

static Value get_named(Vm *vm, Object *owner, Value name) {
    const List *list = as_list(stored(vm, owner, VAR_FILTERS));
    ptrdiff_t at = find_named(vm, list, name);
    return at >= 0 ? list->items[at] : ABSENT_VALUE;
}

static bool set_named(Vm *vm, Object *owner, Value name, Value value) {
    List *list = as_list(stored(vm, owner, VAR_FILTERS));
    Value copy = thawed_filter(vm, frozen_filter(vm, value), owner);
    ptrdiff_t at = find_named(vm, list, name);
    uint32_t start = at >= 0 ? (uint32_t)at : list->count;
    if (as_object(copy)) {
        set_filter_value(vm, as_object(copy), FILTER_VAR_name, text_value(as_text(name)));
    }
    return vm_list_splice(vm, list, start, start + (at >= 0), &copy, !is_null(copy));
}

const ListKind filter_list = {own_filter, insert_filter, .get = get_named, .set = set_named};

Object *filter_owner(Vm *vm, Object *filter) {
    Object *owner =
        as_visible(vm, vm_container_at(vm, (uint32_t)as_whole(filter_value(vm, filter, FILTER_VAR_OWNER))));
    const List *list = owner && !owner->is_deleted ? as_list(stored(vm, owner, VAR_FILTERS)) : NULL;
    for (uint32_t i = 0; list && i < list->count && vm_charge(vm, 1); i++) {
        if (as_object(list->items[i]) == filter) {
            return owner;
        }
    }
    return NULL;
}

#define AS_ACCESSOR(name) {"/dm_filter", #name, get_argument, set_argument, .detail = FILTER_VAR_##name},

const Family filter_family = {(const Native[]){{"/proc/filter()", make_filter, .takes_any_names = true}, {0}},
                              (const Accessor[]){FILTER_ARGUMENTS(AS_ACCESSOR){0}}};
