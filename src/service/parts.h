/* What the service's files share. */
#ifndef SERVICE_PARTS_H
#define SERVICE_PARTS_H

#include "base/json_writer.h"
#include "base/pool.h"
#include "base/table.h"
#include "service/saves.h"
#include "service/secret.h"
#include "service/service.h"

#include <sys/queue.h>

enum { MOST_PROGRESS = 2 * MOST_PLAYER_WINDOWS, MOST_STATE_KEYS = 32, SKIN_SIZE = 96, DEFAULT_BLOOM = 2 };

/* A window's sequence numbers, which outlast its connection. */
typedef struct {
    char name[WINDOW_NAME_SIZE];
    double applied, saving, saved;
} Progress;

/* A share whose link is given out once it is on disk. */
typedef struct NewShare {
    struct NewShare *next;
    uint64_t window;
    double seq;
    bool is_saving;
    char token[SECRET_SIZE];
    char character[];
} NewShare;

typedef struct {
    char *json;    /* NULL while it is empty. */
    char *summary; /* Its item in the `slots` key, or NULL if that is yet to be written. */
} SaveSlot;

/* In memory while a window is open or something is unsaved. */
typedef struct Player {
    TableLink link;
    char key[PLAYER_KEY_SIZE];
    int slot, bloom;
    SaveSlot slots[SLOT_COUNT];
    const lk_character *character; /* Of the slot in use, in the service's edition. */
    char *unreadable;              /* Why that slot could not be read. Then it is not written over unasked. */
    Progress progress[MOST_PROGRESS]; /* The most recently used first. */
    NewShare *shares;
    unsigned unsaved_slots, saving_slots;
    bool is_unsaved, is_saving;
    LIST_HEAD(, Window) windows;
    LIST_ENTRY(Player) among_all;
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
    /* Hashes of the state that the page has. */
    uint64_t told[MOST_STATE_KEYS], told_description[MOST_STATE_KEYS];
    uint64_t told_skin, told_failure, told_warnings, told_unreadable;
    Edition *shown_edition; /* The scheduler keeps a drawing, which needs its context. */
    RegionsRequest regions;
    double allowance, allowance_at;
    LIST_ENTRY(Window) of_player;
};

typedef enum { DRAWING_LANE, HOST_LANE, SAVING_LANE, LANES } Lane;

typedef struct {
    uint64_t actions, refusals, drawings, commits, failed_commits;
} Totals;

struct Service {
    ServiceOptions options;
    Edition *edition;
    lk_scheduler *scheduler;
    Saves *saves;
    Pool *pools[LANES];
    size_t errands_under_way;
    Mutex mutex;
    Condition has_finished;
    Errand *finished; /* The mutex guards this alone. The latest is first. */

    Table players, windows;
    LIST_HEAD(, Player) all_players;
    uint64_t last_window_id;

    Player *unsaved, *saving;
    double next_save_at;
    lk_error save_error, reload_error;
    Totals totals;
};

double now_ms(void);
void errand_start(Service *service, Lane lane, Errand *errand);

/* players.c */

/* Loads the player if need be. Follow it with player_leave. */
Player *player_find(Service *service, const char *key, lk_error *error);
/* Frees the player, unless there is a reason to stay in memory. */
void player_leave(Service *service, Player *player);
void player_free(Service *service, Player *player);
/* Makes the character from the slot in use. */
void player_read_slot(const Service *service, Player *player);
/* NULL empties it. */
bool player_fill_slot(Service *service, Player *player, int slot, const char *json, lk_error *error);
Progress *player_progress(Player *player, const char *window_name);
void player_write_progress(const Player *player, Buffer *out);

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
void redraw_player(Service *service, const Player *player);

/* state.c */

typedef struct {
    const char *name;
    void (*write)(JsonWriter *writer, const lk_character *character);
    bool goes_with_previous; /* Sent whenever the key before it is. */
    /* If set, the key is written only when this hash changes. */
    uint64_t (*stamp)(const lk_character *character, uint64_t seed);
} DescriptionKey;

/* Ends with a zeroed one. */
extern const DescriptionKey description_keys[];
void format_skin(const lk_character *character, char skin[SKIN_SIZE]);

/* window_state.c */

/* The keys that differ from what the window was told. */
void write_state(JsonWriter *writer, Window *window);
void write_acknowledgement(JsonWriter *writer, Window *window);
/* True, and remembers it, if the text is not the one that `told` stands for. */
bool is_news(uint64_t *told, const char *text, size_t size);

/* drawings.c */

void run_scheduler(Service *service, double now);
void request_regions(Window *window, int id, const char *have, bool wants_backdrops);

#endif
