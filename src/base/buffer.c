#include "base/buffer.h"

#include "base/util.h"

#include <stdio.h>
#include <stdlib.h>

char *buffer_reserve(Buffer *buffer, size_t count) {
    if (buffer->failed || count > SIZE_MAX / 2 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->size + count + 1;
    if (needed > buffer->capacity) {
        size_t capacity = MAX(needed, buffer->capacity + buffer->capacity / 2 + 256);
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t count) {
    char *end = buffer_reserve(buffer, count);
    if (end && count > 0) {
        memcpy(end, bytes, count);
        buffer->size += count;
    }
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = buffer_reserve(buffer, length);
    if (end) {
        va_start(arguments, format);
        buffer->size += (size_t)vsnprintf(end, length + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_clear(Buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

bool buffer_finish(Buffer *buffer, lk_error *error) {
    char *end = buffer_reserve(buffer, 0);
    if (!end) {
        return FAIL_MEMORY(error);
    }
    *end = '\0';
    return true;
}

bool buffer_give(Buffer *buffer, lk_bytes *out, lk_error *error) {
    return buffer_give_if(true, buffer, out, error);
}

bool buffer_give_if(bool done, Buffer *buffer, lk_bytes *out, lk_error *error) {
    if (!done || !buffer_finish(buffer, error)) {
        buffer_free(buffer);
        *out = (lk_bytes){0};
        return false;
    }
    *out = (lk_bytes){buffer->data, buffer->size};
    *buffer = (Buffer){0};
    return true;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void lk_bytes_free(lk_bytes *bytes) {
    if (bytes) {
        free(bytes->data);
        *bytes = (lk_bytes){0};
    }
}
