/* What the commands that take a wardrobe share. */
#ifndef CLI_WARDROBE_H
#define CLI_WARDROBE_H

#include "cli/cli.h"

typedef struct {
    TextList files, roots;
} WardrobeChoice;

#define WARDROBE_OPTIONS(choice)                                                                             \
    {"wardrobe",                                                                                             \
     "FILE",                                                                                                 \
     "Another wardrobe than the built-in one; several stack",                                                \
     OPTION_LIST,                                                                                            \
     &(choice)->files,                                                                                       \
     0,                                                                                                      \
     0},                                                                                                     \
        ROOT_OPTION(&(choice)->roots)

typedef struct {
    lk_wardrobe *wardrobe;
    lk_context *context; /* Over the roots, then the wardrobes' own folders. */
} OpenWardrobe;

/* Close it even after a failure. */
bool open_wardrobe(const WardrobeChoice *choice, OpenWardrobe *open, lk_error *error);
void close_wardrobe(OpenWardrobe *open);

const lk_character *read_character_file(const lk_wardrobe *wardrobe, const char *path, lk_error *error);

#endif
