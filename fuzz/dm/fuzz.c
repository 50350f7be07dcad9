/* DM source, of which every value is asked for. */
#include "support/harness.h"

#include "dm/tree.h"

void fuzz_case(Fixture *fixture, Span input) {
    DmTree *tree = dm_read_text(input, &fixture->error);
    if (!accepted(fixture, tree)) {
        return;
    }
    DM_FOR_EACH_TYPE (type, tree->root) {
        require(dm_type(tree, type->path) == type && (!type->parent || dm_is_a(type, type->parent)));
        for (DmVar *var = type->vars; var; var = var->next) {
            dm_var_value(tree, var);
        }
    }
    accepted(fixture, dm_check(tree, &fixture->error));
    dm_free(tree);
}
