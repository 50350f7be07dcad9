/* The differences found so far, and the files that tell of them. */
#ifndef DIFF_REPORT_H
#define DIFF_REPORT_H

#include "base/arena.h"
#include "base/table.h"
#include "diff/comparison.h"
#include "dm/tree.h"
#include "pixel/png_write.h"

#include <likeness/diff.h>

typedef enum {
    DIFF_FILE,
    DIFF_STATE,
    DIFF_TYPE,
    DIFF_WORN,
    DIFF_SPECIES,
    DIFF_ACCESSORY,
    DIFF_KINDS
} DiffKind;
typedef enum { DIFF_CHANGED, DIFF_ADDED, DIFF_REMOVED, DIFF_CHANGES } DiffChange;
/* Bits. */
enum { BY_ART = 1, BY_CODE = 2 };

typedef struct Difference {
    TableLink link; /* By its pictures. */
    struct Difference *next;

    DiffKind kind;
    DiffChange change;
    unsigned cause;
    const char *name;
    const char *file, *title, *note; /* Each may be NULL. */

    /* Set by report_add. Differences of one kind with the same pictures share the first one's files. */
    const char *pictures[PICTURES];
    lk_picture_info canvas;
    size_t pixels;
    struct Difference *first_alike;
    size_t alike_count;
} Difference;

typedef struct {
    lk_diff_options options;
    const char *labels[SIDES];
    const char *path; /* Of the folder, which is made when the first file is written. */
    int folder;

    Difference *first, *last_of[DIFF_KINDS]; /* Those of a kind stand together. */
    size_t total;
    size_t counts[DIFF_KINDS][DIFF_CHANGES];
    size_t types_compared, type_count;
    bool is_partial;       /* Some subjects were not compared. */
    const char *shortfall; /* What a failure kept from being compared, as a sentence, or NULL. */
    Buffer warnings;       /* Each with a NUL. */

    Table by_pictures;
    Buffer pictures; /* JSON members: each file's data URL. */
    PngEncoder encoder;
    Arena arena;
} Report;

extern const char *const diff_change_names[DIFF_CHANGES];
extern const char *const diff_cause_names[(BY_ART | BY_CODE) + 1];
/* Generated from diff.html. */
extern const DmText diff_page[];

/* Copies the difference and its texts, and writes its pictures. `comparison` may be NULL. */
bool report_add(Report *report, const Difference *found, const Comparison *comparison, lk_error *error);
/* For the caller, and for those who read the report. */
PRINTF_LIKE(2) void report_warn(Report *report, const char *format, ...);
/* One sentence. */
void report_summarize(const Report *report, Buffer *out);
void report_markdown(const Report *report, Buffer *out);
/* Writes index.json, index.html and index.md. */
bool report_finish(Report *report, lk_error *error);
void report_free(Report *report);

#endif
