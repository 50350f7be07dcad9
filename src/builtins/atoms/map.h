/* The map, and what is where. */
#ifndef BUILTINS_MAP_H
#define BUILTINS_MAP_H

#include "builtins/atoms/atom_vars.h"

/* ---- map.c ---- */

/* `new` of a turf's type: the turf starts afresh, with the same place and contents. */
Object *replace_turf(Vm *vm, Class *class, Value place);
/* A turf that is being deleted gives its place to a new one. */
void vacate_turf(Vm *vm, Object *turf);
/* An area that is being deleted gives its turfs to one of world.area's type. */
void vacate_area(Vm *vm, Object *area);
/* Of every turf, from the south-west of the lowest level. Never change it. May be NULL. */
const List *all_turfs(const Vm *vm);

/* ---- contents.c ---- */

/* `movable.loc = place`. */
bool move_into(Vm *vm, Object *movable, Value place);
/* What an atom holds directly, which for an area leaves out its turfs. */
List *contents_of(Vm *vm, Object *atom);
/* The first atom of that type, or null. */
Value find_in_world(Vm *vm, const Class *class);

#endif
