#include "support/bytecode.h"

#include "support/check.h"

/* What a, b, c and d are: Register, register or NO_RESULT, Operand, Target, Site, Konstant, a Number of
 * registers from the one before, or a digit for that many registers in a row. */
static const char *shape_of(Opcode op) {
    static const char *const shapes[] = {
        [OP_MOVE] = "RO--",         [OP_CLEAR] = "RN--",       [OP_GET_GLOBAL] = "R--S",
        [OP_SET_GLOBAL] = "--OS",   [OP_GET_VAR] = "RO-S",     [OP_SET_VAR] = "-OOS",
        [OP_TEST_VAR] = "-O-S",     [OP_COMPARE_VAR] = "-O-S", [OP_SET_NAMED] = "OOO-",
        [OP_SET_INDEX] = "OOO-",    [OP_ARGS] = "R---",        [OP_GET_ARGUMENT] = "R---",
        [OP_SET_ARGUMENT] = "--O-", [OP_SET_POINTED] = "-OO-", [OP_IN_RANGE] = "RO2-",
        [OP_JUMP] = "---T",         [OP_ITERATE] = "2O--",     [OP_NEXT] = "2R-T",
        [OP_NEXT_NUMBER] = "3R-T",  [OP_LIST] = "R-N-",        [OP_ARRAY] = "R-N-",
        [OP_FORMAT] = "R-NK",       [OP_RETURN] = "-O--",      [OP_SPAWN] = "-O-T",
        [OP_THROW] = "-O--",        [OP_DELETE] = "-O--"};
    if (is_call(op)) {
        return op == OP_NEW ? "R-NS" : "r-NS";
    }
    if (op >= OP_JUMP_IF && op <= OP_JUMP_IF_INDEX) {
        return "-OOT";
    }
    return (size_t)op < sizeof shapes / sizeof shapes[0] && shapes[op] ? shapes[op] : "ROO-";
}

static bool fits(const Code *code, char kind, int64_t field, int64_t before) {
    switch (kind) {
    case '-':
        return true;
    case 'r':
        return field >= NO_RESULT && field < code->register_count;
    case 'O':
        return field < code->register_count && ~field < code->constant_count;
    case 'T':
        return field >= 0 && field < code->instruction_count;
    case 'S':
        return field >= 0 && field < code->site_count;
    case 'K':
        return field >= 0 && field < code->constant_count && code->constants[field].kind == CONSTANT_TEXT;
    case 'N':
        return field >= 0 && before >= 0 && before + field <= code->register_count;
    default:
        return field >= 0 && field + (kind == 'R' ? 1 : kind - '0') <= code->register_count;
    }
}

static void check_instruction(const Code *code, uint32_t index) {
    Instruction now = code->instructions[index];
    int subjects = is_call(now.op) ? subject_count(now.op) : 0;
    const int64_t fields[] = {0, now.a, now.b, now.c + subjects, now.d};
    for (int i = 0; i < 4; i++) {
        if (!fits(code, shape_of((Opcode)now.op)[i], fields[i + 1], fields[i])) {
            fail_at(__FILE__, __LINE__, "%s:%u: instruction %u (opcode %u) has a bad field %c",
                    code->lines[0].file, code->lines[0].line, index, now.op, 'a' + i);
        }
    }
    require(now.spent < code->register_count);
    require(now.op != OP_TEST_VAR || code->instructions[index + 1].op == OP_JUMP_IF);
    require(now.op != OP_COMPARE_VAR || code->instructions[index + 1].op == OP_JUMP_IF_EQUAL);
    for (int i = 0; is_call(now.op) && i < MOST_CALL_OPERANDS; i++) {
        require(fits(code, 'O', code->sites[now.d].operands[i], 0));
    }
    require(code->uses_args || now.op < OP_ARGS || now.op > OP_SET_ARGUMENT);
}

void assert_well_formed(const Code *code) {
    require(code->instruction_count > 0 && code->instructions[code->instruction_count - 1].op == OP_RETURN);
    require(code->line_count > 0 && code->lines[0].start == 0);
    require(code->register_count >= REGISTER_PARAMETERS + (code->uses_args ? 0 : code->parameter_count));
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        check_instruction(code, i);
    }
    for (uint32_t i = 0; i < code->handler_count; i++) {
        Handler handler = code->handlers[i];
        require(handler.start <= handler.end && fits(code, 'T', handler.target, 0) &&
                fits(code, 'R', handler.exception, 0));
    }
    for (uint32_t i = 0; i < code->constant_count; i++) {
        if (code->constants[i].kind == CONSTANT_TYPE && code->constants[i].changes) {
            assert_well_formed(code->constants[i].changes);
        }
    }
}

static bool check_var(Compiler *compiler, DmVar *var, lk_error *error) {
    Initialiser initialiser;
    bool done = compile_initialiser(compiler, var, &initialiser, error);
    if (done && initialiser.code) {
        assert_well_formed(initialiser.code);
    }
    return done;
}

size_t assert_all_well_formed(Compiler *compiler, const DmTree *tree, lk_error *error) {
    size_t failures = 0;
    for (const DmProc *proc = tree->procs; proc; proc = proc->next_in_tree) {
        const Code *code = compile_proc(compiler, proc, error);
        failures += !code;
        if (code) {
            assert_well_formed(code);
        }
    }
    DM_FOR_EACH_TYPE (type, tree->root) {
        for (DmVar *var = type->vars; var; var = var->next) {
            failures += !check_var(compiler, var, error);
        }
    }
    DmVar *const *statics = NULL;
    size_t count = 0;
    failures += !compiler_statics(compiler, &statics, &count, error);
    for (size_t i = 0; i < count; i++) {
        check_var(compiler, statics[i], error);
    }
    return failures;
}
