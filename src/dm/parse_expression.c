/* Operators, by precedence. */
#include "dm/parser.h"

/* Higher binds tighter. Zero is no binary operator. */
static const uint8_t precedences[DM_OPERATOR_COUNT] = {
    [DM_OR] = 1,           [DM_AND] = 2,         [DM_BIT_OR] = 3,
    [DM_BIT_XOR] = 4,      [DM_BIT_AND] = 5,     [DM_EQUAL] = 6,
    [DM_NOT_EQUAL] = 6,    [DM_EQUIVALENT] = 6,  [DM_NOT_EQUIVALENT] = 6,
    [DM_SHIFT_LEFT] = 7,   [DM_SHIFT_RIGHT] = 7, [DM_LESS] = 8,
    [DM_LESS_EQUAL] = 8,   [DM_GREATER] = 8,     [DM_GREATER_EQUAL] = 8,
    [DM_COMPARE] = 8,      [DM_ADD] = 9,         [DM_SUBTRACT] = 9,
    [DM_MULTIPLY] = 10,    [DM_DIVIDE] = 10,     [DM_MODULO] = 10,
    [DM_REAL_MODULO] = 10, [DM_POWER] = 11};

static bool is_prefix(const DmToken *token) {
    uint8_t operation = token->operation;
    return token->kind == TOKEN_OPERATOR &&
           (operation >= DM_NOT || operation == DM_SUBTRACT || operation == DM_ADD ||
            operation == DM_BIT_AND || operation == DM_MULTIPLY);
}

static DmNode *parse_unary(DmParser *parser) {
    if (!is_prefix(parser->at)) {
        return parse_operand(parser);
    }
    uint8_t operation = parser->at++->operation;
    parser_descend(parser);
    DmNode *operand = parse_unary(parser);
    parser->depth--;
    if (operation == DM_ADD) {
        return operand;
    }
    DmNode *node = parser_node(parser, NODE_PREFIX, operand, NULL);
    node->assigns |= operation == DM_INCREMENT || operation == DM_DECREMENT;
    node->operation = operation;
    return node;
}

static DmNode *parse_binary(DmParser *parser, int above) {
    DmNode *node = parse_unary(parser);
    while (parser_sees(parser, TOKEN_OPERATOR) && precedences[parser->at->operation] > above) {
        uint8_t operation = parser->at++->operation;
        node = parser_node(parser, NODE_BINARY, node, parse_binary(parser, precedences[operation]));
        node->operation = operation;
    }
    return node;
}

DmNode *parse_choice(DmParser *parser) {
    DmNode *node = parse_binary(parser, 0);
    if (!parser_take(parser, '?')) {
        return node;
    }
    parser->open_choices++;
    node = parser_node(parser, NODE_CHOICE, node, parse_assignment(parser));
    parser->open_choices--;
    parser_expect(parser, ':');
    bool is_left_out = parser_sees(parser, ']') || parser_sees(parser, ')');
    node->third = parser_hold(parser, node, is_left_out ? parser_null(parser) : parse_assignment(parser));
    return node;
}

DmNode *parse_assignment(DmParser *parser) {
    parser_descend(parser);
    DmNode *node = parse_choice(parser);
    if (parser_take(parser, TOKEN_ASSIGN)) {
        uint8_t operation = parser->at[-1].operation;
        node = parser_node(parser, NODE_ASSIGN, node, parse_assignment(parser));
        node->operation = operation;
    }
    parser->depth--;
    return node;
}

static DmNode *finish_range(DmParser *parser, DmNode *start) {
    if (!parser_take_keyword(parser, KEYWORD_TO)) {
        return start;
    }
    DmNode *node = parser_node(parser, NODE_RANGE, start, parse_assignment(parser));
    if (parser_take_keyword(parser, KEYWORD_STEP)) {
        node->third = parser_hold(parser, node, parse_assignment(parser));
    }
    return node;
}

DmNode *parse_expression(DmParser *parser) {
    int open_choices = parser->open_choices;
    parser->open_choices = 0;
    DmNode *node = parse_assignment(parser);
    for (;;) {
        if (parser_take_keyword(parser, KEYWORD_AS)) {
            (node->kind == NODE_IN ? node->left : node)->filter = parse_filter(parser);
        } else if (parser_take_keyword(parser, KEYWORD_IN)) {
            node = parser_node(parser, NODE_IN, node, finish_range(parser, parse_assignment(parser)));
        } else {
            break;
        }
    }
    parser->open_choices = open_choices;
    return node;
}

DmNode *parse_range(DmParser *parser) {
    return finish_range(parser, parse_expression(parser));
}
