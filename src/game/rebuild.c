#include "game/rebuild.h"

#include "appearance/appearance.h"
#include "base/context.h"

typedef struct {
    const World *world;
    const lk_appearance *look;
} Rebuild;

static bool read_look(void *state, Vm *vm, Value result, lk_error *error) {
    Rebuild *rebuild = state;
    Value plane = vm_get(vm, world_adapter(rebuild->world), "emissive_plane");
    Look look;
    const lk_appearance *whole = look_take(vm, result, LOOK_SETTLED, &look) ? look_portable(vm, &look) : NULL;
    look_release(vm, &look);
    if (!whole) {
        return false;
    }
    lk_appearance draft = *whole;
    if (!is_null(plane)) {
        draft.emissive_plane = CLAMP(as_whole(plane), -FARTHEST_PLANE, FARTHEST_PLANE);
    }
    rebuild->look = appearance_intern(record_interner(whole), &draft, error);
    record_release(whole);
    return rebuild->look != NULL;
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
    Rebuild rebuild = {.world = world};
    bool done = world_run(world, &job, read_look, &rebuild, error);
    const lk_appearance *look = rebuild.look;
    if (done && record_interner(look) == &context->interner) {
        return look;
    }
    const lk_appearance *copy = done ? copy_to(context, look, error) : NULL;
    record_release(look);
    return copy;
}
