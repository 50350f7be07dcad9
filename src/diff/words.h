/* The names of what has changed, and finding them in code: identifiers, types' paths and files' names. Letter
 * case is ignored. A zeroed set is empty. */
#ifndef DIFF_WORDS_H
#define DIFF_WORDS_H

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"

typedef struct {
    Table table;
    Arena arena;
    bool has_grown, failed; /* For the caller to clear, and to check at the end. */
} Words;

/* `causes` are bits, which a word gathers. */
void words_add(Words *words, Span word, unsigned causes);
/* Code may spell a file's folders in several ways, so only its name is kept. */
void words_add_file(Words *words, const char *path, unsigned causes);
/* Every run of its parts: "red_hat-on" gives "red", "red_hat", "hat-on" and so on. */
void words_add_parts(Words *words, const char *name, unsigned causes);

unsigned words_find(const Words *words, Span word);
/* The causes of all the words that it has. `code` may be NULL. */
unsigned words_in_code(const Words *words, const char *code);
void words_free(Words *words);

#endif
