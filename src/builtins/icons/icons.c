/* Making icons and reading them. icon_edits.c has the procs that change one. */
#include "builtins/icons/icon_values.h"

#include "pixel/color.h"

/* A file's, as text that lasts as long as the world. */
typedef struct {
    size_t count;
    Value names[];
} StateNames;

static Value new_icon(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    Selection selection = icon_selection(call, 1);
    Value content = is_true(given) ? icon_part(vm, given, &selection) : NULL_VALUE;
    if (!vm_failed(vm)) {
        vm_set(vm, call->src, "icon", content);
    }
    return NULL_VALUE;
}

static Value make_icon(Vm *vm, const NativeCall *call) {
    return vm_construct(vm, type_value(icon_class(vm)), call->arguments, call->count);
}

static Value test_icon(Vm *vm, const NativeCall *call) {
    return bool_value(is_icon(vm, argument(call, 0)));
}

static Value copy_to_resources(Vm *vm, const NativeCall *call) {
    return icon_resource(vm, argument(call, 0));
}

static const StateNames *names_in_file(Vm *vm, const lk_icon *file) {
    Map *known = &runtime_of(vm)->state_names;
    Value key = {file->file_hash << 8 | VALUE_PROC};
    StateNames *found = map_find_pointer(known, key);
    if (found) {
        return found;
    }
    found = vm_allocate_lasting(vm, 1, sizeof *found + file->info.state_count * sizeof(Value));
    for (size_t i = 0; found && i < file->info.state_count; i++) {
        const IconState *state = &file->states[i];
        if (icon_find_state(file, state->facts.name, false) == state) {
            found->names[found->count++] = text_value(vm_name(vm, state->facts.name));
        }
    }
    return vm_failed(vm) ? NULL : map_keep_pointer(vm, known, key, found);
}

static List *names_in_made(Vm *vm, const MadeIcon *icon) {
    List *names = vm_list_new(vm);
    for (uint32_t i = 0; i < icon->state_count && vm_charge(vm, 1); i++) {
        /* As keys, so that a repeated name is found at once. */
        vm_list_associate(vm, names, vm_text_of(vm, icon->states[i]->name), bool_value(true));
    }
    return names ? vm_list_of(vm, names->items, names->count) : NULL;
}

/* The `detail` of a function that serves two procs. */
enum { OF_SRC = 1, MEASURES_HEIGHT };

static Value list_states(Vm *vm, const NativeCall *call) {
    Value content = icon_content(vm, call->detail == OF_SRC ? call->src : argument(call, 0));
    OpenIcon open;
    if (is_null(content) || !icon_open_facts(vm, content, &open)) {
        return NULL_VALUE;
    }
    if (open.icon.made) {
        return list_value(names_in_made(vm, open.icon.made));
    }
    const StateNames *found = names_in_file(vm, open.icon.file);
    cache_unpin(open.entry);
    return list_value(found ? vm_list_of(vm, found->names, found->count) : NULL);
}

static Value measure(Vm *vm, const NativeCall *call) {
    OpenIcon open;
    if (!icon_open_facts(vm, icon_content(vm, call->src), &open)) {
        return NULL_VALUE;
    }
    lk_icon_info info = any_icon_info(open.icon);
    cache_unpin(open.entry);
    return count_value((size_t)(call->detail == MEASURES_HEIGHT ? info.height : info.width));
}

static Value get_pixel(Vm *vm, const NativeCall *call) {
    OpenIcon open;
    if (!icon_open(vm, icon_content(vm, call->src), &open)) {
        return NULL_VALUE;
    }
    Selection selection = icon_selection(call, 2);
    Pixel pixel =
        selected_pixel(open.icon, &selection, as_whole(argument(call, 0)), as_whole(argument(call, 1)));
    vm_charge(vm, any_icon_info(open.icon).state_count / 8);
    cache_unpin(open.entry);
    char text[COLOR_TEXT_SIZE];
    color_format(pixel, text);
    return pixel_alpha(pixel) ? vm_text_of(vm, text) : NULL_VALUE;
}

const Family icon_family = {
    (const Native[]){{"/icon/New(icon, icon_state, dir, frame, moving)", .run = new_icon},
                     {"/icon/proc/IconStates(mode)", list_states, .detail = OF_SRC},
                     {"/icon/proc/Width()", .run = measure},
                     {"/icon/proc/Height()", measure, .detail = MEASURES_HEIGHT},
                     {"/icon/proc/GetPixel(x, y, icon_state, dir, frame, moving)", .run = get_pixel},
                     {"/proc/icon(icon, icon_state, dir, frame, moving)", .run = make_icon},
                     {"/proc/icon_states(Icon, mode)", .run = list_states},
                     {"/proc/isicon(Icon)", .run = test_icon},
                     {"/proc/fcopy_rsc(File)", .run = copy_to_resources},
                     {0}},
    NULL};
