/* What the procs on text share. */
#ifndef BUILTINS_TEXT_H
#define BUILTINS_TEXT_H

#include "builtins/builtins.h"

/* In a native's `detail`. */
enum { BY_CHARACTER = 1, EXACT_CASE = 2 };

/* Byte offsets. The start is never past the end. */
typedef struct {
    size_t start, end;
} TextRange;

/* One for a stray byte. */
static inline size_t character_size(const char *at) {
    return MAX(utf8_length((const unsigned char *)at), 1);
}

uint32_t code_point_at(const char *at);
void append_code_point(Buffer *out, uint32_t code);
/* Every character keeps its offset. NULL counts as empty. */
Text *text_in_case(Vm *vm, const Text *text, bool is_upper);
/* As memmem, for a needle that is in small letters. */
const char *find_in_any_case(Vm *vm, Span haystack, Span small);

/* The offset of a position, which counts from 1, or back from the end if it is negative. Zero is the end. */
size_t text_offset(Vm *vm, const Text *text, int32_t position, int detail);
/* The position of an offset. */
Value text_position(Vm *vm, const Text *text, size_t offset, int detail);
/* From two arguments, of which the first is at `index`. They default to the whole text. */
TextRange text_range(Vm *vm, const Text *text, const NativeCall *call, uint32_t index);
/* An argument that is no text counts as an empty one. NULL only on failure. */
Text *text_argument(Vm *vm, const NativeCall *call, uint32_t index);

/* ---- regex.c. The range is in bytes, and `detail` says what the results count. ---- */

bool is_regex(Vm *vm, Value value);
Value regex_find(Vm *vm, Value regex, Text *text, TextRange range, int detail);
Value regex_replace(Vm *vm, Value regex, Text *text, Value replacement, TextRange range, int detail);
Value regex_split(Vm *vm, Value regex, Text *text, TextRange range, bool keeps_delimiters);

#endif
