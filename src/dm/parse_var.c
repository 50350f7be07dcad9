/* Declarations of a proc's parameters and vars. */
#include "dm/parser.h"

#include "base/util.h"

static uint16_t filter_named(const DmName *name) {
    static const struct {
        const char *word;
        uint16_t filter;
    } filters[] = {{"anything", DM_AS_ANYTHING},
                   {"null", DM_AS_NULL},
                   {"num", DM_AS_NUMBER},
                   {"text", DM_AS_TEXT},
                   {"message", DM_AS_TEXT},
                   {"area", DM_AS_AREA},
                   {"turf", DM_AS_TURF},
                   {"obj", DM_AS_OBJ},
                   {"mob", DM_AS_MOB},
                   {"movable", DM_AS_OBJ | DM_AS_MOB},
                   {"atom", DM_AS_AREA | DM_AS_TURF | DM_AS_OBJ | DM_AS_MOB},
                   {"file", DM_AS_FILE},
                   {"icon", DM_AS_FILE},
                   {"sound", DM_AS_FILE}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (dm_word_is(name->text, filters[i].word)) {
            return filters[i].filter;
        }
    }
    return DM_AS_OTHER;
}

static bool take_bar(DmParser *parser) {
    return parser->at->operation == DM_BIT_OR && parser_take(parser, TOKEN_OPERATOR);
}

uint16_t parse_filter(DmParser *parser) {
    uint16_t filter = 0;
    bool in_brackets = parser_take(parser, '(');
    if (in_brackets && parser_take(parser, ')')) {
        return DM_AS_ANYTHING;
    }
    do {
        if (token_is_slash(parser->at) || parser_sees(parser, TOKEN_CONSTANT)) {
            parser_descend(parser);
            parse_operand(parser);
            parser->depth--;
            filter |= DM_AS_OTHER;
        } else {
            filter |= filter_named(parser_expect_word(parser));
        }
    } while (take_bar(parser));
    if (in_brackets) {
        parser_expect(parser, ')');
    }
    return filter;
}

static const DmName *list_path(DmParser *parser) {
    buffer_append_text(&parser->path, "/list");
    return parser_keep_path(parser);
}

DmNode *parse_sizes(DmParser *parser) {
    DmNode *path = parser_node(parser, NODE_PATH, NULL, NULL);
    path->name = list_path(parser);
    DmNode *node = parser_node(parser, NODE_NEW, path, NULL);
    DmNodeList sizes = {0};
    while (parser_take(parser, '[')) {
        if (!parser_sees(parser, ']')) {
            node_list_add(&sizes, parser_hold(parser, node, parse_expression(parser)));
        }
        parser_expect(parser, ']');
    }
    node->items = sizes.first;
    return sizes.first ? node : NULL;
}

static bool take_separators(DmParser *parser) {
    const DmToken *start = parser->at;
    while (token_is_slash(parser->at) || parser_sees(parser, '.')) {
        parser->at++;
    }
    return parser->at > start;
}

/* Takes a word that is not the var's name. */
static void add_word(DmParser *parser, DmNode *node, const DmName *word) {
    node->modifiers |= dm_modifier(word->text);
    if (word->keyword != KEYWORD_VAR && !dm_modifier(word->text)) {
        buffer_append_text(&parser->path, "/");
        buffer_append_text(&parser->path, word->text.start);
    }
}

/* With an indent, the last word of a path that heads a block is part of the type. */
static DmNode *parse_var_path(DmParser *parser, const DmNode *within, int indent) {
    DmNode *node = parser_node(parser, NODE_VAR, NULL, NULL);
    node->modifiers = within ? within->modifiers : 0;
    if (within && within->declared_type) {
        buffer_append_text(&parser->path, within->declared_type->text.start);
    }
    take_separators(parser);
    node->name = parser_expect_word(parser);
    while ((take_separators(parser) || node->name->keyword == KEYWORD_VAR) &&
           parser_sees(parser, TOKEN_WORD) && (!parser->at->is_spaced || parser->at->keyword != KEYWORD_IN)) {
        add_word(parser, node, node->name);
        node->name = parser_expect_word(parser);
    }
    if (indent >= 0 && parser_sees_block(parser, indent)) {
        add_word(parser, node, node->name);
    }
    node->declared_type = parser->path.size || parser->path.failed ? parser_keep_path(parser) : NULL;
    return node;
}

static DmNode *finish_var_name(DmParser *parser, DmNode *node) {
    if (parser_sees(parser, '[')) {
        node->right = parser_hold(parser, node, parse_sizes(parser));
        node->declared_type = node->declared_type ? node->declared_type : list_path(parser);
    }
    if (parser_take_keyword(parser, KEYWORD_AS)) {
        node->filter = parse_filter(parser);
    }
    return node;
}

DmNode *parse_var_name(DmParser *parser, const DmNode *within) {
    return finish_var_name(parser, parse_var_path(parser, within, -1));
}

/* An `in` here only says what a player may choose from. */
static DmNode *finish_var(DmParser *parser, DmNode *node) {
    for (;;) {
        if (token_is_equals(parser->at)) {
            parser->at++;
            node->right = parse_assignment(parser);
        } else if (parser_take_keyword(parser, KEYWORD_AS)) {
            node->filter = parse_filter(parser);
        } else if (parser_take_keyword(parser, KEYWORD_IN)) {
            parse_assignment(parser);
            if (parser_take_keyword(parser, KEYWORD_TO)) {
                parse_assignment(parser);
            }
        } else {
            return node;
        }
    }
}

DmNode *parse_var_statement(DmParser *parser, const DmNode *within) {
    int indent = parser->at->indent;
    DmNode *sequence = parser_node(parser, NODE_SEQUENCE, NULL, NULL);
    DmNode *first = parse_var_path(parser, within, indent);
    if (parser_sees_block(parser, indent)) {
        sequence->items = parse_items(parser, indent, parse_var_statement, first);
        return sequence;
    }
    DmNodeList vars = {0};
    node_list_add(&vars, finish_var(parser, finish_var_name(parser, first)));
    while (parser_take(parser, ',') && !token_ends_statement(parser->at)) {
        node_list_add(&vars, finish_var(parser, parse_var_name(parser, within)));
    }
    sequence->items = vars.first;
    return sequence;
}

DmNode *parse_parameters(DmParser *parser) {
    DmNodeList parameters = {0};
    parser_expect(parser, '(');
    do {
        if (!parser_take(parser, TOKEN_ELLIPSIS) && !parser_sees(parser, ')') && !parser_sees(parser, ',')) {
            DmNode *parameter = parse_var_name(parser, NULL);
            parameter->right = NULL;
            node_list_add(&parameters, finish_var(parser, parameter));
        }
    } while (parser_take(parser, ','));
    parser_expect(parser, ')');
    return parameters.first;
}
