/* Windows has no memmem. This is Crochemore and Perrin's two-way search, which needs no memory. */
#include "base/text.h"

#include "base/util.h"

typedef struct {
    size_t start, period;
} Suffix;

/* The suffix that sorts last, with the bytes in their order or in its reverse. */
static Suffix last_suffix(Span text, bool is_reversed) {
    Suffix best = {0, 1};
    size_t matched = 0;
    for (size_t rival = 1; rival + matched < text.length;) {
        char ours = text.start[best.start + matched];
        char theirs = text.start[rival + matched];
        if (ours == theirs) {
            matched = (matched + 1) % best.period;
            rival += matched ? 0 : best.period;
        } else if ((theirs < ours) != is_reversed) {
            rival += matched + 1;
            matched = 0;
            best.period = rival - best.start;
        } else {
            best = (Suffix){rival++, 1};
            matched = 0;
        }
    }
    return best;
}

const char *span_find(Span text, Span wanted) {
    if (wanted.length > text.length) {
        return NULL;
    }
    if (wanted.length <= 1) {
        return wanted.length ? memchr(text.start, *wanted.start, text.length) : text.start;
    }
    Suffix forward = last_suffix(wanted, false);
    Suffix backward = last_suffix(wanted, true);
    Suffix right = forward.start > backward.start ? forward : backward;
    bool repeats = memcmp(wanted.start, wanted.start + right.period, right.start) == 0;
    size_t shift = repeats ? right.period : MAX(right.start, wanted.length - right.start) + 1;
    size_t known = 0; /* So many of the first bytes match already. */
    for (size_t at = 0; at <= text.length - wanted.length;) {
        const char *here = text.start + at;
        size_t end = MAX(right.start, known);
        while (end < wanted.length && here[end] == wanted.start[end]) {
            end++;
        }
        if (end < wanted.length) {
            at += end - right.start + 1;
            known = 0;
        } else if (known >= right.start ||
                   memcmp(here + known, wanted.start + known, right.start - known) == 0) {
            return here;
        } else {
            at += shift;
            known = repeats ? wanted.length - shift : 0;
        }
    }
    return NULL;
}
