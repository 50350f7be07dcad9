#include "base/base64.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_append(Buffer *out, const void *data, size_t size) {
    size_t length = (size + 2) / 3 * 4;
    char *at = buffer_reserve(out, length);
    if (!at) {
        return;
    }
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i += 3, at += 4) {
        size_t left = size - i;
        uint32_t group = (uint32_t)bytes[i] << 16 | (left > 1 ? (uint32_t)bytes[i + 1] << 8 : 0) |
                         (left > 2 ? bytes[i + 2] : 0);
        at[0] = alphabet[group >> 18];
        at[1] = alphabet[group >> 12 & 63];
        at[2] = (char)(left > 1 ? alphabet[group >> 6 & 63] : '=');
        at[3] = (char)(left > 2 ? alphabet[group & 63] : '=');
    }
    out->size += length;
}

void data_url_append(Buffer *out, const void *png, size_t size) {
    buffer_append_text(out, PNG_DATA_URL_START);
    base64_append(out, png, size);
}

bool is_data_url(const char *text) {
    return strncmp(text, "data:", 5) == 0;
}

bool data_url_decode(const char *url, Buffer *out, lk_error *error) {
    size_t start = strlen(PNG_DATA_URL_START);
    if (strncmp(url, PNG_DATA_URL_START, start) != 0) {
        return FAIL(error, LK_ERROR_INPUT, "an inline icon must begin with \"" PNG_DATA_URL_START "\"");
    }
    char *at = buffer_reserve(out, strlen(url));
    if (!at) {
        return FAIL_MEMORY(error);
    }
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *letter = url + start; *letter && *letter != '='; letter++) {
        const char *found = strchr(alphabet, *letter);
        if (!found) {
            return FAIL(error, LK_ERROR_INPUT, "character %zu is not base64", (size_t)(letter - url) + 1);
        }
        bits = bits << 6 | (uint32_t)(found - alphabet);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *at++ = (char)(bits >> bit_count & 255);
            out->size++;
        }
    }
    return true;
}
