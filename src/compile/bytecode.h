/* What the compiler makes and the interpreter runs: instructions that work on a frame's registers. */
#ifndef COMPILE_BYTECODE_H
#define COMPILE_BYTECODE_H

#include "base/text.h"

#include <stdint.h>

/* Every frame begins with these registers. All that follow the arguments start as null. */
enum { REGISTER_SRC, REGISTER_USR, REGISTER_RESULT, REGISTER_PARAMETERS };

/* In the comments, `a` alone is the register that gets the result. A, B and C are operands: the register of
 * that number, or, if it is negative, the constant ~number. R[n] is always a register. A result may go to a
 * register that is also an operand. Jumps go to the instruction whose index is d. */
typedef enum {
    OP_MOVE,    /* a = B */
    OP_DEFAULT, /* a = B, if R[a] is null */
    OP_CLEAR,   /* Sets b registers from R[a] to null, so that a finished statement keeps no object alive. */

    OP_GET_GLOBAL,  /* a = the global or static of sites[d] */
    OP_SET_GLOBAL,  /* It = C */
    OP_GET_VAR,     /* a = B.(the name of sites[d]) */
    OP_SET_VAR,     /* It = C */
    OP_TEST_VAR,    /* Carries out the OP_JUMP_IF that follows, with that var in place of its B. */
    OP_COMPARE_VAR, /* The same for an OP_JUMP_IF_EQUAL. */
    OP_GET_NAMED,   /* a = B.vars[C] */
    OP_SET_NAMED,   /* A.vars[B] = C */
    OP_GET_INDEX,   /* a = B[C] */
    OP_SET_INDEX,   /* A[B] = C */
    OP_INITIAL,     /* a = initial(B.vars[C]), where B is an object or a type */
    OP_ISSAVED,     /* a = issaved(B.vars[C]) */

    /* Only where `uses_args`. Parameters then live in that list, and have no registers. */
    OP_ARGS,         /* a = args */
    OP_GET_ARGUMENT, /* a = args[b + 1], or null past its end */
    OP_SET_ARGUMENT, /* args[b + 1] = C */

    /* A pointer is a list and a key. &o.x is (o.vars, "x"), and a local whose address is taken lives in a
     * list of one. */
    OP_POINTER,     /* a = &B[C] */
    OP_GET_POINTED, /* a = *B */
    OP_SET_POINTED, /* *B = C */

    /* a = B op C. With d = 1 it is the value that `B op= C` stores: a list changes in place, and an object's
     * `operator op=` is called. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_REAL_MODULO,
    OP_POWER,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_COMPARE, /* <=> */
    OP_EQUIVALENT,
    OP_NOT_EQUIVALENT,
    OP_ASSIGN_INTO, /* The value that `B := C` stores. */

    /* a = op B. The last two give the value that ++ and -- store. */
    OP_NEGATE,
    OP_INVERT,
    OP_INCREMENT,
    OP_DECREMENT,

    OP_NOT,      /* a = !B */
    OP_EQUAL,    /* a = B == C */
    OP_UNEQUAL,  /* a = B != C */
    OP_IN,       /* a = B in C */
    OP_IN_RANGE, /* a = B in R[c] to R[c + 1] */
    OP_ISTYPE,   /* a = istype(B, C) */

    OP_JUMP,

    /* With a = 1 these jump if their test holds, and with a = 0 if it does not. */
    OP_JUMP_IF,       /* B */
    OP_JUMP_IF_EQUAL, /* B == C */
    OP_JUMP_IF_LESS,
    OP_JUMP_IF_LESS_OR_EQUAL,
    OP_JUMP_IF_GREATER,
    OP_JUMP_IF_GREATER_OR_EQUAL,
    OP_JUMP_IF_AND, /* B & C */
    OP_JUMP_IF_IN,
    OP_JUMP_IF_ISTYPE,
    OP_JUMP_IF_INDEX, /* B[C] */

    /* Starts `for (x in B)`: R[a] is a copy of B's items and R[a + 1] counts them. With ITERATE_PAIRS in c
     * the copy keeps their associations, for OP_GET_INDEX. With ITERATE_INSTANCES, B is a type, and the items
     * are its instances. */
    OP_ITERATE,
    /* With c = 1 these jump if there is another round, and with c = 0 if there is not. */
    OP_NEXT,        /* R[b] = the next item of the loop in R[a], or null at its end. */
    OP_NEXT_NUMBER, /* R[b] = R[a], then R[a] += R[a + 2], unless R[a] is past R[a + 1]. */

    /* These take the c registers from R[b], and leave them null. */
    OP_LIST,   /* a = list(those), or an alist if d = 1, when c is 0 */
    OP_ARRAY,  /* a = new /list(those), which are its sizes */
    OP_FORMAT, /* a = the text of constants[d], with those embedded */

    OP_APPEND,    /* Adds C to the list R[a] as one item, even if it is a list. */
    OP_ASSOCIATE, /* The same for `B = C` in a list's literal. */

    /* A call takes its subjects, if it has any, and then c arguments, from the registers that start at R[b],
     * and leaves them null. sites[d] describes the arguments, and may stand in for some of those registers.
     * But for OP_NEW, `a` may be NO_RESULT. */
    OP_CALL,         /* a = the site's global proc() */
    OP_CALL_SELF,    /* a = src.(the site's name)() */
    OP_CALL_PARENT,  /* a = ..() */
    OP_CALL_AGAIN,   /* a = .() */
    OP_CALL_METHOD,  /* a = R[b].(the site's name)() */
    OP_NEW,          /* a = new R[b]() */
    OP_CALL_PATH,    /* a = call(R[b])() */
    OP_CALL_DYNAMIC, /* a = call(R[b], R[b + 1])() */

    OP_RETURN, /* B. All code ends with one. */
    OP_SPAWN,  /* A copy of the frame goes on from the next instruction after B ticks, and this one jumps. */
    OP_THROW,  /* B */
    OP_DELETE  /* del B */
} Opcode;

enum { NO_RESULT = -1 };
enum { ITERATE_ITEMS, ITERATE_PAIRS, ITERATE_INSTANCES };

typedef struct {
    uint8_t op;
    uint8_t spent; /* For a test, OP_SET_VAR and OP_SET_INDEX: a register to set to null afterwards, or 0. */
    int16_t a, b, c;
    int32_t d;
} Instruction;

static inline bool is_call(Opcode op) {
    return op >= OP_CALL && op <= OP_CALL_DYNAMIC;
}

static inline int subject_count(Opcode call) {
    return (call >= OP_CALL_METHOD) + (call == OP_CALL_DYNAMIC);
}

/* In text, a macro is TEXT_ESCAPE and then one of these. Only the first two appear outside the text of an
 * OP_FORMAT, where TEXT_ESCAPE twice stands for that byte. */
enum { TEXT_ESCAPE = 0xFF };
typedef enum {
    TEXT_PROPER = 1,
    TEXT_IMPROPER,

    /* Each of these takes the next value. */
    TEXT_VALUE,
    TEXT_REF,
    TEXT_ICON,
    TEXT_ROMAN,
    TEXT_ROMAN_CAPITAL,

    /* The articles describe the next value, and stand for themselves and the space after them. */
    TEXT_THE,
    TEXT_THE_CAPITAL,
    TEXT_A,
    TEXT_A_CAPITAL,

    /* These describe the last value. */
    TEXT_HE,
    TEXT_HE_CAPITAL,
    TEXT_HIS,
    TEXT_HIS_CAPITAL,
    TEXT_HIM,
    TEXT_HIMSELF,
    TEXT_HERS,
    TEXT_HERS_CAPITAL,
    TEXT_PLURAL,
    TEXT_ORDINAL
} TextMacro;

typedef struct Code Code;

typedef enum {
    CONSTANT_NULL,
    CONSTANT_NUMBER,
    CONSTANT_TEXT,
    CONSTANT_FILE, /* `text` is its path from the project's folder. */
    CONSTANT_TYPE,
    CONSTANT_PROC,
    CONSTANT_WORLD,
    CONSTANT_GLOBAL_VARS
} ConstantKind;

typedef struct {
    ConstantKind kind;
    union {
        float number;
        Span text;
        const struct DmProc *proc;
        struct {
            const struct DmType *type;
            const Code *changes; /* Of a modified type: runs with the new object as src, before New(). */
        };
    };
} Constant;

typedef enum {
    ARGUMENTS_GIVEN,
    ARGUMENTS_LIST,     /* The one argument is arglist()'s. */
    ARGUMENTS_FORWARDED /* There are none: the caller's own are passed on, as they now are. */
} ArgumentForm;

enum { MOST_CALL_OPERANDS = 8 };

/* What one instruction names. The interpreter keeps a cache beside each, so instructions share none. */
typedef struct {
    const char *name;
    const struct DmVar *global;
    const struct DmProc *proc;
    ArgumentForm form;
    const char *const *argument_names; /* NULL if none is named; otherwise NULL for each that is not. */
    /* Where bit i is set, the call takes operands[i] in place of R[b + i], which saves moving it there. */
    uint8_t has_operand;
    int16_t operands[MOST_CALL_OPERANDS];
} Site;

/* An exception from the instructions `start` to `end` - 1 goes into a register, and then to `target`. */
typedef struct {
    uint32_t start, end, target;
    int16_t exception;
} Handler;

/* Holds from this instruction until the next entry's. */
typedef struct {
    uint32_t start, line;
    const char *file;
} SourceLine;

struct Code {
    const Instruction *instructions;
    const Constant *constants;
    const Site *sites;
    const Handler *handlers; /* The innermost first. */
    const SourceLine *lines; /* At least one. */
    const char *const *parameters;
    const char *verb_name, *verb_desc, *verb_category; /* Each NULL unless a `set` gives it. */
    uint32_t instruction_count, constant_count, site_count, handler_count, line_count;
    uint16_t parameter_count, register_count;
    bool uses_args;
    bool waits; /* False for `set waitfor = FALSE`. */
};

#endif
