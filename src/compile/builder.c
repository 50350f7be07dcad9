#include "compile/builder.h"

#include "base/hash.h"
#include "base/util.h"

enum { MOST_CONSTANTS = INT16_MAX, MOST_REGISTERS = INT16_MAX - 2 };

Operand builder_fail(Builder *builder, const char *format, ...) {
    char message[sizeof builder->error->message];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, sizeof message, format, arguments);
    va_end(arguments);
    dm_fail(builder->error, builder->place, LK_ERROR_INPUT, "%s", message);
    return REGISTER_RESULT;
}

static int fail_limit(Builder *builder, int limit, const char *things) {
    dm_fail(builder->error, builder->place, LK_ERROR_LIMIT, "this code is past the limit of %d %s", limit,
            things);
    return REGISTER_RESULT;
}

/* ---- Instructions ---- */

uint32_t builder_position(const Builder *builder) {
    return (uint32_t)(builder->instructions.size / sizeof(Instruction));
}

static bool may_give_object(Opcode op) {
    return op != OP_FORMAT && op != OP_ISSAVED && !(op >= OP_NOT && op <= OP_ISTYPE) &&
           !(op >= OP_LESS && op <= OP_NOT_EQUIVALENT);
}

static void note_held(Builder *builder, int result) {
    if (result >= builder->first_temporary) {
        builder->held_start = builder->held_end ? MIN(builder->held_start, result) : result;
        builder->held_end = MAX(builder->held_end, result + 1);
    }
}

/* A call, a list or a text leaves its inputs null. */
static void note_taken(Builder *builder, Opcode op, int first, int count) {
    if (!(op >= OP_LIST && op <= OP_FORMAT) && !is_call(op)) {
        return;
    }
    count += subject_count(op);
    if (builder->held_end <= first + count) {
        builder->held_end = builder->held_start < first ? MIN(builder->held_end, first) : 0;
    }
}

void emit(Builder *builder, Opcode op, int a, Operand b, Operand c, int32_t d) {
    DmPlace place = builder->place;
    if (place.line != builder->last_place.line || place.file != builder->last_place.file) {
        SourceLine line = {builder_position(builder), place.line, place.file};
        buffer_append(&builder->lines, &line, sizeof line);
        builder->last_place = place;
    }
    Instruction instruction = {(uint8_t)op, 0, (int16_t)a, (int16_t)b, (int16_t)c, d};
    buffer_append(&builder->instructions, &instruction, sizeof instruction);
}

void link_last_jump(Builder *builder, Label *label) {
    if (!builder->instructions.failed) {
        Instruction *jump = (Instruction *)(void *)builder->instructions.data + builder_position(builder) - 1;
        jump->d = (int32_t)(label->target ? label->target - 1 : label->last_jump);
        label->last_jump = label->target ? 0 : builder_position(builder);
    }
}

void emit_jump(Builder *builder, Opcode op, int a, Operand b, Operand c, Label *label) {
    emit(builder, op, a, b, c, 0);
    link_last_jump(builder, label);
}

void emit_jump_if(Builder *builder, Operand value, bool when, Label *label) {
    emit_jump(builder, OP_JUMP_IF, when, value, 0, label);
}

void emit_jump_if_equal(Builder *builder, Operand left, Operand right, bool when, Label *label) {
    emit_jump(builder, OP_JUMP_IF_EQUAL, when, left, right, label);
}

void place_label(Builder *builder, Label *label) {
    Instruction *instructions = (Instruction *)(void *)builder->instructions.data;
    label->target = builder_position(builder) + 1;
    builder->last_target = builder_position(builder);
    while (label->last_jump && !builder->instructions.failed) {
        Instruction *jump = &instructions[label->last_jump - 1];
        label->last_jump = (uint32_t)jump->d;
        jump->d = (int32_t)label->target - 1;
    }
}

Operand emit_move(Builder *builder, int to, Operand from) {
    if (to == ANY_REGISTER || to == from) {
        return from;
    }
    emit(builder, OP_MOVE, to, from, 0, 0);
    if (from >= 0) {
        note_held(builder, to);
    }
    return to;
}

void end_statement(Builder *builder) {
    int start = MAX(builder->held_start, builder->first_temporary);
    if (builder->held_end > start) {
        emit_clear(builder, start, builder->held_end - start);
    }
    builder->held_end = 0;
    builder->next_register = builder->first_temporary;
}

int take_registers(Builder *builder, int count) {
    if (count > MOST_REGISTERS - builder->next_register) {
        return fail_limit(builder, MOST_REGISTERS, "values at once");
    }
    builder->next_register += count;
    builder->register_count = MAX(builder->register_count, builder->next_register);
    return builder->next_register - count;
}

int emit_result(Builder *builder, int mark, int to, Opcode op, Operand b, Operand c, int32_t d) {
    builder->next_register = mark;
    to = to == ANY_REGISTER ? take_registers(builder, 1) : to;
    emit(builder, op, to, b, c, d);
    builder->overwrote_held = to >= builder->held_start && to < builder->held_end;
    note_taken(builder, op, b, c);
    if (may_give_object(op)) {
        note_held(builder, to);
    } else {
        note_let_go(builder, to);
    }
    return to;
}

/* ---- Constants ---- */

void *builder_keep(Builder *builder, size_t count, size_t each) {
    void *memory = arena_array(builder->arena, count, each);
    if (!memory) {
        error_set_memory(builder->error);
    }
    return memory;
}

/* The bytes that tell one constant from another of its kind. */
static Span bytes_of(const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_NUMBER:
        return (Span){(const char *)&constant->number, sizeof constant->number};
    case CONSTANT_TEXT:
    case CONSTANT_FILE:
        return constant->text;
    case CONSTANT_TYPE:
        return (Span){(const char *)&constant->type, 2 * sizeof(void *)};
    case CONSTANT_PROC:
        return (Span){(const char *)&constant->proc, sizeof(void *)};
    default:
        return span_of("");
    }
}

Operand add_constant(Builder *builder, Constant constant) {
    Span bytes = bytes_of(&constant);
    uint16_t *bucket =
        &builder->constant_buckets[hash_bytes(bytes.start, bytes.length, constant.kind) % CONSTANT_BUCKETS];
    const Constant *constants = (const Constant *)(void *)builder->constants.data;
    if (*bucket && constants[*bucket - 1].kind == constant.kind) {
        Span other = bytes_of(&constants[*bucket - 1]);
        if (other.length == bytes.length && memcmp(other.start, bytes.start, bytes.length) == 0) {
            return ~(*bucket - 1);
        }
    }
    size_t index = builder->constants.size / sizeof constant;
    if (index == MOST_CONSTANTS) {
        return fail_limit(builder, MOST_CONSTANTS, "constants");
    }
    if (constant.kind == CONSTANT_TEXT || constant.kind == CONSTANT_FILE) {
        char *copy = builder_keep(builder, bytes.length + 1, 1);
        constant.text = copy ? (Span){memcpy(copy, bytes.start, bytes.length), bytes.length} : span_of("");
    }
    buffer_append(&builder->constants, &constant, sizeof constant);
    *bucket = builder->constants.failed ? 0 : (uint16_t)(index + 1);
    return ~(int)index;
}

Operand null_constant(Builder *builder) {
    return add_constant(builder, (Constant){.kind = CONSTANT_NULL});
}

Operand number_constant(Builder *builder, float number) {
    return add_constant(builder, (Constant){.kind = CONSTANT_NUMBER, .number = number});
}

Operand text_constant(Builder *builder, Span text) {
    return add_constant(builder, (Constant){.kind = CONSTANT_TEXT, .text = text});
}

Operand type_constant(Builder *builder, const DmType *type) {
    return add_constant(builder, (Constant){.kind = CONSTANT_TYPE, .type = type, .changes = NULL});
}

int32_t add_site(Builder *builder, Site site) {
    size_t index = builder->sites.size / sizeof site;
    buffer_append(&builder->sites, &site, sizeof site);
    return (int32_t)index;
}

/* ---- Finishing ---- */

static const void *keep_array(Builder *builder, const Buffer *buffer, size_t each, uint32_t *count) {
    void *array = builder_keep(builder, buffer->size, 1);
    *count = (uint32_t)(buffer->size / each);
    if (buffer->failed) {
        error_set_memory(builder->error);
    }
    return array && buffer->size ? memcpy(array, buffer->data, buffer->size) : array;
}

const Code *builder_finish(Builder *builder, Code draft) {
    Code *code = builder->error->status == LK_OK ? builder_keep(builder, 1, sizeof *code) : NULL;
    if (code) {
        shorten_jumps(builder);
        *code = draft;
        code->instructions =
            keep_array(builder, &builder->instructions, sizeof(Instruction), &code->instruction_count);
        code->constants = keep_array(builder, &builder->constants, sizeof(Constant), &code->constant_count);
        code->sites = keep_array(builder, &builder->sites, sizeof(Site), &code->site_count);
        code->handlers = keep_array(builder, &builder->handlers, sizeof(Handler), &code->handler_count);
        code->lines = keep_array(builder, &builder->lines, sizeof(SourceLine), &code->line_count);
        code->register_count = (uint16_t)builder->register_count;
    }
    builder_free(builder);
    return builder->error->status == LK_OK ? code : NULL;
}

void builder_free(Builder *builder) {
    buffer_free(&builder->instructions);
    buffer_free(&builder->constants);
    buffer_free(&builder->sites);
    buffer_free(&builder->handlers);
    buffer_free(&builder->lines);
}
