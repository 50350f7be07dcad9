/* The limits on input. docs/limits.md lists them for users. */
#ifndef BASE_BOUNDS_H
#define BASE_BOUNDS_H

#include <stddef.h>
#include <stdint.h>

#define MEBIBYTE ((size_t)1024 * 1024)

#define MAX_IMAGE_PIXELS ((int64_t)64 * 1024 * 1024)
#define MAX_ICON_FILE_BYTES (320 * MEBIBYTE)
#define MAX_ICON_STATES 16384
#define MAX_STATE_FRAMES 4096
#define MAX_ICON_IMAGES 1000000
#define MAX_INLINE_PIXELS ((uint64_t)16 * 1024 * 1024)
#define MAX_DESCRIPTION_BYTES (4 * MEBIBYTE)

#define MAX_JSON_BYTES (64 * MEBIBYTE)
#define MAX_JSON_VALUES 5000000
#define MAX_LOOK_DEPTH 128
#define MAX_LOOK_NODES 100000
#define MAX_NODE_STEPS 4096
#define MAX_NODE_FILTERS 1024

#define MAX_DM_FILE_BYTES (32 * MEBIBYTE)
#define MAX_DM_PROJECT_BYTES (512 * MEBIBYTE)
#define MAX_DM_EXPANSION_BYTES (4 * MEBIBYTE)

#define MAX_FACING_SIDE 4096
#define MAX_SCALE 256
#define MAX_PIXEL_OPERATIONS ((uint64_t)2000000000)
/* A 32-bit process is a game's, with little address space to spare. */
#define MAX_LOOK_OPERATIONS (sizeof(void *) < 8 ? MAX_PIXEL_OPERATIONS / 10 : MAX_PIXEL_OPERATIONS)
#define MAX_PICTURE_PIXELS (sizeof(void *) < 8 ? MAX_IMAGE_PIXELS / 4 : MAX_IMAGE_PIXELS)
#define MAX_SURFACE_BYTES ((sizeof(void *) < 8 ? 96 : 256) * MEBIBYTE)

#define DEFAULT_MEMORY_BUDGET (64 * MEBIBYTE)

#endif
