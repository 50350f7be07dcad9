/* The spritesheet of a zone's markings, as they look on one body. */
#ifndef CHARACTER_MARKING_SHEET_H
#define CHARACTER_MARKING_SHEET_H

#include <likeness/character.h>

enum { BODY_KEY_SIZE = 256 };

/* All that the shape and default colours of markings depend on, as text that can go in an address. */
void format_body_key(const lk_character *character, char key[BODY_KEY_SIZE]);
/* With no `key`, it is for the body of `blank`, the wardrobe's default character. */
bool marking_sheet(lk_context *context, const lk_character *blank, const char *zone, const char *key,
                   lk_bytes *png, lk_bytes *index, lk_error *error);

#endif
