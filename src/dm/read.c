/* Makes a tree from preludes and a project. */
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
static bool read_text(DmPreprocessor *preprocessor, const char *start, DmText source) {
    DmTree *tree = preprocessor->declarer.tree;
    Buffer copy = {0};
    DmOutline outline = {0};
    buffer_append_text(&copy, start);
    buffer_append(&copy, source.text.start, source.text.length);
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
    dm_outline_free(&outline);
    buffer_free(&copy);
    return done && dm_preprocess(preprocessor, source.name, &kept);
}

static bool read_texts(DmPreprocessor *preprocessor, const DmText *texts, size_t count) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = read_text(preprocessor, "", texts[i]);
    }
    return done;
}

static bool read_preludes(DmTree *tree, const DmReading *reading) {
    DmPreprocessor preprocessor = {.declarer = {.tree = tree, .macros = tree, .flags = DM_BUILT_IN}};
    DmVersion version = {reading->version, reading->build};
    if (!dm_complete_version(tree->roots, &version, &tree->fault)) {
        return false;
    }
    char versions[80];
    (void)snprintf(versions, sizeof versions, "#define DM_VERSION %u\n#define DM_BUILD %u\n", version.major,
                   version.build);
    bool done = read_text(&preprocessor, versions, (DmText){built_in, span_of(standard)});
    tree->fixed_start = tree->moment;
    done = done &&
           (!reading->defines || read_text(&preprocessor, "", (DmText){"(text)", span_of(reading->defines)}));
    tree->fixed_end = tree->moment;
    done = done && read_texts(&preprocessor, reading->preludes, reading->prelude_count);
    return dm_preprocessor_finish(&preprocessor) && done;
}

static bool read_project(DmTree *tree, const DmReading *reading) {
    DmPreprocessor preprocessor = {.declarer = {.tree = tree, .macros = tree}, .sources = reading->sources};
    bool done = true;
    if (reading->sources) {
        const DmSource *source = NULL;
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
    tree->file_index = reading->sources ? &reading->sources->index : NULL;
    if (dm_add_keywords(tree) && read_preludes(tree, reading) && read_project(tree, reading) &&
        dm_link_types(tree)) {
        return tree;
    }
    dm_check(tree, error);
    dm_free(tree);
    return NULL;
}
