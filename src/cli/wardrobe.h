/* What the commands that take a wardrobe share. */
#ifndef CLI_WARDROBE_H
#define CLI_WARDROBE_H

#include "cli/cli.h"

typedef struct {
    TextList files, roots;
    const char *game;
    bool allows_adult_content;
    Span character; /* If set, the only one that the wardrobe is for. */
} WardrobeChoice;

#define GAME_OPTION(text)                                                                                    \
    { "game", "CHECKOUT", "A game's wardrobe in place of the built-in one", OPTION_TEXT, text, 0, 0 }
#define WARDROBE_OPTIONS(choice)                                                                             \
    {"wardrobe",                                                                                             \
     "FILE",                                                                                                 \
     "Another wardrobe than the built-in one; several stack",                                                \
     OPTION_LIST,                                                                                            \
     &(choice)->files,                                                                                       \
     0,                                                                                                      \
     0},                                                                                                     \
        GAME_OPTION(&(choice)->game),                                                                        \
        {"adult-content",                                                                                    \
         NULL,                                                                                               \
         "With --game: allow its adult content",                                                             \
         OPTION_FLAG,                                                                                        \
         &(choice)->allows_adult_content,                                                                    \
         0,                                                                                                  \
         0},                                                                                                 \
    {                                                                                                        \
                                                                                                             \
        "root", "DIR", "Where icon paths start, before the wardrobe's own folders; may repeat", OPTION_LIST, \
            &(choice)->roots, 0, 0                                                                           \
    }

typedef struct {
    lk_game *game; /* Or NULL. */
    lk_wardrobe *wardrobe;
    lk_context *context; /* Over the roots, then the game's and the wardrobes' own folders. */
} OpenWardrobe;

/* Close it even after a failure. */
bool open_wardrobe(const WardrobeChoice *choice, OpenWardrobe *open, lk_error *error);
void close_wardrobe(OpenWardrobe *open);

#endif
