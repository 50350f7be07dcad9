/* DM source, of which every value is asked for and every proc is compiled. */
#include "support/harness.h"

#include "support/bytecode.h"

/* What the compiler lowers some of the language to. */
static const char prelude[] =
    "/list\n/world\nproc\n locate()\n __locate_in()\n __pick_index()\n __call_ext()\n __callee()\n"
    " __output()\n __output_at()\n __input()\n __input_at()\n sleep()\n istext()\n ismob()\n";

static void ask_for_values(DmTree *tree) {
    DM_FOR_EACH_TYPE (type, tree->root) {
        require(dm_type(tree, type->path) == type && (!type->parent || dm_is_a(type, type->parent)));
        for (DmVar *var = type->vars; var; var = var->next) {
            dm_var_value(tree, var);
        }
    }
}

void fuzz_case(Fixture *fixture, Span input) {
    DmText texts[] = {{"prelude", span_of(prelude)}, {"input", input}};
    DmReading reading = {.preludes = texts, .prelude_count = 1, .additions = texts + 1, .addition_count = 1};
    DmTree *tree = dm_read_with(&reading, &fixture->error);
    Compiler *compiler = tree ? compiler_new(tree, &fixture->error) : NULL;
    accepted(fixture, compiler && assert_all_well_formed(compiler, tree, &fixture->error) == 0);
    if (tree) {
        ask_for_values(tree);
    }
    compiler_free(compiler);
    dm_free(tree);
}
