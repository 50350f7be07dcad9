/* What a page would hold, however its messages travel. JSON is written with ' for ", as json_of() takes it.
 */
#ifndef SERVICE_TAB_H
#define SERVICE_TAB_H

#include "base/text.h"
#include "support/fixture.h"

enum { MOST_TAB_KEYS = 64 };

typedef struct Tab {
    Fixture *fixture;
    void (*send)(struct Tab *tab, const char *text);
    void (*listen)(struct Tab *tab); /* Until something may have come. */
    int seq;
    struct {
        const char *key, *json;
        int times; /* Since the last action. */
    } data[MOST_TAB_KEYS];
} Tab;

void tab_hear(Tab *tab, Span update);
void tab_forget_times(Tab *tab);

/* The JSON at a path such as "view.slots.hair.id" or "slots.0.name", or "" if there is none. */
const char *json_by_path(Fixture *fixture, const char *json, const char *path);
const char *held(Tab *tab, const char *path);
/* A text's own letters. */
const char *held_text(Tab *tab, const char *path);
int held_number(Tab *tab, const char *path);
int times_told(const Tab *tab, const char *key);
void await_key(Tab *tab, const char *key);

/* With the next sequence number, and without waiting. */
void tab_send(Tab *tab, const char *action, const char *params);
/* Waits for the acknowledgement. Returns the refusal's message, or "". */
const char *act(Tab *tab, const char *action, const char *params);

#define assert_held(tab, path, json) assert_string_equal(held(tab, path), json_of((tab)->fixture, "%s", json))
#define assert_done(tab, action, params) assert_string_equal(act(tab, action, params), "")
#define assert_declined(tab, action, params, fragment) assert_contains(act(tab, action, params), fragment)

#endif
