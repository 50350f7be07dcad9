/* Between DM's values and the icons of src/edit. An /icon's `icon` var holds the resource, or the part of
 * one, that it was made from, until its pixels are needed; and then a handle to those. */
#ifndef BUILTINS_ICON_VALUES_H
#define BUILTINS_ICON_VALUES_H

#include "builtins/icons/icons.h"
#include "edit/edit.h"

typedef struct {
    AnyIcon icon;
    CacheEntry *entry; /* Unpin it when done. */
} OpenIcon;

Class *icon_class(Vm *vm);
/* From the four arguments `icon_state, dir, frame, moving`. */
Selection icon_selection(const NativeCall *call, uint32_t first);

/* The resource or the pixels of this /icon, file, resource or path. Null if it is none of them, or there
 * is no such file. */
Value icon_content(Vm *vm, Value given);
/* What the var of icon(value, ...) holds. */
Value icon_part(Vm *vm, Value value, const Selection *selection);
/* Takes what icon_content gives. False after a failure. */
bool icon_open(Vm *vm, Value content, OpenIcon *open);
/* The same, for its size and its states' facts alone. */
bool icon_open_facts(Vm *vm, Value content, OpenIcon *open);

void icon_start_edit(Vm *vm, Editor *editor);
/* Part of any value that icon_content takes. NULL after a failure, which is the editor's or the world's. */
const MadeIcon *icon_select(Vm *vm, Editor *editor, Value value, const Selection *selection);
/* Finishes the editor, passes on its failure, and gives a handle to the result, which may be NULL. */
Value icon_finish_edit(Vm *vm, Editor *editor, const MadeIcon *result);
/* For work on this many pixels, which may all have to be kept. */
bool icon_charge(Vm *vm, double pixels);

#endif
