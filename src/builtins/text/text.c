/* Cutting and comparing text, and its characters and their case. */
#include "builtins/text/text.h"

enum { LAST_CODE_POINT = 0x10FFFF };

static size_t count_characters(Vm *vm, const Text *text, size_t end) {
    size_t count = 0;
    for (size_t at = 0; at < end; at += character_size(text->bytes + at)) {
        count++;
    }
    vm_charge(vm, end / 4);
    return count;
}

size_t text_offset(Vm *vm, const Text *text, int32_t position, int detail) {
    bool walks = detail & BY_CHARACTER && !text->is_ascii;
    int64_t length = walks ? (int64_t)count_characters(vm, text, text->length) : text->length;
    size_t index = (size_t)CLAMP(position > 0 ? position - 1 : length + position, 0, length);
    size_t offset = walks ? 0 : index;
    for (; walks && index > 0; index--) {
        offset += character_size(text->bytes + offset);
    }
    return offset;
}

Value text_position(Vm *vm, const Text *text, size_t offset, int detail) {
    return count_value(
        (detail & BY_CHARACTER && !text->is_ascii ? count_characters(vm, text, offset) : offset) + 1);
}

TextRange text_range(Vm *vm, const Text *text, const NativeCall *call, uint32_t index) {
    int32_t first = is_number(argument(call, index)) ? as_whole(argument(call, index)) : 1;
    size_t start = text_offset(vm, text, first, call->detail);
    return (TextRange){start,
                       MAX(start, text_offset(vm, text, as_whole(argument(call, index + 1)), call->detail))};
}

Text *text_argument(Vm *vm, const NativeCall *call, uint32_t index) {
    Text *text = as_text(argument(call, index));
    return text ? text : as_text(vm_text_of(vm, ""));
}

static Value length_in_characters(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    if (!text) {
        return count_value(as_list(argument(call, 0)) ? as_list(argument(call, 0))->count : 0);
    }
    return count_value(text->is_ascii ? text->length : count_characters(vm, text, text->length));
}

static Value copy_text(Vm *vm, const NativeCall *call) {
    const Text *text = text_argument(vm, call, 0);
    TextRange range = text ? text_range(vm, text, call, 1) : (TextRange){0};
    return vm_text(vm, (Span){text_span(text).start + range.start, range.end - range.start});
}

static Value splice_text(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    if (!text || text->length == 0) {
        return as_text(argument(call, 3)) ? argument(call, 3) : argument(call, 0);
    }
    int32_t first = is_number(argument(call, 1)) ? as_whole(argument(call, 1)) : 1;
    size_t start = text_offset(vm, text, first, call->detail);
    size_t end = text_offset(vm, text, as_whole(argument(call, 2)), call->detail);
    if (first == 0 || start > end) {
        return vm_error(vm, "bad text or out of bounds");
    }
    Buffer spliced = {0};
    buffer_append(&spliced, text->bytes, start);
    vm_append_text(vm, &spliced, text_value(as_text(argument(call, 3))));
    buffer_append(&spliced, text->bytes + end, text->length - end);
    return vm_text_from(vm, &spliced);
}

static Value add_texts(Vm *vm, const NativeCall *call) {
    Buffer joined = {0};
    for (uint32_t i = 0; i < call->count; i++) {
        vm_append_text(vm, &joined, text_value(as_text(call->arguments[i])));
    }
    return vm_text_from(vm, &joined);
}

static Value trim(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    return text && vm_charge(vm, text->length / 8) ? vm_text(vm, span_trimmed(text_span(text))) : NULL_VALUE;
}

uint32_t code_point_at(const char *at) {
    size_t size;
    return utf8_decode(at, &size);
}

void append_code_point(Buffer *out, uint32_t code) {
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(more ? 0xFF80U >> more | code >> (6 * more) : code)};
    for (size_t i = 1; i <= more; i++) {
        bytes[i] = (uint8_t)(0x80 | (code >> (6 * (more - i)) & 0x3F));
    }
    buffer_append(out, bytes, code > 0 && code <= LAST_CODE_POINT ? more + 1 : 0);
}

/* Latin-1, Greek and Cyrillic, whose capitals lie at a fixed distance from their small letters. */
static uint32_t in_case(uint32_t code, bool is_upper) {
    static const uint32_t capitals[][3] = {{'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},
                                           {0x391, 0x3A1, 32}, {0x3A3, 0x3AB, 32}, {0x400, 0x40F, 80},
                                           {0x410, 0x42F, 32}};
    for (size_t i = 0; i < (code < 0x80 ? 1 : COUNT_OF(capitals)); i++) {
        uint32_t capital = is_upper ? code - capitals[i][2] : code;
        if (capital >= capitals[i][0] && capital <= capitals[i][1]) {
            return is_upper ? capital : capital + capitals[i][2];
        }
    }
    return code;
}

Text *text_in_case(Vm *vm, const Text *text, bool is_upper) {
    Span bytes = text_span(text);
    Buffer changed = {0};
    buffer_append(&changed, bytes.start, bytes.length);
    for (size_t at = 0; at < bytes.length && !changed.failed; at++) {
        uint8_t byte = (uint8_t)bytes.start[at];
        if (byte < 0x80) {
            changed.data[at] = (char)in_case(byte, is_upper);
        } else if (character_size(bytes.start + at) == 2) {
            /* Each letter beyond ASCII that has a case here takes two bytes in both. */
            uint32_t code = in_case(code_point_at(bytes.start + at), is_upper);
            changed.data[at++] = (char)(0xC0 | code >> 6);
            changed.data[at] = (char)(0x80 | (code & 0x3F));
        }
    }
    vm_charge(vm, changed.size / 2);
    return as_text(vm_text_from(vm, &changed));
}

/* How many of the needle's bytes are here, in either case. */
static size_t shared_length(const char *at, Span small) {
    size_t length = 0;
    while (length < small.length) {
        uint8_t byte = (uint8_t)at[length];
        if (byte >= 0x80 && character_size(at + length) == 2 && character_size(small.start + length) == 2) {
            if (in_case(code_point_at(at + length), false) != code_point_at(small.start + length)) {
                break;
            }
            length += 2;
        } else if ((byte < 0x80 ? in_case(byte, false) : byte) == (uint8_t)small.start[length]) {
            length++;
        } else {
            break;
        }
    }
    return length;
}

const char *find_in_any_case(Vm *vm, Span haystack, Span small) {
    for (size_t at = 0; at + small.length <= haystack.length; at++) {
        size_t length = shared_length(haystack.start + at, small);
        if (length == small.length) {
            return haystack.start + at;
        }
        if (length > 0 && !vm_charge(vm, length / 4)) {
            break;
        }
    }
    return NULL;
}

enum { TO_LOWER, TO_UPPER };

static Value change_case(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    return text ? text_value(text_in_case(vm, text, call->detail == TO_UPPER)) : argument(call, 0);
}

static Value canonical_key(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    Span key = text_span(call->detail & EXACT_CASE ? text : text_in_case(vm, text, false));
    Buffer kept = {0};
    for (size_t at = 0; at < key.length; at++) {
        char letter = key.start[at];
        bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '@';
        bool is_exact = (letter >= 'A' && letter <= 'Z') || letter == '_' || letter == '-';
        buffer_append(&kept, &letter, is_plain || (is_exact && call->detail & EXACT_CASE));
    }
    vm_charge(vm, key.length);
    Value result = vm_text_from(vm, &kept);
    return text ? result : NULL_VALUE;
}

/* 1 if the first comes before the second, -1 if after, and 0 if they are equal. */
static int order_of(Vm *vm, const NativeCall *call, uint32_t index) {
    const Text *a = as_text(argument(call, index));
    const Text *b = as_text(argument(call, index + 1));
    bool is_exact = call->detail & EXACT_CASE;
    int order = strcmp(text_span(is_exact ? a : text_in_case(vm, a, false)).start,
                       text_span(is_exact ? b : text_in_case(vm, b, false)).start);
    vm_charge(vm, text_span(a).length / 64);
    return (order < 0) - (order > 0);
}

static Value sort_texts(Vm *vm, const NativeCall *call) {
    int order = order_of(vm, call, 0);
    for (uint32_t i = 1; i + 1 < call->count && order != 0; i++) {
        order = order_of(vm, call, i) == order ? order : 0;
    }
    return number_value((float)order);
}

static Value compare_texts(Vm *vm, const NativeCall *call) {
    bool are_equal = true;
    for (uint32_t i = 0; i + 1 < call->count && are_equal; i++) {
        are_equal = order_of(vm, call, i) == 0;
    }
    return bool_value(are_equal);
}

static Value text_to_code(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    size_t at = text ? text_range(vm, text, call, 1).start : 0;
    return count_value(code_point_at(text_span(text).start + at));
}

static Value code_to_text(Vm *vm, const NativeCall *call) {
    Buffer text = {0};
    append_code_point(&text, (uint32_t)as_whole(argument(call, 0)));
    return vm_text_from(vm, &text);
}

const Family text_family = {
    (const Native[]){{"/proc/length_char(E)", .run = length_in_characters},
                     {"/proc/copytext(T, Start, End)", .run = copy_text},
                     {"/proc/copytext_char(T, Start, End)", copy_text, .detail = BY_CHARACTER},
                     {"/proc/splicetext(Text, Start, End, Insert)", .run = splice_text},
                     {"/proc/splicetext_char(Text, Start, End, Insert)", splice_text, .detail = BY_CHARACTER},
                     {"/proc/addtext(Arg1)", .run = add_texts},
                     {"/proc/trimtext(Text)", .run = trim},
                     {"/proc/lowertext(T)", change_case, .detail = TO_LOWER},
                     {"/proc/uppertext(T)", change_case, .detail = TO_UPPER},
                     {"/proc/ckey(Key)", .run = canonical_key},
                     {"/proc/ckeyEx(Text)", canonical_key, .detail = EXACT_CASE},
                     {"/proc/sorttext(T1, T2)", .run = sort_texts},
                     {"/proc/sorttextEx(T1, T2)", sort_texts, .detail = EXACT_CASE},
                     {"/proc/cmptext(T1, T2)", .run = compare_texts},
                     {"/proc/cmptextEx(T1, T2)", compare_texts, .detail = EXACT_CASE},
                     {"/proc/text2ascii(T, pos)", .run = text_to_code},
                     {"/proc/text2ascii_char(T, pos)", text_to_code, .detail = BY_CHARACTER},
                     {"/proc/ascii2text(N)", .run = code_to_text},
                     {0}},
    NULL};
