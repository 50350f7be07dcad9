#include "preview/preview_options.h"

void add_preview_options(Option options[MOST_OPTIONS + 1], PreviewOptions *given) {
    const Option table[] = {
        {"lights", "on|off", "With them off, add the glow if anything glows", OPTION_CHOICE, &given->lights,
         0, 0},
        {"lights-off", NULL, "The same as lights off", OPTION_FLAG, &given->lights_off, 0, 0},
        {"still", NULL, "Leave the animation out", OPTION_FLAG, &given->still, 0, 0},
        {"max-patches", "N", "The cap on the animation's patches (default: 32)", OPTION_WHOLE,
         &given->patches, 1, INT32_MAX},
        {"max-patch-pixels", "N", "The cap on their pixels (default: 16384)", OPTION_WHOLE,
         &given->patch_pixels, 1, INT32_MAX},
        {0},
    };
    options_add(options, table, NULL);
}

lk_preview_options settle_preview_options(const PreviewOptions *given) {
    return (lk_preview_options){.size = sizeof(lk_preview_options),
                                .lights_off = given->lights_off || given->lights == LK_LIGHTS_OFF,
                                .still = given->still,
                                .caps = {.patches = (int)given->patches, .pixels = (int)given->patch_pixels}};
}
