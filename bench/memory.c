/* Draws 100,000 looks in fresh colours. Fails if memory grows once warm, or if anything stays interned. */
#include "base/error.h"
#include "support/looks.h"

#include <stdio.h>
#include <string.h>

enum { LOOKS = 100000, WARM_AFTER = 1000, COLOR_DIGITS = 6, MOST_GROWTH_MIB = 1 };

/* Rewrites every "#rrggbb" in place. An odd stride visits all colours before any comes again. */
static void recolor(Buffer *json, uint32_t *color) {
    for (char *at = json->data; (at = strstr(at, "\"#")); at += 2) {
        if (strspn(at + 2, "0123456789abcdefABCDEF") >= COLOR_DIGITS) {
            *color += 0x9e3779;
            for (int digit = 0; digit < COLOR_DIGITS; digit++) {
                at[2 + digit] = "0123456789abcdef"[*color >> (4 * digit) & 15];
            }
        }
    }
}

static void measure(Subject *subject) {
    lk_error error;
    uint32_t color = 0;
    double warm_mib = 0;
    must(buffer_finish(&subject->json, &error), &error);
    for (int i = 1; i <= LOOKS; i++) {
        recolor(&subject->json, &color);
        const lk_appearance *look = subject_parse(subject);
        lk_bytes png = {0};
        must(lk_draw_encoded(subject->renderer, look, NULL, LK_FORMAT_PNG, &png, &error), &error);
        lk_bytes_free(&png);
        lk_appearance_release(look);
        warm_mib = i == WARM_AFTER ? peak_resident_mib() : warm_mib;
    }
    double last_mib = peak_resident_mib();
    unsigned long long alive = lk_context_count(subject->context, LK_COUNT_INTERNED);
    printf("%-20s %12.1f %14.1f %6llu\n", subject->name, warm_mib, last_mib, alive);
    must((alive == 0 && last_mib - warm_mib <= MOST_GROWTH_MIB) ||
             FAIL(&error, LK_ERROR_MEMORY, "%s: memory is not flat", subject->name),
         &error);
}

int main(int argc, char **argv) {
    return for_each_look(argc, argv, "Peak resident MiB     after 1,000  after 100,000  alive", measure);
}
