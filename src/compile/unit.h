/* What the parts of the compiler share while they work on one proc or initialiser. */
#ifndef COMPILE_UNIT_H
#define COMPILE_UNIT_H

#include "compile/builder.h"
#include "compile/compile.h"
#include "dm/evaluate.h"

/* A var that a proc declares static. */
typedef struct ProcStatic {
    DmVar var; /* Its expression has no text. */
    Initialiser initialiser;
    struct ProcStatic *next; /* Of its proc. */
    uint32_t last_pass;      /* That declared it. */
} ProcStatic;

struct Compiler {
    DmTree *tree;
    Arena arena, scratch;
    ProcStatic **proc_statics;     /* By the proc's number. */
    Buffer statics, added_statics; /* Of DmVar pointers: those in order, and procs' that are not yet. */
    bool has_statics;
    uint32_t pass, first_proc_static;
};

typedef struct Local {
    const struct Local *outer;
    const DmName *name, *declared_type;
    DmNode *declaration;
    enum { IN_REGISTER, IN_ARGUMENTS, IN_BOX, IN_STATIC, IN_CONSTANT } home;
    int number; /* Of its register or argument. A box is a list of one, so that a pointer can reach it. */
    const DmVar *var;
    DmValue value;
    int count;          /* With those outside it. */
    bool is_being_made; /* Its own initialiser sees null. */
} Local;

/* A loop, or a labelled block, that `break` can leave. */
typedef struct Exit {
    struct Exit *outer;
    const DmName *name;
    bool is_loop;
    Label end, next;
} Exit;

typedef struct TryBlock {
    struct TryBlock *outer;
    uint32_t start; /* Of the instructions that have no handler yet. */
    Buffer ranges;  /* Of Handlers that lack their target. */
} TryBlock;

typedef struct Block {
    const struct Block *outer;
    const DmNode *node;
} Block;

typedef struct Destination Destination;

typedef struct {
    DmSetting setting; /* First, so that folding can find the locals. */
    Builder builder;
    Compiler *compiler;
    DmTree *tree;
    const DmProc *proc; /* That the code stands in, or NULL. */
    bool has_src;       /* It is of the setting's type. */
    bool has_frame;     /* The proc's own vars are at hand. */
    Code draft;
    bool must_repeat; /* It has learned that some var cannot live in a register. */

    const Local *locals;
    const DmName *implied_type; /* Of the var that is being given a value. */
    const Block *blocks;
    Exit *exits;
    TryBlock *try_blocks;
    Destination *destinations;
} Unit;

/* ---- compiler.c ---- */

/* Zeroed memory for the time of one compilation, or NULL after noting the error. */
void *unit_scratch(Unit *unit, size_t size);
/* For code that runs by itself, and sees only the constants and statics of `unit`. */
void unit_begin_within(Unit *inner, const Unit *unit);
const Code *unit_finish(Unit *unit, Operand result);
/* False if the value is unknown, or a path that names nothing. */
bool constant_of_value(const DmTree *tree, DmValue value, Constant *out);
const DmVar *declare_static(Unit *unit, const DmNode *declaration);

/* ---- names.c ---- */

bool find_local_value(const DmSetting *setting, const DmName *name, DmValue *value);
Local *add_local(Unit *unit, DmNode *declaration);
const Local *find_local(const Unit *unit, const DmName *name);
/* Declares a var and gives it its first value. `value` may be NULL. */
void compile_declaration(Unit *unit, DmNode *declaration, DmNode *value);
/* The declaration that a name or member refers to, as far as declared types tell. */
const DmVar *declaration_of(Unit *unit, DmNode *node);
/* The path of the type that an expression is declared to have, or NULL. */
const DmName *declared_type_of(Unit *unit, DmNode *node);
const DmType *known_type_of(Unit *unit, DmNode *node);
/* As a constant, or else an error. */
Operand require_type(Unit *unit, const DmName *path);

/* ---- places.c ---- */

/* Where a value is kept. */
typedef struct {
    enum {
        PLACE_VALUE,
        PLACE_REGISTER,
        PLACE_GLOBAL,
        PLACE_VAR,
        PLACE_NAMED,
        PLACE_INDEX,
        PLACE_ARGUMENT,
        PLACE_POINTED
    } kind;
    Operand object, key;
    const DmVar *var;
    const DmName *name;
} Place;

/* Code jumps to `escape` where a ?. meets null. */
Place compile_place(Unit *unit, DmNode *node, Label *escape);
/* Frees the registers from `mark` on. */
Operand load_place(Unit *unit, Place place, int mark, int to);
void store_place(Unit *unit, Place place, Operand value);

/* Puts the value of an expression that is already worked out into a var. */
void store_into(Unit *unit, DmNode *target, Operand value);

/* ---- assignments.c ---- */

/* Where the value is not wanted, `to` is this. */
enum { NO_REGISTER = ANY_REGISTER - 1 };

/* Each of these takes an `escape` as compile_place does. */
Operand compile_assignment(Unit *unit, DmNode *node, int to, Label *escape);
Operand compile_step(Unit *unit, DmNode *node, int to, Label *escape);
Operand compile_address(Unit *unit, DmNode *node, int to);

/* ---- expressions.c ---- */

/* Returns `to`, or with ANY_REGISTER, whatever operand holds the value. */
Operand compile_value(Unit *unit, DmNode *node, int to);
/* The same, but it jumps to `escape` where a ?. meets null. */
Operand compile_link(Unit *unit, DmNode *node, int to, Label *escape);
/* Into the next free register, which it takes. */
int compile_next(Unit *unit, DmNode *node);
/* With ANY_REGISTER, but safe from what `later` assigns. */
Operand compile_before(Unit *unit, DmNode *node, const DmNode *later);
/* The left part of a member, index or call, with a jump to `escape` if that link is safe and this is null. */
Operand compile_subject(Unit *unit, const DmNode *link, int to, Label *escape);
void compile_effect(Unit *unit, DmNode *node);
/* A register that several instructions can build a value in: `to`, unless a var lives there. */
int work_register(Unit *unit, int to);
/* Frees all above `work`, and moves its value to `to`. */
Operand finish_work(Unit *unit, int work, int to);
Opcode opcode_of(DmOperator operation);
Operand compile_in_range(Unit *unit, Operand value, DmNode *range, int mark, int to);
bool find_constant(Unit *unit, DmNode *node, Constant *out);

/* ---- conditions.c ---- */

/* Jumps if the truth of the expression is `when`. */
void compile_branch(Unit *unit, DmNode *node, bool when, Label *label);

/* ---- texts.c ---- */

/* `values` fill the empty brackets, as for text(). */
Operand compile_format(Unit *unit, const DmNode *format, DmNode *values, int to);

/* ---- calls.c and forms.c ---- */

Operand compile_call(Unit *unit, DmNode *node, int to, Label *escape);
Operand compile_new(Unit *unit, DmNode *node, int to);
/* Calls one of the prelude's procs with all the registers from `first` on. */
Operand call_prelude(Unit *unit, const char *name, int first, int to);
bool is_naming(const DmNode *argument);
bool is_call_to(const DmNode *node, const char *name);
Operand compile_list(Unit *unit, DmNode *items, bool is_alist, int to);
/* False unless the call is of something that looks like a proc but is the language's own. */
bool compile_form(Unit *unit, DmNode *call, int to, Operand *out);

/* ---- statements.c and loops.c ---- */

void compile_statement(Unit *unit, DmNode *node);
void compile_body(Unit *unit, DmNode *block);
void compile_loop(Unit *unit, DmNode *node);

typedef struct {
    const Local *locals;
    int first_temporary;
} Scope;

Scope open_scope(const Unit *unit);
void close_scope(Unit *unit, Scope scope);

/* ---- jumps.c ---- */

/* Notes where each label is, so that a goto finds the nearest of its name. */
void find_destinations(Unit *unit, DmNode *body);
void compile_jump(Unit *unit, const DmNode *node);
/* `body` is the label's, or the loop that follows it. */
void compile_labelled(Unit *unit, const DmNode *label, DmNode *body);

#endif
