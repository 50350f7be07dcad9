/* ref(), tags, and finding a value again by either. */
#include "builtins/builtins.h"

#include "vm/operators.h"

#include <stdio.h>
#include <stdlib.h>

/* A reference is a kind and then six digits or more. Games read the kind, so these are BYOND's. */
enum {
    REF_TURF = 0x1,
    REF_OBJ = 0x2,
    REF_MOB = 0x3,
    REF_AREA = 0x4,
    REF_TEXT = 0x6,
    REF_RESOURCE = 0xc,
    REF_IMAGE = 0xd,
    REF_WORLD = 0xe,
    REF_LIST = 0xf,
    REF_TYPE = 0x20,
    REF_DATUM = 0x21,
    REF_PROC = 0x26,
    REF_NUMBER = 0x2a,
    REF_APPEARANCE = 0x3a,
    REF_FILTER = 0x53,
    ID_BITS = 24
};

static unsigned object_kind(Vm *vm, const Object *object) {
    static const struct {
        const char *path;
        unsigned kind;
    } kinds[] = {{"/mob", REF_MOB},         {"/atom/movable", REF_OBJ}, {"/turf", REF_TURF},
                 {"/area", REF_AREA},       {"/image", REF_IMAGE},      {"/world", REF_WORLD},
                 {"/dm_filter", REF_FILTER}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (class_is_a(object->class, vm_class_named(vm, kinds[i].path))) {
            return kinds[i].kind;
        }
    }
    return REF_DATUM;
}

static unsigned reference_kind(Vm *vm, Value value) {
    switch (kind_of(value)) {
    case VALUE_OBJECT:
        return object_kind(vm, as_object(value));
    case VALUE_LIST:
        return REF_LIST;
    case VALUE_TEXT:
        return REF_TEXT;
    case VALUE_TYPE:
        return REF_TYPE;
    case VALUE_PROC:
        return REF_PROC;
    case VALUE_NUMBER:
        return REF_NUMBER;
    case VALUE_HANDLE:
        return as_handle(value)->kind->is_file ? REF_RESOURCE : REF_APPEARANCE;
    default:
        return is_null(value) ? 0 : REF_RESOURCE;
    }
}

/* A value with no id of its own is numbered when it is first asked about, and so is kept. */
static uint32_t id_of(Vm *vm, Value value) {
    if (as_object(value) || as_list(value) || is_null(value)) {
        return is_null(value) ? 0 : ((const Container *)pointer_in(value))->id;
    }
    List *numbered = builtin_list(vm, "__numbered");
    Value id = numbered ? vm_list_get(vm, numbered, value) : NULL_VALUE;
    if (numbered && is_null(id)) {
        id = count_value(numbered->count + 1);
        list_append_associated(vm, numbered, value, id);
    }
    return (uint32_t)as_whole(id);
}

static const Var *tag_var(Vm *vm, const Object *object) {
    const Var *var = object ? vm_find_var(vm, object->class, as_text(vm_text_of(vm, "tag"))) : NULL;
    return var && var->accessor ? var : NULL;
}

Value reference_to(Vm *vm, Value value) {
    char text[32];
    const Var *tag = tag_var(vm, as_object(value));
    if (tag && as_text(as_object(value)->values[tag->index]) &&
        is_true(as_object(value)->values[tag->index])) {
        Buffer tagged = {0};
        buffer_print(&tagged, "[%s]", as_text(as_object(value)->values[tag->index])->bytes);
        return vm_text_from(vm, &tagged);
    }
    (void)snprintf(text, sizeof text, "[0x%llx]",
                   (unsigned long long)reference_kind(vm, value) << ID_BITS | id_of(vm, value));
    return vm_text_of(vm, text);
}

Value find_by_reference(Vm *vm, Text *text) {
    List *tags = builtin_list(vm, "__tags");
    if (!tags || text->length < 2 || text->bytes[0] != '[' || text->bytes[text->length - 1] != ']') {
        return tags ? vm_list_get(vm, tags, text_value(text)) : NULL_VALUE;
    }
    if (strncmp(text->bytes, "[0x", 3) != 0) {
        return vm_list_get(vm, tags, vm_text(vm, (Span){text->bytes + 1, text->length - 2}));
    }
    vm_charge(vm, text->length / 8);
    unsigned long long number = strtoull(text->bytes + 3, NULL, 16);
    uint32_t id = (uint32_t)(number & ((1U << ID_BITS) - 1));
    const List *numbered = builtin_list(vm, "__numbered");
    Value candidates[] = {vm_container_at(vm, id),
                          numbered && id > 0 && id <= numbered->count ? numbered->items[id - 1] : NULL_VALUE};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        /* With no reference it is about to be freed, or is a list that C is working with. */
        const Counted *counted = is_counted(candidates[i]) ? pointer_in(candidates[i]) : NULL;
        bool is_gone = (counted && counted->references == 0) ||
                       (as_object(candidates[i]) && as_object(candidates[i])->is_deleted);
        if (!is_gone && reference_kind(vm, candidates[i]) == number >> ID_BITS) {
            return candidates[i];
        }
    }
    return NULL_VALUE;
}

void forget_tag(Vm *vm, Object *object) {
    const Var *var = tag_var(vm, object);
    Value tag = var ? object->values[var->index] : NULL_VALUE;
    List *tags = as_text(tag) ? builtin_list(vm, "__tags") : NULL;
    if (tags && as_object(vm_list_get(vm, tags, tag)) == object) {
        vm_list_remove(vm, tags, tag);
    }
}

/* As in BYOND, a tag keeps its object alive. */
static bool set_tag(Vm *vm, Object *object, const Var *var, Value tag) {
    forget_tag(vm, object);
    return vm_set_var_at(vm, object, var->index, tag) &&
           (!as_text(tag) || !is_true(tag) ||
            vm_list_associate(vm, builtin_list(vm, "__tags"), tag, object_value(object)));
}

static Value ref(Vm *vm, const NativeCall *call) {
    return reference_to(vm, argument(call, 0));
}

static Value locate_by_text(Vm *vm, const NativeCall *call) {
    return as_text(argument(call, 0)) ? find_by_reference(vm, as_text(argument(call, 0))) : NULL_VALUE;
}

static Value locate_in(Vm *vm, const NativeCall *call) {
    Value wanted = argument(call, 0);
    List *list = vm_items_of(vm, argument(call, 1));
    if (list && !as_type(wanted)) {
        Value found = as_text(wanted) ? find_by_reference(vm, as_text(wanted)) : wanted;
        return vm_list_has(vm, list, found) ? found : NULL_VALUE;
    }
    for (uint32_t i = 0; list && i < list->count && vm_charge(vm, 1); i++) {
        if (vm_is_type(vm, list->items[i], wanted)) {
            return list->items[i];
        }
    }
    return NULL_VALUE;
}

const Family reference_family = {(const Native[]){{"/proc/ref(A)", .run = ref},
                                                  {"/proc/__locate_text(text)", .run = locate_by_text},
                                                  {"/proc/__locate_in(wanted, container)", .run = locate_in},
                                                  {0}},
                                 (const Accessor[]){{NULL, "tag", .set = set_tag}, {0}}};
