/* A wardrobe's entries shown off by themselves, with no player. */
#ifndef SERVICE_SAMPLES_H
#define SERVICE_SAMPLES_H

#include "service/generation.h"

enum { BODY_WORD_SIZE = 256 };

typedef struct {
    const char *kind, *id;
    const char *species, *zone; /* Either may be NULL. */
    lk_warnings warnings;
} Sample;

/* The entry on the plainest body that can wear it, with nothing over it. */
const lk_appearance *sample_look(const Generation *generation, const Sample *sample, lk_error *error);
const lk_character *stock_character(const Generation *generation, const char *species, lk_error *error);

/* All that the shape and default colours of markings depend on, as a word for an address. */
void format_body_word(const lk_character *character, char word[BODY_WORD_SIZE]);
bool marking_sheet(const Generation *generation, const char *zone, const char *word, lk_bytes *png,
                   lk_bytes *index, lk_error *error);

#endif
