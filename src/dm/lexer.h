/* Turns lines of code into tokens, after expanding their macros. */
#ifndef DM_LEXER_H
#define DM_LEXER_H

#include "dm/syntax.h"

/* A bracket, comma, semicolon, colon, question mark or dot has its own character for a kind. */
typedef enum {
    TOKEN_END,
    TOKEN_LINE_END,
    TOKEN_WORD,
    TOKEN_CONSTANT,
    TOKEN_FILE,
    TOKEN_FORMAT_START, /* Then constants, text macros and embedded code in brackets. */
    TOKEN_FORMAT_END,
    TOKEN_TEXT_MACRO,
    TOKEN_OPERATOR,
    TOKEN_ASSIGN,
    TOKEN_SAFE_DOT,
    TOKEN_SAFE_COLON,
    TOKEN_SAFE_INDEX,
    TOKEN_SCOPE,
    TOKEN_PARENT,
    TOKEN_ELLIPSIS
} DmTokenKind;

typedef struct {
    uint8_t kind, operation, keyword;
    bool is_spaced;  /* Space comes before it. */
    uint16_t indent; /* Of its line. */
    DmPlace place;
    union {
        const DmName *name;
        DmValue value;
    };
} DmToken;

/* Zero it and set the first three. */
typedef struct {
    DmTree *tree;
    Arena *arena; /* For texts. */
    lk_error *error;
    Buffer tokens, expanded, text;
    DmToken next;
} DmLexer;

bool dm_lex_line(DmLexer *lexer, DmCode code, uint16_t indent);
/* The tokens, with enough of TOKEN_END after them to look ahead. NULL on failure. */
DmToken *dm_lexer_finish(DmLexer *lexer);
void dm_lexer_free(DmLexer *lexer);

/* As it is written, for errors. */
const char *dm_token_text(const DmToken *token);

/* ---- Between lexer.c and lex_string.c. Each returns what follows, or NULL. ---- */

void lexer_add(DmLexer *lexer, uint8_t kind, uint8_t operation);
const char *lexer_fail(DmLexer *lexer, const char *fault);
/* To the end of the line or, within a string, past the bracket that ends the embedded code. */
const char *lex_tokens(DmLexer *lexer, const char *at, int depth);
const char *lex_string(DmLexer *lexer, const char *at, int depth);
/* A file's name, or a raw string. */
const char *lex_verbatim(DmLexer *lexer, const char *at);

#endif
