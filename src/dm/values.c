/* The values of vars and conditions, from their text. */
#include "dm/evaluate.h"

/* One var naming another takes far more of the stack than one node holding another. */
enum { DEPTH_OF_A_VAR = 16 };

static const DmValue unknown = {DM_UNKNOWN, {0}};
static const DmValue null = {DM_NULL, {0}};

/* Code that does not parse has no value, which for a condition is a fault of the tree. */
static DmValue evaluate(const DmSetting *setting, DmCode code) {
    DmTree *tree = setting->tree;
    if (tree->fault.status != LK_OK) {
        return unknown;
    }
    Arena arena = {0};
    lk_error error;
    error.status = LK_OK;
    DmNode *node = dm_parse_initialiser(tree, code, &arena, &error);
    tree->evaluation_depth += DEPTH_OF_A_VAR;
    DmValue value = node ? dm_keep_value(tree, dm_fold(setting, node)) : unknown;
    tree->evaluation_depth -= DEPTH_OF_A_VAR;
    bool is_fault = error.status == LK_ERROR_MEMORY || setting->where == DM_IN_CONDITION;
    if (!node && is_fault) {
        tree->fault = error;
    }
    arena_free(&arena);
    return value;
}

bool dm_condition_holds(DmTree *tree, DmCode code) {
    return dm_is_true(
        evaluate(&(DmSetting){.tree = tree, .where = DM_IN_CONDITION, .moment = code.moment}, code));
}

DmValue dm_var_value(DmTree *tree, DmVar *var) {
    if (!var || !var->expression) {
        return null;
    }
    if (!var->has_value) {
        /* So that one that names itself is unknown. */
        var->has_value = true;
        var->value = unknown;
        var->value = evaluate(&(DmSetting){.tree = tree, .type = var->owner},
                              (DmCode){var->expression, var->moment, var->place, false});
    }
    return var->value;
}

DmValue dm_get(DmTree *tree, const DmType *type, const char *name) {
    return dm_var_value(tree, dm_var(tree, type, name));
}

DmValue dm_evaluate(DmTree *tree, const char *expression) {
    DmSetting setting = {.tree = tree, .moment = tree->moment};
    return evaluate(&setting, (DmCode){expression, tree->moment, {expression, 1}, false});
}
