/* What the rest of the built-ins, and the host, need of atoms and appearances. */
#ifndef BUILTINS_ATOMS_H
#define BUILTINS_ATOMS_H

#include "builtins/builtins.h"

#include <likeness/appearance.h>

/* Before the world is made. */
bool atoms_start(Vm *vm);
/* After the globals have their values: makes the turfs that world.maxx, maxy and maxz ask for. */
bool map_start(Vm *vm);

/* The hooks of vm.h. */
Object *atom_construct(Vm *vm, Class *class, Arguments *arguments);
void atom_deleting(Vm *vm, Object *object);

/* ---- looks.c ---- */

/* An atom, an image or an appearance, ready to draw. It may be kept across a rollback. */
typedef struct {
    const lk_appearance *appearance;
    Value held; /* Keeps alive the icons in it that were made at run time. */
} Look;

typedef enum {
    LOOK_SETTLED, /* As it will be when each animate() has ended. */
    LOOK_ANIMATED /* With the steps that are still playing, which go on from time 0. */
} LookTiming;

/* With its vis_contents. It is an error if they hold each other, or if the value has no appearance. */
bool look_take(Vm *vm, Value value, LookTiming timing, Look *look);
/* Accepts a zeroed look. Call it before runtime_free. */
void look_release(Vm *vm, Look *look);

/* A new reference to a copy that holds its run-time icons, as data URLs, and so needs no world. */
const lk_appearance *look_portable(Vm *vm, const Look *look);

/* Where an appearance was first made. A helper proc that belongs to no datum is passed over for its caller.
 * The texts last as long as the look. */
typedef struct {
    const char *file;
    uint32_t line;
    const char *type; /* Of the datum whose proc it was, or NULL. */
} Origin;

/* `node` is an overlay or an underlay of the look, at any depth. False if its origin is not known. */
bool look_find_origin(const Look *look, const lk_appearance *node, Origin *origin);

/* As JSON. False if the value is no atom, image or appearance. */
bool append_look(Vm *vm, Buffer *out, Value value);

#endif
