#include "dm/preprocessor.h"

#include "base/bounds.h"
#include "dm/evaluate.h"
#include "dm/macros.h"

enum { MOST_INCLUDE_DEPTH = 32, MOST_FILE_FOLDERS = 4096 };

typedef enum { BRANCH_TAKEN, BRANCH_SOUGHT, BRANCH_PAST } Branch;

typedef struct {
    DmPreprocessor *all;
    DmTree *tree, *macros;
    DmStep **next_step; /* Where to note it, unless this is a replay. */
    DmPlace place;
    struct {
        Branch branch;
        uint32_t line;
    } conditions[DM_MOST_NESTING];
    int condition_count;
} FileReader;

static DmMoment now(const FileReader *reader) {
    return reader->all->is_replay ? reader->all->moment : reader->tree->moment;
}

static bool is_active(const FileReader *reader) {
    return reader->condition_count == 0 ||
           reader->conditions[reader->condition_count - 1].branch == BRANCH_TAKEN;
}

static Branch test(FileReader *reader, Span directive, const char *rest) {
    bool holds = true;
    if (dm_word_is(directive, "ifdef") || dm_word_is(directive, "ifndef")) {
        const DmMacro *macro =
            dm_macro_at(dm_find_name(reader->macros, dm_span(rest, dm_word_end(rest))), now(reader));
        holds = (macro != NULL) == dm_word_is(directive, "ifdef");
    } else if (!dm_word_is(directive, "else")) {
        /* A condition with a path asks what has been declared. */
        holds = (!strchr(rest, '/') || !strstr(rest, "defined") || dm_settle(&reader->all->declarer)) &&
                dm_condition_holds(reader->macros, (DmCode){rest, now(reader), reader->place, false});
    }
    return holds ? BRANCH_TAKEN : BRANCH_SOUGHT;
}

static bool open_condition(FileReader *reader, Span directive, const char *rest) {
    if (reader->condition_count == DM_MOST_NESTING) {
        return dm_fail(&reader->tree->fault, reader->place, LK_ERROR_LIMIT,
                       "conditions nest past the limit of %d", DM_MOST_NESTING);
    }
    Branch branch = is_active(reader) ? test(reader, directive, rest) : BRANCH_PAST;
    reader->conditions[reader->condition_count].branch = branch;
    reader->conditions[reader->condition_count++].line = reader->place.line;
    return true;
}

static bool continue_condition(FileReader *reader, Span directive, const char *rest) {
    if (reader->condition_count == 0) {
        return dm_fail(&reader->tree->fault, reader->place, LK_ERROR_INPUT, "this #%.*s has no #if",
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

/* Apart from `include`, so that the paths take no room on the stack while it recurses. Maps, skins and
 * scripts declare nothing, and <libraries> are outside the project. */
__attribute__((noinline)) static bool find_included(FileReader *reader, const char *rest,
                                                    const DmSource **source) {
    lk_error *fault = &reader->tree->fault;
    char written[PATH_SIZE];
    size_t length = *rest == '"' ? strcspn(rest + 1, "\"") : 0;
    if (length >= sizeof written) {
        return dm_fail(fault, reader->place, LK_ERROR_LIMIT, "this path is past the limit of %d bytes",
                       PATH_SIZE - 1);
    }
    memcpy(written, rest + (length > 0), length);
    written[length] = '\0';
    if (!text_ends_any_case(written, ".dm") && !text_ends_any_case(written, ".dme")) {
        return true;
    }
    if (!reader->all->sources || reader->all->include_depth == MOST_INCLUDE_DEPTH) {
        return dm_fail(fault, reader->place, LK_ERROR_LIMIT, "includes nest past the limit of %d",
                       reader->all->include_depth);
    }
    char beside[PATH_SIZE];
    char normal[PATH_SIZE];
    lk_error error;
    if (!path_beside(reader->place.file, written, beside, &error) ||
        !path_normalize(beside, normal, &error) ||
        !dm_sources_take(reader->all->sources, normal, source, &error)) {
        return dm_fail(fault, reader->place, error.status, "cannot include \"%s\": %s", written,
                       error.message);
    }
    return true;
}

static bool include(FileReader *reader, const char *rest) {
    const DmSource *source = NULL;
    if (!find_included(reader, rest, &source)) {
        return false;
    }
    reader->all->include_depth++;
    bool done = !source || dm_preprocess(reader->all, source->name, &source->outline);
    reader->all->include_depth--;
    return done;
}

static bool add_file_folder(FileReader *reader, const char *rest) {
    DmTree *tree = reader->tree;
    size_t count = 0;
    for (const DmFolder *folder = tree->file_folders; folder; folder = folder->earlier) {
        count++;
    }
    if (count == MOST_FILE_FOLDERS) {
        return dm_fail(&tree->fault, reader->place, LK_ERROR_LIMIT,
                       "FILE_DIR is past the limit of %d folders", MOST_FILE_FOLDERS);
    }
    rest += *rest == '"';
    DmFolder *folder = dm_allocate(tree, sizeof *folder);
    const char *path = dm_keep(tree, span_trimmed((Span){rest, strcspn(rest, "\"")}));
    if (folder && path && strcmp(path, ".") != 0) {
        *folder = (DmFolder){tree->file_folders, path};
        tree->file_folders = folder;
    }
    return folder && path;
}

/* The start of an interrupted line must see a macro that is gone by its end. */
static bool expand_pieces(FileReader *reader) {
    DmPreprocessor *all = reader->all;
    if (all->pieces.size == 0) {
        return true;
    }
    DmCode code = {all->pieces.data, now(reader), reader->place, true};
    bool done = dm_expand(reader->macros, code, &all->expanded, &reader->tree->fault);
    Buffer expanded = all->expanded;
    /* Each #undef goes over all of it again. */
    reader->macros->expansion_work += expanded.size;
    done = done && (reader->macros->expansion_work <= MAX_DM_PROJECT_BYTES ||
                    dm_fail(&reader->tree->fault, reader->place, LK_ERROR_LIMIT,
                            "this line has too many #undefs in it"));
    all->expanded = all->pieces;
    all->pieces = expanded;
    return done;
}

static bool replay_step(FileReader *reader, const char *text) {
    DmPreprocessor *all = reader->all;
    const DmStep *step = all->next_step;
    if (!step || !text_equal(step->text, text)) {
        all->has_diverged = true;
        return dm_fail(&reader->tree->fault, reader->place, LK_ERROR_INPUT,
                       "a macro cannot change while the game runs");
    }
    all->moment = step->after;
    all->next_step = step->next;
    return true;
}

static bool define(FileReader *reader, const char *rest) {
    if (dm_word_is(dm_span(rest, dm_word_end(rest)), "FILE_DIR")) {
        return add_file_folder(reader, dm_skip_spaces(dm_word_end(rest)));
    }
    return dm_define(reader->tree, rest, reader->place);
}

/* `text` is a #define, #undef or #include. */
static bool take_step(FileReader *reader, const char *text, const char *rest) {
    if (*text == 'u' && !expand_pieces(reader)) {
        return false;
    }
    if (!reader->next_step) {
        return replay_step(reader, text);
    }
    DmStep *step = dm_allocate(reader->tree, sizeof *step);
    if (!step) {
        return false;
    }
    bool done = false;
    if (*text == 'i') {
        step->text = reader->all->pieces.size > 0 ? NULL : text;
        done = include(reader, rest);
    } else {
        step->text = text;
        done = *text == 'd' ? define(reader, rest) : dm_undefine(reader->tree, rest);
    }
    step->after = reader->tree->moment;
    *reader->next_step = step;
    reader->next_step = &step->next;
    return done;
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
    if (dm_word_is(directive, "define") || dm_word_is(directive, "undef") ||
        dm_word_is(directive, "include")) {
        return take_step(reader, text, rest);
    }
    if (dm_word_is(directive, "error")) {
        return dm_fail(&reader->tree->fault, reader->place, LK_ERROR_INPUT, "#error %s", rest);
    }
    return true;
}

/* Only a project with a macro that holds a directive pays for expanding every line as it comes. */
static bool declare(FileReader *reader, const DmPassage *line) {
    DmTree *tree = reader->tree;
    DmDeclarer *declarer = &reader->all->declarer;
    Buffer *expanded = &reader->all->expanded;
    if (!reader->macros->macros_hold_directives) {
        return dm_declare(declarer, line);
    }
    if (!dm_expand(reader->macros,
                   (DmCode){line->text + line->lines->offset, line->moment, reader->place, false}, expanded,
                   &tree->fault)) {
        return false;
    }
    const char *directive = dm_find_directive(expanded->data);
    if (!directive) {
        return dm_declare(declarer, line);
    }
    Span code = span_trimmed(dm_span(expanded->data, directive));
    const char *kept = dm_keep(tree, span_trimmed(span_of(directive + 1)));
    DmPassage before;
    return kept &&
           (code.length == 0 || (dm_keep_line(tree, code, line, &before) && dm_declare(declarer, &before))) &&
           obey(reader, kept);
}

static bool read_code(FileReader *reader, const DmPassage *line) {
    DmPreprocessor *all = reader->all;
    bool is_piece = line->lines->kind == DM_LINE_PIECE;
    if (all->pieces.size == 0 && !is_piece) {
        return declare(reader, line);
    }
    if (all->pieces.size == 0) {
        all->first_piece = *line;
        all->piece_depth = all->include_depth;
    }
    buffer_append_text(&all->pieces, line->text + line->lines->offset);
    buffer_append_text(&all->pieces, " ");
    if (!buffer_finish(&all->pieces, &reader->tree->fault)) {
        return false;
    }
    if (is_piece || all->include_depth > all->piece_depth) {
        return true;
    }
    DmPassage whole;
    Span text = span_trimmed((Span){all->pieces.data, all->pieces.size});
    all->first_piece.moment = line->moment;
    bool done = dm_keep_line(reader->tree, text, &all->first_piece, &whole);
    buffer_clear(&all->pieces);
    return done && declare(reader, &whole);
}

bool dm_preprocess(DmPreprocessor *preprocessor, const char *name, const DmOutline *outline) {
    DmTree *tree = preprocessor->declarer.tree;
    FileReader reader = {.all = preprocessor, .tree = tree, .macros = preprocessor->declarer.macros};
    if (!preprocessor->is_replay) {
        DmFile *file = dm_allocate(tree, sizeof *file);
        if (!file) {
            return false;
        }
        *file = (DmFile){tree->files, name, *outline, tree->moment, NULL};
        tree->files = file;
        reader.next_step = &file->steps;
    }
    bool is_broken = outline->count > 0 && outline->lines[outline->count - 1].kind == DM_LINE_BROKEN;
    for (size_t i = 0; i < outline->count && tree->fault.status == LK_OK; i++) {
        const DmLine *line = &outline->lines[i];
        reader.place = (DmPlace){name, line->number};
        if (line->kind == DM_LINE_BROKEN) {
            dm_fail(&tree->fault, reader.place, LK_ERROR_INPUT, "%s", outline->text + line->offset);
        } else if (line->kind == DM_LINE_DIRECTIVE) {
            obey(&reader, outline->text + line->offset);
        } else if (is_active(&reader) && !is_broken) {
            read_code(&reader, &(DmPassage){NULL, name, outline->text, line, 1, now(&reader)});
        }
    }
    if (reader.condition_count > 0) {
        dm_fail(&tree->fault, (DmPlace){name, reader.conditions[reader.condition_count - 1].line},
                LK_ERROR_INPUT, "this #if has no #endif");
    }
    if (preprocessor->pieces.size > 0 && preprocessor->piece_depth == preprocessor->include_depth) {
        dm_fail(&tree->fault, (DmPlace){name, preprocessor->first_piece.lines->number}, LK_ERROR_INPUT,
                "this bracket is never closed");
    }
    return dm_check(tree, NULL);
}

bool dm_preprocessor_finish(DmPreprocessor *preprocessor) {
    buffer_free(&preprocessor->pieces);
    buffer_free(&preprocessor->expanded);
    return dm_declarer_finish(&preprocessor->declarer);
}
