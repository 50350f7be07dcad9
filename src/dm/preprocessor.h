/* Goes through DM text and the files that it includes, obeys the directives, and declares the rest. */
#ifndef DM_PREPROCESSOR_H
#define DM_PREPROCESSOR_H

#include "dm/declare.h"

/* Zero it, and set the declarer's trees. */
typedef struct {
    DmDeclarer declarer;
    DmSources *sources; /* NULL if nothing can be included. */

    /* A replay changes no macro. It starts at `moment`, and must take the same steps as the first reading
     * did. */
    bool is_replay, has_diverged;
    DmMoment moment;
    const DmStep *next_step;

    int include_depth;
    Buffer pieces, expanded; /* Of a line that directives interrupt. */
    DmPassage first_piece;
    int piece_depth;
} DmPreprocessor;

/* The outline must outlast the tree. */
bool dm_preprocess(DmPreprocessor *preprocessor, const char *name, const DmOutline *outline);
/* Ends the reading, and frees the preprocessor. */
bool dm_preprocessor_finish(DmPreprocessor *preprocessor);

#endif
