/* The blocks that braces and indentation make of statements. */
#include "dm/parser.h"

bool parser_sees_block(const DmParser *parser, int indent) {
    const DmToken *next = parser->at + 1;
    return parser_sees(parser, '{') ||
           (parser_sees(parser, TOKEN_LINE_END) && next->kind != TOKEN_END && next->kind != '}' &&
            (next->indent > indent || (next->kind == '{' && next->indent == indent)));
}

/* Up to a closing brace, or a line that is no deeper than `indent`. */
static DmNode *parse_run(DmParser *parser, int indent, DmItemParser *parse_item, const DmNode *within) {
    DmNodeList items = {0};
    bool in_inline_branch = parser->in_inline_branch;
    parser->in_inline_branch = false;
    parser_descend(parser);
    for (;;) {
        while (parser_sees(parser, ';') ||
               (parser_sees(parser, TOKEN_LINE_END) && parser->at[1].indent > indent)) {
            parser->at++;
        }
        if (token_ends_statement(parser->at)) {
            break;
        }
        node_list_add(&items, parse_item(parser, within));
        if (!token_ends_statement(parser->at) && parser->at[-1].kind != '}' && parser->at[-1].kind != ';') {
            parser_fail(parser, "the end of the statement");
        }
    }
    parser->depth--;
    parser->in_inline_branch = in_inline_branch;
    return items.first;
}

DmNode *parse_items(DmParser *parser, int indent, DmItemParser *parse_item, const DmNode *within) {
    if (parser_sees(parser, TOKEN_LINE_END) && parser->at[1].kind == '{' && parser->at[1].indent >= indent) {
        parser->at++;
    }
    if (!parser_take(parser, '{')) {
        return parse_run(parser, indent, parse_item, within);
    }
    DmNode *items = parse_run(parser, -1, parse_item, within);
    parser_expect(parser, '}');
    return items;
}

DmNode *parse_body(DmParser *parser, int indent) {
    DmNode *block = parser_node(parser, NODE_BLOCK, NULL, NULL);
    /* BYOND overlooks a dot or colon after a condition. */
    const DmToken *next = parser->at + 1;
    if (parser_sees(parser, ':') || (parser_sees(parser, '.') && !parser->at->is_spaced &&
                                     (next->kind == TOKEN_LINE_END || next->kind == '.'))) {
        parser->at++;
    }
    if (parser_sees(parser, ';') && parser->at[1].kind == TOKEN_LINE_END && parser->at[2].indent > indent) {
        parser->at++;
    }
    if (parser_sees(parser, TOKEN_LINE_END) && parser->at[1].indent > indent) {
        block->items = parse_run(parser, indent, parse_statement, NULL);
    } else if (parser_sees_block(parser, indent)) {
        block->items = parse_items(parser, indent, parse_statement, NULL);
    } else if (!token_ends_statement(parser->at)) {
        parser_descend(parser);
        block->items = parse_statement(parser, NULL);
        parser->depth--;
    }
    return block;
}

DmNode *parse_branch(DmParser *parser, int indent) {
    bool in_inline_branch = parser->in_inline_branch;
    parser->in_inline_branch = true;
    DmNode *body = parse_body(parser, indent);
    parser->in_inline_branch = in_inline_branch;
    return body;
}

bool parser_take_continuation(DmParser *parser, DmKeyword keyword, int indent) {
    DmToken *token = parser->at;
    bool is_later_line = false;
    for (; token->kind == ';' || token->kind == TOKEN_LINE_END; token++) {
        is_later_line |= token->kind == TOKEN_LINE_END;
    }
    if (token->keyword != keyword ||
        (is_later_line &&
         (token->indent < indent || (keyword == KEYWORD_ELSE && parser->in_inline_branch)))) {
        return false;
    }
    parser->at = token + 1;
    return true;
}

DmNode *parse_statements(DmParser *parser) {
    DmNode *block = parser_node(parser, NODE_BLOCK, NULL, NULL);
    block->items = parse_run(parser, -1, parse_statement, NULL);
    return parser_sees(parser, TOKEN_END) ? block : parser_fail(parser, "a statement");
}
