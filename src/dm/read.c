/* Goes through a project's files in order, obeying their directives. */
#include "dm/tree.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INCLUDE_DEPTH = 32 };

/* What the compiler itself provides, as far as declarations use it. */
static const char standard[] =
    "#define DM_VERSION 516\n#define DM_BUILD 9999\n#define TRUE 1\n#define FALSE 0\n"
    "#define NORTH 1\n#define SOUTH 2\n#define EAST 4\n#define WEST 8\n"
    "#define NORTHEAST 5\n#define NORTHWEST 9\n#define SOUTHEAST 6\n"
    "#define SOUTHWEST 10\n#define UP 16\n#define DOWN 32\n"
    "#define MALE \"male\"\n#define FEMALE \"female\"\n"
    "#define NEUTER \"neuter\"\n#define PLURAL \"plural\"\n"
    "#define FLOAT_LAYER (-1)\n#define FLOAT_PLANE (-32767)\n"
    "#define AREA_LAYER 1\n#define TURF_LAYER 2\n#define OBJ_LAYER 3\n"
    "#define MOB_LAYER 4\n#define FLY_LAYER 5\n"
    "/datum\n/atom/movable\n/area/parent_type = /atom\n/turf/parent_type = /atom\n"
    "/obj/parent_type = /atom/movable\n/mob/parent_type = /atom/movable\n";

typedef enum { BRANCH_TAKEN, BRANCH_SOUGHT, BRANCH_PAST } Branch;

typedef struct {
    DmDeclarer declarer;
    DmSources *sources; /* NULL if nothing can be included. */
    int include_depth;
    struct {
        Branch branch;
        uint32_t line;
    } conditions[DM_MOST_NESTING];
    int condition_count;
    Buffer pieces;
    DmLine first_piece;
} FileReader;

static bool read_outline(DmTree *tree, DmSources *sources, const char *name, const DmOutline *outline,
                         int depth);

static bool is_active(const FileReader *reader) {
    return reader->condition_count == 0 ||
           reader->conditions[reader->condition_count - 1].branch == BRANCH_TAKEN;
}

static Branch test(FileReader *reader, Span directive, const char *rest) {
    DmTree *tree = reader->declarer.tree;
    bool holds = true;
    if (dm_word_is(directive, "ifdef") || dm_word_is(directive, "ifndef")) {
        const DmMacro *macro =
            dm_macro_at(dm_find_name(tree, dm_span(rest, dm_word_end(rest))), tree->moment);
        holds = (macro != NULL) == dm_word_is(directive, "ifdef");
    } else if (!dm_word_is(directive, "else")) {
        holds = dm_is_true(
            dm_evaluate_in(tree, rest, (DmSetting){NULL, tree->moment, reader->declarer.place, true}));
    }
    return holds ? BRANCH_TAKEN : BRANCH_SOUGHT;
}

static bool open_condition(FileReader *reader, Span directive, const char *rest) {
    if (reader->condition_count == DM_MOST_NESTING) {
        return dm_fail(reader->declarer.tree, reader->declarer.place, LK_ERROR_LIMIT,
                       "conditions nest past the limit of %d", DM_MOST_NESTING);
    }
    Branch branch = is_active(reader) ? test(reader, directive, rest) : BRANCH_PAST;
    reader->conditions[reader->condition_count].branch = branch;
    reader->conditions[reader->condition_count++].line = reader->declarer.place.line;
    return true;
}

static bool continue_condition(FileReader *reader, Span directive, const char *rest) {
    if (reader->condition_count == 0) {
        return dm_fail(reader->declarer.tree, reader->declarer.place, LK_ERROR_INPUT, "this #%.*s has no #if",
                       (int)directive.length, directive.start);
    }
    Branch *branch = &reader->conditions[reader->condition_count - 1].branch;
    if (dm_word_is(directive, "endif")) {
        reader->condition_count--;
    } else {
        *branch = *branch == BRANCH_SOUGHT ? test(reader, directive, rest) : BRANCH_PAST;
    }
    return true;
}

/* Maps, skins and scripts declare nothing, and <libraries> are outside the project. */
static bool include(FileReader *reader, const char *rest) {
    DmTree *tree = reader->declarer.tree;
    DmPlace place = reader->declarer.place;
    char written[PATH_SIZE];
    size_t length = *rest == '"' ? strcspn(rest + 1, "\"") : 0;
    if (length >= sizeof written) {
        return dm_fail(tree, place, LK_ERROR_LIMIT, "this path is past the limit of %d bytes", PATH_SIZE - 1);
    }
    memcpy(written, rest + (length > 0), length);
    written[length] = '\0';
    if (!text_ends_any_case(written, ".dm") && !text_ends_any_case(written, ".dme")) {
        return true;
    }
    if (!reader->sources || reader->include_depth == MOST_INCLUDE_DEPTH) {
        return dm_fail(tree, place, LK_ERROR_LIMIT, "includes nest past the limit of %d",
                       reader->include_depth);
    }
    char beside[PATH_SIZE];
    char normal[PATH_SIZE];
    const DmSource *source = NULL;
    lk_error error;
    if (!path_beside(place.file, written, beside, &error) || !path_normalize(beside, normal, &error) ||
        !dm_sources_take(reader->sources, normal, &source, &error)) {
        return dm_fail(tree, place, error.status, "cannot include \"%s\": %s", written, error.message);
    }
    return !source ||
           read_outline(tree, reader->sources, source->name, &source->outline, reader->include_depth + 1);
}

static bool obey(FileReader *reader, const char *text) {
    Span directive = dm_span(text, dm_word_end(text));
    const char *rest = dm_skip_spaces(text + directive.length);
    if (dm_word_is(directive, "if") || dm_word_is(directive, "ifdef") || dm_word_is(directive, "ifndef")) {
        return open_condition(reader, directive, rest);
    }
    if (dm_word_is(directive, "elif") || dm_word_is(directive, "else") || dm_word_is(directive, "endif")) {
        return continue_condition(reader, directive, rest);
    }
    if (!is_active(reader)) {
        return true;
    }
    if (dm_word_is(directive, "define")) {
        return dm_define(reader->declarer.tree, rest, reader->declarer.place);
    }
    if (dm_word_is(directive, "undef")) {
        return dm_undefine(reader->declarer.tree, rest);
    }
    return !dm_word_is(directive, "include") || include(reader, rest);
}

static bool read_code(FileReader *reader, DmLine line, const char *text) {
    Buffer *pieces = &reader->pieces;
    if (line.kind == DM_LINE_OWNER || line.kind == DM_LINE_RESULT ||
        (line.kind != DM_LINE_PIECE && pieces->size == 0)) {
        return dm_declare(&reader->declarer, text, line.indent, (DmLineKind)line.kind);
    }
    reader->first_piece = pieces->size ? reader->first_piece : line;
    buffer_print(pieces, "%s ", text);
    if (!buffer_finish(pieces, NULL)) {
        return dm_fail_memory(reader->declarer.tree);
    }
    if (line.kind == DM_LINE_PIECE) {
        return true;
    }
    reader->declarer.place.line = reader->first_piece.number;
    bool done = dm_declare(&reader->declarer, pieces->data, reader->first_piece.indent, DM_LINE_COMPOUND);
    buffer_clear(pieces);
    return done;
}

static bool read_outline(DmTree *tree, DmSources *sources, const char *name, const DmOutline *outline,
                         int depth) {
    FileReader reader = {.declarer = {.tree = tree}, .sources = sources, .include_depth = depth};
    for (size_t i = 0; i < outline->count && tree->fault.status == LK_OK; i++) {
        DmLine line = outline->lines[i];
        const char *text = outline->text + line.offset;
        reader.declarer.place = (DmPlace){name, line.number};
        if (line.kind == DM_LINE_BROKEN) {
            dm_fail(tree, reader.declarer.place, LK_ERROR_INPUT, "%s", text);
        } else if (line.kind == DM_LINE_DIRECTIVE) {
            obey(&reader, text);
        } else if (is_active(&reader) && outline->lines[outline->count - 1].kind != DM_LINE_BROKEN) {
            read_code(&reader, line, text);
        }
    }
    if (reader.condition_count > 0) {
        dm_fail(tree, (DmPlace){name, reader.conditions[reader.condition_count - 1].line}, LK_ERROR_INPUT,
                "this #if has no #endif");
    }
    dm_declarer_free(&reader.declarer);
    buffer_free(&reader.pieces);
    return dm_check(tree, NULL);
}

static bool read_own(DmTree *tree, DmOutline *outline, const char *name, Span text) {
    Buffer copy = {0};
    buffer_append(&copy, text.start, text.length);
    bool done = buffer_finish(&copy, &tree->fault) && dm_outline(copy.data, copy.size, outline, &tree->fault);
    buffer_free(&copy);
    tree->prelude_start = tree->moment;
    return done && read_outline(tree, NULL, name, outline, 0);
}

static bool read_project(DmTree *tree, DmSources *sources, const char *project) {
    const DmSource *source = NULL;
    tree->prelude_end = tree->moment;
    dm_sources_begin(sources);
    if (!dm_sources_take(sources, project, &source, &tree->fault)) {
        return FAIL_WITHIN(&tree->fault, "%s", project);
    }
    return read_outline(tree, sources, source->name, &source->outline, 0);
}

static DmTree *read_tree(Span text, DmSources *sources, const char *project, lk_error *error) {
    DmTree *tree = calloc(1, sizeof *tree);
    if (!tree) {
        error_set_memory(error);
        return NULL;
    }
    tree->root = dm_add_type(tree, span_of(""), (DmPlace){"(built in)", 1});
    if (tree->root && read_own(tree, &tree->own[0], "(built in)", span_of(standard)) &&
        read_own(tree, &tree->own[1], "(text)", text) && (!sources || read_project(tree, sources, project)) &&
        dm_link_types(tree)) {
        return tree;
    }
    dm_check(tree, error);
    dm_free(tree);
    return NULL;
}

DmTree *dm_read(DmSources *sources, const char *prelude, const char *project, lk_error *error) {
    return read_tree(span_of(prelude), sources, project, error);
}

DmTree *dm_read_text(Span text, lk_error *error) {
    return read_tree(text, NULL, NULL, error);
}
