/* All that a DM project declares: types, vars and procs. Initialisers and bodies stay text until syntax.h is
 * asked for them. A tree serves one thread at a time. */
#ifndef DM_TREE_H
#define DM_TREE_H

#include "base/arena.h"
#include "dm/dm.h"
#include "dm/scan.h"

/* Counts each #define and #undef, so that text can be expanded later just as it would have been in its place.
 */
typedef uint32_t DmMoment;

typedef struct DmMacro DmMacro;

/* Equal words are the same DmName. */
typedef struct DmName {
    TableLink link;
    Span text;             /* A NUL follows it. */
    uint32_t number;       /* Counts from 0. Parsing adds names. */
    uint8_t keyword;       /* A DmKeyword. */
    bool hides_statics;    /* It is a macro that may declare a static. */
    const DmMacro *macro;  /* The latest. */
    const char *file_path; /* What it comes to as a file's name, once that is known. */
} DmName;

/* In a text, \proper and \improper are two bytes: the mark, then which one. */
enum { DM_TEXT_MARK = 0xff, DM_MARK_PROPER = 1, DM_MARK_IMPROPER = 2 };

enum {
    DM_DECLARED =
        1 << 0,         /* With var/, proc/ or verb/. Without it, it only overrides and has no other flag. */
    DM_STATIC = 1 << 1, /* Written "static" or "global", or a var of the root. */
    DM_CONST = 1 << 2,
    DM_TMP = 1 << 3,
    DM_FINAL = 1 << 4,
    DM_VERB = 1 << 5,
    DM_BUILT_IN = 1 << 6 /* Declared, or for a proc defined, by a prelude. */
};

/* What one type says of one var. If it both declares and overrides it, the override's value holds. */
struct DmVar {
    TableLink link;     /* Only for types with many. */
    DmVar *next;        /* Of its owner. */
    DmVar *next_static; /* See DmTree. */
    const DmType *owner;
    const DmName *name;
    const DmName *declared_type; /* A path that need not exist, or NULL. */
    DmPlace place;
    const char *expression; /* Its initialiser, its sizes such as "[2][3]", or NULL. */
    DmMoment moment;
    uint32_t number;        /* Counts all vars from 0, in source order. */
    uint32_t static_number; /* Counts from 0 those that are static or const. */
    uint8_t flags;
    bool has_value;
    DmValue value;
};

/* Lines of one file with no directive between them. */
typedef struct DmPassage {
    struct DmPassage *next;
    const char *file, *text;
    const DmLine *lines;
    uint32_t count;
    DmMoment moment;
} DmPassage;

/* One definition of a proc or verb. An operator's is named as it is written: "operator[]=". */
struct DmProc {
    TableLink link;
    DmProc *next;         /* Of its owner. */
    DmProc *next_in_tree; /* In source order. */
    DmProc *earlier;      /* The definition of this name on the same type that it replaces. */
    const DmType *owner;  /* The root for a global proc. */
    const DmName *name;
    DmPlace place;
    const char *parameters; /* From the '(' on. */
    DmPassage *body;
    DmMoment moment;
    uint32_t number; /* Counts all procs from 0, in source order. */
    uint8_t flags;
};

typedef struct DmFolder {
    const struct DmFolder *earlier;
    const char *path;
} DmFolder;

/* A #define, #undef or #include that was obeyed. */
typedef struct DmStep {
    struct DmStep *next;
    const char *text; /* NULL for an #include within a line, which cannot be passed over. */
    DmMoment after;
} DmStep;

/* Enough to go through one of the project's files again by itself. */
typedef struct DmFile {
    const struct DmFile *older;
    const char *name;
    DmOutline outline;
    DmMoment moment;
    DmStep *steps;
} DmFile;

struct DmTree {
    DmType *root, *newest;
    DmProc *procs, *last_proc;
    DmVar *statics, *last_static; /* The globals, and types' statics and consts, in source order. */
    uint32_t type_count, var_count, static_count, proc_count, name_count;

    Arena arena;
    Table name_table, type_table, var_table, proc_table;
    const Roots *roots;           /* NULL for a lone text. */
    FileIndex *file_index;        /* Of those roots. */
    const DmFile *files;          /* The newest. */
    const DmFolder *file_folders; /* Each FILE_DIR. */
    DmMoment moment, fixed_start, fixed_end;
    uint8_t macro_bits[32 * 1024]; /* See dm_macro_name. */
    bool macros_hold_directives, statics_traced;
    uint64_t hider_lengths[64]; /* Of the words that may make a var static, by their first letter. */
    DmMacro *newest_macro;
    size_t expansion_work;
    int evaluation_depth;
    lk_error fault; /* The first one. Once there is one, reading stops and values are unknown. */
};

/* ---- Reading ---- */

typedef struct {
    const char *name; /* For errors. It must outlast the tree. */
    Span text;
} DmText;

typedef struct {
    uint32_t version, build; /* DM_VERSION and DM_BUILD. See version.h for zero. */
    /* Read first. The project can neither undefine nor redefine these macros. May be NULL. */
    const char *defines;
    /* Read next, for the built-in types and procs. A type under the root is a /datum unless it says
     * `parent_type = null`. The atoms' parents, TRUE, FALSE, the directions and the genders are there
     * already. */
    const DmText *preludes;
    size_t prelude_count;
    /* The project, unless `sources` is NULL. Its maps, skins and scripts are left out. */
    DmSources *sources;
    const char *project;
    /* Read last, with the project's macros. */
    const DmText *additions;
    size_t addition_count;
} DmReading;

/* The tree borrows from `sources`, which serve one reading. It copies the texts. */
DmTree *dm_read_with(const DmReading *reading, lk_error *error);

/* The same procs with other bodies, or on other lines. */
typedef struct {
    DmProc *proc;
    DmPlace place;
    const char *parameters;
    DmPassage *body;
} DmRevision;

/* Reads one of the project's files again, and appends a DmRevision for each proc that it changes. If it
 * changes anything else, a static's value included, it appends none and sets `changes_more`. A file that is
 * not part of the project changes nothing. */
bool dm_find_revisions(DmTree *tree, const char *path, Buffer *revisions, bool *changes_more,
                       lk_error *error);
/* Exchanges the revision's text with its proc's, so a second call undoes the first. */
void dm_swap_revision(DmRevision *revision);

/* ---- Finding things. Each takes NULL for a type or name, and then finds nothing. ---- */

DmName *dm_find_name(const DmTree *tree, Span text);
DmType *dm_find_type(const DmTree *tree, Span path);
/* These look at a type and then its ancestors, but at the root only if that is the type. */
DmVar *dm_find_var(const DmTree *tree, const DmType *type, const DmName *name);
DmVar *dm_find_declaration(const DmTree *tree, const DmType *type, const DmName *name);
DmProc *dm_find_proc(const DmTree *tree, const DmType *type, const DmName *name);
/* Whether what has been read so far has the type, or the /type/var/name or /type/proc/name, own or inherited.
 */
bool dm_is_defined(DmTree *tree, Span path);
/* What ..() calls, or NULL. */
DmProc *dm_parent_proc(const DmTree *tree, const DmProc *proc);

typedef struct {
    const DmType *type; /* NULL if the path names nothing. */
    const DmProc *proc;
    enum { DM_NO_GROUP, DM_PROC_GROUP, DM_VERB_GROUP } group; /* The path has "proc" or "verb" in it. */
} DmTarget;

/* A path as code in `from` writes it, where a dot searches upward. */
DmTarget dm_resolve_path(const DmTree *tree, const DmType *from, Span path);

/* False only if the proc declares no static, even through a macro. Far cheaper than parsing it. */
bool dm_may_have_statics(DmTree *tree, const DmProc *proc);

/* The path from the project's folder of a file that code in `from` names: there, in a FILE_DIR or beside that
 * code. One that is nowhere keeps its name. NULL only for want of memory. */
const char *dm_resolve_file(DmTree *tree, const char *written, const char *from);
/* For fexists() in a condition. */
bool dm_file_exists(const DmTree *tree, const char *written, const char *from);

/* ---- Building ---- */

/* Keeps the first fault that `error` is given. Returns false. */
PRINTF_LIKE(4) bool dm_fail(lk_error *error, DmPlace place, lk_status status, const char *format, ...);
bool dm_fail_memory(DmTree *tree);

/* With only its root. */
DmTree *dm_new_tree(lk_error *error);

/* These return NULL after noting a fault. */
void *dm_allocate(DmTree *tree, size_t size);
const char *dm_keep(DmTree *tree, Span text);
DmName *dm_add_name(DmTree *tree, Span text);
DmType *dm_add_type(DmTree *tree, Span path, DmPlace place);
DmVar *dm_add_var(DmTree *tree, DmType *type, const DmName *name);
DmProc *dm_add_proc(DmTree *tree, DmType *type, const DmName *name, uint8_t flags);
/* Applies each parent_type, and puts the types in order. */
bool dm_link_types(DmTree *tree);

#endif
