/* /regex, on PCRE2. */
#include "builtins/text/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

/* A pattern that backtracks without end is an error after this much work, or memory in KiB. */
enum {
    MOST_MATCH_WORK = 5000000,
    MOST_MATCH_KIB = 32768,
    STEPS_A_MATCH = 20,
    BYTES_A_STEP = 16,
    LONGEST_PATTERN = 1 << 20
};

typedef struct {
    pcre2_code *code;
    uint32_t group_count, highest_reference;
    size_t longest_repeat; /* The largest number after a brace. */
    bool is_global;
} Pattern;

static void free_pattern(Vm *vm, void *data) {
    (void)vm;
    Pattern *pattern = data;
    pcre2_code_free(pattern->code);
    free(pattern);
}

static const HandleKind pattern_kind = {.name = "pattern", .destroy = free_pattern};

/* PCRE2 takes only UTF-8, so a stray byte, such as that of \improper, becomes a control character. */
static const Text *without_stray_bytes(Vm *vm, const Text *text, size_t length) {
    if (!text || text->is_ascii) {
        return text;
    }
    Buffer clean = {0};
    buffer_append(&clean, text->bytes, length);
    buffer_finish(&clean, NULL);
    for (size_t at = 0; at < length && !clean.failed; at += character_size(clean.data + at)) {
        if ((uint8_t)clean.data[at] >= 0x80 && character_size(clean.data + at) == 1) {
            clean.data[at] = '\x1a';
        }
    }
    vm_charge(vm, length / 8);
    return as_text(vm_text_from(vm, &clean));
}

static bool is_set_escape(const char *at) {
    return at[0] == '\\' && at[1] && strchr("dDlLsSwW", at[1]);
}

/* BYOND's \l is a letter, and its \L anything else but a line's end. In brackets, a dash beside \w or its
 * like is only a dash. */
static void translate(Buffer *out, Span source, Pattern *pattern) {
    bool is_in_class = false;
    bool follows_set = false;
    for (size_t at = 0; at < source.length; at++) {
        char now = source.start[at];
        char next = source.start[at + 1];
        if (now == '\\' && (next == 'l' || next == 'L')) {
            const char *inside = next == 'l' ? "A-Za-z" : "\\x00-\\x09\\x0b-@\\[-`{-\\x{10ffff}";
            buffer_print(out, is_in_class ? "%s" : "[%s]", inside);
        } else if (now == '-' && is_in_class && (follows_set || is_set_escape(source.start + at + 1))) {
            buffer_append_text(out, "\\-");
        } else {
            is_in_class = now == '[' || (is_in_class && now != ']');
            buffer_append(out, source.start + at, now == '\\' && next ? 2 : 1);
        }
        uint64_t repeat = now == '{' ? strtoull(source.start + at + 1, NULL, 10) : 0;
        pattern->longest_repeat = MAX(pattern->longest_repeat, MIN(repeat, UINT16_MAX));
        follows_set = is_set_escape(source.start + at);
        at += now == '\\';
    }
}

static Value compile(Vm *vm, Span source, const char *flags) {
    uint32_t options = PCRE2_UTF | PCRE2_AUTO_CALLOUT | PCRE2_NEVER_BACKSLASH_C |
                       (strchr(flags, 'i') ? PCRE2_CASELESS : 0) |
                       (strchr(flags, 'm') ? PCRE2_MULTILINE : PCRE2_DOLLAR_ENDONLY);
    if (!vm_charge(vm, 200 + 20 * (source.length + strlen(flags)))) {
        return NULL_VALUE;
    }
    Buffer translated = {0};
    Pattern *pattern = calloc(1, sizeof *pattern);
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    int fault = PCRE2_ERROR_HEAP_FAILED;
    if (pattern) {
        translate(&translated, source, pattern);
    }
    if (pattern && context && buffer_finish(&translated, NULL)) {
        size_t offset;
        pcre2_set_compile_extra_options(context, PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL);
        pcre2_set_max_pattern_length(context, LONGEST_PATTERN);
        pattern->code =
            pcre2_compile((PCRE2_SPTR)translated.data, translated.size, options, &fault, &offset, context);
    }
    buffer_free(&translated);
    pcre2_compile_context_free(context);
    if (pattern && pattern->code) {
        size_t size = 0;
        pcre2_pattern_info(pattern->code, PCRE2_INFO_SIZE, &size);
        pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &pattern->group_count);
        pcre2_pattern_info(pattern->code, PCRE2_INFO_BACKREFMAX, &pattern->highest_reference);
        pattern->is_global = strchr(flags, 'g') != NULL;
        return vm_handle_new(vm, &pattern_kind, pattern, size + sizeof *pattern);
    }
    free(pattern);
    if (fault == PCRE2_ERROR_HEAP_FAILED) {
        vm_stop_for_memory(vm);
    }
    PCRE2_UCHAR reason[128];
    pcre2_get_error_message(fault, reason, sizeof reason);
    return vm_error(vm, "the regex \"%.100s\" is wrong: %s", source.start, (const char *)reason);
}

static Value compile_pattern(Vm *vm, const NativeCall *call) {
    const Text *source = as_text(argument(call, 0));
    return compile(vm, text_span(without_stray_bytes(vm, source, text_span(source).length)),
                   text_span(as_text(argument(call, 1))).start);
}

bool is_regex(Vm *vm, Value value) {
    return as_object(value) && is_instance(value, vm_class_named(vm, "/regex"));
}

/* One pattern at work on one text. */
typedef struct {
    Vm *vm;
    const Pattern *pattern;
    const Text *text, *subject; /* The second is what PCRE2 is given. */
    size_t end, position;
    bool is_checked; /* PCRE2 would otherwise check the rest of the text again for each match. */
} Matcher;

static Matcher matcher_for(Vm *vm, Value regex, const Text *text, size_t end) {
    const Pattern *pattern = handle_data(vm_get(vm, regex, "__pattern"), &pattern_kind);
    if (!pattern) {
        vm_error(vm, "this regex has no pattern");
    }
    return (Matcher){
        vm, pattern, text, without_stray_bytes(vm, text, end), end, .is_checked = text->is_ascii};
}

/* PCRE2 calls this before each item of the pattern. One item may run far along the text, and a counted repeat
 * or a back reference may do that and fail. */
static int count_steps(pcre2_callout_block *block, void *user) {
    Matcher *matcher = user;
    size_t now = block->current_position;
    size_t bytes =
        MAX(now, matcher->position) - MIN(now, matcher->position) + matcher->pattern->longest_repeat;
    bytes += matcher->pattern->highest_reference ? now - MIN(now, block->start_match) : 0;
    matcher->position = now;
    return vm_charge(matcher->vm, 1 + bytes / BYTES_A_STEP) ? 0 : PCRE2_ERROR_CALLOUT;
}

static int run_match(Matcher *matcher, size_t start, pcre2_match_data *found) {
    pcre2_match_context *limits = found ? pcre2_match_context_create(NULL) : NULL;
    if (!limits) {
        return PCRE2_ERROR_NOMEMORY;
    }
    pcre2_set_match_limit(limits, MOST_MATCH_WORK);
    pcre2_set_heap_limit(limits, MOST_MATCH_KIB);
    pcre2_set_callout(limits, count_steps, matcher);
    const char *bytes = matcher->subject->bytes;
    while (start < matcher->end && ((uint8_t)bytes[start] & 0xC0) == 0x80) {
        start++;
    }
    matcher->position = start;
    int result = pcre2_match(matcher->pattern->code, (PCRE2_SPTR)bytes, matcher->end, start,
                             matcher->is_checked ? PCRE2_NO_UTF_CHECK : 0, found, limits);
    pcre2_match_context_free(limits);
    matcher->is_checked = true;
    vm_charge(matcher->vm, STEPS_A_MATCH + (result < 0 ? (matcher->end - start) / BYTES_A_STEP : 0));
    return result;
}

typedef struct {
    size_t start, end;
    Value text;
    List *groups; /* NULL if the pattern has none. */
} Match;

static Value captured(Vm *vm, const Text *text, const size_t *ends) {
    return ends[0] == PCRE2_UNSET || ends[0] > ends[1]
               ? NULL_VALUE
               : vm_text(vm, (Span){text->bytes + ends[0], ends[1] - ends[0]});
}

static bool find_match(Matcher *matcher, size_t start, Match *match) {
    Vm *vm = matcher->vm;
    if (!matcher->pattern || start > matcher->end || vm_failed(vm)) {
        return false;
    }
    /* It keeps the memory that the match took, so it must not last. */
    pcre2_match_data *found = pcre2_match_data_create_from_pattern(matcher->pattern->code, NULL);
    int result = run_match(matcher, start, found);
    if (result == PCRE2_ERROR_NOMEMORY) {
        vm_stop_for_memory(vm);
    } else if (result < PCRE2_ERROR_NOMATCH) {
        vm_error(vm, "the regex needs too much work to match this text");
    } else if (result >= 0) {
        const Text *text = matcher->text;
        const size_t *ends = pcre2_get_ovector_pointer(found);
        *match = (Match){CLAMP(ends[0], start, ends[1]), MAX(ends[1], start), captured(vm, text, ends), NULL};
        match->groups = matcher->pattern->group_count ? vm_list_new(vm) : NULL;
        for (size_t i = 1; i <= matcher->pattern->group_count; i++) {
            vm_list_append(vm, match->groups,
                           i < (size_t)result ? captured(vm, text, ends + 2 * i) : NULL_VALUE);
        }
    }
    pcre2_match_data_free(found);
    return result >= 0 && !vm_failed(vm);
}

/* Where to look next, so that an empty match is not found for ever. */
static size_t after(const Text *text, const Match *match) {
    return match->end > match->start ? match->end : match->end + character_size(text->bytes + match->end);
}

static void remember(Vm *vm, Value regex, const Text *text, const Match *match, size_t next, int detail) {
    vm_set(vm, regex, "text", text_value(text));
    vm_set(vm, regex, "match", match ? match->text : NULL_VALUE);
    vm_set(vm, regex, "group", list_value(match ? match->groups : NULL));
    vm_set(vm, regex, "index", match ? text_position(vm, text, match->start, detail) : number_value(0));
    vm_set(vm, regex, "next", match ? text_position(vm, text, MIN(next, text->length), detail) : NULL_VALUE);
}

Value regex_find(Vm *vm, Value regex, Text *text, TextRange range, int detail) {
    Match match;
    Matcher matcher = matcher_for(vm, regex, text, range.end);
    bool is_found = find_match(&matcher, range.start, &match);
    remember(vm, regex, text, is_found ? &match : NULL, is_found ? match.end : 0, detail);
    return is_found ? text_position(vm, text, match.start, detail) : number_value(0);
}

/* Gives how much of the replacement it took. */
static size_t append_piece(Vm *vm, Buffer *out, const char *at, const Text *text, const Match *match) {
    uint32_t group = (uint32_t)(at[0] == '$' ? at[1] - '1' : -1);
    if (group < 9) {
        vm_append_text(vm, out,
                       match->groups && group < match->groups->count ? match->groups->items[group]
                                                                     : NULL_VALUE);
    } else if (at[0] == '$' && (at[1] == '0' || at[1] == '&')) {
        vm_append_text(vm, out, match->text);
    } else if (at[0] == '$' && at[1] == '`') {
        buffer_append(out, text->bytes, match->start);
    } else if (at[0] == '$' && at[1] == '\'') {
        buffer_append(out, text->bytes + match->end, text->length - match->end);
    } else {
        bool is_escape = at[0] == '\\' && (at[1] == '$' || at[1] == '\\');
        buffer_append(out, at + is_escape, 1);
        return is_escape ? 2 : 1;
    }
    return 2;
}

static void append_replacement(Vm *vm, Buffer *out, Value regex, Value replacement, const Text *text,
                               const Match *match) {
    if (as_proc(replacement) && !as_proc(replacement)->native) {
        List *arguments = vm_list_of(vm, &match->text, 1);
        if (arguments && (!match->groups || vm_list_add(vm, arguments, list_value(match->groups)))) {
            remember(vm, regex, text, match, match->end, 0);
            vm_append_text(vm, out,
                           vm_call_while_writing(vm, out, as_proc(replacement), regex, arguments->items,
                                                 arguments->count));
        }
        return;
    }
    Span pieces = text_span(vm_to_text(vm, replacement));
    for (size_t at = 0; at < pieces.length && vm_has_room(vm, out->size) && vm_charge(vm, 1);) {
        at += append_piece(vm, out, pieces.start + at, text, match);
    }
}

Value regex_replace(Vm *vm, Value regex, Text *text, Value replacement, TextRange range, int detail) {
    Matcher matcher = matcher_for(vm, regex, text, range.end);
    Buffer out = {0};
    size_t copied = 0;
    Match match;
    Match last = {.text = ABSENT_VALUE};
    for (size_t at = range.start; find_match(&matcher, at, &match);) {
        buffer_append(&out, text->bytes + copied, match.start - copied);
        last = match;
        last.start = out.size;
        append_replacement(vm, &out, regex, replacement, text, &match);
        copied = match.end;
        at = matcher.pattern->is_global ? after(text, &match) : SIZE_MAX;
    }
    size_t next = out.size;
    buffer_append(&out, text->bytes + copied, text->length - copied);
    Value result = vm_text_from(vm, &out);
    if (as_text(result)) {
        remember(vm, regex, as_text(result), is_absent(last.text) ? NULL : &last, next, detail);
    }
    return result;
}

Value regex_split(Vm *vm, Value regex, Text *text, TextRange range, bool keeps_delimiters) {
    Matcher matcher = matcher_for(vm, regex, text, range.end);
    List *parts = vm_list_new(vm);
    size_t taken = 0;
    Match match;
    for (size_t at = range.start; find_match(&matcher, at, &match); at = after(text, &match)) {
        if (match.start == match.end && (match.start == taken || match.start == text->length)) {
            continue;
        }
        vm_list_append(vm, parts, vm_text(vm, (Span){text->bytes + taken, match.start - taken}));
        if (keeps_delimiters || match.groups) {
            vm_list_add(vm, parts, keeps_delimiters ? match.text : list_value(match.groups));
        }
        taken = match.end;
    }
    vm_list_append(vm, parts, vm_text(vm, (Span){text->bytes + taken, text->length - taken}));
    return list_value(parts);
}

const Family regex_family = {
    (const Native[]){{"/proc/__compile_pattern(pattern, flags)", .run = compile_pattern}, {0}}, NULL};
