/* Makes a tree from preludes and a project, and takes a proc's new text. */
#include "dm/preprocessor.h"
#include "dm/syntax.h"
#include "dm/version.h"

#include <stdio.h>
#include <stdlib.h>

static const char built_in[] = "(built in)";

/* What BYOND itself provides, as far as declarations use it. */
static const char standard[] =
    "var/const/TRUE = 1\nvar/const/FALSE = 0\n#define TRUE 1\n#define FALSE 0\n"
    "var/const\n NORTH = 1; SOUTH = 2; EAST = 4; WEST = 8; UP = 16; DOWN = 32\n"
    " NORTHEAST = 5; NORTHWEST = 9; SOUTHEAST = 6; SOUTHWEST = 10\n"
    " MALE = \"male\"; FEMALE = \"female\"; NEUTER = \"neuter\"; PLURAL = \"plural\"\n"
    " FLOAT_LAYER = -1; FLOAT_PLANE = -32767\n"
    " AREA_LAYER = 1; TURF_LAYER = 2; OBJ_LAYER = 3; MOB_LAYER = 4; FLY_LAYER = 5\n"
    "/datum\n/atom/movable\n/area/parent_type = /atom\n/turf/parent_type = /atom\n"
    "/obj/parent_type = /atom/movable\n/mob/parent_type = /atom/movable\n";

/* The outline goes into the tree's own memory. `start` is put before the text. */
static bool read_text(DmPreprocessor *preprocessor, const char *start, Span text, DmPlace place) {
    DmTree *tree = preprocessor->declarer.tree;
    Buffer copy = {0};
    DmOutline outline = {0};
    buffer_append_text(&copy, start);
    buffer_append(&copy, text.start, text.length);
    bool done =
        buffer_finish(&copy, &tree->fault) && dm_outline(copy.data, copy.size, &outline, &tree->fault);
    DmOutline kept = {.count = outline.count};
    if (done && outline.count > 0) {
        const char *last = outline.text + outline.lines[outline.count - 1].offset;
        size_t size = (size_t)(last + strlen(last) + 1 - (const char *)outline.lines);
        kept.lines = dm_allocate(tree, size);
        done = kept.lines != NULL;
        if (done) {
            memcpy(kept.lines, outline.lines, size);
            kept.text = (char *)(kept.lines + kept.count);
        }
    }
    for (size_t i = 0; done && i < kept.count; i++) {
        kept.lines[i].number += place.line - 1;
    }
    dm_outline_free(&outline);
    buffer_free(&copy);
    return done && dm_preprocess(preprocessor, place.file, &kept);
}

static bool read_texts(DmPreprocessor *preprocessor, const DmText *texts, size_t count) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = read_text(preprocessor, "", texts[i].text, (DmPlace){texts[i].name, 1});
    }
    return done;
}

static bool read_preludes(DmTree *tree, const DmReading *reading) {
    DmPreprocessor preprocessor = {.declarer = {.tree = tree, .macros = tree, .flags = DM_BUILT_IN}};
    DmVersion version = {reading->version, reading->build};
    if (!dm_complete_version(tree->is_for_running ? tree->roots : NULL, &version, &tree->fault)) {
        return false;
    }
    char versions[80];
    (void)snprintf(versions, sizeof versions, "#define DM_VERSION %u\n#define DM_BUILD %u\n", version.major,
                   version.build);
    bool done = read_text(&preprocessor, versions, span_of(standard), (DmPlace){built_in, 1});
    tree->fixed_start = tree->moment;
    done = done && (!reading->defines ||
                    read_text(&preprocessor, "", span_of(reading->defines), (DmPlace){"(text)", 1}));
    tree->fixed_end = tree->moment;
    done = done && read_texts(&preprocessor, reading->preludes, reading->prelude_count);
    return dm_preprocessor_finish(&preprocessor) && done;
}

static bool read_project(DmTree *tree, const DmReading *reading) {
    DmPreprocessor preprocessor = {.declarer = {.tree = tree, .macros = tree}, .sources = reading->sources};
    bool done = true;
    if (reading->sources) {
        const DmSource *source = NULL;
        dm_sources_begin(reading->sources);
        done = (dm_sources_take(reading->sources, reading->project, &source, &tree->fault) ||
                FAIL_WITHIN(&tree->fault, "%s", reading->project)) &&
               dm_preprocess(&preprocessor, source->name, &source->outline);
    }
    done = done && read_texts(&preprocessor, reading->additions, reading->addition_count);
    return dm_preprocessor_finish(&preprocessor) && done;
}

DmTree *dm_new_tree(lk_error *error) {
    DmTree *tree = calloc(1, sizeof *tree);
    if (tree) {
        tree->root = dm_add_type(tree, span_of(""), (DmPlace){built_in, 1});
    }
    if (!tree || !tree->root) {
        dm_free(tree);
        error_set_memory(error);
        return NULL;
    }
    return tree;
}

DmTree *dm_read_with(const DmReading *reading, lk_error *error) {
    DmTree *tree = dm_new_tree(error);
    if (!tree) {
        return NULL;
    }
    tree->roots = reading->sources ? &reading->sources->roots : NULL;
    tree->is_for_running = reading->is_for_running;
    if (dm_add_keywords(tree) && read_preludes(tree, reading) && read_project(tree, reading) &&
        dm_link_types(tree)) {
        return tree;
    }
    dm_check(tree, error);
    dm_free(tree);
    return NULL;
}

DmTree *dm_read(DmSources *sources, const char *prelude, const char *project, lk_error *error) {
    return dm_read_with(&(DmReading){.defines = prelude, .sources = sources, .project = project}, error);
}

DmTree *dm_read_text(Span text, lk_error *error) {
    return dm_read_with(&(DmReading){.additions = &(DmText){"(text)", text}, .addition_count = 1}, error);
}

bool dm_replace_proc(DmTree *tree, DmProc *proc, Span text, DmPlace place, lk_error *error) {
    if (!dm_check(tree, error)) {
        return false;
    }
    if (text.length == 0 || *text.start != '(') {
        return FAIL(error, LK_ERROR_INPUT, "%s:%u: a proc's new text starts with its parameters", place.file,
                    place.line);
    }
    DmProc draft = {0};
    DmPreprocessor preprocessor = {.declarer = {.tree = tree, .macros = tree, .draft = &draft},
                                   .is_replay = true,
                                   .moment = proc->moment};
    const DmName *file = dm_add_name(tree, span_of(place.file));
    tree->expansion_work = 0;
    bool done = file && read_text(&preprocessor, "replaced", text, (DmPlace){file->text.start, place.line});
    if (dm_preprocessor_finish(&preprocessor) && done) {
        proc->place = draft.place;
        proc->parameters = draft.parameters;
        proc->body = draft.body;
    }
    done = dm_check(tree, error);
    tree->fault.status = LK_OK;
    return done;
}
