#include "wardrobe/built_in.h"

#include "recipe/greyscale_path.h"

/* It is here, above the folders that use a context, so that the game's library need not hold the wardrobe. */
lk_context *lk_context_new(const lk_context_options *options, lk_error *error) {
    return context_new(options, built_in_files, &greyscale_maker, error);
}
