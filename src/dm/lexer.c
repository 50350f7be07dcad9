#include "dm/lexer.h"

#include "base/number.h"
#include "base/util.h"

#include <float.h>
#include <math.h>

enum { LOOKAHEAD = 4, MOST_TOKENS = 1024 * 1024 };

/* Longer ones come before those that they start with, and the commonest first. */
static const struct {
    char text[4];
    uint8_t kind, operation;
} marks[] = {{"(", '(', 0},
             {")", ')', 0},
             {",", ',', 0},
             {"/=", TOKEN_ASSIGN, DM_DIVIDE},
             {"/", TOKEN_OPERATOR, DM_DIVIDE},
             {"...", TOKEN_ELLIPSIS, 0},
             {"..", TOKEN_PARENT, 0},
             {".", '.', 0},
             {"==", TOKEN_OPERATOR, DM_EQUAL},
             {"=", TOKEN_ASSIGN, 0},
             {"[", '[', 0},
             {"]", ']', 0},
             {";", ';', 0},
             {"{", '{', 0},
             {"}", '}', 0},
             {"!=", TOKEN_OPERATOR, DM_NOT_EQUAL},
             {"!", TOKEN_OPERATOR, DM_NOT},
             {"&&=", TOKEN_ASSIGN, DM_AND},
             {"&&", TOKEN_OPERATOR, DM_AND},
             {"&=", TOKEN_ASSIGN, DM_BIT_AND},
             {"&", TOKEN_OPERATOR, DM_BIT_AND},
             {"||=", TOKEN_ASSIGN, DM_OR},
             {"||", TOKEN_OPERATOR, DM_OR},
             {"|=", TOKEN_ASSIGN, DM_BIT_OR},
             {"|", TOKEN_OPERATOR, DM_BIT_OR},
             {"++", TOKEN_OPERATOR, DM_INCREMENT},
             {"+=", TOKEN_ASSIGN, DM_ADD},
             {"+", TOKEN_OPERATOR, DM_ADD},
             {"--", TOKEN_OPERATOR, DM_DECREMENT},
             {"-=", TOKEN_ASSIGN, DM_SUBTRACT},
             {"-", TOKEN_OPERATOR, DM_SUBTRACT},
             {"**", TOKEN_OPERATOR, DM_POWER},
             {"*=", TOKEN_ASSIGN, DM_MULTIPLY},
             {"*", TOKEN_OPERATOR, DM_MULTIPLY},
             {"?.", TOKEN_SAFE_DOT, 0},
             {"?:", TOKEN_SAFE_COLON, 0},
             {"?[", TOKEN_SAFE_INDEX, 0},
             {"?", '?', 0},
             {"::", TOKEN_SCOPE, 0},
             {":=", TOKEN_ASSIGN, DM_ASSIGN_INTO},
             {":", ':', 0},
             {"<<=", TOKEN_ASSIGN, DM_SHIFT_LEFT},
             {"<<", TOKEN_OPERATOR, DM_SHIFT_LEFT},
             {"<=>", TOKEN_OPERATOR, DM_COMPARE},
             {"<=", TOKEN_OPERATOR, DM_LESS_EQUAL},
             {"<>", TOKEN_OPERATOR, DM_NOT_EQUAL},
             {"<", TOKEN_OPERATOR, DM_LESS},
             {">>=", TOKEN_ASSIGN, DM_SHIFT_RIGHT},
             {">>", TOKEN_OPERATOR, DM_SHIFT_RIGHT},
             {">=", TOKEN_OPERATOR, DM_GREATER_EQUAL},
             {">", TOKEN_OPERATOR, DM_GREATER},
             {"%%=", TOKEN_ASSIGN, DM_REAL_MODULO},
             {"%%", TOKEN_OPERATOR, DM_REAL_MODULO},
             {"%=", TOKEN_ASSIGN, DM_MODULO},
             {"%", TOKEN_OPERATOR, DM_MODULO},
             {"^=", TOKEN_ASSIGN, DM_BIT_XOR},
             {"^", TOKEN_OPERATOR, DM_BIT_XOR},
             {"~=", TOKEN_OPERATOR, DM_EQUIVALENT},
             {"~!", TOKEN_OPERATOR, DM_NOT_EQUIVALENT},
             {"~", TOKEN_OPERATOR, DM_BIT_NOT}};

bool dm_add_keywords(DmTree *tree) {
#define KEYWORD_TEXT(name, text) text,
    static const char *const keywords[] = {DM_KEYWORDS(KEYWORD_TEXT)};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        DmName *name = dm_add_name(tree, span_of(keywords[i]));
        if (!name) {
            return false;
        }
        name->keyword = (uint8_t)(i + 1);
    }
    return true;
}

uint8_t dm_modifier(Span word) {
    if (dm_word_is(word, "static") || dm_word_is(word, "global")) {
        return DM_STATIC;
    }
    return (uint8_t)((dm_word_is(word, "const") ? DM_CONST : 0) | (dm_word_is(word, "tmp") ? DM_TMP : 0) |
                     (dm_word_is(word, "final") ? DM_FINAL : 0));
}

const char *dm_token_text(const DmToken *token) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (marks[i].kind == token->kind && marks[i].operation == token->operation) {
            return marks[i].text;
        }
    }
    if (token->kind <= TOKEN_LINE_END) {
        return "the end of the line";
    }
    return token->kind == TOKEN_WORD ? token->name->text.start : "a value";
}

void lexer_add(DmLexer *lexer, uint8_t kind, uint8_t operation) {
    lexer->next.kind = kind;
    lexer->next.operation = operation;
    buffer_append(&lexer->tokens, &lexer->next, sizeof lexer->next);
    lexer->next.is_spaced = false;
    lexer->next.keyword = NO_KEYWORD;
}

const char *lexer_fail(DmLexer *lexer, const char *fault) {
    dm_fail(lexer->error, lexer->next.place, LK_ERROR_INPUT, "%s", fault);
    return NULL;
}

static const char *read_number(DmLexer *lexer, const char *at) {
    Span text = dm_span(at, dm_number_end(at));
    double number = 0;
    if (text.length > 1 && (at[1] | 0x20) == 'x') {
        for (size_t i = 2; i < text.length; i++) {
            number = number * 16 + hex_digit_value(at[i]);
        }
    } else if (text.length > 4 && at[text.length - 4] == '#') {
        number = at[text.length - 1] == 'F' ? INFINITY : NAN;
    } else if (!number_parse((Span){at, text.length - (at[text.length - 1] == '.')}, &number)) {
        number = INFINITY;
    }
    lexer->next.value = (DmValue){DM_NUMBER, {.number = number > FLT_MAX ? INFINITY : (float)number}};
    lexer_add(lexer, TOKEN_CONSTANT, 0);
    return at + text.length;
}

static const char *read_word(DmLexer *lexer, const char *at) {
    const char *end = dm_word_end(at);
    const DmName *name = dm_add_name(lexer->tree, dm_span(at, end));
    if (!name) {
        error_set_memory(lexer->error);
        return NULL;
    }
    lexer->next.name = name;
    lexer->next.keyword = name->keyword;
    lexer_add(lexer, TOKEN_WORD, 0);
    return end;
}

static const char *read_mark(DmLexer *lexer, const char *at) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *text = marks[i].text;
        if (at[0] != text[0] || (text[1] && (at[1] != text[1] || (text[2] && at[2] != text[2])))) {
            continue;
        }
        if ((marks[i].kind != TOKEN_SAFE_DOT && marks[i].kind != TOKEN_SAFE_COLON) || dm_starts_word(at[2])) {
            lexer_add(lexer, marks[i].kind, marks[i].operation);
            return at + strlen(text);
        }
    }
    dm_fail(lexer->error, lexer->next.place, LK_ERROR_INPUT, "\"%.20s\" is not DM code", at);
    return NULL;
}

const char *lex_tokens(DmLexer *lexer, const char *at, int depth) {
    if (depth == DM_MOST_NESTING) {
        return lexer_fail(lexer, "these strings nest too deeply");
    }
    for (int brackets = 1; at && *at && (depth == 0 || brackets > 0);) {
        if (*at == ' ' || *at == '\t' || *at == '\n' || (*at == '\\' && depth > 0)) {
            lexer->next.is_spaced = true;
            at++;
        } else if (dm_starts_word(*at)) {
            at = read_word(lexer, at);
        } else if (dm_is_digit(at[0]) || (at[0] == '.' && dm_is_digit(at[1]))) {
            at = read_number(lexer, at);
        } else if (dm_starts_quote(at)) {
            at = *at == '@' || *at == '\'' ? lex_verbatim(lexer, at) : lex_string(lexer, at, depth);
        } else {
            brackets += (*at == '[' || (at[0] == '?' && at[1] == '[')) - (*at == ']');
            at = read_mark(lexer, at);
        }
        if (lexer->tokens.size > MOST_TOKENS * sizeof(DmToken)) {
            dm_fail(lexer->error, lexer->next.place, LK_ERROR_LIMIT,
                    "this code is past the limit of %d tokens", MOST_TOKENS);
            return NULL;
        }
    }
    return at;
}

bool dm_lex_line(DmLexer *lexer, DmCode code, uint16_t indent) {
    size_t before = lexer->tokens.size;
    lexer->next = (DmToken){.is_spaced = true, .indent = indent, .place = code.place};
    if (!dm_expand(lexer->tree, code, &lexer->expanded, lexer->error) ||
        !lex_tokens(lexer, lexer->expanded.data, 0)) {
        return false;
    }
    if (lexer->tokens.size > before) {
        lexer_add(lexer, TOKEN_LINE_END, 0);
    }
    return true;
}

DmToken *dm_lexer_finish(DmLexer *lexer) {
    for (int i = 0; i < LOOKAHEAD; i++) {
        lexer_add(lexer, TOKEN_END, 0);
    }
    return buffer_finish(&lexer->tokens, lexer->error) ? (DmToken *)(void *)lexer->tokens.data : NULL;
}

void dm_lexer_free(DmLexer *lexer) {
    buffer_free(&lexer->tokens);
    buffer_free(&lexer->expanded);
    buffer_free(&lexer->text);
}
