#include "game/rebuild.h"

#include "appearance/appearance.h"
#include "base/context.h"

static bool read_look(void *state, Vm *vm, Value result, lk_error *error) {
    (void)error;
    const lk_appearance **appearance = state;
    Look look;
    if (look_take(vm, result, LOOK_SETTLED, &look)) {
        *appearance = look_portable(vm, &look);
        look_release(vm, &look);
    }
    return *appearance != NULL;
}

/* Each context interns its own appearances. */
static const lk_appearance *copy_to(lk_context *context, const lk_appearance *appearance, lk_error *error) {
    lk_bytes json = {0};
    const lk_appearance *copy = lk_appearance_save(appearance, NULL, &json, error)
                                    ? lk_appearance_parse(context, json.data, json.size, NULL, error)
                                    : NULL;
    lk_bytes_free(&json);
    return copy;
}

const lk_appearance *game_rebuild(World *world, lk_context *context, Span request,
                                  const lk_warnings *warnings, lk_error *error) {
    WorldJob job = {"dress", request, .errors = warnings ? *warnings : (lk_warnings){0}};
    const lk_appearance *look = NULL;
    bool done = world_run(world, &job, read_look, (void *)&look, error);
    if (done && record_interner(look) == &context->interner) {
        return look;
    }
    const lk_appearance *copy = done ? copy_to(context, look, error) : NULL;
    record_release(look);
    return copy;
}
