/* /regex, on PCRE2. */
#include "builtins/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

/* A pattern that backtracks without end is an error after this much work, or memory in KiB. */
enum { MOST_MATCH_WORK = 5000000, MOST_MATCH_KIB = 32768, STEPS_A_CALLOUT = 1 };

typedef struct {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    uint32_t group_count;
    bool is_global;
} Pattern;

static void free_pattern(Vm *vm, void *data) {
    (void)vm;
    Pattern *pattern = data;
    pcre2_match_context_free(pattern->limits);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

static const HandleKind pattern_kind = {.name = "pattern", .destroy = free_pattern};

/* BYOND's \l is a letter, and its \L anything else but a line's end. */
static void translate(Buffer *out, Span source) {
    bool is_in_class = false;
    for (size_t at = 0; at < source.length; at++) {
        char now = source.start[at];
        char next = source.start[at + 1];
        if (now == '\\' && (next == 'l' || next == 'L')) {
            const char *inside = next == 'l' ? "A-Za-z" : "\\x00-\\x09\\x0b-@\\[-`{-\\x{10ffff}";
            buffer_print(out, is_in_class ? "%s" : "[%s]", inside);
        } else {
            is_in_class = now == '[' || (is_in_class && now != ']');
            buffer_append(out, source.start + at, now == '\\' && next ? 2 : 1);
        }
        at += now == '\\';
    }
}

/* Matching counts against the budget of steps. */
static int count_step(pcre2_callout_block *block, void *vm) {
    (void)block;
    return vm_charge(vm, STEPS_A_CALLOUT) ? 0 : PCRE2_ERROR_CALLOUT;
}

static Value compile(Vm *vm, Span source, const char *flags) {
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT | PCRE2_NEVER_BACKSLASH_C |
                       (strchr(flags, 'i') ? PCRE2_CASELESS : 0) |
                       (strchr(flags, 'm') ? PCRE2_MULTILINE : PCRE2_DOLLAR_ENDONLY);
    Buffer translated = {0};
    translate(&translated, source);
    Pattern *pattern = calloc(1, sizeof *pattern);
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    int fault = PCRE2_ERROR_HEAP_FAILED;
    if (pattern && context && buffer_finish(&translated, NULL)) {
        size_t offset;
        pcre2_set_compile_extra_options(context, PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL);
        pattern->code =
            pcre2_compile((PCRE2_SPTR)translated.data, translated.size, options, &fault, &offset, context);
        pattern->match = pattern->code ? pcre2_match_data_create_from_pattern(pattern->code, NULL) : NULL;
        pattern->limits = pcre2_match_context_create(NULL);
    }
    vm_charge(vm, 200 + 20 * translated.size);
    buffer_free(&translated);
    pcre2_compile_context_free(context);
    if (pattern && pattern->match && pattern->limits) {
        size_t size = 0;
        pcre2_pattern_info(pattern->code, PCRE2_INFO_SIZE, &size);
        pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &pattern->group_count);
        pcre2_set_match_limit(pattern->limits, MOST_MATCH_WORK);
        pcre2_set_heap_limit(pattern->limits, MOST_MATCH_KIB);
        pcre2_set_callout(pattern->limits, count_step, vm);
        pattern->is_global = strchr(flags, 'g') != NULL;
        return vm_handle_new(vm, &pattern_kind, pattern, size + 32 * (size_t)pattern->group_count + 512);
    }
    if (!pattern || pattern->code || fault == PCRE2_ERROR_HEAP_FAILED) {
        vm_stop_for_memory(vm);
    }
    PCRE2_UCHAR reason[128];
    pcre2_get_error_message(fault, reason, sizeof reason);
    if (pattern) {
        free_pattern(vm, pattern);
    }
    return vm_error(vm, "the regex \"%.100s\" is wrong: %s", source.start, (const char *)reason);
}

static Value compile_pattern(Vm *vm, const NativeCall *call) {
    return compile(vm, text_span(as_text(argument(call, 0))), text_span(as_text(argument(call, 1))).start);
}

bool is_regex(Vm *vm, Value value) {
    return as_object(value) && is_instance(value, vm_class_named(vm, "/regex"));
}

static const Pattern *pattern_of(Vm *vm, Value regex) {
    const Pattern *pattern = handle_data(vm_get(vm, regex, "__pattern"), &pattern_kind);
    if (!pattern) {
        vm_error(vm, "this regex has no pattern");
    }
    return pattern;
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

static bool find_match(Vm *vm, const Pattern *pattern, const Text *text, size_t start, size_t end,
                       Match *match) {
    if (!pattern || start > end || vm_failed(vm)) {
        return false;
    }
    int result =
        pcre2_match(pattern->code, (PCRE2_SPTR)text->bytes, end, start, 0, pattern->match, pattern->limits);
    vm_charge(vm, (end - start) / 64);
    if (result == PCRE2_ERROR_NOMEMORY) {
        vm_stop_for_memory(vm);
    } else if (result < PCRE2_ERROR_NOMATCH) {
        vm_error(vm, "the regex needs too much work to match this text");
    }
    if (result < 0) {
        return false;
    }
    const size_t *ends = pcre2_get_ovector_pointer(pattern->match);
    *match = (Match){CLAMP(ends[0], start, ends[1]), MAX(ends[1], start), captured(vm, text, ends), NULL};
    match->groups = pattern->group_count ? vm_list_new(vm) : NULL;
    for (size_t i = 1; i <= pattern->group_count; i++) {
        vm_list_append(vm, match->groups, i < (size_t)result ? captured(vm, text, ends + 2 * i) : NULL_VALUE);
    }
    return !vm_failed(vm);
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
    bool is_found = find_match(vm, pattern_of(vm, regex), text, range.start, range.end, &match);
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
                           vm_call(vm, as_proc(replacement), regex, arguments->items, arguments->count));
        }
        return;
    }
    Span pieces = text_span(vm_to_text(vm, replacement));
    for (size_t at = 0; at < pieces.length && vm_has_room(vm, out->size) && vm_charge(vm, 1);) {
        at += append_piece(vm, out, pieces.start + at, text, match);
    }
}

Value regex_replace(Vm *vm, Value regex, Text *text, Value replacement, TextRange range, int detail) {
    const Pattern *pattern = pattern_of(vm, regex);
    Buffer out = {0};
    size_t copied = 0;
    Match match;
    Match last = {.text = ABSENT_VALUE};
    for (size_t at = range.start; find_match(vm, pattern, text, at, range.end, &match);) {
        buffer_append(&out, text->bytes + copied, match.start - copied);
        last = match;
        last.start = out.size;
        append_replacement(vm, &out, regex, replacement, text, &match);
        copied = match.end;
        at = pattern->is_global ? after(text, &match) : SIZE_MAX;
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
    const Pattern *pattern = pattern_of(vm, regex);
    List *parts = vm_list_new(vm);
    size_t taken = 0;
    Match match;
    for (size_t at = range.start; find_match(vm, pattern, text, at, range.end, &match);
         at = after(text, &match)) {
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
