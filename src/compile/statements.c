/* Blocks, choices, and the statements that are neither loops nor jumps. */
#include "compile/unit.h"

Scope open_scope(const Unit *unit) {
    return (Scope){unit->locals, unit->builder.first_temporary};
}

void close_scope(Unit *unit, Scope scope) {
    unit->locals = scope.locals;
    unit->builder.first_temporary = unit->builder.next_register = scope.first_temporary;
}

static void compile_statements(Unit *unit, DmNode *first) {
    for (DmNode *node = first; node; node = node->next) {
        DmNode *next = node->next;
        if (node->kind == NODE_LABEL && !node->body->items && next && next->kind >= NODE_FOR &&
            next->kind <= NODE_DO) {
            compile_labelled(unit, node, next);
            node = next;
        } else {
            compile_statement(unit, node);
        }
    }
}

void compile_body(Unit *unit, DmNode *block) {
    Scope scope = open_scope(unit);
    Block open = {unit->blocks, block};
    unit->blocks = &open;
    compile_statements(unit, block->items);
    unit->blocks = open.outer;
    close_scope(unit, scope);
}

static void compile_if(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    Label end = {0};
    for (; node && node->kind == NODE_IF; node = node->third) {
        Label otherwise = {0};
        builder->place = node->place;
        compile_branch(unit, node->left, false, &otherwise);
        compile_body(unit, node->body);
        if (node->third) {
            emit_jump(builder, OP_JUMP, 0, 0, 0, &end);
        }
        place_label(builder, &otherwise);
    }
    if (node) {
        compile_body(unit, node);
    }
    place_label(builder, &end);
}

static void jump_to_case(Unit *unit, Operand value, const DmNode *option, Label *label) {
    Builder *builder = &unit->builder;
    int mark = builder->next_register;
    builder->place = option->place;
    for (DmNode *match = option->items; match; match = match->next) {
        if (match->kind == NODE_RANGE) {
            emit_jump_if(builder, compile_in_range(unit, value, match, mark, ANY_REGISTER), true, label);
        } else {
            emit_jump_if_equal(builder, value, compile_value(unit, match, ANY_REGISTER), true, label);
        }
        builder->next_register = mark;
    }
}

static void compile_switch(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    size_t count = 0;
    for (const DmNode *option = node->items; option; option = option->next) {
        count++;
    }
    Label *labels = unit_scratch(unit, count * sizeof *labels);
    if (!labels) {
        return;
    }
    Exit exit = {.outer = unit->exits};
    Label *otherwise = &exit.end;
    Operand value = compile_value(unit, node->left, ANY_REGISTER);
    Label *label = labels;
    for (const DmNode *option = node->items; option; option = option->next, label++) {
        jump_to_case(unit, value, option, label);
        otherwise = option->items || otherwise != &exit.end ? otherwise : label;
    }
    emit_jump(builder, OP_JUMP, 0, 0, 0, otherwise);
    builder->next_register = builder->first_temporary;
    /* Only C's kind of switch is left by a break. */
    unit->exits = node->falls_through ? &exit : exit.outer;
    label = labels;
    for (DmNode *option = node->items; option; option = option->next, label++) {
        place_label(builder, label);
        compile_body(unit, option->body);
        if (option->next && !node->falls_through) {
            emit_jump(builder, OP_JUMP, 0, 0, 0, &exit.end);
        }
    }
    unit->exits = exit.outer;
    place_label(builder, &exit.end);
}

/* ---- try and spawn ---- */

static void end_range(Unit *unit, TryBlock *try_block) {
    Handler range = {.start = try_block->start, .end = builder_position(&unit->builder)};
    buffer_append(&try_block->ranges, &range, sizeof range);
}

static void add_handlers(Unit *unit, TryBlock *try_block, int exception) {
    Builder *builder = &unit->builder;
    for (size_t at = 0; at < try_block->ranges.size; at += sizeof(Handler)) {
        Handler handler;
        memcpy(&handler, try_block->ranges.data + at, sizeof handler);
        handler.target = builder_position(builder);
        handler.exception = (int16_t)exception;
        buffer_append(&builder->handlers, &handler, sizeof handler);
    }
    builder->handlers.failed |= try_block->ranges.failed;
    buffer_free(&try_block->ranges);
}

static void compile_try(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    Label end = {0};
    TryBlock try_block = {.outer = unit->try_blocks, .start = builder_position(builder)};
    unit->try_blocks = &try_block;
    compile_body(unit, node->body);
    unit->try_blocks = try_block.outer;
    end_range(unit, &try_block);
    emit_jump(builder, OP_JUMP, 0, 0, 0, &end);

    Scope scope = open_scope(unit);
    int exception = take_registers(builder, 1);
    builder->first_temporary = builder->next_register;
    add_handlers(unit, &try_block, exception);
    if (node->left) {
        compile_declaration(unit, node->left, NULL);
        store_into(unit, node->left, exception);
    }
    if (node->third) {
        compile_body(unit, node->third);
    }
    close_scope(unit, scope);
    place_label(builder, &end);
}

/* What is spawned runs outside any try around it. */
static void compile_spawn(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    Label end = {0};
    TryBlock *try_blocks = unit->try_blocks;
    Operand delay = node->left ? compile_value(unit, node->left, ANY_REGISTER) : number_constant(builder, 0);
    emit_jump(builder, OP_SPAWN, 0, delay, 0, &end);
    builder->next_register = builder->first_temporary;
    for (TryBlock *try_block = try_blocks; try_block; try_block = try_block->outer) {
        end_range(unit, try_block);
    }
    unit->try_blocks = NULL;
    compile_body(unit, node->body);
    emit(builder, OP_RETURN, 0, REGISTER_RESULT, 0, 0);
    unit->try_blocks = try_blocks;
    for (TryBlock *try_block = try_blocks; try_block; try_block = try_block->outer) {
        try_block->start = builder_position(builder);
    }
    place_label(builder, &end);
}

/* ---- The rest ---- */

static void compile_setting(Unit *unit, const DmNode *node) {
    Span name = node->name->text;
    DmValue value = dm_fold(&unit->setting, node->left);
    const DmName *text = value.kind == DM_TEXT ? dm_add_name(unit->tree, span_of(value.text)) : NULL;
    if (dm_word_is(name, "waitfor")) {
        unit->draft.waits = dm_is_true(value);
    } else if (text && dm_word_is(name, "name")) {
        unit->draft.verb_name = text->text.start;
    } else if (text && dm_word_is(name, "desc")) {
        unit->draft.verb_desc = text->text.start;
    } else if (text && dm_word_is(name, "category")) {
        unit->draft.verb_category = text->text.start;
    }
}

static void compile_return(Unit *unit, const DmNode *node) {
    emit(&unit->builder, OP_RETURN, 0,
         node->left ? compile_value(unit, node->left, ANY_REGISTER) : REGISTER_RESULT, 0, 0);
    unit->builder.held_end = 0;
}

static void compile_delete(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    Operand value = compile_value(unit, node->left, ANY_REGISTER);
    emit(builder, OP_DELETE, 0, value, 0, 0);
    if (value >= REGISTER_RESULT) {
        emit_move(builder, value, null_constant(builder));
    }
}

void compile_statement(Unit *unit, DmNode *node) {
    Builder *builder = &unit->builder;
    builder->place = node->place;
    switch (node->kind) {
    case NODE_BLOCK:
        compile_body(unit, node);
        return;
    case NODE_SEQUENCE:
        compile_statements(unit, node->items);
        return;
    case NODE_IF:
        compile_if(unit, node);
        return;
    case NODE_SWITCH:
        compile_switch(unit, node);
        return;
    case NODE_FOR:
    case NODE_FOR_EACH:
    case NODE_DO:
        compile_loop(unit, node);
        return;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_GOTO:
        compile_jump(unit, node);
        return;
    case NODE_LABEL:
        compile_labelled(unit, node, node->body);
        return;
    case NODE_TRY:
        compile_try(unit, node);
        return;
    case NODE_SPAWN:
        compile_spawn(unit, node);
        return;
    case NODE_SET:
        compile_setting(unit, node);
        return;
    case NODE_VAR:
        compile_declaration(unit, node, node->right);
        break;
    case NODE_RETURN:
        compile_return(unit, node);
        break;
    case NODE_THROW:
        emit(builder, OP_THROW, 0, compile_value(unit, node->left, ANY_REGISTER), 0, 0);
        break;
    case NODE_DELETE:
        compile_delete(unit, node);
        break;
    default:
        compile_effect(unit, node);
    }
    end_statement(builder);
}
