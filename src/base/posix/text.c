#include "base/text.h"

#include <string.h>

const char *span_find(Span text, Span wanted) {
    return memmem(text.start, text.length, wanted.start, wanted.length);
}
