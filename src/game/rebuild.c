#include "game/rebuild.h"

#include "appearance/appearance.h"
#include "base/context.h"

typedef struct {
    const World *world;
    lk_context *context;
    const lk_appearance *look;
} Rebuild;

/* Each context interns its own appearances. */
static const lk_appearance *copy_to(lk_context *context, const lk_appearance *appearance, lk_error *error) {
    lk_bytes json = {0};
    const lk_appearance *copy = lk_appearance_save(appearance, NULL, &json, error)
                                    ? lk_appearance_parse(context, json.data, json.size, NULL, error)
                                    : NULL;
    lk_bytes_free(&json);
    return copy;
}

const lk_appearance *keep_look(const World *world, Vm *vm, const Look *look, lk_context *context,
                               lk_error *error) {
    Value plane = vm_get(vm, world_adapter(world), "emissive_plane");
    const lk_appearance *whole = look_portable(vm, look);
    if (!whole) {
        return NULL;
    }
    lk_appearance draft = *whole;
    if (!is_null(plane)) {
        draft.emissive_plane = CLAMP(as_whole(plane), -FARTHEST_PLANE, FARTHEST_PLANE);
    }
    const lk_appearance *kept = appearance_intern(record_interner(whole), &draft, error);
    record_release(whole);
    if (!kept || record_interner(kept) == &context->interner) {
        return kept;
    }
    const lk_appearance *copy = copy_to(context, kept, error);
    record_release(kept);
    return copy;
}

static bool read_look(void *state, Vm *vm, Value result, lk_error *error) {
    Rebuild *rebuild = state;
    Look look;
    if (look_take(vm, result, LOOK_SETTLED, &look)) {
        rebuild->look = keep_look(rebuild->world, vm, &look, rebuild->context, error);
    }
    look_release(vm, &look);
    return rebuild->look != NULL;
}

const lk_appearance *game_rebuild(World *world, lk_context *context, Span request,
                                  const lk_warnings *warnings, lk_error *error) {
    WorldJob job = {"dress", request, .is_dressing = true, .errors = warnings ? *warnings : (lk_warnings){0}};
    Rebuild rebuild = {.world = world, .context = context};
    if (!world_run(world, &job, read_look, &rebuild, error)) {
        record_release(rebuild.look);
        return NULL;
    }
    return rebuild.look;
}
