#include "base/options.h"

#include "base/number.h"
#include "base/util.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { NAME_SIZE = 64 };

static int place_among(const char *words, char separator, const char *word) {
    Span rest = span_of(words);
    for (int place = 0; rest.length > 0; place++) {
        if (span_is(span_take(&rest, separator), word)) {
            return place;
        }
    }
    return UNCHOSEN;
}

void options_add(Option options[MOST_OPTIONS + 1], const Option *more, const char *names) {
    size_t count = 0;
    while (options[count].name) {
        count++;
    }
    for (; more->name && count < MOST_OPTIONS; more++) {
        if (!names || place_among(names, ' ', more->name) != UNCHOSEN) {
            options[count++] = *more;
        }
    }
    options[count] = (Option){0};
}

/* Cut short if it is longer than any option's. */
static const char *respell(Span name, char from, char to, char out[NAME_SIZE]) {
    size_t length = MIN(name.length, NAME_SIZE - 1);
    for (size_t i = 0; i < length; i++) {
        out[i] = (char)(name.start[i] == from ? to : name.start[i]);
    }
    out[length] = '\0';
    return out;
}

Option *option_named(const Option *options, Span name) {
    char spelling[NAME_SIZE];
    name = span_of(respell(name, '_', '-', spelling));
    while (options->name && !span_is(name, options->name)) {
        options++;
    }
    return options->name ? (Option *)options : NULL;
}

void option_explain_unknown(const Option *options, const char *prefix, Span name, lk_error *error) {
    char wanted[NAME_SIZE];
    char known[MOST_OPTIONS][NAME_SIZE];
    Suggester suggester = {.wanted = respell(name, '-', '-', wanted)};
    for (size_t i = 0; options[i].name; i++) {
        suggester_offer(&suggester, respell(span_of(options[i].name), '-', *prefix ? '-' : '_', known[i]));
    }
    error_set(error, LK_ERROR_INPUT, *prefix ? "no option %s%s%s" : "no option \"%s%s\"%s", prefix, wanted,
              suggester_wording(&suggester));
}

static bool fail_value(const Option *option, const char *takes, const char *value, lk_error *error) {
    return FAIL(error, LK_ERROR_INPUT, "%s takes %s, not \"%.60s\"", option->name, takes, value);
}

static bool read_number(const Option *option, const char *value, lk_error *error) {
    bool is_whole = option->kind == OPTION_WHOLE;
    double number = 0;
    if (!number_parse(span_of(value), &number) || (is_whole && number != floor(number)) ||
        number < (double)option->lowest || number > (double)option->highest) {
        char takes[80];
        (void)snprintf(takes, sizeof takes, "a %snumber from %" PRId64 " to %" PRId64,
                       is_whole ? "whole " : "", option->lowest, option->highest);
        return fail_value(option, takes, value, error);
    }
    if (is_whole) {
        *(int64_t *)option->place = (int64_t)number;
    } else {
        *(double *)option->place = number;
    }
    return true;
}

static bool read_flag(const Option *option, const char *value, lk_error *error) {
    int place = place_among("0|false||1|true", '|', value);
    *(bool *)option->place = place > 1;
    return place != UNCHOSEN || fail_value(option, "true or false, or 1 or 0", value, error);
}

static bool add_to_list(const Option *option, const char *value, lk_error *error) {
    TextList *list = option->place;
    if (list->count == MOST_REPEATS) {
        return FAIL(error, LK_ERROR_INPUT, "%s may be given %d times at most", option->name, MOST_REPEATS);
    }
    list->items[list->count++] = value;
    return true;
}

bool option_read(const Option *option, const char *value, lk_error *error) {
    switch (option->kind) {
    case OPTION_FLAG:
        return read_flag(option, value, error);
    case OPTION_TEXT:
    case OPTION_WORD:
        *(const char **)option->place = value;
        return true;
    case OPTION_LIST:
        return add_to_list(option, value, error);
    case OPTION_WHOLE:
    case OPTION_NUMBER:
        return read_number(option, value, error);
    case OPTION_CHOICE:
        *(int *)option->place = place_among(option->value_name, '|', value);
        return *(int *)option->place != UNCHOSEN || fail_value(option, option->value_name, value, error);
    case OPTION_OBJECT:
        break;
    }
    return fail_value(option, "an object", value, error);
}

/* As a command line would have it. NULL when memory runs out. */
static const char *text_of_scalar(const Option *option, JsonDocument *document, const Json *value) {
    if (value->type == JSON_STRING) {
        return value->text;
    }
    if (option->kind == OPTION_FLAG || value->type == JSON_BOOLEAN) {
        return value->number != 0 ? "true" : "false";
    }
    Buffer digits = {0};
    number_append(&digits, value->number);
    const char *text = digits.failed ? NULL : arena_text(&document->arena, digits.data, digits.size);
    buffer_free(&digits);
    return text;
}

static bool read_scalar(const Option *option, JsonDocument *document, const Json *value, lk_error *error) {
    if (value->type != JSON_STRING && option->kind == OPTION_TEXT) {
        return JSON_FAIL_EXPECTED(document, value, error, "text");
    }
    if (value->type == JSON_NULL || value->type == JSON_ARRAY || value->type == JSON_OBJECT) {
        return JSON_FAIL_EXPECTED(document, value, error, "text or a number");
    }
    const char *text = text_of_scalar(option, document, value);
    return text ? option_read(option, text, error) || JSON_FAIL_WITHIN(document, value, error)
                : FAIL_MEMORY(error);
}

static bool read_member(const Option *options, JsonDocument *document, const Json *member, lk_error *error) {
    const Option *option = option_named(options, span_of(member->key));
    if (!option) {
        option_explain_unknown(options, "", span_of(member->key), error);
        return JSON_FAIL_WITHIN(document, member, error);
    }
    if (member->type == JSON_NULL) {
        return true;
    }
    if (option->kind == OPTION_OBJECT) {
        *(const Json **)option->place = member;
        return json_is_dm_object(member) || JSON_FAIL_EXPECTED(document, member, error, "an object");
    }
    if (option->kind != OPTION_LIST || member->type != JSON_ARRAY) {
        return read_scalar(option, document, member, error);
    }
    JSON_FOR_EACH (item, member) {
        if (!read_scalar(option, document, item, error)) {
            return false;
        }
    }
    return true;
}

bool options_read_json(const Option *options, JsonDocument *document, Span text, lk_error *error) {
    document->name = "options";
    if (text.length == 0) {
        return true;
    }
    if (!json_parse(document, text, error)) {
        return false;
    }
    const Json *root = document->root;
    if (!json_is_dm_object(root)) {
        return root->type == JSON_NULL || JSON_FAIL_EXPECTED(document, root, error, "an object");
    }
    JSON_FOR_EACH (member, root) {
        if (!read_member(options, document, member, error)) {
            return false;
        }
    }
    return true;
}
