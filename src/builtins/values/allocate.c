/* For an adapter that sets an object's vars before it calls New(), as a map does. */
#include "builtins/atoms/atoms.h"

static Value allocate(Vm *vm, const NativeCall *call) {
    Class *class = as_type(argument(call, 0));
    if (!class_is_a(class, vm_class_named(vm, "/datum"))) {
        return vm_error(vm, "%s is no type of datum", vm_shown(vm, argument(call, 0)));
    }
    Value place = argument(call, 1);
    return object_value(atom_construct(vm, class, &(Arguments){&place, 1, NULL}));
}

const Family allocate_family = {(const Native[]){{"/proc/__allocate(Type, Loc)", .run = allocate}, {0}},
                                NULL};
