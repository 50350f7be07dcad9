/* What the parts of the parser share. After an error they see only the end of the code, and a node that could
 * not be made is a spare one, so none of them checks as it goes. */
#ifndef DM_PARSER_H
#define DM_PARSER_H

#include "dm/lexer.h"

typedef struct {
    DmTree *tree;
    Arena *arena;
    lk_error *error;
    DmToken *at, *end;
    int depth;
    int open_choices;      /* Each still wants its colon. */
    bool in_for;           /* So an expression may declare a var. */
    bool in_inline_branch; /* So an `else` on a later line is not this statement's. */
    Buffer path;
    DmNode *spare;
} DmParser;

/* Zero it to begin. */
typedef struct {
    DmNode *first, *last;
} DmNodeList;

static inline bool parser_sees(const DmParser *parser, int kind) {
    return parser->at->kind == kind;
}

static inline bool parser_take(DmParser *parser, int kind) {
    bool found = parser_sees(parser, kind);
    parser->at += found;
    return found;
}

static inline bool parser_take_keyword(DmParser *parser, DmKeyword keyword) {
    bool found = parser->at->keyword == keyword;
    parser->at += found;
    return found;
}

static inline bool token_is_slash(const DmToken *token) {
    return token->kind == TOKEN_OPERATOR && token->operation == DM_DIVIDE;
}

static inline bool token_is_equals(const DmToken *token) {
    return token->kind == TOKEN_ASSIGN && token->operation == DM_NO_OPERATOR;
}

static inline bool token_ends_statement(const DmToken *token) {
    return token->kind <= TOKEN_LINE_END || token->kind == ';' || token->kind == '}';
}

/* Returns the spare node. */
DmNode *parser_fail(DmParser *parser, const char *expected);
void parser_expect(DmParser *parser, char mark);
const DmName *parser_expect_word(DmParser *parser);
/* Every recursion passes through here, and lowers `depth` on its way out. */
void parser_descend(DmParser *parser);

DmNode *parser_node(DmParser *parser, DmNodeKind kind, DmNode *left, DmNode *right);
DmNode *parser_null(DmParser *parser);
/* Counts `child`, which may be NULL, in the height of `node`, and returns it. */
DmNode *parser_hold(DmParser *parser, DmNode *node, DmNode *child);
void node_list_add(DmNodeList *list, DmNode *node);
/* Takes the text in `path` as a name. */
const DmName *parser_keep_path(DmParser *parser);

DmNode *parse_expression(DmParser *parser);
/* An expression, or a range of two. */
DmNode *parse_range(DmParser *parser);
/* Without an `in` or `as` after it. */
DmNode *parse_assignment(DmParser *parser);
DmNode *parse_choice(DmParser *parser);
/* A value with its members, indices and calls. */
DmNode *parse_operand(DmParser *parser);

uint16_t parse_filter(DmParser *parser);
/* The `new /list` that sizes in brackets stand for, or NULL if they are empty. */
DmNode *parse_sizes(DmParser *parser);
/* A var's path, sizes and `as`. `within` is the block of vars that it stands in, or NULL. */
DmNode *parse_var_name(DmParser *parser, const DmNode *within);
DmNode *parse_var_statement(DmParser *parser, const DmNode *within);
DmNode *parse_parameters(DmParser *parser);

typedef DmNode *DmItemParser(DmParser *parser, const DmNode *within);
/* Whether a block follows, in braces or on lines deeper than `indent`. */
bool parser_sees_block(const DmParser *parser, int indent);
DmNode *parse_items(DmParser *parser, int indent, DmItemParser *parse_item, const DmNode *within);
DmNode *parse_statement(DmParser *parser, const DmNode *within);
/* A block, or the one statement that follows on the line. */
DmNode *parse_body(DmParser *parser, int indent);
/* The body of an `if`, or of a switch's case. */
DmNode *parse_branch(DmParser *parser, int indent);
/* Takes the keyword that goes on with a statement, past any semicolons and line ends. */
bool parser_take_continuation(DmParser *parser, DmKeyword keyword, int indent);
/* All that is left. */
DmNode *parse_statements(DmParser *parser);

#endif
