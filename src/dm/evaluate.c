/* Constant expressions. Whatever needs a running game is unknown. */
#include "base/bounds.h"
#include "base/number.h"
#include "base/util.h"
#include "dm/operators.h"

#include <stdio.h>

typedef struct {
    DmTree *tree;
    DmSetting setting;
    const char *at;
} Parser;

static const DmValue unknown = {DM_UNKNOWN, {0}};
static const DmValue null = {DM_NULL, {0}};

static DmValue read_expression(Parser *parser);
static DmValue read_unary(Parser *parser);

static bool take(Parser *parser, const char *mark) {
    parser->at = dm_skip_spaces(parser->at);
    bool found = strncmp(parser->at, mark, strlen(mark)) == 0;
    parser->at += found ? strlen(mark) : 0;
    return found;
}

/* Passes over whatever is left before one of `stops`, in which case the value is unknown. */
static DmValue end_at(Parser *parser, DmValue value, const char *stops) {
    const char *next = dm_skip_spaces(parser->at);
    parser->at = dm_find(next, stops);
    return parser->at == next ? value : unknown;
}

static DmValue read_enclosed(Parser *parser, const char *closer) {
    DmValue value = end_at(parser, read_expression(parser), closer);
    return take(parser, closer) ? value : unknown;
}

static DmValue text_value(Parser *parser, DmKind kind, Span text) {
    const char *kept = dm_keep(parser->tree, text);
    return kept ? (DmValue){kind, {.text = kept}} : unknown;
}

static bool append_embedded(Parser *parser, Buffer *out) {
    DmValue value = read_enclosed(parser, "]");
    if (value.kind == DM_NUMBER) {
        number_append_float(out, value.number);
    } else if (value.kind == DM_TEXT || value.kind == DM_FILE || value.kind == DM_PATH) {
        buffer_append_text(out, value.text);
        parser->tree->expansion_work += strlen(value.text);
    }
    return value.kind != DM_UNKNOWN && value.kind != DM_LIST && out->size <= MAX_DM_EXPANSION_BYTES &&
           parser->tree->expansion_work <= MAX_DM_PROJECT_BYTES;
}

/* `at` is past the backslash. Returns what follows the escape. */
static const char *append_escape(const char *at, Buffer *out) {
    Span word = dm_span(at, dm_word_end(at));
    if (dm_word_is(word, "improper") || dm_word_is(word, "proper") || dm_word_is(word, "the") ||
        dm_word_is(word, "The")) {
        return at + word.length + (at[word.length] == ' ');
    }
    if (*at == '\n') {
        return dm_skip_spaces(at);
    }
    const char *letter = *at == 't' ? "\t" : at;
    buffer_append(out, *at == 'n' ? "\n" : letter, 1);
    return at + 1;
}

static DmValue read_quote(Parser *parser) {
    Span inside;
    char form = *parser->at;
    const char *after = dm_quote_end(parser->at, &inside);
    if (!after) {
        parser->at += strlen(parser->at);
        return unknown;
    }
    if (form == '\'' || form == '@') {
        parser->at = after;
        return text_value(parser, form == '@' ? DM_TEXT : DM_FILE, inside);
    }
    Buffer text = {0};
    bool known = true;
    const char *end = inside.start + inside.length;
    for (parser->at = inside.start; known && parser->at < end;) {
        size_t plain = MIN(strcspn(parser->at + 1, "\\[\"") + 1, (size_t)(end - parser->at));
        if (*parser->at == '\\') {
            parser->at = append_escape(parser->at + 1, &text);
        } else if (*parser->at == '[') {
            parser->at++;
            known = append_embedded(parser, &text);
        } else {
            buffer_append(&text, parser->at, plain);
            parser->at += plain;
        }
    }
    parser->at = MAX(after, parser->at);
    known = known && (!text.failed || dm_fail_memory(parser->tree));
    DmValue value = known ? text_value(parser, DM_TEXT, (Span){text.data, text.size}) : unknown;
    buffer_free(&text);
    return value;
}

static DmValue read_number(Parser *parser) {
    const char *start = parser->at;
    const char *at = dm_word_end(start);
    double number = 0;
    if (start[0] == '0' && (start[1] | 0x20) == 'x') {
        for (parser->at += 2; hex_digit_value(*parser->at) >= 0; parser->at++) {
            number = number * 16 + hex_digit_value(*parser->at);
        }
        return dm_number(number);
    }
    at = *at == '.' ? dm_word_end(at + 1) : at;
    at = (at[-1] | 0x20) == 'e' && (*at == '-' || *at == '+') ? dm_word_end(at + 1) : at;
    parser->at = at;
    return number_parse(dm_span(start, at), &number) ? dm_number(number) : unknown;
}

/* `at` is past the '('. */
static DmValue read_list(Parser *parser) {
    DmValue list = {DM_LIST, {.items = NULL}};
    const DmItem **end = &list.items;
    while (!take(parser, ")")) {
        DmItem *item = *parser->at ? dm_allocate(parser->tree, sizeof *item) : NULL;
        if (!item) {
            return unknown;
        }
        Span word = dm_span(parser->at, dm_word_end(parser->at));
        const char *after = dm_skip_spaces(word.start + word.length);
        if (dm_starts_word(*word.start) && after[0] == '=' && after[1] != '=') {
            item->key = text_value(parser, DM_TEXT, word);
            parser->at = after;
        } else {
            item->key = end_at(parser, read_expression(parser), "=,)");
        }
        item->value = take(parser, "=") ? end_at(parser, read_expression(parser), ",)") : null;
        take(parser, ",");
        *end = item;
        end = &item->next;
    }
    return list;
}

static DmValue make_color(Parser *parser, DmValue arguments) {
    char text[16] = "#";
    size_t count = 0;
    for (const DmItem *item = arguments.kind == DM_LIST ? arguments.items : NULL; item; item = item->next) {
        if (count == 4 || item->key.kind != DM_NUMBER) {
            return unknown;
        }
        (void)snprintf(text + 1 + 2 * count++, 3, "%02x", (unsigned char)CLAMP(item->key.number, 0, 255));
    }
    return count >= 3 ? text_value(parser, DM_TEXT, span_of(text)) : unknown;
}

static DmValue read_call(Parser *parser, Span name) {
    if (dm_word_is(name, "list") || dm_word_is(name, "alist")) {
        return read_list(parser);
    }
    if (dm_word_is(name, "rgb")) {
        return make_color(parser, read_list(parser));
    }
    const char *start = dm_skip_spaces(parser->at);
    parser->at = dm_find(start, ")");
    if (!take(parser, ")") || !dm_word_is(name, "defined")) {
        return unknown;
    }
    const DmName *macro_name = dm_find_name(parser->tree, dm_span(start, dm_word_end(start)));
    return dm_number(dm_macro_at(macro_name, parser->setting.moment) != NULL);
}

static DmValue read_word(Parser *parser) {
    DmTree *tree = parser->tree;
    const DmType *type = parser->setting.type;
    Span word = dm_span(parser->at, dm_word_end(parser->at));
    parser->at += word.length;
    if (take(parser, "(")) {
        return read_call(parser, word);
    }
    if (dm_word_is(word, "null")) {
        return null;
    }
    if (parser->setting.is_condition) {
        return dm_number(0);
    }
    if (type && type->parent && (dm_word_is(word, "type") || dm_word_is(word, "parent_type"))) {
        return (DmValue){DM_PATH, {.text = dm_word_is(word, "type") ? type->path : type->parent->path}};
    }
    const DmName *name = dm_find_name(tree, word);
    DmVar *var = dm_find_var(tree, type, name);
    var = var ? var : dm_find_var(tree, tree->root, name);
    return var && var->is_constant ? dm_var_value(tree, var) : unknown;
}

static DmValue read_primary(Parser *parser) {
    if (take(parser, "(")) {
        return read_enclosed(parser, ")");
    }
    const char *at = parser->at;
    if (dm_starts_quote(at)) {
        return read_quote(parser);
    }
    if (dm_is_digit(at[0]) || (at[0] == '.' && dm_is_digit(at[1]))) {
        return read_number(parser);
    }
    if (at[0] == '/' && dm_starts_word(at[1])) {
        parser->at = dm_path_end(at);
        return text_value(parser, DM_PATH, dm_span(at, parser->at - (parser->at[-1] == '/')));
    }
    return dm_starts_word(*at) ? read_word(parser) : unknown;
}

static DmValue read_member(Parser *parser) {
    DmValue value = read_primary(parser);
    while (take(parser, "::")) {
        Span word = dm_span(parser->at, dm_word_end(parser->at));
        const DmType *type = value.kind == DM_PATH ? dm_type(parser->tree, value.text) : NULL;
        DmVar *var = dm_find_var(parser->tree, type, dm_find_name(parser->tree, word));
        value = var ? dm_var_value(parser->tree, var) : unknown;
        parser->at += word.length;
    }
    return value;
}

static DmValue read_prefixed(Parser *parser) {
    char sign = *(parser->at = dm_skip_spaces(parser->at));
    if (sign != '-' && sign != '!' && sign != '~') {
        return read_member(parser);
    }
    parser->at++;
    DmValue value = read_unary(parser);
    if (sign == '!' && value.kind != DM_UNKNOWN) {
        return dm_number(!dm_is_true(value));
    }
    if (value.kind != DM_NUMBER) {
        return unknown;
    }
    return dm_number(sign == '-' ? -value.number : (float)(dm_bits(-1) ^ dm_bits(value.number)));
}

/* Every recursion passes through here, whether by brackets or by one var naming another. */
static DmValue read_nested(Parser *parser, DmValue (*read)(Parser *)) {
    if (parser->tree->evaluation_depth == 2 * DM_MOST_NESTING) {
        parser->at += strlen(parser->at);
        return unknown;
    }
    parser->tree->evaluation_depth++;
    DmValue value = read(parser);
    parser->tree->evaluation_depth--;
    return value;
}

static DmValue read_unary(Parser *parser) {
    return read_nested(parser, read_prefixed);
}

static DmValue read_binary(Parser *parser, int above) {
    DmValue value = read_unary(parser);
    for (const DmOperator *operation;
         (operation = dm_operator_at(dm_skip_spaces(parser->at))) && operation->precedence > above;) {
        take(parser, operation->text);
        value = dm_operate(parser->tree, operation, value, read_binary(parser, operation->precedence));
    }
    return value;
}

static DmValue read_choice(Parser *parser) {
    DmValue condition = read_binary(parser, 0);
    if (!take(parser, "?")) {
        return condition;
    }
    DmValue first = read_expression(parser);
    bool whole = take(parser, ":");
    DmValue second = read_expression(parser);
    if (!whole || condition.kind == DM_UNKNOWN) {
        return unknown;
    }
    return dm_is_true(condition) ? first : second;
}

static DmValue read_expression(Parser *parser) {
    return read_nested(parser, read_choice);
}

DmValue dm_evaluate_in(DmTree *tree, const char *expression, DmSetting setting) {
    Buffer expanded = {0};
    DmValue value = unknown;
    if (tree->fault.status == LK_OK &&
        dm_expand(tree, expression, setting.moment, setting.place, &expanded)) {
        Parser parser = {tree, setting, expanded.data};
        value = read_expression(&parser);
        const char *rest = dm_skip_spaces(parser.at);
        value = !*rest || *rest == ';' || strncmp(rest, "as ", 3) == 0 ? value : unknown;
    }
    buffer_free(&expanded);
    return value;
}

DmValue dm_var_value(DmTree *tree, DmVar *var) {
    if (var && var->expression) {
        const char *expression = var->expression;
        /* So that one that names itself is unknown. */
        var->expression = NULL;
        var->value = unknown;
        var->value =
            dm_evaluate_in(tree, expression, (DmSetting){var->owner, var->moment, dm_var_place(var), false});
    }
    return var ? var->value : null;
}

DmValue dm_get(DmTree *tree, const DmType *type, const char *name) {
    return dm_var_value(tree, dm_var(tree, type, name));
}

DmValue dm_evaluate(DmTree *tree, const char *expression) {
    return dm_evaluate_in(tree, expression, (DmSetting){NULL, tree->moment, {expression, 1}, false});
}
