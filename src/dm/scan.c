#include "dm/scan.h"

static const char *digits_end(const char *at) {
    while (dm_is_digit(*at)) {
        at++;
    }
    return at;
}

const char *dm_number_end(const char *at) {
    if (at[0] == '0' && (at[1] | 0x20) == 'x') {
        return at + 2 + strspn(at + 2, "0123456789abcdefABCDEF");
    }
    at = digits_end(at);
    at = *at == '.' ? digits_end(at + 1) : at;
    if (strncmp(at, "#INF", 4) == 0 || strncmp(at, "#IND", 4) == 0) {
        return at + 4;
    }
    if ((*at | 0x20) != 'e') {
        return at;
    }
    const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
    return dm_is_digit(*exponent) ? digits_end(exponent) : at;
}

static const char *file_end(const char *at, Span *inside) {
    const char *end = at + 1;
    while (*end && *end != '\'' && *end != '\n') {
        end += end[0] == '\\' && end[1] == '\'' ? 2 : 1;
    }
    *inside = dm_span(at + 1, end);
    return *end == '\'' ? end + 1 : NULL;
}

/* @"text", with any character for the quotes, or @{"text"}, or @(END)textEND. */
static const char *raw_end(const char *at, Span *inside) {
    char closer[32] = {at[1]};
    const char *start = at + 2;
    if (!at[1] || at[1] == '\n') {
        return NULL;
    }
    if (at[1] == '{' && at[2] == '"') {
        memcpy(closer, "\"}", 3);
        start++;
    } else if (at[1] == '(') {
        size_t length = strcspn(start, ")\n");
        if (start[length] != ')' || length == 0 || length >= sizeof closer) {
            return NULL;
        }
        memcpy(closer, start, length);
        start += length + 1;
    }
    const char *end = strstr(start, closer);
    *inside = dm_span(start, end ? end : start);
    return end ? end + strlen(closer) : NULL;
}

static bool in_string(const DmWalker *walker) {
    return walker->depth > 0 && walker->closers[walker->depth - 1] != ']';
}

static const char *enter(DmWalker *walker, char closer, const char *after) {
    if (walker->depth == DM_MOST_NESTING) {
        return NULL;
    }
    walker->closers[walker->depth++] = closer;
    return after;
}

static const char *step_in_string(DmWalker *walker, const char *at) {
    bool is_long = walker->closers[walker->depth - 1] == '}';
    at += strcspn(at, "\"\\[\n");
    if (*at == '[') {
        return enter(walker, ']', at + 1);
    }
    if (at[0] == '\\' && at[1] == '\n') {
        return dm_skip_spaces(at + 1);
    }
    if (*at == '\\') {
        return at[1] ? at + 2 : NULL;
    }
    if (*at == '"' && (!is_long || at[1] == '}')) {
        walker->depth--;
        return at + 1 + is_long;
    }
    return *at && is_long ? at + 1 : NULL;
}

/* Moves on by one piece of text or code. NULL if a quote can never end. */
static const char *step(DmWalker *walker, const char *at) {
    Span inside;
    if (in_string(walker)) {
        return step_in_string(walker, at);
    }
    switch (*at) {
    case '\0':
        return NULL;
    case '"':
        return enter(walker, '"', at + 1);
    case '{':
        return at[1] == '"' ? enter(walker, '}', at + 2) : at + 1;
    case '[':
        return walker->depth ? enter(walker, ']', at + 1) : at + 1;
    case ']':
        walker->depth -= walker->depth > 0;
        return at + 1;
    case '\'':
        return file_end(at, &inside);
    case '@':
        return raw_end(at, &inside);
    default:
        return dm_is_digit(*at) ? dm_number_end(at) : at + 1;
    }
}

const char *dm_quote_end(const char *at, Span *inside) {
    if (*at == '\'' || *at == '@') {
        return *at == '@' ? raw_end(at, inside) : file_end(at, inside);
    }
    DmWalker walker;
    walker.depth = 0;
    const char *end = at;
    do {
        end = step(&walker, end);
    } while (end && walker.depth > 0);
    int quote_length = *at == '{' ? 2 : 1;
    *inside = end ? dm_span(at + quote_length, end - quote_length) : dm_span(at, at);
    return end;
}

const char *dm_find(const char *at, const char *stops) {
    for (size_t depth = 0; *at;) {
        Span inside;
        if (dm_starts_quote(at)) {
            const char *end = dm_quote_end(at, &inside);
            at = end ? end : at + strlen(at);
        } else if (dm_starts_word(*at)) {
            at = dm_word_end(at);
        } else if (depth == 0 && strchr(stops, *at)) {
            break;
        } else {
            depth += *at == '(' || *at == '[' || *at == '{';
            depth -= depth > 0 && (*at == ')' || *at == ']' || *at == '}');
            at++;
        }
    }
    return at;
}

Span dm_next_word(DmWalker *walker, const char *at) {
    while (in_string(walker) || !dm_starts_word(*at)) {
        const char *next = step(walker, at);
        if (!next) {
            return (Span){at + strlen(at), 0};
        }
        at = next;
    }
    return dm_span(at, dm_word_end(at));
}
