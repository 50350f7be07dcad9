#include "vm/var_cache.h"

#include "base/util.h"

/* Gives its number, or 0 on failure. */
static uint32_t add_cache(Vm *vm, VarCache cache) {
    if (vm->var_cache_count == vm->var_cache_capacity) {
        uint32_t capacity = MAX(vm->var_cache_capacity * 2, 64);
        VarCache *grown =
            vm_reallocate(vm, vm->var_caches, vm->var_cache_capacity * sizeof cache, capacity * sizeof cache);
        if (!grown) {
            return 0;
        }
        vm->var_caches = grown;
        vm->var_cache_capacity = capacity;
    }
    vm->var_caches[vm->var_cache_count] = cache;
    return vm->var_cache_count++;
}

bool var_caches_open(Vm *vm) {
    add_cache(vm, (VarCache){0});
    return vm->var_caches != NULL;
}

void var_caches_close(Vm *vm) {
    vm_deallocate(vm, vm->var_caches, vm->var_cache_capacity * sizeof(VarCache));
}

static VarCache cache_for(Var *var) {
    const DmType *owner = var->declaration->owner;
    uint32_t span = owner->last_order - owner->order + 1;
    bool reads_plainly = !var->is_static && !(var->accessor && var->accessor->get);
    bool writes_plainly = !var->is_static && !(var->accessor && var->accessor->set);
    return (VarCache){owner->order, span,     reads_plainly ? span : 0, writes_plainly ? span : 0, var->index,
                      var,          var->name};
}

static void use_cache(Routine *routine, const Instruction *instruction, uint32_t number) {
    routine->instructions[instruction - routine->instructions].d = (int32_t)number;
}

static Var *remember(Vm *vm, Routine *routine, const Instruction *instruction, Var *var) {
    if (var) {
        var->cache = var->cache ? var->cache : add_cache(vm, cache_for(var));
        use_cache(routine, instruction, var->cache);
    }
    return var;
}

/* NULL unless the holder is an object that has it. */
static Var *find_var_at(Vm *vm, Routine *routine, const Instruction *instruction, const Object *object,
                        Text **name) {
    const VarCache *cache = &vm->var_caches[instruction->d];
    if (object && object->order - cache->first < cache->span) {
        return cache->var;
    }
    *name = cache->name ? cache->name : vm_name(vm, site_of(routine, instruction)->name);
    Var *var = object ? remember(vm, routine, instruction, vm_find_var(vm, object->class, *name)) : NULL;
    if (!instruction->d && *name) {
        use_cache(routine, instruction, add_cache(vm, (VarCache){.name = *name}));
    }
    return var;
}

Value get_var_at(Vm *vm, Routine *routine, const Instruction *instruction, Value holder) {
    Text *name = NULL;
    const Var *var = find_var_at(vm, routine, instruction, as_object(holder), &name);
    return var ? vm_read(vm, as_object(holder), var) : vm_get_var(vm, holder, name);
}

void set_var_at(Vm *vm, Routine *routine, const Instruction *instruction, Value holder, Value value) {
    Text *name = NULL;
    Var *var = find_var_at(vm, routine, instruction, as_object(holder), &name);
    if (var) {
        vm_write(vm, as_object(holder), var, value);
    } else {
        vm_set_var(vm, holder, name, value);
    }
}

Var *find_global_at(Vm *vm, Routine *routine, const Instruction *instruction) {
    return remember(vm, routine, instruction, vm_var(vm, site_of(routine, instruction)->global));
}
