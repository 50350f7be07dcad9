/* What a game never uses. With these defined here, the linker leaves the real ones out of the library. */
#include "base/embedded.h"
#include "pixel/gif_write.h"

const EmbeddedFile embedded_files[] = {{0}};

bool encode_gif(const lk_picture *picture, Buffer *out, lk_error *error) {
    (void)picture;
    (void)out;
    return FAIL(error, LK_ERROR_INPUT, "the game's library does not write GIFs");
}
