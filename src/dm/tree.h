/* What the parts of the reader share. */
#ifndef DM_TREE_H
#define DM_TREE_H

#include "base/arena.h"
#include "dm/dm.h"
#include "dm/lexis.h"

/* Counts each #define and #undef, so that text can be expanded later just as it would have been in its place.
 */
typedef uint32_t DmMoment;

typedef struct DmMacro {
    const struct DmMacro *earlier, *much_earlier;
    uint32_t earlier_count;
    DmMoment since;
    const char *parameters; /* What follows the '(', or NULL if it takes none. */
    const char *body;       /* NULL for an #undef. */
    DmPlace place;
} DmMacro;

typedef struct {
    TableLink link;
    Span text;
    const DmMacro *macro; /* The latest. */
    bool tried;           /* That one has been expanded. */
} DmName;

struct DmVar {
    TableLink link; /* Only for types with many. */
    DmVar *next;
    const DmType *owner;
    const DmName *name;
    const char *file;
    uint32_t line;
    DmMoment moment;
    const char *expression; /* NULL once `value` holds. */
    DmValue value;
    bool is_constant;
};

struct DmTree {
    Arena arena;
    Table names, types, vars;
    DmType *root, *newest;
    DmOutline own[2]; /* Of texts that came from no file. */
    DmMoment moment, prelude_start, prelude_end;
    uint8_t macro_bits[32 * 1024]; /* See dm_macro_name. */
    size_t expansion_work;
    int evaluation_depth;
    lk_error fault; /* The first one. */
};

/* Both return false. Once there is a fault, reading stops and values are unknown. */
PRINTF_LIKE(4) bool dm_fail(DmTree *tree, DmPlace place, lk_status status, const char *format, ...);
bool dm_fail_memory(DmTree *tree);

/* These return NULL after noting a fault. */
void *dm_allocate(DmTree *tree, size_t size);
const char *dm_keep(DmTree *tree, Span text);
DmName *dm_add_name(DmTree *tree, Span text);
DmType *dm_add_type(DmTree *tree, Span path, DmPlace place);
DmVar *dm_add_var(DmTree *tree, DmType *type, const DmName *name);

DmName *dm_find_name(const DmTree *tree, Span text);
DmType *dm_find_type(const DmTree *tree, Span path);
DmVar *dm_find_var(const DmTree *tree, const DmType *type, const DmName *name);
/* Applies each parent_type, and puts the types in order. */
bool dm_link_types(DmTree *tree);

/* ---- Macros ---- */

/* `text` is what follows the directive's name, and must outlast the tree. */
bool dm_define(DmTree *tree, const char *text, DmPlace place);
bool dm_undefine(DmTree *tree, const char *text);
/* NULL for most words that never were macros. */
DmName *dm_macro_name(const DmTree *tree, Span word);
const DmMacro *dm_macro_at(const DmName *name, DmMoment moment);
bool dm_expand(DmTree *tree, const char *text, DmMoment moment, DmPlace place, Buffer *out);
/* Expands text that is the first to use some macro, so that an endless one is found though no value is asked
 * for. */
bool dm_try_macros(DmTree *tree, const char *text, DmPlace place);

/* ---- Values ---- */

typedef struct {
    const DmType *type; /* Whose var it is. */
    DmMoment moment;
    DmPlace place;
    bool is_condition;
} DmSetting;

DmValue dm_evaluate_in(DmTree *tree, const char *expression, DmSetting setting);

/* ---- Declarations ---- */

typedef struct {
    DmType *type;
    int indent; /* Of the line that opened it. */
    bool in_braces;
    enum { DM_IN_TYPE, DM_IN_VAR, DM_IN_CONSTANT, DM_IN_PROC } mode;
} DmScope;

/* One for each file. Zero it and set `tree`. */
typedef struct {
    DmTree *tree;
    DmPlace place;
    DmScope scopes[DM_MOST_NESTING];
    int depth;
    DmType *proc_owner; /* Of the last proc. */
    Buffer expanded, path;
} DmDeclarer;

/* `text` must outlast the tree. */
bool dm_declare(DmDeclarer *declarer, const char *text, int indent, DmLineKind kind);
void dm_declarer_free(DmDeclarer *declarer);

#endif
