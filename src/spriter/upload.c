#include "spriter/upload.h"

#include "base/json_writer.h"
#include "icon/dmi.h"
#include "pixel/png_read.h"

/* Sixteen such states, in base64, fit in one request. */
enum { MOST_SHEET_PIXELS = 4096 * 4096, MOST_STATE_KIB = 160 };

/* A small file can hold a vast picture, so its header is checked before any memory is spent. */
static bool check_area(Span file, lk_error *error) {
    return png_claimed_pixels(file.start, file.length) <= MOST_SHEET_PIXELS ||
           FAIL(error, LK_ERROR_LIMIT, "its sheet is past the limit of 16 M pixels for an upload");
}

static Image own_image(const void *icon, const IconState *state, int dir_index, int frame) {
    return icon_image(icon, state, dir_index, frame);
}

static bool write_state(const lk_icon *icon, size_t index, lk_bytes *json, lk_error *error) {
    if (index >= icon->info.state_count) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "it has only %zu states", icon->info.state_count);
    }
    IconState state = icon->states[index];
    state.facts.movement = false;
    Buffer dmi = {0};
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    lk_icon_info info = {icon->info.width, icon->info.height, 1};
    bool done = dmi_encode(NULL, &info, &state, own_image, icon, &dmi, error) &&
                (dmi.size <= (size_t)MOST_STATE_KIB * 1024 ||
                 FAIL(error, LK_ERROR_LIMIT, "the state \"%.200s\" is past the limit of %d KiB to try on",
                      state.facts.name, MOST_STATE_KIB));
    if (done) {
        json_open(&writer, '{');
        json_write_key(&writer, "icon");
        json_write_png(&writer, dmi.data, dmi.size);
        json_close(&writer, '}');
    }
    buffer_free(&dmi);
    return buffer_give_if(done, &text, json, error);
}

bool open_upload(Span file, int state, lk_bytes *json, lk_error *error) {
    lk_icon *icon = check_area(file, error) ? lk_icon_decode(file.start, file.length, error) : NULL;
    bool done = icon && (state == WHOLE_UPLOAD ? lk_icon_describe(icon, json, error)
                                               : write_state(icon, (size_t)state, json, error));
    lk_icon_free(icon);
    return done;
}
