#include "wardrobe/pattern.h"

#include "base/util.h"

static const char *variable_text(PatternScope *scope, const Variable *variable) {
    const char *text = NULL;
    const char *otherwise = "";
    for (size_t i = variable->case_count; i-- > 0;) {
        const VariableCase *option = &variable->cases[i];
        Traits asked = option->needs.wanted | option->needs.unwanted;
        scope->consulted |= asked;
        if (needs_met(option->needs, scope->traits)) {
            *(asked ? &text : &otherwise) = option->text;
        }
    }
    return text ? text : otherwise;
}

static const char *text_for(PatternScope *scope, Span name, char colors[COLOR_STRING_SIZE]) {
    if (span_is(name, "zone")) {
        return scope->zone == NO_ZONE ? "" : zone_names[scope->zone];
    }
    if (span_is(name, "art")) {
        return scope->entry->art;
    }
    if (span_is(name, "id")) {
        return scope->entry->id;
    }
    for (size_t i = 0; i < scope->wardrobe->variable_count; i++) {
        if (span_is(name, scope->wardrobe->variables[i].name)) {
            return variable_text(scope, &scope->wardrobe->variables[i]);
        }
    }
    if (span_is(name, "colors")) {
        colors_format(scope->paints->chosen, scope->entry->color_count, colors);
        return colors;
    }
    if (name.length == strlen("color1") && text_equal_any_case(name.start, name.length - 1, "color")) {
        unsigned index = (unsigned)(name.start[name.length - 1] - '1');
        colors_format(scope->paints->chosen + index % MOST_COLORS, 1, colors);
        return index < MOST_COLORS ? colors : NULL;
    }
    return NULL;
}

bool pattern_expand(PatternScope *scope, const char *pattern, char out[PATH_SIZE], lk_error *error) {
    size_t length = 0;
    char colors[COLOR_STRING_SIZE];
    for (const char *rest = pattern; *rest;) {
        Span part = {rest, strcspn(rest, "{")};
        rest += part.length;
        if (part.length == 0 && rest[1] == '{') {
            part.length = 1;
            rest += 2;
        } else if (part.length == 0) {
            Span name = {rest + 1, strcspn(rest + 1, "}")};
            const char *text = name.start[name.length] ? text_for(scope, name, colors) : NULL;
            if (!text) {
                return FAIL(error, LK_ERROR_INPUT, "no variable {%.*s}; write {{ for a brace",
                            (int)MIN(name.length, 60), name.start);
            }
            part = span_of(text);
            rest += name.length + 2;
        }
        if (length + part.length >= PATH_SIZE) {
            return FAIL(error, LK_ERROR_LIMIT, "a name is past the limit of %d bytes", PATH_SIZE - 1);
        }
        memcpy(out + length, part.start, part.length);
        length += part.length;
    }
    out[length] = '\0';
    return true;
}
