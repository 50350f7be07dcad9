/* A look: an object's appearance, with what no appearance has in it, which is its vis_contents and animation.
 */
#include "base/bounds.h"
#include "base/context.h"
#include "builtins/appearances/appearances.h"
#include "builtins/atoms/atoms.h"
#include "builtins/icons/icons.h"

typedef struct {
    Vm *vm;
    LookTiming timing;
    List *held;
    const Object *parents[MAX_LOOK_DEPTH];
    uint32_t depth, node_count;
    lk_error error;
} LookTaker;

static const lk_appearance *take_node(LookTaker *taker, Value value, bool is_root, Point shift);

static Point pixel_place(Vm *vm, const Object *turf) {
    enum { TILE = 32 };
    return (Point){as_number(stored(vm, turf, VAR_X)) * TILE, as_number(stored(vm, turf, VAR_Y)) * TILE};
}

static bool is_turf(const Vm *vm, Value value) {
    return is_instance(value, atoms_of(vm)->turf);
}

/* Turfs keep their layout, from the south-west one. */
static Point corner_of(Vm *vm, const List *shown) {
    Point corner = {INT32_MAX, INT32_MAX};
    for (uint32_t i = 0; i < shown->count; i++) {
        if (is_turf(vm, shown->items[i])) {
            Point place = pixel_place(vm, as_object(shown->items[i]));
            corner = (Point){MIN(corner.x, place.x), MIN(corner.y, place.y)};
        }
    }
    return corner;
}

static bool push_node(LookTaker *taker, ListDraft *nodes, Value value, Point shift) {
    const lk_appearance *node = take_node(taker, value, false, shift);
    return node && list_draft_push(nodes, node, &taker->error);
}

/* A turf brings its contents. */
static bool push_turf(LookTaker *taker, ListDraft *nodes, Value turf, Point corner) {
    Point place = pixel_place(taker->vm, as_object(turf));
    Point shift = {place.x - corner.x, place.y - corner.y};
    const List *contents = as_list(stored(taker->vm, as_object(turf), VAR_CONTENTS));
    bool done = push_node(taker, nodes, turf, shift);
    for (uint32_t i = 0; done && contents && i < contents->count; i++) {
        done = push_node(taker, nodes, contents->items[i], shift);
    }
    return done;
}

static bool add_vis_contents(LookTaker *taker, lk_appearance *draft, const Object *object) {
    Vm *vm = taker->vm;
    const List *shown = as_list(stored(vm, object, VAR_VIS_CONTENTS));
    if (!shown) {
        return true;
    }
    Point corner = corner_of(vm, shown);
    ListDraft nodes = {0};
    bool done = true;
    taker->parents[taker->depth++] = object;
    for (uint32_t i = 0; done && i < shown->count; i++) {
        done = is_turf(vm, shown->items[i]) ? push_turf(taker, &nodes, shown->items[i], corner)
                                            : push_node(taker, &nodes, shown->items[i], (Point){0, 0});
    }
    taker->depth--;
    done = done && list_set(&runtime_of(vm)->options.context->interner, &draft->children[LK_VIS_CONTENTS],
                            nodes.entries, nodes.count, &taker->error);
    list_draft_free(&nodes);
    return done;
}

static bool check_nesting(LookTaker *taker, Value value) {
    for (uint32_t i = 0; i < taker->depth; i++) {
        if (taker->parents[i] == as_object(value)) {
            return FAIL(&taker->error, LK_ERROR_INPUT, "%.100s is within its own vis_contents",
                        vm_shown(taker->vm, value));
        }
    }
    if (taker->depth == MAX_LOOK_DEPTH) {
        return FAIL(&taker->error, LK_ERROR_LIMIT, "vis_contents are nested past the limit of %d levels",
                    MAX_LOOK_DEPTH);
    }
    return ++taker->node_count <= MAX_LOOK_NODES ||
           FAIL(&taker->error, LK_ERROR_LIMIT, "past the limit of %d nodes in a look", MAX_LOOK_NODES);
}

static bool add_animation(LookTaker *taker, lk_appearance *draft, const Object *object) {
    Vm *vm = taker->vm;
    Value animation = stored(vm, object, VAR_ANIMATION);
    if (taker->timing == LOOK_SETTLED || !as_handle(animation)) {
        return true;
    }
    const List *sequences = playing_sequences(vm, object);
    return sequences && vm_list_append(vm, taker->held, animation) && add_steps(vm, draft, sequences);
}

static void shift_by(const Vm *vm, lk_appearance *draft, Point shift) {
    field_set_number(atoms_of(vm)->fields[VAR_PIXEL_X], draft, draft->pixel_x + shift.x);
    field_set_number(atoms_of(vm)->fields[VAR_PIXEL_Y], draft, draft->pixel_y + shift.y);
}

static const lk_appearance *take_node(LookTaker *taker, Value value, bool is_root, Point shift) {
    Vm *vm = taker->vm;
    Tuple *appearance = check_nesting(taker, value) ? appearance_of(vm, value) : NULL;
    const lk_appearance *record = appearance_record(vm, appearance);
    if (!appearance || !record || !vm_list_append(vm, taker->held, appearance->handle)) {
        return NULL;
    }
    const Object *object = as_visible(vm, value);
    if (!object) {
        return record_retain(record);
    }
    lk_appearance draft = appearance_draft(record);
    bool done = add_animation(taker, &draft, object) && add_vis_contents(taker, &draft, object);
    shift_by(vm, &draft, shift);
    if (!is_root && draft.dir == 0) {
        /* Only its vis_flags can make it turn with its parent. */
        draft.dir = DIR_SOUTH;
    }
    if (is_instance(value, atoms_of(vm)->movable) && as_object(vm_get(vm, value, "particles"))) {
        /* They are not drawn, and this makes the drawing say so. */
        draft.particles = "{}";
    }
    return appearance_finish(record_interner(record), &draft, done && !vm_failed(vm), &taker->error);
}

static bool has_look(const Vm *vm, Value value) {
    return as_visible(vm, value) || as_tuple(value, &appearance_tuple);
}

bool look_take(Vm *vm, Value value, LookTiming timing, Look *look) {
    *look = (Look){0};
    if (!has_look(vm, value)) {
        vm_error(vm, "%s is not an atom, an image or an appearance", vm_shown(vm, value));
        return false;
    }
    LookTaker taker = {.vm = vm, .timing = timing, .held = vm_list_new(vm)};
    const lk_appearance *root = taker.held ? take_node(&taker, value, true, (Point){0, 0}) : NULL;
    Value held =
        root ? tuple_of(vm, &plain_tuple, taker.held->items, taker.held->count, NULL_VALUE) : NULL_VALUE;
    if (is_null(held)) {
        record_release(root);
        return !vm_failed(vm) && vm_pass_on(vm, &taker.error);
    }
    vm_retain(held);
    *look = (Look){root, held};
    return true;
}

void look_release(Vm *vm, Look *look) {
    record_release(look->appearance);
    vm_release(vm, look->held);
    *look = (Look){0};
}

/* The look's limits bound the search, since each appearance in `row` has its record. */
static const Tuple *find_node(Value row, const lk_appearance *node) {
    const Tuple *tuple = as_tuple(row, &plain_tuple);
    const Tuple *found = NULL;
    for (uint32_t i = 0; !found && i < tuple_count(tuple); i++) {
        const Tuple *appearance = as_tuple(tuple->items[i], &appearance_tuple);
        if (appearance) {
            found =
                appearance->record == node ? appearance : find_node(appearance->items[VAR_OVERLAYS], node);
            found = found ? found : find_node(appearance->items[VAR_UNDERLAYS], node);
        }
    }
    return found;
}

bool look_find_origin(const Look *look, const lk_appearance *node, Origin *origin) {
    const Tuple *appearance = find_node(look->held, node);
    const Tuple *made = appearance ? as_tuple(appearance->origin, &plain_tuple) : NULL;
    if (tuple_count(made) != ORIGIN_ITEMS) {
        return false;
    }
    const Class *class = as_type(made->items[ORIGIN_TYPE]);
    *origin = (Origin){text_span(as_text(made->items[ORIGIN_FILE])).start,
                       (uint32_t)as_whole(made->items[ORIGIN_LINE]), class ? class->type->path : NULL};
    return true;
}

static bool embed_icon(Vm *vm, const char **icon) {
    *icon = *icon ? icon_portable_path(vm, *icon) : NULL;
    return !vm_failed(vm) && vm_has_room(vm, *icon ? strlen(*icon) : 0);
}

static bool embed_in_filter(void *vm, const void *entry, size_t index, const void **result, lk_error *error) {
    (void)index;
    Filter filter = *(const Filter *)entry;
    *result =
        embed_icon(vm, &filter.icon) ? intern(record_interner(entry), FILTER_SHAPE, &filter, error) : NULL;
    return *result != NULL;
}

static EntryMap embed_in_step;

/* Another process cannot find an icon that was made at run time, so the JSON has the icon itself. */
static bool embed_in_node(void *vm, const void *entry, size_t index, const void **result, lk_error *error) {
    (void)index;
    lk_appearance draft = appearance_draft(entry);
    bool done = vm_charge(vm, APPEARANCE_FIELDS) && embed_icon(vm, &draft.icon) &&
                list_map(&draft.filters, embed_in_filter, vm, error) &&
                list_map(&draft.animate, embed_in_step, vm, error);
    for (int which = 0; done && which < CHILD_LISTS; which++) {
        done = list_map(&draft.children[which], embed_in_node, vm, error);
    }
    *result = appearance_finish(record_interner(entry), &draft, done, error);
    return *result != NULL;
}

static bool embed_in_step(void *vm, const void *entry, size_t index, const void **result, lk_error *error) {
    Step step = *(const Step *)entry;
    const void *to = NULL;
    embed_in_node(vm, step.to, index, &to, error);
    step.to = to;
    *result = to ? intern(record_interner(entry), STEP_SHAPE, &step, error) : NULL;
    record_release(to);
    return *result != NULL;
}

const lk_appearance *look_portable(Vm *vm, const Look *look) {
    const void *whole = NULL;
    lk_error error;
    if (!embed_in_node(vm, look->appearance, 0, &whole, &error) && !vm_failed(vm)) {
        vm_pass_on(vm, &error);
    }
    return whole;
}

bool append_look(Vm *vm, Buffer *out, Value value) {
    if (!has_look(vm, value)) {
        return false;
    }
    Look look;
    lk_bytes json;
    lk_error error;
    const lk_appearance *whole = look_take(vm, value, LOOK_ANIMATED, &look) ? look_portable(vm, &look) : NULL;
    if (whole && lk_appearance_save(whole, NULL, &json, &error)) {
        buffer_append(out, json.data, vm_has_room(vm, out->size + json.size) ? json.size : 0);
        lk_bytes_free(&json);
    } else if (!vm_failed(vm)) {
        vm_pass_on(vm, &error);
    }
    record_release(whole);
    look_release(vm, &look);
    return true;
}
