/* One action, as its handlers see it. A handler that returns false has changed nothing, and says why. */
#ifndef SERVICE_ACTION_H
#define SERVICE_ACTION_H

#include "base/params.h"
#include "service/parts.h"

typedef struct {
    Service *service;
    Window *window;
    Player *player;
    int save_slot;                 /* `character_slot`, or else the window's. */
    const lk_character *character; /* The one that it edits, until the patch is applied. */
    const JsonDocument *message;
    const char *name;
    Params params;
    double seq;        /* 0 if there is none. */
    JsonWriter *reply; /* Within the update that the window is sent. */
    Buffer patch_text;
    JsonWriter patch; /* Within an object. */
    lk_error *error;
} Action;

typedef struct {
    const char *name;
    bool (*run)(Action *action);
    bool changes_state;
} ActionKind;

/* Each ends with a zeroed one. */
extern const ActionKind window_actions[], character_actions[], share_actions[];
/* Stands for each of those in character/edits.h. */
extern const ActionKind named_edit;

/* The `seed` param, or else a random one. */
bool read_seed(const Action *action, uint64_t *seed);

/* Reads a character into a save slot, in place of any that is there, and replies with `warnings`. */
bool import_character(Action *action, Span text, int save_slot);

#endif
