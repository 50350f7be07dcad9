/* Finding, replacing and splitting. Where the needle is a /regex, regex.c does it. */
#include "builtins/text/text.h"

typedef struct {
    Vm *vm;
    Span haystack, needle;
    bool is_exact; /* If not, the needle is in small letters. */
} Search;

static Search search_for(Vm *vm, const NativeCall *call, const Text *haystack) {
    const Text *needle = as_text(argument(call, 1));
    bool is_exact = call->detail & EXACT_CASE;
    return (Search){vm, text_span(haystack), text_span(is_exact ? needle : text_in_case(vm, needle, false)),
                    is_exact};
}

/* The offset of the first match that lies within the range, or SIZE_MAX. */
static size_t next_match(const Search *search, size_t start, size_t end) {
    if (vm_failed(search->vm) || start > end) {
        return SIZE_MAX;
    }
    const char *from = search->haystack.start + start;
    const char *found = search->is_exact
                            ? span_find((Span){from, end - start}, search->needle)
                            : find_in_any_case(search->vm, (Span){from, end - start}, search->needle);
    size_t passed = found ? (size_t)(found - from) + search->needle.length : end - start;
    vm_charge(search->vm, 1 + passed / (search->is_exact ? 16 : 2));
    return found ? (size_t)(found - search->haystack.start) : SIZE_MAX;
}

static Value find(Vm *vm, const NativeCall *call) {
    Text *text = as_text(argument(call, 0));
    if (!text) {
        return number_value(0);
    }
    TextRange range = text_range(vm, text, call, 2);
    if (is_regex(vm, argument(call, 1))) {
        return regex_find(vm, argument(call, 1), text, range, call->detail);
    }
    Search search = search_for(vm, call, text);
    size_t at = as_text(argument(call, 1)) || is_null(argument(call, 1))
                    ? next_match(&search, range.start, range.end)
                    : SIZE_MAX;
    return at == SIZE_MAX ? number_value(0) : text_position(vm, text, at, call->detail);
}

/* It looks for a match that begins at Start or before, and at End or after. */
static Value find_last(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    if (!text) {
        return number_value(0);
    }
    Search search = search_for(vm, call, text);
    size_t latest = text_offset(vm, text, as_whole(argument(call, 2)), call->detail);
    size_t end = MIN(latest + search.needle.length, text->length);
    size_t last = SIZE_MAX;
    for (size_t at = text_range(vm, text, call, 3).start; (at = next_match(&search, at, end)) != SIZE_MAX;
         at++) {
        last = at;
    }
    return last == SIZE_MAX ? number_value(0) : text_position(vm, text, last, call->detail);
}

static bool has_letter(Span text, char first, char last) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] >= first && text.start[i] <= last) {
            return true;
        }
    }
    return false;
}

/* Without Ex, a match that is in capitals, or that begins with one, passes that on to its replacement. */
static void append_in_case_of(Vm *vm, Buffer *out, const Text *replacement, Span match, Span needle) {
    size_t start = out->size;
    bool differs = memcmp(match.start, needle.start, match.length) != 0;
    bool is_upper = differs && match.length > 1 && !has_letter(match, 'a', 'z');
    vm_append_text(vm, out, text_value(is_upper ? text_in_case(vm, replacement, true) : replacement));
    if (differs && out->size > start && has_letter((Span){match.start, 1}, 'A', 'Z') &&
        has_letter((Span){out->data + start, 1}, 'a', 'z')) {
        out->data[start] = (char)(out->data[start] - 'a' + 'A');
    }
}

static Value replace(Vm *vm, const NativeCall *call) {
    Text *text = as_text(argument(call, 0));
    if (!text) {
        return argument(call, 0);
    }
    TextRange range = text_range(vm, text, call, 3);
    if (is_regex(vm, argument(call, 1))) {
        return regex_replace(vm, argument(call, 1), text, argument(call, 2), range, call->detail);
    }
    Search search = search_for(vm, call, text);
    const Text *replacement = vm_to_text(vm, argument(call, 2));
    size_t length = search.needle.length;
    /* An empty needle is found between characters. */
    size_t at = length ? range.start : MAX(range.start, 1);
    size_t end = length || range.end < text->length ? range.end : MAX(range.end, 1) - 1;
    size_t copied = 0;
    Buffer out = {0};
    for (; (at = next_match(&search, at, end)) != SIZE_MAX;
         at += length ? length : character_size(text->bytes + at)) {
        buffer_append(&out, text->bytes + copied, at - copied);
        append_in_case_of(vm, &out, replacement, (Span){text->bytes + at, length},
                          text_span(as_text(argument(call, 1))));
        copied = at + length;
    }
    buffer_append(&out, text->bytes + copied, text->length - copied);
    return vm_text_from(vm, &out);
}

static Value split(Vm *vm, const NativeCall *call) {
    Text *text = as_text(argument(call, 0));
    List *parts = vm_list_new(vm);
    if (!text || text->length == 0) {
        return list_value(parts);
    }
    TextRange range = text_range(vm, text, call, 2);
    bool keeps_delimiters = is_true(argument(call, 4));
    if (is_regex(vm, argument(call, 1))) {
        return regex_split(vm, argument(call, 1), text, range, keeps_delimiters);
    }
    Search search = search_for(vm, call, text);
    size_t length = search.needle.length;
    size_t taken = 0;
    for (size_t at = range.start;; at += length) {
        at = length ? next_match(&search, at, range.end) : at + character_size(text->bytes + at);
        if (at >= range.end || vm_failed(vm)) {
            break;
        }
        vm_list_append(vm, parts, vm_text(vm, (Span){text->bytes + taken, at - taken}));
        if (keeps_delimiters && length) {
            vm_list_append(vm, parts, argument(call, 1));
        }
        taken = at + length;
    }
    vm_list_append(vm, parts, vm_text(vm, (Span){text->bytes + taken, text->length - taken}));
    return list_value(parts);
}

enum { OUTSIDE = 4 };

static Value span(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    Span needles = text_span(as_text(argument(call, 1)));
    size_t count = 0;
    for (size_t at = text ? text_range(vm, text, call, 2).start : 0; text && at < text->length;) {
        size_t size = character_size(text->bytes + at);
        bool is_among = span_find(needles, (Span){text->bytes + at, size}) != NULL;
        if (is_among == ((call->detail & OUTSIDE) != 0) || !vm_charge(vm, 1 + needles.length / 16)) {
            break;
        }
        at += size;
        count += call->detail & BY_CHARACTER ? 1 : size;
    }
    return count_value(count);
}

/* A proc, and its twin that counts characters. */
#define BOTH(name, parameters, function, flags)                                                              \
    {"/proc/" name parameters, function, .detail = (flags)}, {                                               \
        "/proc/" name "_char" parameters, function, .detail = (flags) | BY_CHARACTER                         \
    }

const Family text_search_family = {
    (const Native[]){
        BOTH("findtext", "(Haystack, Needle, Start, End)", find, 0),
        BOTH("findtextEx", "(Haystack, Needle, Start, End)", find, EXACT_CASE),
        BOTH("findlasttext", "(Haystack, Needle, Start, End)", find_last, 0),
        BOTH("findlasttextEx", "(Haystack, Needle, Start, End)", find_last, EXACT_CASE),
        BOTH("replacetext", "(Haystack, Needle, Replacement, Start, End)", replace, 0),
        BOTH("replacetextEx", "(Haystack, Needle, Replacement, Start, End)", replace, EXACT_CASE),
        BOTH("splittext", "(Text, Delimiter, Start, End, include_delimiters)", split, EXACT_CASE),
        BOTH("spantext", "(Haystack, Needles, Start)", span, 0),
        BOTH("nonspantext", "(Haystack, Needles, Start)", span, OUTSIDE),
        {0}},
    NULL};
