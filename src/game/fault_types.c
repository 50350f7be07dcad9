/* Asks the adapter which sprites each type uses, and looks for them. adapters/sprites.dm has the keys. */
#include "base/util.h"
#include "builtins/icons/icons.h"
#include "game/faults.h"
#include "icon/library.h"

typedef struct {
    const StartedGame *game;
    const lk_check_options *options;
    CheckReport *report;
    DmTree *tree;
    Buffer roots; /* The DmType pointers that the adapter named. */
    const DmType *type;
} Checking;

typedef struct {
    const char *test, *use, *name, *icon, *state, *state_var, *icon_var;
    bool is_made; /* Its icon is no file of the checkout's. */
} Sprite;

static bool is_own(const Checking *checking, const char *name) {
    const DmVar *var = dm_var(checking->tree, checking->type, name);
    return var && dm_var_owner(var) == checking->type;
}

/* Games that do not mark their abstract types still give them no state, or only what they inherit. */
static bool is_only_a_group(const Checking *checking) {
    const DmType *type = checking->type;
    bool has_state = dm_get(checking->tree, type, "icon_state").kind != DM_NULL;
    return type->last_order > type->order &&
           !(has_state && (is_own(checking, "name") || is_own(checking, "icon_state")));
}

/* The type's own line that names the state or the icon, or else its first. */
static DmPlace place_of(const Checking *checking, const Sprite *sprite) {
    const char *const names[] = {sprite->state_var, sprite->icon_var};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (is_own(checking, names[i])) {
            return dm_var_place(dm_var(checking->tree, checking->type, names[i]));
        }
    }
    const DmType *type = checking->type;
    return type->vars ? dm_var_place(type->vars) : type->place;
}

/* A fault that a type shares with an ancestor is the ancestor's. */
static void add_fault(const Checking *checking, const Sprite *sprite, const char *kind, const char *why) {
    SpriteFault fault = {kind, sprite->use, .icon = sprite->is_made ? NULL : sprite->icon,
                         .state = sprite->state};
    for (const DmType *above = checking->type->parent; above; above = above->parent) {
        fault.owner = above->path;
        if (faults_knows(checking->report, &fault)) {
            return;
        }
    }
    lk_error line;
    fault.owner = checking->type->path;
    error_set(&line, LK_OK, "%s \"%s\": %s", sprite->use, *sprite->name ? sprite->name : fault.owner, why);
    fault.message = line.message;
    fault.place = place_of(checking, sprite);
    faults_add(checking->report, &fault);
}

/* Between underscores, or at an end. */
static bool has_word(const lk_icon *icon, const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; i < icon->info.state_count; i++) {
        const char *name = icon->states[i].facts.name;
        for (const char *at = strstr(name, word); at && *at; at = strstr(at + 1, word)) {
            if ((at == name || at[-1] == '_') && (!at[length] || at[length] == '_')) {
                return true;
            }
        }
    }
    return false;
}

static bool is_blank(const IconState *state) {
    for (int i = 0; i < state->facts.dirs * state->facts.frames; i++) {
        if (rect_area(state->cells[i].ink) > 0) {
            return false;
        }
    }
    return true;
}

static bool is_worn(const Sprite *sprite) {
    return text_equal(sprite->test, "worn") || text_equal(sprite->test, "turning");
}

/* The kind of fault, or NULL. */
static const char *judge(const lk_icon *icon, const Sprite *sprite, lk_error *why) {
    if (text_equal(sprite->test, "unmade")) {
        error_set(why, LK_OK, "the game makes no icon from it; does it lack a state that its config names?");
        return "bad-icon";
    }
    const IconState *state = icon_find_state(icon, sprite->state, false);
    /* In such an icon the unnamed state is meant to be shown under any name. */
    bool falls_back = !state && (sprite->is_made || icon->is_plain_png) && icon_find_state(icon, "", false);
    if (falls_back || (text_equal(sprite->test, "word") && has_word(icon, sprite->state))) {
        return NULL;
    }
    if (!state) {
        icon_explain_missing_state(icon, sprite->state, why);
        return "missing-state";
    }
    if (!is_worn(sprite)) {
        return NULL;
    }
    if (is_blank(state)) {
        error_set(why, LK_OK, "the state \"%s\" is blank", sprite->state);
        return text_equal(sprite->test, "worn") ? "blank" : NULL;
    }
    error_set(why, LK_OK, "the state \"%s\" has one direction, so it does not turn", sprite->state);
    return state->facts.dirs == 1 ? "one-direction" : NULL;
}

static bool check_sprite(const Checking *checking, Sprite *sprite, lk_error *error) {
    if (text_equal(sprite->test, "lacking")) {
        add_fault(checking, sprite, "no-variant", "it has no sprite for this body");
        return true;
    }
    lk_context *context = checking->game->context;
    lk_error why;
    CacheEntry *entry =
        (is_worn(sprite) ? library_acquire : library_acquire_facts)(context, sprite->icon, &why);
    if (!entry) {
        add_fault(checking, sprite, "bad-icon", why.message);
        return why.status != LK_ERROR_MEMORY || FAIL_MEMORY(error);
    }
    char found[PATH_SIZE];
    sprite->is_made =
        library_is_made(sprite->icon) || !roots_find(&context->roots, sprite->icon, found, NULL);
    const char *kind = judge(cache_value(entry), sprite, &why);
    cache_unpin(entry);
    if (kind) {
        error_prefix(&why, "%s", sprite->is_made ? "the icon that the game makes for it" : sprite->icon);
        add_fault(checking, sprite, kind, why.message);
    }
    return true;
}

static Value member(Vm *vm, List *list, const char *key) {
    return vm_list_get(vm, list, vm_text_of(vm, key));
}

static const char *text_member(Vm *vm, List *list, const char *key) {
    return text_span(as_text(member(vm, list, key))).start;
}

static bool read_sprites(void *checking, Vm *vm, Value result, lk_error *error) {
    const List *sprites = as_list(result);
    for (uint32_t i = 0; sprites && i < sprites->count; i++) {
        List *facts = as_list(sprites->items[i]);
        if (!facts) {
            continue;
        }
        Sprite sprite = {.test = text_member(vm, facts, "test"),
                         .use = text_member(vm, facts, "use"),
                         .name = text_member(vm, facts, "name"),
                         .icon = icon_path(vm, icon_resource(vm, member(vm, facts, "icon"))),
                         .state = text_member(vm, facts, "state"),
                         .state_var = text_member(vm, facts, "state_var"),
                         .icon_var = text_member(vm, facts, "icon_var")};
        if ((sprite.icon || text_equal(sprite.test, "lacking")) && !check_sprite(checking, &sprite, error)) {
            return false;
        }
    }
    return true;
}

static bool ask(Checking *checking, const char *proc, lk_error *error) {
    Buffer argument = {0};
    JsonWriter writer = {.out = &argument};
    json_open(&writer, '{');
    json_write_text_member(&writer, "type", checking->type->path);
    json_write_text_member(&writer, "source", checking->type->place.file);
    json_close(&writer, '}');
    bool done =
        buffer_finish(&argument, error) &&
        world_run(checking->game->world, &(WorldJob){proc, .argument = {argument.data, argument.size}},
                  read_sprites, checking, error);
    buffer_free(&argument);
    return done;
}

/* A type that cannot be made is still held to what it declares. */
static bool check_type(Checking *checking, lk_error *error) {
    bool is_report = checking->options->species_report;
    lk_error why = {0};
    if (is_only_a_group(checking) || ask(checking, is_report ? "lacking_sprites" : "used_sprites", &why)) {
        return true;
    }
    if (why.status == LK_ERROR_MEMORY) {
        return FAIL_MEMORY(error);
    }
    return is_report || ask(checking, "declared_sprites", error) ||
           FAIL_WITHIN(error, "%s", checking->type->path);
}

static bool read_roots(void *state, Vm *vm, Value result, lk_error *error) {
    Checking *checking = state;
    checking->tree = vm->options.tree;
    const List *paths = as_list(result);
    for (uint32_t i = 0; paths && i < paths->count; i++) {
        const DmType *root = dm_type(checking->tree, text_span(as_text(paths->items[i])).start);
        buffer_append(&checking->roots, (const void *)&root, sizeof(DmType *));
    }
    return buffer_finish(&checking->roots, error);
}

static bool check_roots(Checking *checking, lk_error *error) {
    const char *only = checking->options->only;
    const DmType *wanted = only ? dm_type(checking->tree, only) : NULL;
    const DmType *const *roots = (const void *)checking->roots.data;
    bool has_any = !only;
    for (size_t i = 0; i < checking->roots.size / sizeof(DmType *); i++) {
        DM_FOR_EACH_TYPE (type, roots[i]) {
            checking->type = type;
            bool is_wanted = !only || dm_is_a(type, wanted);
            has_any |= is_wanted;
            if (is_wanted && !check_type(checking, error)) {
                return false;
            }
        }
    }
    return has_any ||
           FAIL(error, LK_ERROR_NOT_FOUND, "this game has no type %.200s with sprites to check", only);
}

bool check_types(const StartedGame *game, const lk_check_options *options, CheckReport *report,
                 lk_error *error) {
    Checking checking = {game, options, .report = report};
    WorldJob job = {options->species_report ? "prepare_species_report" : "prepare_check", .is_kept = true};
    bool done = world_run(game->world, &job, read_roots, &checking, error) && check_roots(&checking, error);
    buffer_free(&checking.roots);
    return done;
}
