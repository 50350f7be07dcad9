/* One of the two games: it makes things, and draws them. */
#ifndef DIFF_SIDE_H
#define DIFF_SIDE_H

#include "base/json.h"
#include "diff/report.h"
#include "game/spawner.h"

typedef struct {
    Spawner spawner;
    lk_renderer *renderer;
    DmTree *tree;
    /* What the adapter's describe_wearer() gives. Each may be NULL. */
    const DmType *wearer, *wearable, *accessory;
    const Json *species;
    bool wears_accessories; /* Otherwise they are drawn alone. */

    Buffer description;
    JsonDocument document;
} Side;

typedef struct {
    DiffKind kind;
    const char *name; /* A type's path, or a species' id. */
    unsigned reach;   /* The causes that may have changed it. */
    bool is_compared;
} Subject;

typedef struct {
    bool exists, is_declared;
    lk_picture *picture; /* NULL after a failure, and for adult content. */
    lk_error failure;
    Buffer title;
} SubjectPicture;

/* Reads its code. Close it even after a failure. */
bool side_open(Side *side, const char *checkout, bool allows_adult_content, lk_error *error);
/* If the game does not start, `spawner.start_failure` says why. */
bool side_start(Side *side, lk_error *error);
/* Puts the wearer on the tile, so draw all that is not worn first. False if it has none. */
bool side_bring_wearer(Side *side);
void side_close(Side *side);

void side_draw(Side *side, const Subject *subject, SubjectPicture *picture_of_side);
/* What `side`'s code makes of it, drawn from the files of `art`. NULL if that cannot be done. */
lk_picture *side_draw_with_art(Side *side, const Subject *subject, const Side *art);
void subject_picture_free(SubjectPicture *picture_of_side);

#endif
