/* Base64, and PNG files as data URLs. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/buffer.h"

#define PNG_DATA_URL_START "data:image/png;base64,"

void base64_append(Buffer *out, const void *data, size_t size);
void data_url_append(Buffer *out, const void *png, size_t size);
bool is_data_url(const char *text);
bool data_url_decode(const char *url, Buffer *out, lk_error *error);

#endif
