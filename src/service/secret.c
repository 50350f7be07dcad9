#include "service/secret.h"

void hex_of(const unsigned char *bytes, size_t size, char *out) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < size; i++) {
        *out++ = digits[bytes[i] >> 4];
        *out++ = digits[bytes[i] & 15];
    }
    *out = '\0';
}

bool secret_new(char secret[SECRET_SIZE], lk_error *error) {
    unsigned char bytes[SECRET_SIZE / 2];
    if (!random_fill(bytes, sizeof bytes, error)) {
        return false;
    }
    hex_of(bytes, sizeof bytes, secret);
    return true;
}

bool is_secret(Span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (hex_digit_value(text.start[i]) < 0) {
            return false;
        }
    }
    return text.length == SECRET_SIZE - 1;
}
