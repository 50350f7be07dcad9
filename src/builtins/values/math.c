/* Procs on numbers. Angles are in degrees. */
#include "builtins/builtins.h"

#include "dm/numbers.h"
#include "vm/operators.h"

#include <math.h>

typedef enum {
    ABS,
    SIGN,
    FLOOR,
    CEIL,
    TRUNC,
    FRACT,
    SQRT,
    SIN,
    COS,
    TAN,
    ARCSIN,
    ARCCOS,
    ISINF,
    ISNAN
} Function;

static double evaluate(Function function, double x) {
    // clang-format off
    switch (function) {
    case ABS: return fabs(x);
    case SIGN: return (x > 0) - (x < 0);
    case FLOOR: return floor(x);
    case CEIL: return ceil(x);
    case TRUNC: return trunc(x);
    case FRACT: return isinf(x) ? 0 : x - trunc(x);
    case SQRT: return sqrt(x);
    case SIN: return dm_sin(x);
    case COS: return dm_cos(x);
    case TAN: return dm_tan(x);
    case ARCSIN: return dm_arcsin(x);
    case ARCCOS: return dm_arccos(x);
    case ISINF: return isinf(x) != 0;
    default: return isnan(x) != 0;
    }
    // clang-format on
}

/* Adding zero turns a negative one into the plain one. */
static Value result_of(double number) {
    return number_value((float)number + 0.0F);
}

/* /vector does these for each of its parts. */
static Value on_vector(Vm *vm, const NativeCall *call, const char *proc) {
    Value list = list_value(vm_list_of(vm, call->arguments, call->count));
    Value arguments[] = {proc_value(vm_find_global_proc(vm, proc)), list};
    return vm_call(vm, vm_find_global_proc(vm, "__for_each_part"), NULL_VALUE, arguments, 2);
}

static bool is_vector(Vm *vm, Value value) {
    return as_object(value) && is_instance(value, vm_class_named(vm, "/vector"));
}

static Value apply(Vm *vm, const NativeCall *call) {
    static const char *const on_parts[] = {"abs", "sign", "floor", "ceil", "trunc", "fract"};
    double x = as_number(argument(call, 0));
    if (call->detail <= FRACT && is_vector(vm, argument(call, 0))) {
        return call->detail == ABS ? vm_get(vm, argument(call, 0), "size")
                                   : on_vector(vm, call, on_parts[call->detail]);
    }
    if (call->detail == SQRT && x < 0) {
        return vm_error(vm, "sqrt(%s) is not a number", vm_shown(vm, argument(call, 0)));
    }
    bool is_angle = call->detail >= SIN && call->detail <= TAN;
    return result_of(is_angle && !isfinite(x) ? NAN : evaluate((Function)call->detail, x));
}

static Value arc_tangent(Vm *vm, const NativeCall *call) {
    (void)vm;
    double first = as_number(argument(call, 0));
    return result_of(call->count > 1 ? dm_degrees_towards(first, as_number(argument(call, 1)))
                                     : dm_arctan(first));
}

static Value logarithm(Vm *vm, const NativeCall *call) {
    double x = as_number(argument(call, call->count > 1));
    double base = as_number(argument(call, 0));
    if (x <= 0 || (call->count > 1 && (base <= 0 || base == 1))) {
        return vm_error(vm, "this logarithm is not computable");
    }
    return result_of(call->count > 1 ? log(x) / log(base) : log(x));
}

static Value rounded(Vm *vm, const NativeCall *call) {
    if (is_vector(vm, argument(call, 0))) {
        return on_vector(vm, call, "round");
    }
    float x = as_number(argument(call, 0));
    float multiple = as_number(argument(call, 1));
    if (call->count < 2) {
        return result_of(floorf(x));
    }
    return result_of(multiple == 0 ? x : floorf(x / multiple + 0.5F) * multiple);
}

/* `detail` is the comparison by which the best so far stays. */
static Value extreme(Vm *vm, const NativeCall *call) {
    const List *list = call->count == 1 ? as_list(call->arguments[0]) : NULL;
    uint32_t count = list ? list->count : call->count;
    Value best = NULL_VALUE;
    for (uint32_t i = 0; i < count && vm_charge(vm, 1) && !vm_failed(vm); i++) {
        Value each = list ? list->items[i] : call->arguments[i];
        if (is_vector(vm, each)) {
            return on_vector(vm, list ? &(NativeCall){.arguments = list->items, .count = count} : call,
                             call->detail == OP_LESS ? "min" : "max");
        }
        bool stays = as_text(best) && is_null(each)
                         ? call->detail == OP_GREATER
                         : i > 0 && is_true(vm_binary(vm, (Opcode)call->detail, best, each, false));
        best = stays ? best : each;
        count = list ? MIN(count, list->count) : count;
    }
    return best;
}

static Value clamp(Vm *vm, const NativeCall *call) {
    if (is_vector(vm, argument(call, 0))) {
        return on_vector(vm, call, "clamp");
    }
    float low = fminf(as_number(argument(call, 1)), as_number(argument(call, 2)));
    float high = fmaxf(as_number(argument(call, 1)), as_number(argument(call, 2)));
    List *list = as_list(argument(call, 0));
    if (!list) {
        return number_value(CLAMP(as_number(argument(call, 0)), low, high));
    }
    list = vm_list_of(vm, list->items, list->count);
    for (uint32_t i = 0; list && i < list->count; i++) {
        vm_list_set_item(vm, list, i, number_value(CLAMP(as_number(list->items[i]), low, high)));
    }
    return list_value(list);
}

static Value get_size(Vm *vm, Object *vector, const Var *var) {
    (void)var;
    double x = as_number(vm_get(vm, object_value(vector), "x"));
    double y = as_number(vm_get(vm, object_value(vector), "y"));
    double z = as_number(vm_get(vm, object_value(vector), "z"));
    return result_of(sqrt(x * x + y * y + z * z));
}

static bool set_size(Vm *vm, Object *vector, const Var *var, Value size) {
    float old = as_number(get_size(vm, vector, var));
    vm_binary(vm, OP_MULTIPLY, object_value(vector), number_value(old > 0 ? as_number(size) / old : 0), true);
    return !vm_failed(vm);
}

const Family math_family = {(const Native[]){{"/proc/abs(A)", apply, .detail = ABS},
                                             {"/proc/sign(A)", apply, .detail = SIGN},
                                             {"/proc/floor(A)", apply, .detail = FLOOR},
                                             {"/proc/ceil(A)", apply, .detail = CEIL},
                                             {"/proc/trunc(A)", apply, .detail = TRUNC},
                                             {"/proc/fract(A)", apply, .detail = FRACT},
                                             {"/proc/sqrt(A)", apply, .detail = SQRT},
                                             {"/proc/sin(X)", apply, .detail = SIN},
                                             {"/proc/cos(X)", apply, .detail = COS},
                                             {"/proc/tan(X)", apply, .detail = TAN},
                                             {"/proc/arcsin(X)", apply, .detail = ARCSIN},
                                             {"/proc/arccos(X)", apply, .detail = ARCCOS},
                                             {"/proc/isinf(n)", apply, .detail = ISINF},
                                             {"/proc/isnan(n)", apply, .detail = ISNAN},
                                             {"/proc/arctan(x, y)", .run = arc_tangent},
                                             {"/proc/log(X, Y)", .run = logarithm},
                                             {"/proc/round(A, B)", .run = rounded},
                                             {"/proc/min(A, B)", extreme, .detail = OP_LESS},
                                             {"/proc/max(A, B)", extreme, .detail = OP_GREATER},
                                             {"/proc/clamp(Number, Low, High)", .run = clamp},
                                             {0}},
                            (const Accessor[]){{"/vector", "size", get_size, .set = set_size}, {0}}};
