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

#endif
