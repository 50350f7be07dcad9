/* What setting each appearance var does. Each is kept in its one stored form, so most need nothing to be
 * read. */
#include "builtins/appearances/appearances.h"
#include "builtins/icons/icons.h"

static bool set_icon(Vm *vm, Object *object, const Var *var, Value value) {
    value = icon_resource(vm, value);
    return !vm_failed(vm) && vm_set_var_at(vm, object, var->index, value);
}

static bool set_pointer(Vm *vm, Object *object, const Var *var, Value value) {
    bool is_plain = is_number(value) || as_text(value);
    return is_plain ? vm_set_var_at(vm, object, var->index, value) : set_icon(vm, object, var, value);
}

static bool set_state(Vm *vm, Object *object, const Var *var, Value value) {
    return vm_set_var_at(vm, object, var->index, text_value(as_text(value)));
}

static bool set_text(Vm *vm, Object *object, const Var *var, Value value) {
    value = normal_text(vm, value);
    return !vm_failed(vm) && vm_set_var_at(vm, object, var->index, value);
}

static bool set_number(Vm *vm, Object *object, const Var *var, Value value) {
    return vm_set_var_at(vm, object, var->index,
                         normal_number(atoms_of(vm)->fields[var->accessor->detail], value));
}

static bool set_dir(Vm *vm, Object *object, const Var *var, Value value) {
    return as_whole(value) <= 0 || set_number(vm, object, var, value);
}

static bool set_transform(Vm *vm, Object *object, const Var *var, Value value) {
    return vm_set_var_at(vm, object, var->index, normal_transform(vm, value));
}

static Value get_transform(Vm *vm, Object *object, const Var *var) {
    return transform_for_dm(vm, object->values[var->index]);
}

/* A diagonal matrix becomes a plain colour, and white becomes null. `alpha` comes in as it is, and may leave
 * changed. */
static Value settled_color(Vm *vm, Value value, Value *alpha) {
    bool has_alpha;
    ColorMatrix color = read_color_value(value, &has_alpha);
    if (!color_is_plain(&color)) {
        color.rows[ALPHA][ALPHA] = has_alpha ? color.rows[ALPHA][ALPHA] : as_number(*alpha) / 255;
        return normal_color(vm, &color);
    }
    Pixel pixel = color_to_pixel(&color);
    *alpha = has_alpha ? count_value(pixel_alpha(pixel)) : *alpha;
    pixel |= 0xff000000;
    color = color_from_pixel(pixel);
    return pixel == 0xffffffff ? NULL_VALUE : normal_color(vm, &color);
}

static bool is_settled_color(Value value) {
    const Text *text = as_text(value);
    return is_null(value) ||
           (text && text->length == 7 && text->bytes[0] == '#' &&
            strspn(text->bytes + 1, "0123456789abcdef") == 6 && strcmp(text->bytes, "#ffffff") != 0);
}

static bool set_color(Vm *vm, Object *object, const Var *var, Value value) {
    Value alpha = stored(vm, object, VAR_ALPHA);
    return vm_set_var_at(vm, object, var->index,
                         is_settled_color(value) ? value : settled_color(vm, value, &alpha)) &&
           store(vm, object, VAR_ALPHA, alpha);
}

static Value get_color(Vm *vm, Object *object, const Var *var) {
    return color_for_dm(vm, object->values[var->index]);
}

static Value normal_alpha(Value value) {
    return number_value((float)CLAMP(as_whole(value), 0, 255));
}

/* A matrix is drawn alone, so `alpha` has to rewrite it. */
static bool set_alpha(Vm *vm, Object *object, const Var *var, Value value) {
    Value color = stored(vm, object, VAR_COLOR);
    value = normal_alpha(value);
    if (as_handle(color)) {
        bool has_alpha;
        ColorMatrix matrix = read_color_value(color, &has_alpha);
        matrix.rows[ALPHA][ALPHA] = as_number(value) / 255;
        store(vm, object, VAR_COLOR, settled_color(vm, normal_color(vm, &matrix), &value));
    }
    return vm_set_var_at(vm, object, var->index, value);
}

static const DmVar *assignment_of(const Vm *vm, const Class *class, AtomVar which) {
    return dm_find_var(vm->options.tree, class->type, atoms_of(vm)->atom_vars[which]->declaration->name);
}

static Value initial_color(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)class, (void)var;
    return is_settled_color(assigned) ? assigned : settled_color(vm, assigned, &(Value){0});
}

static Value initial_alpha(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)var;
    Value alpha = normal_alpha(assigned);
    Value color = link_initializer(vm, assignment_of(vm, class, VAR_COLOR), NULL);
    if (!is_settled_color(color)) {
        settled_color(vm, color, &alpha);
    }
    return alpha;
}

static Value name_from_path(Vm *vm, const Class *class) {
    Buffer name = {0};
    for (const char *at = strrchr(class->type->path, '/') + 1; *at; at++) {
        buffer_append(&name, *at == '_' ? " " : at, 1);
    }
    return vm_text_from(vm, &name);
}

static Value first_letter(Vm *vm, Span name) {
    if (name.length >= 2 && (uint8_t)name.start[0] == TEXT_ESCAPE) {
        name = span_trimmed((Span){name.start + 2, name.length - 2});
    }
    size_t length = utf8_length((const unsigned char *)name.start);
    return vm_text(vm, (Span){name.start, MIN(length, name.length)});
}

/* An atom that no type has named goes by its path, and its text is that name's first letter. */
static Value initial_name(Vm *vm, Class *class, const Var *var, Value assigned) {
    AtomVar which = (AtomVar)var->accessor->detail;
    if (!is_null(assigned) || !class_is_a(class, atoms_of(vm)->atom) ||
        assignment_of(vm, class, which) != var->declaration) {
        return assigned;
    }
    if (which == VAR_NAME) {
        return name_from_path(vm, class);
    }
    return first_letter(vm, text_span(as_text(vm_initial(vm, class, vm->names.name))));
}

// clang-format off
#define FORM_icon .set = set_icon
#define FORM_pointer .set = set_pointer
#define FORM_state .set = set_state
#define FORM_text .set = set_text
#define FORM_name .set = set_text, .initial = initial_name
#define FORM_number .set = set_number
#define FORM_dir .set = set_dir
#define FORM_alpha .set = set_alpha, .initial = initial_alpha
#define FORM_color .get = get_color, .set = set_color, .initial = initial_color
#define FORM_transform .get = get_transform, .set = set_transform
#define FORM_list .get = get_appearance_list, .set = set_appearance_list
#define FORM_verbs FORM_list, .initial = initial_verbs
#define AS_ACCESSOR(constant, name, form) SHARED_ACCESSOR(#name, FORM_##form, .detail = VAR_##constant),
// clang-format on

const Family appearance_var_family = {NULL, (const Accessor[]){APPEARANCE_VARS(AS_ACCESSOR){0}}};
