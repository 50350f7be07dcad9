/* Players and their characters on disk, in SQLite. One thread may write while another reads. */
#ifndef SERVICE_SAVES_H
#define SERVICE_SAVES_H

#include "base/arena.h"
#include "base/buffer.h"
#include "service/secret.h"

enum { SAVE_SLOT_COUNT = 10, LINK_NAME_SIZE = 256 };

typedef struct Saves Saves;

typedef struct Share {
    struct Share *next;
    const char *token, *character; /* With no character, it is withdrawn. */
} Share;

typedef struct {
    char token[SECRET_SIZE], name[LINK_NAME_SIZE];
    double made; /* Seconds since 1970, or 0 if that is not known. */
} ShareLink;

typedef struct PlayerSave {
    struct PlayerSave *next;
    const char *key;
    bool is_known; /* Set by reading. */
    int save_slot, bloom;
    const char *progress;                    /* How far each of the player's windows has got. */
    const char *characters[SAVE_SLOT_COUNT]; /* NULL for an empty save slot. */
    const char *ids[SAVE_SLOT_COUNT];
    unsigned changed_save_slots; /* Only these are written. */
    const Share *shares;         /* New and withdrawn ones. */
} PlayerSave;

/* Makes the folder if need be, and keeps other servers out of it. A file that is damaged, or is not ours, or
 * is from a later release, is refused and left as it is. */
Saves *saves_open(const char *folder, lk_error *error);
void saves_close(Saves *saves);

/* All of the list or none of it. Once this returns true, it is on the disk. */
bool saves_write(Saves *saves, const PlayerSave *first, lk_error *error);
/* What the file holds, less its free pages. Ask while nothing is being written. */
size_t saves_used_bytes(const Saves *saves);

/* Fills in `save` from its key, with text in the arena. An unknown player leaves it as it is. */
bool saves_read_player(Saves *saves, PlayerSave *save, Arena *arena, lk_error *error);
bool saves_read_share(Saves *saves, const char *token, Buffer *character, lk_error *error);
/* Appends a ShareLink for each of the player's, the latest first. */
bool saves_read_links(Saves *saves, const char *key, Buffer *links, lk_error *error);

#endif
