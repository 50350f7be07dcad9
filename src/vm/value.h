/* DM's values, each of which fits in 64 bits.
 *
 * Text, lists, objects and handles are counted, but only a container or a register counts as a reference. A
 * cell whose count is zero is freed later, between two instructions of the outermost call. So C code may use
 * any value that it was given or has made until it returns to the interpreter, and it calls vm_retain only
 * for one that it keeps longer. */
#ifndef VM_VALUE_H
#define VM_VALUE_H

#include "base/table.h"
#include "base/text.h"
#include "dm/numbers.h"

#include <math.h>
#include <string.h>

typedef struct Vm Vm;
typedef struct Class Class;
typedef struct Proc Proc;
typedef struct List List;
typedef struct Object Object;

typedef enum {
    VALUE_NULL,
    VALUE_NUMBER,
    VALUE_TYPE,
    VALUE_PROC,
    VALUE_ABSENT, /* What a map gives for a key that it lacks. DM never sees it. */

    VALUE_TEXT = 8, /* This and the rest are counted. */
    VALUE_RESOURCE, /* 'hat.dmi', as the text of its path. */
    VALUE_FILE,     /* file("notes.txt"), likewise. */
    VALUE_HANDLE,
    VALUE_LIST,
    VALUE_OBJECT
} ValueKind;

/* The kind is the low byte, and a float or a pointer lies above it. */
typedef struct {
    uint64_t bits;
} Value;

#define NULL_VALUE ((Value){VALUE_NULL})
#define ABSENT_VALUE ((Value){VALUE_ABSENT})

typedef struct Counted {
    struct Counted *next_unused;
    uint32_t references;
    uint8_t kind;
    bool is_queued; /* It is among the unused, though it may have been referred to since. */
    bool is_kept;   /* It has one reference that is never given up. */
} Counted;

/* Interned, so equal text is one pointer. The bytes are followed by a NUL. */
typedef struct {
    Counted counted;
    uint32_t hash, length;
    bool is_ascii;
    char bytes[];
} Text;

typedef struct VmHandle VmHandle;

/* What a family of built-ins says of its own kind of value. Only `name` and `destroy` are required. */
typedef struct {
    const char *name;
    void (*destroy)(Vm *vm, void *data);
    Value (*get_var)(Vm *vm, const VmHandle *handle, Text *name); /* ABSENT_VALUE if it has no such var. */
    Value (*to_text)(Vm *vm, const VmHandle *handle);
    bool is_file;
} HandleKind;

/* Something of C's that DM can hold, such as an appearance. It must never change, since a rollback would not
 * undo that: what changes belongs in an object's var. */
struct VmHandle {
    Counted counted;
    TableLink link;
    const HandleKind *kind;
    void *data;
    size_t bytes;
};

static inline ValueKind kind_of(Value value) {
    return (ValueKind)(value.bits & 0xFF);
}

static inline Value pointer_value(ValueKind kind, const void *pointer) {
    return pointer ? (Value){(uint64_t)(uintptr_t)pointer << 8 | kind} : NULL_VALUE;
}

static inline void *pointer_in(Value value) {
    return (void *)(uintptr_t)(value.bits >> 8); // NOLINT(performance-no-int-to-ptr)
}

static inline Value number_value(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (Value){(uint64_t)bits << 32 | VALUE_NUMBER};
}

static inline Value bool_value(bool truth) {
    return number_value(truth ? 1.0F : 0.0F);
}

static inline Value count_value(size_t count) {
    return number_value((float)(int64_t)count);
}

/* These give null for NULL. */

static inline Value text_value(const Text *text) {
    return pointer_value(VALUE_TEXT, text);
}

static inline Value list_value(const List *list) {
    return pointer_value(VALUE_LIST, list);
}

static inline Value object_value(const Object *object) {
    return pointer_value(VALUE_OBJECT, object);
}

static inline Value type_value(const Class *class) {
    return pointer_value(VALUE_TYPE, class);
}

static inline Value proc_value(const Proc *proc) {
    return pointer_value(VALUE_PROC, proc);
}

static inline bool is_null(Value value) {
    return value.bits == VALUE_NULL;
}

static inline bool is_absent(Value value) {
    return value.bits == VALUE_ABSENT;
}

static inline bool is_number(Value value) {
    return kind_of(value) == VALUE_NUMBER;
}

static inline bool is_counted(Value value) {
    return (value.bits & VALUE_TEXT) != 0;
}

/* These give 0 or NULL for a value of another kind. */

static inline float as_number(Value value) {
    uint32_t bits = is_number(value) ? (uint32_t)(value.bits >> 32) : 0;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Toward zero, and clamped. */
static inline int32_t as_whole(Value value) {
    return dm_whole(as_number(value));
}

static inline Text *as_text(Value value) {
    return kind_of(value) == VALUE_TEXT ? pointer_in(value) : NULL;
}

/* The path of a resource or a file. */
static inline Text *as_path(Value value) {
    return kind_of(value) == VALUE_RESOURCE || kind_of(value) == VALUE_FILE ? pointer_in(value) : NULL;
}

static inline List *as_list(Value value) {
    return kind_of(value) == VALUE_LIST ? pointer_in(value) : NULL;
}

static inline Object *as_object(Value value) {
    return kind_of(value) == VALUE_OBJECT ? pointer_in(value) : NULL;
}

static inline Class *as_type(Value value) {
    return kind_of(value) == VALUE_TYPE ? pointer_in(value) : NULL;
}

static inline Proc *as_proc(Value value) {
    return kind_of(value) == VALUE_PROC ? pointer_in(value) : NULL;
}

static inline VmHandle *as_handle(Value value) {
    return kind_of(value) == VALUE_HANDLE ? pointer_in(value) : NULL;
}

static inline void *handle_data(Value value, const HandleKind *kind) {
    const VmHandle *handle = as_handle(value);
    return handle && handle->kind == kind ? handle->data : NULL;
}

/* Empty for NULL. */
static inline Span text_span(const Text *text) {
    return text ? (Span){text->bytes, text->length} : (Span){"", 0};
}

static inline bool is_true(Value value) {
    if (is_number(value)) {
        return as_number(value) != 0;
    }
    const Text *text = as_text(value);
    return text ? text->length > 0 : !is_null(value);
}

/* Of either sign. */
static inline bool is_zero(Value value) {
    return value.bits << 1 == VALUE_NUMBER << 1;
}

/* DM's ==. */
static inline bool is_equal(Value a, Value b) {
    return a.bits == b.bits ? !isnan(as_number(a)) : is_zero(a) && is_zero(b);
}

#endif
