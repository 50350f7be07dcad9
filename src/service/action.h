/* One action, as its handlers see it. A handler that returns false has changed nothing, and says why. */
#ifndef SERVICE_ACTION_H
#define SERVICE_ACTION_H

#include "service/parts.h"

typedef struct {
    Service *service;
    Window *window;
    Player *player;
    int slot;                      /* `character_slot`, or else the window's. */
    const lk_character *character; /* The one that it edits, until the patch is applied. */
    const JsonDocument *message;
    const Json *params;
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
extern const ActionKind window_actions[], character_actions[], share_actions[], augment_actions[],
    marking_actions[];

/* Null counts as absent. */
const Json *optional_param(const Action *action, const char *key);
const Json *required_param(const Action *action, const char *key, JsonType type);
const char *text_param(const Action *action, const char *key);
/* These leave the value as it is if the param is absent. */
bool read_text_param(const Action *action, const char *key, const char **value);
bool read_whole_param(const Action *action, const char *key, double lowest, double highest, double *value);
bool read_switch_param(const Action *action, const char *key, bool *value);
/* The `seed` param, or else a random one. */
bool read_seed(const Action *action, uint64_t *seed);

/* Applies what has been written to `patch`. */
bool apply_patch(Action *action);
/* Reads a character into a slot, in place of any that is there, and replies with `warnings`. */
bool import_character(Action *action, Span text, int slot);

#endif
