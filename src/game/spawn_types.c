/* From a path as someone typed it to a type that can be spawned. */
#include "game/spawner.h"

enum { LONGEST_PATH = 1000 };

typedef struct {
    const lk_spawn_options *options;
    const char *path;
    const DmType *found;
} Search;

/* Takes a gallery's spelling too, with dots. */
static void append_path(Buffer *out, Span typed) {
    bool starts_word = true;
    for (size_t i = 0; i < typed.length; i++) {
        bool is_separator = strchr("/\\.", typed.start[i]) != NULL;
        if (!is_separator) {
            buffer_append_text(out, starts_word ? "/" : "");
            buffer_append(out, &typed.start[i], 1);
        }
        starts_word = is_separator;
    }
}

static bool is_below_any(const DmType *type, const List *roots) {
    for (uint32_t i = 0; roots && i < roots->count; i++) {
        if (as_type(roots->items[i]) && dm_is_a(type, as_type(roots->items[i])->type)) {
            return true;
        }
    }
    return false;
}

/* Someone who knows a type's own name may have left out or mistaken any number of its parents. */
static bool refuse_path(const DmTree *tree, const List *roots, const char *path, lk_error *error) {
    const char *last = strrchr(path, '/');
    Suggester namesakes = {.wanted = path};
    Suggester near = {.wanted = path};
    size_t count = 0;
    DM_FOR_EACH_TYPE (type, tree->root) {
        if (is_below_any(type, roots)) {
            if (last && count < MOST_SUGGESTIONS && text_ends_any_case(type->path, last) &&
                type->path_length < SUGGESTION_SIZE / 4) {
                namesakes.nearest[count++] = type->path;
            }
            /* A game has far more types than the suggester's limit allows for. */
            near.work = 0;
            suggester_offer(&near, type->path);
        }
    }
    bool is_slip = near.nearest[0] && near.distances[0] <= 2;
    return FAIL(error, LK_ERROR_NOT_FOUND, "this game has no type \"%.200s\"%s", path,
                suggester_wording(is_slip || count == 0 ? &near : &namesakes));
}

static bool check_var(const DmTree *tree, const DmType *type, const char *setting, lk_error *error) {
    Span value = span_of(setting);
    Span name = span_trimmed(span_take(&value, '='));
    if (!strchr(setting, '=') || name.length == 0) {
        return FAIL(error, LK_ERROR_INPUT, "a var is set as name=value, not as \"%.100s\"", setting);
    }
    if (dm_find_declaration(tree, type, dm_find_name(tree, name))) {
        return true;
    }
    lk_error typed;
    error_set(&typed, LK_OK, "%.*s", (int)MIN(name.length, 100), name.start);
    Suggester suggester = {.wanted = typed.message};
    for (const DmType *owner = type; owner && owner != tree->root; owner = owner->parent) {
        for (const DmVar *var = owner->vars; var; var = var->next) {
            suggester_offer(&suggester, var->name->text.start);
        }
    }
    return FAIL(error, LK_ERROR_NOT_FOUND, "%s has no var \"%s\"%s", type->path, typed.message,
                suggester_wording(&suggester));
}

static bool search_tree(void *state, Vm *vm, Value roots, lk_error *error) {
    Search *search = state;
    const DmTree *tree = vm->options.tree;
    const DmType *type = search->found = *search->path ? dm_type(tree, search->path) : NULL;
    if (!type) {
        return refuse_path(tree, as_list(roots), search->path, error);
    }
    if (!is_below_any(type, as_list(roots))) {
        return FAIL(error, LK_ERROR_INPUT, "%s is not an object, a mob, a turf or an outfit", type->path);
    }
    if (search->options->worn && !dm_is_a(type, dm_type(tree, "/obj"))) {
        return FAIL(error, LK_ERROR_INPUT, "%s is not an object, so it cannot be worn", type->path);
    }
    /* What a type's first spawn prepares is kept, and a server's world must still have room to dress players.
     */
    const Class *class = vm_class(vm, type);
    bool done =
        (class && class->defaults) || vm->bytes < vm->options.most_bytes / 4 * 3 ||
        FAIL(error, LK_ERROR_LIMIT, "the game's memory has no room for more types until it is restarted");
    for (size_t i = 0; done && i < search->options->var_count; i++) {
        done = check_var(tree, type, search->options->vars[i], error);
    }
    return done;
}

const DmType *spawner_find(const Spawner *spawner, const char *path, lk_error *error) {
    Buffer whole = {0};
    append_path(&whole, span_trimmed((Span){path, strnlen(path, LONGEST_PATH)}));
    bool done = buffer_finish(&whole, error);
    Search search = {&spawner->options, whole.data, NULL};
    done = done &&
           world_run(spawner->world, &(WorldJob){.proc = "spawnable_types"}, search_tree, &search, error);
    buffer_free(&whole);
    return done ? search.found : NULL;
}
