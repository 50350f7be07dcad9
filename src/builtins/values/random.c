/* Random numbers, which are the same on every run with the same seed. They are not BYOND's sequence. */
#include "builtins/builtins.h"

#include "base/split_mix.h"

#include <math.h>

double random_fraction(Vm *vm) {
    /* A float holds these exactly, so none rounds up to 1. */
    return (double)(split_mix_next(&vm->counters.random) >> 40) * 0x1p-24;
}

static uint32_t random_below(Vm *vm, uint32_t count) {
    return (uint32_t)(random_fraction(vm) * count);
}

static Value set_seed(Vm *vm, const NativeCall *call) {
    vm->counters.random = argument(call, 0).bits;
    return NULL_VALUE;
}

static Value random_number(Vm *vm, const NativeCall *call) {
    if (call->count == 0) {
        return number_value((float)random_fraction(vm));
    }
    double a = call->count > 1 ? as_whole(argument(call, 0)) : 0;
    double b = as_whole(argument(call, call->count > 1));
    return number_value((float)(fmin(a, b) + floor(random_fraction(vm) * (fabs(a - b) + 1))));
}

static Value probability(Vm *vm, const NativeCall *call) {
    return bool_value(random_fraction(vm) * 100 < as_number(argument(call, 0)));
}

static Value pick(Vm *vm, const NativeCall *call) {
    const List *list = call->count == 1 ? as_list(call->arguments[0]) : NULL;
    uint32_t count = list ? list->count : call->count;
    if (count == 0) {
        return vm_error(vm, "pick() from empty list");
    }
    return (list ? list->items : call->arguments)[random_below(vm, count)];
}

static Value pick_by_weight(Vm *vm, const NativeCall *call) {
    double total = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        total += fmax(as_number(call->arguments[i]), 0);
    }
    double left = random_fraction(vm) * total;
    uint32_t chosen = 1;
    for (; chosen < call->count; chosen++) {
        left -= fmax(as_number(call->arguments[chosen - 1]), 0);
        if (left < 0) {
            break;
        }
    }
    return count_value(chosen);
}

const Family random_family = {(const Native[]){{"/proc/rand_seed(Seed)", .run = set_seed},
                                               {"/proc/rand(L, H)", .run = random_number},
                                               {"/proc/prob(P)", .run = probability},
                                               {"/proc/pick(Val)", .run = pick},
                                               {"/proc/__pick_index(weight)", .run = pick_by_weight},
                                               {0}},
                              NULL};
