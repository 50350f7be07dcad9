/* Statements. */
#include "dm/parser.h"

static DmNode *statement(DmParser *parser, DmNodeKind kind) {
    DmNode *node = parser_node(parser, kind, NULL, NULL);
    node->place = parser->at[-1].place;
    return node;
}

static DmNode *parse_condition(DmParser *parser) {
    parser_expect(parser, '(');
    DmNode *node = parse_expression(parser);
    parser_expect(parser, ')');
    return node;
}

/* ---- Choices ---- */

static DmNode *parse_if(DmParser *parser, int indent) {
    DmNode *first = statement(parser, NODE_IF);
    for (DmNode *node = first;; node = node->third) {
        node->left = parse_condition(parser);
        node->body = parse_branch(parser, indent);
        if (!parser_take_continuation(parser, KEYWORD_ELSE, indent)) {
            return first;
        }
        indent = parser->at[-1].indent;
        if (!parser_take_keyword(parser, KEYWORD_IF)) {
            node->third = parse_body(parser, indent);
            return first;
        }
        node->third = statement(parser, NODE_IF);
    }
}

static DmNode *parse_case(DmParser *parser, const DmNode *within) {
    (void)within;
    int indent = parser->at->indent;
    DmNode *node = parser_node(parser, NODE_CASE, NULL, NULL);
    node->falls_through = parser->at->keyword == KEYWORD_CASE || parser->at->keyword == KEYWORD_DEFAULT;
    if (parser_take_keyword(parser, KEYWORD_ELSE) || parser_take_keyword(parser, KEYWORD_DEFAULT)) {
        node->body = parse_body(parser, indent);
        return node;
    }
    if (!parser_take_keyword(parser, KEYWORD_IF) && !parser_take_keyword(parser, KEYWORD_CASE)) {
        return parser_fail(parser, "an \"if\" or \"else\" of the switch");
    }
    DmNodeList values = {0};
    if (!node->falls_through) {
        parser_expect(parser, '(');
    }
    do {
        node_list_add(&values, parse_range(parser));
    } while (parser_take(parser, ',') && !parser_sees(parser, ')'));
    parser_expect(parser, node->falls_through ? ':' : ')');
    node->items = values.first;
    node->body = parse_branch(parser, indent);
    return node;
}

static DmNode *parse_switch(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_SWITCH);
    node->left = parse_condition(parser);
    node->items = parse_items(parser, indent, parse_case, NULL);
    node->falls_through = node->items && node->items->falls_through;
    return node;
}

static DmNode *parse_try(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_TRY);
    node->body = parse_body(parser, indent);
    if (parser_take_continuation(parser, KEYWORD_CATCH, indent)) {
        if (parser_take(parser, '(') && !parser_take(parser, ')')) {
            node->left = parse_var_name(parser, NULL);
            parser_expect(parser, ')');
        }
        node->third = parse_body(parser, indent);
    }
    return node;
}

/* ---- Loops ---- */

/* Where semicolons part all three clauses, commas chain expressions, as in C. */
static bool commas_chain(const DmParser *parser) {
    int semicolons = 0;
    int depth = 0;
    for (const DmToken *token = parser->at; depth >= 0 && token->kind > TOKEN_LINE_END; token++) {
        depth += (token->kind == '(') - (token->kind == ')');
        semicolons += depth == 0 && token->kind == ';';
    }
    return semicolons == 2;
}

static DmNode *parse_clause(DmParser *parser, bool chains) {
    if (parser_sees(parser, ',') || parser_sees(parser, ';') || parser_sees(parser, ')')) {
        return NULL;
    }
    DmNodeList chain = {0};
    node_list_add(&chain, parse_range(parser));
    while (chains && parser_take(parser, ',')) {
        node_list_add(&chain, parse_expression(parser));
    }
    if (chain.first == chain.last) {
        return chain.first;
    }
    DmNode *sequence = parser_node(parser, NODE_SEQUENCE, NULL, NULL);
    sequence->items = chain.first;
    return sequence;
}

/* Makes a loop over a list or range of a `for` with one clause, if it is one. */
static void make_for_each(DmNode *node, DmNode *clause) {
    if (clause->kind == NODE_IN) {
        node->left = clause->left->kind == NODE_ASSIGN ? clause->left->left : clause->left;
        node->right = clause->right;
    } else if (clause->kind == NODE_RANGE && clause->left->kind == NODE_ASSIGN) {
        node->left = clause->left->left;
        node->right = clause;
        clause->left = clause->left->right;
    } else if (clause->kind == NODE_RANGE) {
        node->left = NULL;
        node->right = clause;
    } else if (clause->kind != NODE_VAR && clause->kind != NODE_NAME) {
        return;
    }
    node->kind = NODE_FOR_EACH;
}

static DmNode *parse_for(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_FOR);
    DmNode *clauses[3] = {0};
    size_t count = 0;
    parser_expect(parser, '(');
    bool chains = commas_chain(parser);
    parser->in_for = true;
    do {
        clauses[count++] = parse_clause(parser, chains);
    } while ((parser_take(parser, ';') || parser_take(parser, ',')) && count < 3);
    parser->in_for = false;
    parser_expect(parser, ')');
    node->left = clauses[0];
    node->right = clauses[1];
    node->third = clauses[2];
    bool may_be_each = count < 3 && clauses[0] && parser->error->status == LK_OK;
    if (may_be_each && !clauses[1]) {
        make_for_each(node, clauses[0]);
    } else if (may_be_each && clauses[1]->kind == NODE_IN && clauses[0]->kind != NODE_ASSIGN) {
        node->kind = NODE_FOR_EACH;
        node->third = clauses[1]->left;
        node->right = clauses[1]->right;
    }
    node->body = parse_body(parser, indent);
    return node;
}

static DmNode *parse_while(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_FOR);
    node->right = parse_condition(parser);
    node->body = parse_body(parser, indent);
    return node;
}

static DmNode *parse_do(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_DO);
    node->body = parse_body(parser, indent);
    if (!parser_take_continuation(parser, KEYWORD_WHILE, 0)) {
        return parser_fail(parser, "\"while\"");
    }
    node->right = parse_condition(parser);
    return node;
}

/* ---- The rest ---- */

static DmNode *parse_jump(DmParser *parser, DmNodeKind kind) {
    DmNode *node = statement(parser, kind);
    bool in_brackets = parser_take(parser, '(');
    if (kind == NODE_GOTO || parser_sees(parser, TOKEN_WORD)) {
        node->name = parser_expect_word(parser);
    }
    if (in_brackets) {
        parser_expect(parser, ')');
    }
    return node;
}

static DmNode *parse_with_value(DmParser *parser, DmNodeKind kind) {
    DmNode *node = statement(parser, kind);
    node->left = kind == NODE_RETURN && token_ends_statement(parser->at) ? NULL : parse_expression(parser);
    return node;
}

static DmNode *parse_spawn(DmParser *parser, int indent) {
    DmNode *node = statement(parser, NODE_SPAWN);
    if (parser_take(parser, '(') && !parser_take(parser, ')')) {
        node->left = parse_expression(parser);
        parser_expect(parser, ')');
    }
    node->body = parse_body(parser, indent);
    return node;
}

static DmNode *parse_setting(DmParser *parser, const DmNode *within) {
    (void)within;
    DmNode *node = parser_node(parser, NODE_SET, NULL, NULL);
    node->name = parser_expect_word(parser);
    if (!parser_take_keyword(parser, KEYWORD_IN) && !parser_take(parser, TOKEN_ASSIGN)) {
        return parser_fail(parser, "\"=\" or \"in\"");
    }
    node->left = parse_expression(parser);
    return node;
}

static DmNode *parse_set(DmParser *parser, int indent) {
    if (!parser_sees_block(parser, indent)) {
        return parse_setting(parser, NULL);
    }
    DmNode *node = statement(parser, NODE_SEQUENCE);
    node->items = parse_items(parser, indent, parse_setting, NULL);
    return node;
}

static bool sees_label(const DmParser *parser) {
    const DmToken *at = parser->at;
    if (at->kind != TOKEN_WORD) {
        return at->kind == ':' && at[1].kind == TOKEN_WORD;
    }
    if (at[1].kind == ':') {
        return at[2].kind != TOKEN_WORD || at[2].is_spaced;
    }
    return at[1].kind == TOKEN_LINE_END && at[-1].kind == TOKEN_LINE_END && !at->keyword;
}

static DmNode *parse_simple(DmParser *parser, int indent) {
    const DmToken *next = parser->at + 1;
    if (sees_label(parser)) {
        DmNode *node = parser_node(parser, NODE_LABEL, NULL, NULL);
        parser_take(parser, ':');
        node->name = parser_expect_word(parser);
        node->body = parse_body(parser, indent);
        return node;
    }
    if (parser_sees(parser, '{')) {
        return parse_body(parser, indent);
    }
    if (parser->at->keyword == KEYWORD_SLEEP && (next->kind == TOKEN_WORD || next->kind == TOKEN_CONSTANT)) {
        DmNode *call = parser_node(parser, NODE_CALL, parse_operand(parser), NULL);
        call->items = parser_hold(parser, call, parse_expression(parser));
        return call;
    }
    return parse_expression(parser);
}

DmNode *parse_statement(DmParser *parser, const DmNode *within) {
    (void)within;
    int indent = parser->at->indent;
    if (parser->at[token_is_slash(parser->at)].keyword == KEYWORD_VAR) {
        return parse_var_statement(parser, NULL);
    }
    switch (parser->at++->keyword) {
    case KEYWORD_IF:
        return parse_if(parser, indent);
    case KEYWORD_FOR:
        return parse_for(parser, indent);
    case KEYWORD_WHILE:
        return parse_while(parser, indent);
    case KEYWORD_DO:
        return parse_do(parser, indent);
    case KEYWORD_SWITCH:
        return parse_switch(parser, indent);
    case KEYWORD_TRY:
        return parse_try(parser, indent);
    case KEYWORD_SPAWN:
        return parse_spawn(parser, indent);
    case KEYWORD_SET:
        return parse_set(parser, indent);
    case KEYWORD_RETURN:
        return parse_with_value(parser, NODE_RETURN);
    case KEYWORD_THROW:
        return parse_with_value(parser, NODE_THROW);
    case KEYWORD_DEL:
        return parse_with_value(parser, NODE_DELETE);
    case KEYWORD_BREAK:
        return parse_jump(parser, NODE_BREAK);
    case KEYWORD_CONTINUE:
        return parse_jump(parser, NODE_CONTINUE);
    case KEYWORD_GOTO:
        return parse_jump(parser, NODE_GOTO);
    case KEYWORD_ELSE:
        parser->at--;
        return parser_fail(parser, "a statement");
    default:
        parser->at--;
        return parse_simple(parser, indent);
    }
}
