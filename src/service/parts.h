/* What the service's files share. */
#ifndef SERVICE_PARTS_H
#define SERVICE_PARTS_H

#include "base/json_changes.h"
#include "base/links.h"
#include "base/pool.h"
#include "base/table.h"
#include "character/editor_state.h"
#include "service/saves.h"
#include "service/secret.h"
#include "service/service.h"

enum { MOST_PROGRESS = 2 * MOST_PLAYER_WINDOWS, MOST_STATE_KEYS = 32, DEFAULT_BLOOM = 2 };

enum { CHARACTER_ID_SIZE = WINDOW_NAME_SIZE + 20, ADDRESS_BUCKETS = 4096 };

/* What outlasts a window's connection. */
typedef struct {
    char name[WINDOW_NAME_SIZE];
    double applied, saving, saved;
    int save_slot; /* 0 for a new window. */
    char *reply;   /* The members that answered action `applied`, in case they were lost. Or NULL. */
} Progress;

/* A link that is given out, or is gone, once this is on disk. */
typedef struct ShareChange {
    struct ShareChange *next;
    uint64_t window;
    double seq;
    bool is_saving;
    char token[SECRET_SIZE];
    char character[]; /* Empty for a withdrawal. */
} ShareChange;

typedef struct {
    char *json; /* NULL while it is empty. */
    size_t size;
    char id[CHARACTER_ID_SIZE]; /* The window and action that put this character here. */
    /* The rest are made when they are needed. */
    char *summary;                 /* Its item in the `slots` key. */
    const lk_character *character; /* In the service's generation. */
    char *unreadable;              /* Why it could not be read. Then it is not written over unasked. */
} SaveSlot;

/* In memory while a window is open or something is unsaved. */
typedef struct Player {
    TableLink link;
    char key[PLAYER_KEY_SIZE];
    int last_save_slot, bloom; /* A new window starts at the save slot that any last changed to. */
    SaveSlot save_slots[SAVE_SLOT_COUNT];
    Progress progress[MOST_PROGRESS]; /* The most recently used first. */
    Buffer links;                     /* Each ShareLink on disk, once they have been read. */
    ShareChange *share_changes;
    unsigned unsaved_slots, saving_slots;
    bool is_known, is_unsaved, is_saving;
    size_t held_bytes; /* Its part of the service's. */
    Window *windows;
    LINKS_OF(Player) among_all;
    struct Player *next_unsaved, *next_saving;
} Player;

typedef struct {
    int id;
    char have[SECRET_SIZE];
    bool is_wanted, is_under_way, wants_backdrops;
} RegionsRequest;

struct Window {
    TableLink link;
    uint64_t id;
    Service *service;
    Player *player;
    void *peer;
    char name[WINDOW_NAME_SIZE];
    int save_slot;
    uint64_t address; /* A hash. */
    bool is_local, is_replaced;
    /* Hashes of the state that the page has. */
    uint64_t sent[MOST_STATE_KEYS], sent_editor_state[MOST_EDITOR_KEYS];
    uint64_t sent_skin, sent_failure, sent_warnings, sent_unreadable;
    Generation *shown_generation; /* The scheduler keeps a drawing, which needs its context. */
    bool shown_had_fault;         /* Some proc failed as that drawing was made. */
    RegionsRequest regions;
    double allowance, allowance_at;
    LINKS_OF(Window) of_player;
};

typedef enum { DRAWING_LANE, HOST_LANE, SAVING_LANE, LANES } Lane;

typedef struct {
    uint64_t actions, refusals, drawings, commits, failed_commits;
} Totals;

struct Service {
    ServiceOptions options;
    Generation *generation;
    lk_scheduler *scheduler;
    Saves *saves;
    Pool *pools[LANES];
    size_t work_items_under_way;
    Mutex mutex;
    Condition has_finished;
    WorkItem *finished; /* The mutex guards this alone. The latest is first. */

    Table players, windows;
    Player *all_players;
    uint64_t last_window_id;

    Player *unsaved, *saving;
    double next_save_at;
    lk_error save_error, reload_error;
    Totals totals;

    size_t stored_bytes, growth_bytes; /* On disk, and still to be added to that. */
    size_t held_bytes;                 /* Of the players who cannot leave memory until they are saved. */
    bool has_been_full;
    uint64_t address_seed;
    double arrivals[ADDRESS_BUCKETS]; /* When each address will have its whole allowance of players again. */
};

double now_ms(void);
void work_item_start(Service *service, Lane lane, WorkItem *work_item);

/* players.c */

/* Loads the player if need be. Follow it with player_leave. */
Player *player_find(Service *service, const char *key, lk_error *error);
/* Frees the player, unless there is a reason to stay in memory. */
void player_leave(Service *service, Player *player);
void player_free(Service *service, Player *player);
/* Borrowed until the save slot changes, or player_trim. One that cannot be read is the default character. */
const lk_character *player_character(const Service *service, Player *player, int save_slot);
/* Lets go of the characters that no window shows, or of all. */
void player_trim(Player *player, bool keeps_shown);
/* Takes over the reference. NULL empties the save slot. */
bool player_fill_save_slot(Service *service, Player *player, int save_slot, const lk_character *character,
                           lk_error *error);
/* Valid until the next call. */
Progress *player_progress(Player *player, const char *window_name);
/* For the window that player_progress last gave. Older windows' replies make room. */
void player_keep_reply(Player *player, Span reply);
void player_write_progress(const Player *player, bool with_replies, Buffer *out);

/* bounds.c */

/* Whether the window's player may have anything more to save. */
bool check_admission(const Window *window, lk_error *error);
/* Counts a new player against the window's address. */
void admit(const Window *window);
bool has_room_for(const Service *service, size_t bytes);
/* Counts bytes that the saves will grow by, or refuses them. */
bool claim_room(Service *service, size_t bytes, lk_error *error);
/* Call it when a player's size changes, or whether they are saved. */
void count_held(Service *service, Player *player);

/* shares.c */

/* The `shares` key. */
void write_links(JsonWriter *writer, const Window *window);
/* Gives out the links that have been saved. */
void finish_share_changes(const Service *service, Player *player);

/* saver.c */

void mark_unsaved(Service *service, Player *player);
/* Starts to save, if it is time. Returns when it will be. */
double save_when_due(Service *service, double now);

/* windows.c */

/* A message being written. It is not sent if it stays empty. */
typedef struct {
    Buffer text;
    JsonWriter writer;
} Update;

void update_start(Update *update);
void update_send(Update *update, Window *window);
/* null if it is 0. */
void write_seq(JsonWriter *writer, double seq);
Window *service_window(const Service *service, uint64_t id);
/* Sends each window what has changed of the state. */
void tell_player(Player *player);
void tell_everybody(const Service *service);
const lk_character *window_character(const Window *window);
void window_use_save_slot(Window *window, int save_slot);
/* For the windows that show it. */
void redraw_save_slot(Service *service, const Player *player, int save_slot);

/* window_state.c */

/* The keys that differ from what the window was told. */
void write_state(JsonWriter *writer, Window *window);
void write_acknowledgement(JsonWriter *writer, Window *window);
/* Has the next acknowledgement include `applied`, changed or not. */
void repeat_applied(Window *window);
/* The `slot_description` reply. */
void write_slot_description(JsonWriter *writer, const Window *window, int save_slot);

/* drawings.c */

void run_scheduler(Service *service, double now);
void request_regions(Window *window, int id, const char *have, bool wants_backdrops);

#endif
