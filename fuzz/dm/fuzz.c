/* Reads any bytes as DM, and asks for every value. For libFuzzer:
 *     clang -fsanitize=fuzzer,address,undefined ... fuzz/dm/fuzz.c; ./a.out CORPUS fuzz/dm/seeds */
#include "dm/tree.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lk_error error = {0};
    DmTree *tree = dm_read_text((Span){(const char *)data, size}, &error);
    if (!tree) {
        if (error.status == LK_OK || !error.message[0]) {
            abort();
        }
        return 0;
    }
    DM_FOR_EACH_TYPE (type, tree->root) {
        if (dm_type(tree, type->path) != type || (type->parent && !dm_is_a(type, type->parent))) {
            abort();
        }
        for (DmVar *var = type->vars; var; var = var->next) {
            dm_var_value(tree, var);
        }
    }
    dm_free(tree);
    return 0;
}
