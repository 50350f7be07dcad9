/* The built-in wardrobe and its icons. */
#ifndef WARDROBE_BUILT_IN_H
#define WARDROBE_BUILT_IN_H

#include "base/embedded.h"

#define EMBEDDED_FOLDER "builtin"

/* The build makes it. */
extern const EmbeddedFile built_in_files[];

#endif
