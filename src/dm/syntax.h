/* The syntax trees of initialisers and procs, and the parser that makes them. */
#ifndef DM_SYNTAX_H
#define DM_SYNTAX_H

#include "dm/macros.h"

typedef enum {
    DM_NO_OPERATOR,
    DM_OR,
    DM_AND,
    DM_BIT_OR,
    DM_BIT_XOR,
    DM_BIT_AND,
    DM_EQUAL,
    DM_NOT_EQUAL,
    DM_EQUIVALENT,
    DM_NOT_EQUIVALENT,
    DM_SHIFT_LEFT,
    DM_SHIFT_RIGHT,
    DM_LESS,
    DM_LESS_EQUAL,
    DM_GREATER,
    DM_GREATER_EQUAL,
    DM_COMPARE,
    DM_ADD,
    DM_SUBTRACT,
    DM_MULTIPLY,
    DM_DIVIDE,
    DM_MODULO,      /* % */
    DM_REAL_MODULO, /* %% */
    DM_POWER,
    DM_NOT,
    DM_BIT_NOT,
    DM_INCREMENT,
    DM_DECREMENT,
    DM_ASSIGN_INTO, /* := */
    DM_OPERATOR_COUNT
} DmOperator;

typedef enum {
    DM_THE,
    DM_THE_CAPITAL,
    DM_A,
    DM_A_CAPITAL, /* These take the space after them. */
    DM_REF,
    DM_ICON,
    DM_ROMAN,
    DM_ROMAN_CAPITAL,
    DM_HE,
    DM_HE_CAPITAL,
    DM_HIS,
    DM_HIS_CAPITAL,
    DM_HIM,
    DM_HIMSELF,
    DM_HERS,
    DM_HERS_CAPITAL,
    DM_TH,
    DM_S
} DmTextMacro;

/* What an `as` allows. */
enum {
    DM_AS_ANYTHING = 1 << 0,
    DM_AS_NULL = 1 << 1,
    DM_AS_NUMBER = 1 << 2,
    DM_AS_TEXT = 1 << 3,
    DM_AS_AREA = 1 << 4,
    DM_AS_TURF = 1 << 5,
    DM_AS_OBJ = 1 << 6,
    DM_AS_MOB = 1 << 7,
    DM_AS_FILE = 1 << 8,
    DM_AS_OTHER = 1 << 9
};

/* Each says which of a node's fields it uses. A field in brackets may be NULL. */
typedef enum {
    NODE_CONSTANT,   /* value: null, a number or a text */
    NODE_FILE,       /* value.text as written */
    NODE_PATH,       /* name: the path as written */
    NODE_MODIFIED,   /* left{items}, which are assignments to names */
    NODE_FORMAT,     /* items: constants, embedded values and text macros */
    NODE_EMBEDDED,   /* [left] */
    NODE_TEXT_MACRO, /* operation: a DmTextMacro */
    NODE_NAME,       /* name */
    NODE_RESULT,     /* . */
    NODE_PARENT,     /* .. */
    NODE_MEMBER,     /* left.name */
    NODE_SCOPE,      /* [left]::name, and global.name */
    NODE_INDEX,      /* left[right] */
    NODE_CALL,       /* left(items) [in right]. A named argument is an assignment. */
    NODE_WEIGHTED,   /* left; right */
    NODE_NEW,        /* new [left](items) */
    NODE_PREFIX,     /* operation left, where DM_BIT_AND and DM_MULTIPLY are the pointer operators */
    NODE_POSTFIX,    /* left operation */
    NODE_BINARY,     /* left operation right */
    NODE_ASSIGN,     /* left operation= right */
    NODE_CHOICE,     /* left ? right : third */
    NODE_IN,         /* left in right */
    NODE_RANGE,      /* left to right [step third] */
    NODE_VAR,        /* var/modifiers/[declared_type]/name [= right]. Sizes come as a `new /list`. */

    NODE_BLOCK,    /* items, in a scope of their own */
    NODE_SEQUENCE, /* items */
    NODE_IF,       /* if(left) body [else third] */
    NODE_FOR,      /* for([left]; [right]; [third]) body, and while(right) body */
    NODE_FOR_EACH, /* for(left [, third] [in right]) body, where right may be a range, and then left NULL */
    NODE_DO,       /* do body while(right) */
    NODE_SWITCH,   /* switch(left) items */
    NODE_CASE,     /* if(items) body, or with no items, else body */
    NODE_RETURN,   /* return [left] */
    NODE_BREAK,    /* break [name] */
    NODE_CONTINUE, /* continue [name] */
    NODE_GOTO,     /* goto name */
    NODE_LABEL,    /* name: body */
    NODE_SPAWN,    /* spawn([left]) body */
    NODE_TRY,      /* try body [catch([left]) third] */
    NODE_THROW,    /* throw left */
    NODE_DELETE,   /* del left */
    NODE_SET,      /* set name = left */
    NODE_PROC      /* (items) body */
} DmNodeKind;

typedef struct DmNode {
    uint8_t kind, operation;
    uint8_t modifiers;      /* DM_STATIC and its like. */
    bool is_grouped : 1;    /* It stands in brackets. */
    bool is_safe : 1;       /* Written with ?. or ?: or ?[ */
    bool has_safe_link : 1; /* It is safe, or a member, index or call of something that has one. */
    bool is_resolved : 1;   /* A member whose `declaration` the compiler has set. */
    bool falls_through : 1; /* A case or switch in C's syntax. */
    bool assigns : 1;       /* It, or some part of it, may change a var. */
    bool is_pointed_at : 1; /* A var whose address is taken. The compiler sets it. */
    bool is_folded : 1;     /* `value` is what dm_fold gives. */
    uint16_t filter;        /* Of an `as` after it. */
    uint16_t height;
    DmPlace place;
    const DmName *name, *declared_type;
    const DmVar *declaration;
    DmValue value;
    struct DmNode *left, *right, *third, *body, *items;
    struct DmNode *next; /* Among items. */
} DmNode;

/* So that whatever walks a tree may recurse. Only a chain of `else if` goes further, by `third`. */
enum { DM_MOST_EXPRESSION_HEIGHT = 1024, DM_MOST_SYNTAX_DEPTH = 256 };

/* The nodes are made in `arena`. Both return NULL and set `error`, whose status must be LK_OK before. */
DmNode *dm_parse_initialiser(DmTree *tree, DmCode code, Arena *arena, lk_error *error);
DmNode *dm_parse_proc(DmTree *tree, const DmProc *proc, Arena *arena, lk_error *error);

/* Words that the parser or the compiler knows. Few of them are reserved. */
// clang-format off
#define DM_KEYWORDS(X) \
    X(ARGLIST, "arglist") X(ARGS, "args") X(AS, "as") X(BREAK, "break") X(CALLEE, "callee") \
    X(CALLER, "caller") X(CASE, "case") X(CATCH, "catch") X(CONTINUE, "continue") X(DEFAULT, "default") \
    X(DEL, "del") X(DO, "do") X(ELSE, "else") X(FILE, "__FILE__") X(FOR, "for") X(GLOBAL, "global") \
    X(GOTO, "goto") X(IF, "if") X(IMPLIED_TYPE, "__IMPLIED_TYPE__") X(IN, "in") X(INPUT, "input") \
    X(LINE, "__LINE__") X(LOCATE, "locate") X(NEW, "new") X(NULL, "null") X(PARENT_TYPE, "parent_type") \
    X(PROB, "prob") X(RETURN, "return") X(SET, "set") X(SLEEP, "sleep") X(SPAWN, "spawn") X(SRC, "src") \
    X(STEP, "step") X(SWITCH, "switch") X(THIS_PROC, "__PROC__") X(THIS_TYPE, "__TYPE__") \
    X(THROW, "throw") X(TO, "to") X(TRY, "try") X(TYPE, "type") X(USR, "usr") X(VAR, "var") \
    X(VARS, "vars") X(WHILE, "while") X(WORLD, "world")
// clang-format on

#define DM_KEYWORD_CONSTANT(name, text) KEYWORD_##name,
typedef enum { NO_KEYWORD, DM_KEYWORDS(DM_KEYWORD_CONSTANT) } DmKeyword;

bool dm_add_keywords(DmTree *tree);
/* The flag that a word such as "static" gives a declaration, or zero. */
uint8_t dm_modifier(Span word);

#endif
