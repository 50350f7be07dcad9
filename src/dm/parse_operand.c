/* What operators work on: literals, names and paths, with their members, indices and calls. */
#include "dm/parser.h"

static DmNode *constant(DmParser *parser, DmValue value) {
    DmNode *node = parser_node(parser, NODE_CONSTANT, NULL, NULL);
    node->value = value;
    return node;
}

static bool is_close_word(const DmToken *token) {
    return token->kind == TOKEN_WORD && !token->is_spaced;
}

static bool is_call_of(const DmNode *node, DmKeyword keyword) {
    return node->kind == NODE_CALL && node->left->kind == NODE_NAME && node->left->name->keyword == keyword;
}

/* In an argument the name binds more loosely than an `in`, as it does nowhere else. */
static DmNode *parse_argument(DmParser *parser) {
    if (parser_sees(parser, ',')) {
        return parser_null(parser);
    }
    DmNode *node = parse_expression(parser);
    if (node->kind == NODE_IN && !node->is_grouped && node->left->kind == NODE_ASSIGN &&
        !node->left->is_grouped && node->left->operation == DM_NO_OPERATOR) {
        DmNode *test = node;
        node = test->left;
        test->left = node->right;
        node->right = parser_hold(parser, node, test);
        return node;
    }
    bool ends = parser_sees(parser, ',') || parser_sees(parser, ')');
    if (parser_take(parser, ';') || (!ends && is_call_of(node, KEYWORD_PROB))) {
        if (!parser_sees(parser, ')')) {
            DmNode *weight = is_call_of(node, KEYWORD_PROB) && node->items ? node->items : node;
            return parser_node(parser, NODE_WEIGHTED, weight, parse_expression(parser));
        }
    }
    return node;
}

/* The '(' is taken. */
static void parse_arguments(DmParser *parser, DmNode *node) {
    DmNodeList arguments = {0};
    while (!parser_sees(parser, ')')) {
        node_list_add(&arguments, parser_hold(parser, node, parse_argument(parser)));
        if (!parser_take(parser, ',')) {
            break;
        }
    }
    parser_expect(parser, ')');
    node->items = arguments.first;
}

static DmNode *parse_format(DmParser *parser) {
    DmNode *node = parser_node(parser, NODE_FORMAT, NULL, NULL);
    DmNodeList pieces = {0};
    while (!parser_take(parser, TOKEN_FORMAT_END) && !parser_sees(parser, TOKEN_END)) {
        const DmToken *token = parser->at++;
        DmNode *piece = NULL;
        if (token->kind == TOKEN_CONSTANT) {
            piece = constant(parser, token->value);
        } else if (token->kind == TOKEN_TEXT_MACRO) {
            piece = parser_node(parser, NODE_TEXT_MACRO, NULL, NULL);
            piece->operation = token->operation;
        } else {
            piece = parser_node(parser, NODE_EMBEDDED,
                                parser_sees(parser, ']') ? NULL : parse_expression(parser), NULL);
            parser_expect(parser, ']');
        }
        node_list_add(&pieces, parser_hold(parser, node, piece));
    }
    node->items = pieces.first;
    return node;
}

static DmNode *parse_modified(DmParser *parser, DmNode *path) {
    DmNode *node = parser_node(parser, NODE_MODIFIED, path, NULL);
    DmNodeList changes = {0};
    for (;;) {
        while (parser_take(parser, ';') || parser_take(parser, ',') || parser_take(parser, TOKEN_LINE_END)) {
        }
        if (!parser_sees(parser, TOKEN_WORD) || !token_is_equals(parser->at + 1)) {
            break;
        }
        DmNode *name = parser_node(parser, NODE_NAME, NULL, NULL);
        name->name = parser_expect_word(parser);
        parser_take(parser, TOKEN_ASSIGN);
        node_list_add(
            &changes,
            parser_hold(parser, node, parser_node(parser, NODE_ASSIGN, name, parse_expression(parser))));
    }
    parser_expect(parser, '}');
    node->items = changes.first;
    return node;
}

static DmNode *parse_path(DmParser *parser) {
    DmNode *node = parser_node(parser, NODE_PATH, NULL, NULL);
    do {
        buffer_append(&parser->path, parser_sees(parser, '.') ? "." : "/", 1);
        parser->at += !parser_sees(parser, TOKEN_END);
        if (is_close_word(parser->at) || (parser_sees(parser, TOKEN_WORD) && !parser->at->keyword)) {
            buffer_append_text(&parser->path, parser->at++->name->text.start);
        }
    } while ((token_is_slash(parser->at) || parser_sees(parser, '.')) && !parser->at->is_spaced);
    if (parser_sees(parser, TOKEN_ASSIGN) && parser->at->operation == DM_DIVIDE) {
        parser->at->operation = DM_NO_OPERATOR;
    }
    while (parser->path.size > 1 && strchr("/.", parser->path.data[parser->path.size - 1])) {
        parser->path.size--;
    }
    node->name = parser_keep_path(parser);
    return parser_take(parser, '{') ? parse_modified(parser, node) : node;
}

/* After a '?', a colon is a member's only if enough others follow to end every choice. */
static bool colon_names_member(const DmParser *parser) {
    if (parser->at->is_spaced || !is_close_word(parser->at + 1)) {
        return false;
    }
    if (parser->open_choices == 0) {
        return true;
    }
    int colons = 0;
    int depth = 0;
    for (const DmToken *token = parser->at + 1;
         depth >= 0 && !token_ends_statement(token) && (depth > 0 || token->kind != ','); token++) {
        depth += token->kind == '(' || token->kind == '[' || token->kind == TOKEN_SAFE_INDEX;
        depth -= token->kind == ')' || token->kind == ']';
        colons += depth == 0 ? (token->kind == ':') - (token->kind == '?') : 0;
        if (token - parser->at > DM_MOST_EXPRESSION_HEIGHT) {
            break;
        }
    }
    return parser->at[-1].kind == TOKEN_WORD && parser->at[-1].keyword != KEYWORD_NULL &&
           colons >= parser->open_choices;
}

/* NULL if no member or index follows. */
static DmNode *parse_access(DmParser *parser, DmNode *of) {
    const DmToken *token = parser->at;
    bool is_safe = token->kind >= TOKEN_SAFE_DOT && token->kind <= TOKEN_SAFE_INDEX;
    DmNode *node = NULL;
    if (parser_take(parser, '[') || parser_take(parser, TOKEN_SAFE_INDEX)) {
        node = parser_node(parser, NODE_INDEX, of, parse_expression(parser));
        parser_expect(parser, ']');
    } else if (is_safe || token->kind == TOKEN_SCOPE || (token->kind == '.' && token[1].kind == TOKEN_WORD) ||
               (token->kind == ':' && colon_names_member(parser))) {
        bool is_global = of->kind == NODE_NAME && of->name->keyword == KEYWORD_GLOBAL;
        parser->at++;
        node = parser_node(parser, token->kind == TOKEN_SCOPE || is_global ? NODE_SCOPE : NODE_MEMBER,
                           is_global ? NULL : of, NULL);
        node->name = parser_expect_word(parser);

    } else {
        return NULL;
    }
    node->is_safe = is_safe;
    node->has_safe_link = is_safe || (of->has_safe_link && !of->is_grouped);
    return node;
}

static DmNode *parse_name(DmParser *parser) {
    const DmToken *token = parser->at++;
    if (token->keyword == KEYWORD_NULL) {
        return parser_null(parser);
    }
    if (token->keyword == KEYWORD_FILE) {
        return constant(parser, (DmValue){DM_TEXT, {.text = token->place.file}});
    }
    if (token->keyword == KEYWORD_LINE) {
        return constant(parser, (DmValue){DM_NUMBER, {.number = (float)token->place.line}});
    }
    DmNode *node = parser_node(parser, NODE_NAME, NULL, NULL);
    node->name = token->name;
    return node;
}

static DmNode *parse_dot(DmParser *parser) {
    if (is_close_word(parser->at + 1)) {
        return parse_path(parser);
    }
    parser->at++;
    return parser_node(parser, NODE_RESULT, NULL, NULL);
}

static DmNode *parse_new(DmParser *parser) {
    DmNode *type = NULL;
    if (token_is_slash(parser->at)) {
        type = parse_path(parser);
    } else if (parser_sees(parser, '.')) {
        type = parse_dot(parser);
    } else if (parser_sees(parser, TOKEN_WORD) && parser->at->keyword != KEYWORD_IN &&
               parser->at->keyword != KEYWORD_AS) {
        type = parse_name(parser);
    }
    for (DmNode *longer; type && (longer = parse_access(parser, type));) {
        type = longer;
    }
    DmNode *node = parser_node(parser, NODE_NEW, type, NULL);
    if (parser_take(parser, '(')) {
        parse_arguments(parser, node);
    }
    return node;
}

static DmNode *parse_word(DmParser *parser) {
    if (parser_take_keyword(parser, KEYWORD_NEW)) {
        return parse_new(parser);
    }
    return parser->at->keyword == KEYWORD_VAR && parser->in_for ? parse_var_name(parser, NULL)
                                                                : parse_name(parser);
}

static DmNode *parse_primary(DmParser *parser) {
    DmToken *token = parser->at;
    DmNode *node = NULL;
    switch (token->kind) {
    case TOKEN_WORD:
        return parse_word(parser);
    case TOKEN_CONSTANT:
    case TOKEN_FILE:
        parser->at++;
        node = constant(parser, token->value);
        node->kind = token->kind == TOKEN_FILE ? NODE_FILE : NODE_CONSTANT;
        return node;
    case TOKEN_FORMAT_START:
        parser->at++;
        return parse_format(parser);
    case '(':
        parser->at++;
        node = parser_sees(parser, ')') ? parser_null(parser) : parse_range(parser);
        node->is_grouped = true;
        parser_expect(parser, ')');
        return node;
    case '.':
        return parse_dot(parser);
    case TOKEN_PARENT:
        if (is_close_word(token + 1)) {
            token->kind = '.';
            return parser_node(parser, NODE_RESULT, NULL, NULL);
        }
        parser->at++;
        return parser_node(parser, NODE_PARENT, NULL, NULL);
    case TOKEN_SCOPE:
        parser->at++;
        node = parser_node(parser, NODE_SCOPE, NULL, NULL);
        node->name = parser_expect_word(parser);
        return node;
    default:
        if (token_is_slash(token) && token[1].keyword == KEYWORD_VAR && parser->in_for) {
            return parse_var_name(parser, NULL);
        }
        return token_is_slash(token) ? parse_path(parser) : parser_fail(parser, "a value");
    }
}

/* The `in` after locate() or input() is part of the call. */
static DmNode *parse_call(DmParser *parser, DmNode *callee) {
    DmNode *node = parser_node(parser, NODE_CALL, callee, NULL);
    node->has_safe_link = callee->has_safe_link;
    parse_arguments(parser, node);
    if (parser->error->status != LK_OK) {
        return node;
    }
    bool is_input = is_call_of(node, KEYWORD_INPUT);
    if (is_input && parser_take_keyword(parser, KEYWORD_AS)) {
        node->filter = parse_filter(parser);
    }
    if ((is_input || is_call_of(node, KEYWORD_LOCATE)) && parser_take_keyword(parser, KEYWORD_IN)) {
        parser_descend(parser);
        node->right = parser_hold(parser, node, parse_choice(parser));
        parser->depth--;
    }
    return node;
}

static bool can_be_called(const DmNode *node) {
    return !node->is_grouped &&
           (node->kind == NODE_CALL || (node->kind >= NODE_NAME && node->kind <= NODE_SCOPE));
}

DmNode *parse_operand(DmParser *parser) {
    DmNode *node = parse_primary(parser);
    for (;;) {
        const DmToken *token = parser->at;
        DmNode *longer = parse_access(parser, node);
        if (longer) {
            node = longer;
        } else if (can_be_called(node) && parser_take(parser, '(')) {
            node = parse_call(parser, node);
        } else if (token->kind == TOKEN_OPERATOR &&
                   (token->operation == DM_INCREMENT || token->operation == DM_DECREMENT)) {
            parser->at++;
            node = parser_node(parser, NODE_POSTFIX, node, NULL);
            node->operation = token->operation;
        } else if (token->kind == '.' && !token->is_spaced) {
            /* BYOND overlooks a dot with no name after it. */
            parser->at++;
        } else {
            return node;
        }
    }
}
