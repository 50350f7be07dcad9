/* Builds one Code: its instructions, registers, constants and jumps. After an error it takes all that follows
 * without complaint, so callers check once, at the end. */
#ifndef COMPILE_BUILDER_H
#define COMPILE_BUILDER_H

#include "compile/bytecode.h"
#include "dm/tree.h"

/* A register, or ~index of a constant. */
typedef int Operand;

enum { ANY_REGISTER = INT16_MAX, CONSTANT_BUCKETS = 256 };

/* Zero it to begin. Until it is placed, the jumps to it are a chain through their `d`. */
typedef struct {
    uint32_t last_jump, target; /* Each one more than the index, or zero. */
} Label;

typedef struct {
    Arena *arena; /* For the finished code. */
    lk_error *error;
    DmPlace place;
    Buffer instructions, constants, sites, handlers, lines;
    DmPlace last_place;
    uint16_t
        constant_buckets[CONSTANT_BUCKETS]; /* Recent constants by their hash, as one more than the index. */

    /* Vars have the registers below `first_temporary`, and those from `next_register` on are free. */
    int first_temporary, next_register, register_count;
    int held_start, held_end; /* Temporaries that may keep an object alive. */
    bool overwrote_held;      /* The last result went to one of those. */
    uint32_t last_target;     /* Of the label that was placed last. */
} Builder;

/* Keeps the first error, and returns a harmless operand. */
PRINTF_LIKE(2) Operand builder_fail(Builder *builder, const char *format, ...);

uint32_t builder_position(const Builder *builder);
void emit(Builder *builder, Opcode op, int a, Operand b, Operand c, int32_t d);
/* Makes the label the target of the last instruction. */
void link_last_jump(Builder *builder, Label *label);
void emit_jump(Builder *builder, Opcode op, int a, Operand b, Operand c, Label *label);
/* Jumps if the operand's truth is `when`. */
void emit_jump_if(Builder *builder, Operand value, bool when, Label *label);
void emit_jump_if_equal(Builder *builder, Operand left, Operand right, bool when, Label *label);
void place_label(Builder *builder, Label *label);
/* Returns `to`, or with ANY_REGISTER, `from`. */
Operand emit_move(Builder *builder, int to, Operand from);
/* Lets go of whatever the statement's temporaries hold, and frees them. */
void end_statement(Builder *builder);

/* The first of `count` registers in a row. They are freed by setting `next_register` back. */
int take_registers(Builder *builder, int count);
/* Frees the registers from `mark` on, and emits an instruction whose result goes to `to`, which may be
 * ANY_REGISTER. Returns where it went. */
int emit_result(Builder *builder, int mark, int to, Opcode op, Operand b, Operand c, int32_t d);

/* Texts are copied. */
Operand add_constant(Builder *builder, Constant constant);
Operand null_constant(Builder *builder);
Operand number_constant(Builder *builder, float number);
Operand text_constant(Builder *builder, Span text);
Operand type_constant(Builder *builder, const DmType *type);
int32_t add_site(Builder *builder, Site site);

/* ---- peephole.c: one instruction in place of two ---- */

/* As emit_jump_if and emit_jump_if_equal, where the registers from `mark` on are needed no more. */
void emit_last_test(Builder *builder, int mark, Operand value, bool when, Label *label);
void emit_last_comparison(Builder *builder, int mark, Operand left, Operand right, bool when, Label *label);
/* The value is not wanted, so a call that has just made it need not store it. */
void discard_result(Builder *builder, Operand value);
/* Sets registers to null. */
void emit_clear(Builder *builder, int first, int count);
/* The one that ends the code. */
void emit_last_return(Builder *builder, Operand result);
/* For finished code. */
void shorten_jumps(Builder *builder);

/* The temporary no longer keeps an object alive. */
static inline void note_let_go(Builder *builder, int temporary) {
    if (builder->held_end == temporary + 1) {
        builder->held_end = builder->held_start < temporary ? temporary : 0;
    }
}

/* ---- Finishing ---- */

/* Zeroed memory that lasts as long as the code, or NULL after noting the error. */
void *builder_keep(Builder *builder, size_t count, size_t each);
/* Completes `draft`, and frees the builder. NULL if there was an error. */
const Code *builder_finish(Builder *builder, Code draft);
void builder_free(Builder *builder);

#endif
