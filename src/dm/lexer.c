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

static const struct {
    const char *word;
    DmTextMacro macro;
} text_macros[] = {{"the", DM_THE},
                   {"The", DM_THE_CAPITAL},
                   {"a", DM_A},
                   {"an", DM_A},
                   {"A", DM_A_CAPITAL},
                   {"An", DM_A_CAPITAL},
                   {"ref", DM_REF},
                   {"icon", DM_ICON},
                   {"roman", DM_ROMAN},
                   {"Roman", DM_ROMAN_CAPITAL},
                   {"he", DM_HE},
                   {"she", DM_HE},
                   {"He", DM_HE_CAPITAL},
                   {"She", DM_HE_CAPITAL},
                   {"his", DM_HIS},
                   {"His", DM_HIS_CAPITAL},
                   {"him", DM_HIM},
                   {"himself", DM_HIMSELF},
                   {"herself", DM_HIMSELF},
                   {"hers", DM_HERS},
                   {"Hers", DM_HERS_CAPITAL},
                   {"th", DM_TH},
                   {"s", DM_S}};

/* They style a client's output, and are nothing here. */
static const char *const style_macros[] = {"red",  "blue",   "green",   "black",    "yellow", "navy",
                                           "teal", "cyan",   "magenta", "beige",    "white",  "bold",
                                           "b",    "italic", "i",       "underline"};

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

static void add(DmLexer *lexer, uint8_t kind, uint8_t operation) {
    lexer->next.kind = kind;
    lexer->next.operation = operation;
    buffer_append(&lexer->tokens, &lexer->next, sizeof lexer->next);
    lexer->next.is_spaced = false;
    lexer->next.keyword = NO_KEYWORD;
}

static const char *fail(DmLexer *lexer, const char *fault) {
    dm_fail(lexer->error, lexer->next.place, LK_ERROR_INPUT, "%s", fault);
    return NULL;
}

static bool add_text(DmLexer *lexer, uint8_t kind, Span text) {
    const char *kept =
        lexer->text.failed ? NULL : arena_text(lexer->arena, text.length ? text.start : "", text.length);
    lexer->next.value = (DmValue){DM_TEXT, {.text = kept}};
    add(lexer, kind, 0);
    return kept || FAIL_MEMORY(lexer->error);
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
    add(lexer, TOKEN_CONSTANT, 0);
    return at + text.length;
}

/* ---- Strings ---- */

static const char *read_tokens(DmLexer *lexer, const char *at, int depth);

static const char *append_character(Buffer *out, const char *at, int most_digits) {
    uint32_t code = 0;
    for (; most_digits > 0 && hex_digit_value(*at) >= 0; most_digits--) {
        code = code * 16 + (uint32_t)hex_digit_value(*at++);
    }
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4] = {(unsigned char)(extra ? 0xff80U >> extra | (code >> 6 * extra & 0x1f) : code)};
    for (int i = 1; i <= extra; i++) {
        bytes[i] = (unsigned char)(0x80 | (code >> 6 * (extra - i) & 0x3f));
    }
    buffer_append(out, bytes, code && code <= 0x10ffff ? (size_t)extra + 1 : 0);
    return at;
}

static Span letters_at(const char *at) {
    const char *end = at;
    while (dm_starts_word(*end) && *end != '_') {
        end++;
    }
    return dm_span(at, end);
}

/* `at` is past the backslash. Returns what follows the escape. */
static const char *append_escape(DmLexer *lexer, const char *at) {
    Span word = letters_at(at);
    const char *past_space = at + word.length + (at[word.length] == ' ');
    if (dm_word_is(word, "improper") || dm_word_is(word, "proper")) {
        unsigned char mark[] = {DM_TEXT_MARK, *at == 'i' ? DM_MARK_IMPROPER : DM_MARK_PROPER};
        buffer_append(&lexer->text, mark, lexer->tree->is_for_running ? sizeof mark : 0);
        return past_space;
    }
    for (size_t i = 0; word.length > 0 && i < COUNT_OF(style_macros); i++) {
        if (dm_word_is(word, style_macros[i])) {
            return past_space;
        }
    }
    if ((*at == 'x' || *at == 'u' || *at == 'U') && hex_digit_value(at[1]) >= 0) {
        return append_character(&lexer->text, at + 1, *at == 'x' ? 2 : 4 + 2 * (*at == 'U'));
    }
    if (*at == '\n' || *at == ' ') {
        return *at == ' ' ? at + 1 : dm_skip_spaces(at);
    }
    if (strncmp(at, "...", 3) == 0) {
        return at + 3;
    }
    if (*at == '<' || *at == '>') {
        buffer_append_text(&lexer->text, *at == '<' ? "&lt;" : "&gt;");
        return at + 1;
    }
    const char *letter = *at == 't' ? "\t" : at;
    buffer_append(&lexer->text, *at == 'n' ? "\n" : letter, 1);
    return at + 1;
}

static int text_macro_at(const char *at) {
    Span word = letters_at(at);
    for (size_t i = 0; word.length > 0 && i < COUNT_OF(text_macros); i++) {
        if (dm_word_is(word, text_macros[i].word)) {
            return (int)text_macros[i].macro;
        }
    }
    return -1;
}

static bool end_piece(DmLexer *lexer) {
    Span text = {lexer->text.data, lexer->text.size};
    bool done = (text.length == 0 && !lexer->text.failed) || add_text(lexer, TOKEN_CONSTANT, text);
    lexer->text.size = 0;
    return done;
}

/* `at` is at a text macro or an embedded value. */
static const char *read_insertion(DmLexer *lexer, const char *at, int depth) {
    if (!end_piece(lexer)) {
        return NULL;
    }
    if (*at == '[') {
        add(lexer, '[', 0);
        return read_tokens(lexer, at + 1, depth + 1);
    }
    int macro = text_macro_at(at + 1);
    add(lexer, TOKEN_TEXT_MACRO, (uint8_t)macro);
    at += 1 + letters_at(at + 1).length;
    return at + (macro <= DM_A_CAPITAL && *at == ' ');
}

static const char *read_string(DmLexer *lexer, const char *at, int depth) {
    bool is_long = *at == '{';
    bool is_format = false;
    for (at += 1 + is_long; at && (*at != '"' || (is_long && at[1] != '}'));) {
        if (!*at || (*at == '\\' && !at[1])) {
            return fail(lexer, "this string never ends");
        }
        if (*at == '[' || (*at == '\\' && text_macro_at(at + 1) >= 0)) {
            if (!is_format) {
                add(lexer, TOKEN_FORMAT_START, 0);
            }
            is_format = true;
            at = read_insertion(lexer, at, depth);
        } else if (*at == '\\') {
            at = append_escape(lexer, at + 1);
        } else {
            size_t plain = strcspn(at + 1, "\\[\"") + 1;
            buffer_append(&lexer->text, at, plain);
            at += plain;
        }
    }
    bool done =
        at && (is_format ? end_piece(lexer)
                         : add_text(lexer, TOKEN_CONSTANT, (Span){lexer->text.data, lexer->text.size}));
    lexer->text.size = 0;
    if (is_format) {
        add(lexer, TOKEN_FORMAT_END, 0);
    }
    return done ? at + 1 + is_long : NULL;
}

/* A file's name, or a raw string. */
static const char *read_verbatim(DmLexer *lexer, const char *at) {
    Span inside;
    const char *end = dm_quote_end(at, &inside);
    if (!end) {
        return fail(lexer, "this quote never ends");
    }
    if (*at == '@') {
        size_t first = inside.length > 0 && *inside.start == '\n';
        inside = (Span){inside.start + first, inside.length - first};
        inside.length -= inside.length > 0 && inside.start[inside.length - 1] == '\n';
        return add_text(lexer, TOKEN_CONSTANT, inside) ? end : NULL;
    }
    for (const char *letter = inside.start; letter < inside.start + inside.length; letter++) {
        buffer_append(&lexer->text, letter, letter[0] != '\\' || letter[1] != '\'');
    }
    bool done = add_text(lexer, TOKEN_FILE, (Span){lexer->text.data, lexer->text.size});
    lexer->text.size = 0;
    return done ? end : NULL;
}

/* ---- Lines ---- */

static const char *read_word(DmLexer *lexer, const char *at) {
    const char *end = dm_word_end(at);
    const DmName *name = dm_add_name(lexer->tree, dm_span(at, end));
    if (!name) {
        error_set_memory(lexer->error);
        return NULL;
    }
    lexer->next.name = name;
    lexer->next.keyword = name->keyword;
    add(lexer, TOKEN_WORD, 0);
    return end;
}

static const char *read_mark(DmLexer *lexer, const char *at) {
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *text = marks[i].text;
        if (at[0] != text[0] || (text[1] && (at[1] != text[1] || (text[2] && at[2] != text[2])))) {
            continue;
        }
        if ((marks[i].kind != TOKEN_SAFE_DOT && marks[i].kind != TOKEN_SAFE_COLON) || dm_starts_word(at[2])) {
            add(lexer, marks[i].kind, marks[i].operation);
            return at + strlen(text);
        }
    }
    dm_fail(lexer->error, lexer->next.place, LK_ERROR_INPUT, "\"%.20s\" is not DM code", at);
    return NULL;
}

/* To the end of the line or, within a string, past the bracket that ends the embedded code. */
static const char *read_tokens(DmLexer *lexer, const char *at, int depth) {
    if (depth == DM_MOST_NESTING) {
        return fail(lexer, "these strings nest too deeply");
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
            at = *at == '@' || *at == '\'' ? read_verbatim(lexer, at) : read_string(lexer, at, depth);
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
        !read_tokens(lexer, lexer->expanded.data, 0)) {
        return false;
    }
    if (lexer->tokens.size > before) {
        add(lexer, TOKEN_LINE_END, 0);
    }
    return true;
}

DmToken *dm_lexer_finish(DmLexer *lexer) {
    for (int i = 0; i < LOOKAHEAD; i++) {
        add(lexer, TOKEN_END, 0);
    }
    return buffer_finish(&lexer->tokens, lexer->error) ? (DmToken *)(void *)lexer->tokens.data : NULL;
}

void dm_lexer_free(DmLexer *lexer) {
    buffer_free(&lexer->tokens);
    buffer_free(&lexer->expanded);
    buffer_free(&lexer->text);
}
