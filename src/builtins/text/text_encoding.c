/* Text for HTML and for URLs, and its hashes. */
#include "builtins/text/text.h"

#include "base/base64.h"
#include "builtins/files/files.h"

#include <md5.h>
#include <sha1.h>
#include <stdlib.h>

static const struct {
    char character;
    const char *entity;
} entities[] = {{'&', "&amp;"},  {'<', "&lt;"},   {'>', "&gt;"},
                {'"', "&quot;"}, {'\'', "&#39;"}, {'\'', "&apos;"}};

static Value encode_html(Vm *vm, const NativeCall *call) {
    Span text = text_span(vm_to_text(vm, argument(call, 0)));
    Buffer out = {0};
    for (size_t at = 0; at < text.length && vm_charge(vm, 1) && vm_has_room(vm, out.size); at++) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && entities[i].character != text.start[at]) {
            i++;
        }
        Span form = i < COUNT_OF(entities) ? span_of(entities[i].entity) : (Span){text.start + at, 1};
        buffer_append(&out, form.start, form.length);
    }
    return vm_text_from(vm, &out);
}

/* Gives how many bytes it took. */
static size_t decode_entity(Buffer *out, const char *at) {
    for (size_t i = 0; i < COUNT_OF(entities) && *at == '&'; i++) {
        if (strncmp(at, entities[i].entity, strlen(entities[i].entity)) == 0) {
            buffer_append(out, &entities[i].character, 1);
            return strlen(entities[i].entity);
        }
    }
    if (at[0] == '&' && at[1] == '#') {
        bool is_hex = at[2] == 'x' || at[2] == 'X';
        char *end;
        unsigned long long code = strtoull(at + 2 + is_hex, &end, is_hex ? 16 : 10);
        if (*end == ';' && code > 0) {
            append_code_point(out, (uint32_t)code);
            return (size_t)(end + 1 - at);
        }
    }
    buffer_append(out, at, 1);
    return 1;
}

static Value decode_html(Vm *vm, const NativeCall *call) {
    Span text = text_span(vm_to_text(vm, argument(call, 0)));
    Buffer out = {0};
    for (size_t at = 0; at < text.length && vm_charge(vm, 1);) {
        at += decode_entity(&out, text.start + at);
    }
    return vm_text_from(vm, &out);
}

static Value encode_url(Vm *vm, const NativeCall *call) {
    Span text = text_span(vm_to_text(vm, argument(call, 0)));
    Buffer out = {0};
    for (size_t at = 0; at < text.length && vm_charge(vm, 1) && vm_has_room(vm, out.size); at++) {
        char byte = text.start[at];
        char small = (char)(byte | 0x20);
        if ((small >= 'a' && small <= 'z') || (byte >= '0' && byte <= '9') ||
            (byte && strchr(" -_.~*", byte))) {
            buffer_append(&out, byte == ' ' ? "+" : &byte, 1);
        } else {
            buffer_print(&out, "%%%02x", (uint8_t)byte);
        }
    }
    return vm_text_from(vm, &out);
}

static Value decode_url(Vm *vm, const NativeCall *call) {
    Span text = text_span(vm_to_text(vm, argument(call, 0)));
    Buffer out = {0};
    for (const char *at = text.start; at < text.start + text.length && vm_charge(vm, 1); at++) {
        uint8_t byte = *at == '+' ? ' ' : (uint8_t)*at;
        if (*at == '%' && hex_digit_value(at[1]) >= 0 && hex_digit_value(at[2]) >= 0) {
            byte = (uint8_t)(hex_digit_value(at[1]) * 16 + hex_digit_value(at[2]));
            at += 2;
        }
        buffer_append(&out, &byte, 1);
    }
    return vm_text_from(vm, &out);
}

enum { MD5, SHA1 };

static Value digest(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    const Text *bytes = as_text(as_text(given) ? given : file_contents(vm, given));
    char hex[SHA1_DIGEST_STRING_LENGTH];
    if (!bytes || !vm_charge(vm, bytes->length / 2)) {
        return NULL_VALUE;
    }
    return vm_text_of(
        vm, (call->detail == MD5 ? MD5Data : SHA1Data)((const uint8_t *)bytes->bytes, bytes->length, hex));
}

static Value file_in_base64(Vm *vm, const NativeCall *call) {
    Span bytes = text_span(as_text(file_contents(vm, argument(call, 0))));
    Buffer text = {0};
    base64_append(&text, bytes.start, bytes.length);
    return vm_text_from(vm, &text);
}

const Family text_encoding_family = {
    (const Native[]){{"/proc/html_encode(PlainText)", .run = encode_html},
                     {"/proc/html_decode(HtmlText)", .run = decode_html},
                     {"/proc/url_encode(PlainText, format)", .run = encode_url},
                     {"/proc/url_decode(UrlText)", .run = decode_url},
                     {"/proc/__base64(file)", .run = file_in_base64},
                     {"/proc/md5(T)", digest, .detail = MD5},
                     {"/proc/sha1(T)", digest, .detail = SHA1},
                     {0}},
    NULL};
