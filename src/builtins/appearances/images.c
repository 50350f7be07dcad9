/* image(), and the New() of images and mutable appearances. */
#include "builtins/appearances/appearances.h"

enum { IMAGE_SOURCE, IMAGE_LOC, IMAGE_STATE, IMAGE_DIR = 4, IMAGE_PARAMETERS = 17 };

/* BYOND documents the first five, and takes the rest too. */
static const AtomVar parameters[IMAGE_PARAMETERS] = {
    VAR_ICON,      VAR_LOC,      VAR_ICON_STATE, VAR_LAYER, VAR_DIR,   VAR_PIXEL_X,    VAR_PIXEL_Y,
    VAR_PIXEL_W,   VAR_PIXEL_Z,  VAR_ALPHA,      VAR_COLOR, VAR_PLANE, VAR_BLEND_MODE, VAR_APPEARANCE_FLAGS,
    VAR_TRANSFORM, VAR_OVERRIDE, VAR_NAME};

static ptrdiff_t parameter_named(Vm *vm, Value name) {
    for (ptrdiff_t i = 0; i < IMAGE_PARAMETERS; i++) {
        if (atoms_of(vm)->image_vars[parameters[i]]->name == as_text(name)) {
            return i;
        }
    }
    vm_error(vm, "bad arg name '%s' for an image", text_span(as_text(name)).start);
    return -1;
}

/* A `loc` is never text, so text in its place is the state, and the rest move along. */
static void place_unnamed(const Arguments *given, Value placed[IMAGE_PARAMETERS]) {
    uint32_t skipped = 0;
    for (uint32_t i = 0; i < given->count && i + skipped < IMAGE_PARAMETERS; i++) {
        if (!given->names || is_null(given->names[i])) {
            skipped += i == IMAGE_LOC && as_text(given->values[i]);
            placed[i + skipped] = given->values[i];
        }
    }
}

static void place_named(Vm *vm, Value name, Value value, Value placed[IMAGE_PARAMETERS]) {
    ptrdiff_t place = parameter_named(vm, name);
    if (place >= 0) {
        placed[place] = value;
    }
}

static uint32_t count_given(const Value placed[IMAGE_PARAMETERS]) {
    uint32_t count = IMAGE_PARAMETERS;
    while (count > 0 && is_null(placed[count - 1])) {
        count--;
    }
    return count;
}

bool order_image_arguments(Vm *vm, Arguments *arguments) {
    if (!arguments->names) {
        return true;
    }
    Value placed[IMAGE_PARAMETERS] = {0};
    place_unnamed(arguments, placed);
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (!is_null(arguments->names[i])) {
            place_named(vm, arguments->names[i], arguments->values[i], placed);
        }
    }
    const List *ordered = vm_list_of(vm, placed, count_given(placed));
    if (ordered) {
        *arguments = (Arguments){ordered->items, ordered->count, NULL};
    }
    return !vm_failed(vm);
}

static void place_arguments(Vm *vm, const NativeCall *call, Value placed[IMAGE_PARAMETERS]) {
    place_unnamed(&(Arguments){call->arguments, call->count, NULL}, placed);
    for (uint32_t i = 0; call->named && i < call->named->count; i++) {
        Value name = call->named->items[i];
        place_named(vm, name, vm_list_get(vm, call->named, name), placed);
    }
}

/* The source's appearance stands in for the type's. A copy is said to come from where its source did. */
static void start_from(Vm *vm, Object *image, Value source) {
    const Atoms *atoms = atoms_of(vm);
    const Tuple *blank = atoms->blank;
    bool is_copy = as_tuple(source, &appearance_tuple) || is_instance(source, atoms->image);
    Value origin = NULL_VALUE;
    if (as_path(source)) {
        /* The usual case, which needs no appearance of its own. */
        copy_appearance(vm, image, blank, true);
        assign(vm, image, VAR_ICON, source);
    } else if (!is_null(source)) {
        const Tuple *appearance = appearance_of(vm, source);
        copy_appearance(vm, image, appearance ? appearance : blank, true);
        origin = appearance && is_copy ? appearance->origin : NULL_VALUE;
    } else if (class_is_a(image->class, atoms->mutable_appearance)) {
        copy_appearance(vm, image, blank, true);
        store(vm, image, VAR_PLANE, number_value(0));
    }
    store(vm, image, VAR_ORIGIN, is_null(origin) ? current_origin(vm, true) : origin);
}

static void set_up(Vm *vm, Object *image, const Value placed[IMAGE_PARAMETERS]) {
    start_from(vm, image, placed[IMAGE_SOURCE]);
    for (int i = IMAGE_LOC; i < IMAGE_PARAMETERS && !vm_failed(vm); i++) {
        if (!is_null(placed[i])) {
            assign(vm, image, parameters[i], placed[i]);
        }
    }
    if (as_whole(placed[IMAGE_DIR]) > 0) {
        store(vm, image, VAR_HAS_OWN_DIR, bool_value(true));
    }
}

static Value construct_image(Vm *vm, const NativeCall *call) {
    Value placed[IMAGE_PARAMETERS] = {0};
    place_arguments(vm, call, placed);
    set_up(vm, as_object(call->src), placed);
    return NULL_VALUE;
}

static Value make_image(Vm *vm, const NativeCall *call) {
    Value placed[IMAGE_PARAMETERS] = {0};
    place_arguments(vm, call, placed);
    return vm_failed(vm) ? NULL_VALUE
                         : vm_construct(vm, type_value(atoms_of(vm)->image), placed, count_given(placed));
}

const Family image_family = {(const Native[]){{"/image/New()", construct_image, .takes_any_names = true},
                                              {"/proc/image()", make_image, .takes_any_names = true},
                                              {0}},
                             NULL};
