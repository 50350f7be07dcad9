/* Character setup for many players: their windows, actions, drawings and saves (docs/protocol.md). It knows
 * nothing of how messages travel. Call it from one thread; it has threads of its own for the slow work. */
#ifndef SERVICE_SERVICE_H
#define SERVICE_SERVICE_H

#include "base/text.h"
#include "service/generation.h"

enum { WINDOW_NAME_SIZE = 33, PLAYER_KEY_SIZE = 65, MOST_PLAYER_WINDOWS = 16, MOST_WORK_ITEMS = 256 };

typedef struct Service Service;
typedef struct Window Window;

typedef struct {
    const char *data_folder;
    size_t threads;
    double settle_ms;
    size_t most_data_bytes;  /* On disk. 0 is the default. */
    size_t most_new_players; /* From one address in an hour. 0 is the default. */
    lk_warnings log;
    /* A message for the window that was opened with this peer. NULL text means that one was lost, so the host
     * must close the window, though not during this call. */
    void (*send)(void *peer, const char *text, size_t size);
    /* Asks for a pass. Any thread may call it. */
    void (*wake)(void *host);
    void *host;
} ServiceOptions;

/* Takes over the reference to the generation, even if it fails. */
Service *service_new(const ServiceOptions *options, Generation *generation, lk_error *error);
/* Ends all work under way and saves what is unsaved. False if that could not be done. */
bool service_settle(Service *service, lk_error *error);
/* Settle it and close its windows first. */
void service_free(Service *service);

/* Call it after any event. Returns how many ms may go by before the next, or INFINITY. */
double service_pass(Service *service);

/* Borrowed until the next call that may swap it. */
Generation *service_generation(const Service *service);
/* Takes over the reference. Characters are read again from their saves, and windows are told. */
void service_swap_generation(Service *service, Generation *generation);
/* Why a saved file is not in the generation, or NULL. Windows are told. */
void service_set_reload_error(Service *service, const char *message);

typedef struct {
    const char *player_key, *name;
    int save_slot; /* Where a window that is not known starts, or 0. */
    Span address;  /* Any bytes that stand for where it comes from. */
    bool is_local; /* Whether that is this machine. */
    void *peer;
} WindowRequest;

/* Sends the first update, and has the host close any open window of that name. Fails with LK_ERROR_LIMIT if
 * the player has too many. */
Window *service_open_window(Service *service, const WindowRequest *request, lk_error *error);
/* Runs one action. Returns how many ms to wait before giving this window another. */
double service_receive(Window *window, Span message);
void service_close_window(Window *window);

/* `save_slot` 0 is the one that the player last changed to. */
bool service_character(Service *service, const char *player_key, int save_slot, Buffer *json,
                       lk_error *error);
/* Its name and what is drawn, whatever the link was made with. */
bool service_shared_character(Service *service, const char *token, Buffer *json, lk_error *error);

/* Work for another thread. Put one first in a struct of your own. */
typedef struct WorkItem {
    void (*run)(struct WorkItem *work_item);    /* On a worker. */
    void (*finish)(struct WorkItem *work_item); /* In a later pass. It may free the work item. */
    /* The service sets these. */
    Service *service;
    Generation *generation;
    struct WorkItem *next;
} WorkItem;

/* These have their own threads, so they never delay a window's drawing. With more than MOST_WORK_ITEMS under
 * way, it waits. */
void service_run_work_item(Service *service, WorkItem *work_item);

/* In Prometheus's text format. */
void service_write_metrics(const Service *service, Buffer *out);
void write_metric(Buffer *out, const char *name, const char *help, double value);

#endif
