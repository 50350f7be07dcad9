/* The parser's entry points and its helpers. The grammar is in the parse_ files. */
#include "dm/parser.h"

#include "base/util.h"

static DmNode *stop(DmParser *parser) {
    parser->at = parser->end;
    return parser->spare;
}

DmNode *parser_fail(DmParser *parser, const char *expected) {
    const char *quote = parser->at->kind <= TOKEN_LINE_END ||
                                (parser->at->kind > TOKEN_WORD && parser->at->kind < TOKEN_OPERATOR)
                            ? ""
                            : "\"";
    dm_fail(parser->error, parser->at->place, LK_ERROR_INPUT, "expected %s, not %s%.60s%s", expected, quote,
            dm_token_text(parser->at), quote);
    return stop(parser);
}

void parser_expect(DmParser *parser, char mark) {
    if (!parser_take(parser, mark)) {
        parser_fail(parser, (char[]){'"', mark, '"', '\0'});
    }
}

const DmName *parser_expect_word(DmParser *parser) {
    if (parser_take(parser, TOKEN_WORD)) {
        return parser->at[-1].name;
    }
    parser_fail(parser, "a name");
    return parser->spare->name;
}

void parser_descend(DmParser *parser) {
    if (++parser->depth > DM_MOST_SYNTAX_DEPTH) {
        dm_fail(parser->error, parser->at->place, LK_ERROR_LIMIT, "this code nests past the limit of %d",
                DM_MOST_SYNTAX_DEPTH);
        stop(parser);
    }
}

DmNode *parser_hold(DmParser *parser, DmNode *node, DmNode *child) {
    if (child && child->height >= DM_MOST_EXPRESSION_HEIGHT) {
        dm_fail(parser->error, node->place, LK_ERROR_LIMIT,
                "this expression is past the limit of %d operators in a row", DM_MOST_EXPRESSION_HEIGHT);
        stop(parser);
    } else if (child) {
        node->height = (uint16_t)MAX(node->height, child->height + 1);
        node->assigns |= child->assigns;
    }
    return child;
}

DmNode *parser_node(DmParser *parser, DmNodeKind kind, DmNode *left, DmNode *right) {
    DmNode *node = arena_take(parser->arena, sizeof *node);
    if (!node) {
        error_set_memory(parser->error);
        return stop(parser);
    }
    *node = (DmNode){.kind = (uint8_t)kind, .place = left ? left->place : parser->at->place};
    node->assigns = kind == NODE_ASSIGN || kind == NODE_POSTFIX;
    node->left = parser_hold(parser, node, left);
    node->right = parser_hold(parser, node, right);
    return node;
}

DmNode *parser_null(DmParser *parser) {
    DmNode *node = parser_node(parser, NODE_CONSTANT, NULL, NULL);
    node->value.kind = DM_NULL;
    return node;
}

void node_list_add(DmNodeList *list, DmNode *node) {
    *(list->first ? &list->last->next : &list->first) = node;
    list->last = node;
}

const DmName *parser_keep_path(DmParser *parser) {
    const DmName *name =
        parser->path.failed ? NULL : dm_add_name(parser->tree, (Span){parser->path.data, parser->path.size});
    parser->path.size = 0;
    if (!name) {
        error_set_memory(parser->error);
        return stop(parser)->name;
    }
    return name;
}

/* Frees the lexer. */
static DmNode *parse(DmLexer *lexer, bool lexed, DmNode *(*parse_all)(DmParser *)) {
    DmToken *tokens = lexed ? dm_lexer_finish(lexer) : NULL;
    DmNode *node = NULL;
    DmNode *spare = arena_array(lexer->arena, 1, sizeof *spare);
    if (tokens && (spare || FAIL_MEMORY(lexer->error))) {
        DmParser parser = {
            .tree = lexer->tree, .arena = lexer->arena, .error = lexer->error, .at = tokens, .end = tokens};
        parser.spare = spare;
        spare->name = dm_find_name(lexer->tree, span_of("null"));
        while (parser.end->kind != TOKEN_END) {
            parser.end++;
        }
        node = parse_all(&parser);
        buffer_free(&parser.path);
    }
    dm_lexer_free(lexer);
    return lexer->error->status == LK_OK ? node : NULL;
}

static DmNode *parse_initialiser(DmParser *parser) {
    DmNode *node = parser_sees(parser, '[') ? parse_sizes(parser) : parse_expression(parser);
    if (parser_take_keyword(parser, KEYWORD_AS)) {
        parse_filter(parser);
    }
    if (!token_ends_statement(parser->at)) {
        return parser_fail(parser, "the end of the value");
    }
    return node ? node : parser_null(parser);
}

DmNode *dm_parse_initialiser(DmTree *tree, DmCode code, Arena *arena, lk_error *error) {
    DmLexer lexer = {.tree = tree, .arena = arena, .error = error};
    return parse(&lexer, dm_lex_line(&lexer, code, 0), parse_initialiser);
}

static DmNode *parse_proc(DmParser *parser) {
    DmNode *proc = parser_node(parser, NODE_PROC, NULL, NULL);
    proc->items = parse_parameters(parser);
    proc->body = parse_statements(parser);
    return proc;
}

DmNode *dm_parse_proc(DmTree *tree, const DmProc *proc, Arena *arena, lk_error *error) {
    DmLexer lexer = {.tree = tree, .arena = arena, .error = error};
    bool lexed = dm_lex_line(&lexer, (DmCode){proc->parameters, proc->moment, proc->place, false}, 0);
    for (const DmPassage *passage = proc->body; passage; passage = passage->next) {
        for (const DmLine *line = passage->lines; lexed && line < passage->lines + passage->count; line++) {
            DmCode code = {
                passage->text + line->offset, passage->moment, {passage->file, line->number}, false};
            lexed = dm_lex_line(&lexer, code, line->indent);
        }
    }
    return parse(&lexer, lexed, parse_proc);
}
