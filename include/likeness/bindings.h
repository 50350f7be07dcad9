/* For bindings to other languages: options by name, and warnings without a callback. */
#ifndef LIKENESS_BINDINGS_H
#define LIKENESS_BINDINGS_H

#include "preview.h"
#include "wardrobe.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a JSON object of the options in docs/drawing.md, such as {"facing": "east", "scale": 4}, and sets
 * `format`. `wardrobe` has the floors that a background may name. It may be NULL, and so may `warnings`,
 * which the result keeps. Free the result before the context. */
LK_API const lk_draw_options *lk_draw_options_parse(lk_context *context, const lk_wardrobe *wardrobe,
                                                    const char *json, size_t size,
                                                    const lk_warnings *warnings, lk_format *format,
                                                    lk_error *error);
LK_API void lk_draw_options_free(const lk_draw_options *options);

/* The same for a drawing's options, such as {"lights": "off"}. */
LK_API const lk_preview_options *lk_preview_options_parse(const char *json, size_t size,
                                                          const lk_warnings *warnings, lk_error *error);
LK_API void lk_preview_options_free(const lk_preview_options *options);

/* A `report` for lk_warnings, whose `user` is an lk_bytes that you zero and later free. It appends the
 * message and a newline. When memory runs out, the message is dropped. */
LK_API void lk_collect_warning(void *lines, const char *message);

#ifdef __cplusplus
}
#endif

#endif
