/* Words that nobody can guess. */
#ifndef SERVICE_SECRET_H
#define SERVICE_SECRET_H

#include "base/system.h"
#include "base/text.h"

/* 128 bits as hex digits, and a NUL. */
enum { SECRET_SIZE = 33 };

bool secret_new(char secret[SECRET_SIZE], lk_error *error);
bool is_secret(Span text);
/* Writes two digits a byte, and a NUL. */
void hex_of(const unsigned char *bytes, size_t size, char *out);

#endif
