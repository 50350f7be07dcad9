#include "service/saves.h"

#include "base/file.h"
#include "base/util.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>

#define FILE_NAME "saves.sqlite"

/* "Lkns" */
enum { APPLICATION_ID = 0x4c6b6e73, BUSY_WAIT_MS = 2000 };

/* The file's version is how many of these it has had. Only ever add to the end. */
static const char *const migrations[] = {
    "CREATE TABLE players (key TEXT PRIMARY KEY, slot INTEGER NOT NULL, bloom INTEGER NOT NULL,"
    "                      progress TEXT NOT NULL);"
    "CREATE TABLE characters (player TEXT NOT NULL, slot INTEGER NOT NULL, json TEXT NOT NULL,"
    "                         PRIMARY KEY (player, slot));",

    "CREATE TABLE shares (token TEXT PRIMARY KEY, player TEXT NOT NULL, json TEXT NOT NULL);"
    "CREATE INDEX shares_by_player ON shares (player);",
};

typedef enum {
    PUT_PLAYER,
    PUT_CHARACTER,
    DROP_CHARACTER,
    PUT_SHARE,
    DROP_OLD_SHARES,
    /* The rest are the reader's. */
    GET_PLAYER,
    GET_CHARACTERS,
    GET_SHARE,
    QUERIES
} Query;

static const char *const queries[QUERIES] = {
    [PUT_PLAYER] = "INSERT INTO players VALUES (?1, ?2, ?4, ?3) "
                   "ON CONFLICT DO UPDATE SET slot = ?2, bloom = ?4, progress = ?3",
    [PUT_CHARACTER] = "INSERT INTO characters VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET json = ?3",
    [DROP_CHARACTER] = "DELETE FROM characters WHERE player = ?1 AND slot = ?2",
    [PUT_SHARE] = "REPLACE INTO shares VALUES (?4, ?1, ?3)",
    [DROP_OLD_SHARES] = "DELETE FROM shares WHERE rowid IN "
                        "(SELECT rowid FROM shares WHERE player = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2)",
    [GET_PLAYER] = "SELECT slot, progress, bloom FROM players WHERE key = ?1",
    [GET_CHARACTERS] = "SELECT slot, json FROM characters WHERE player = ?1",
    [GET_SHARE] = "SELECT json FROM shares WHERE token = ?1",
};

struct Saves {
    int folder;
    sqlite3 *writer, *reader;
    sqlite3_stmt *statements[QUERIES];
};

static bool explain(sqlite3 *database, lk_error *error) {
    int code = sqlite3_errcode(database);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return FAIL(error, LK_ERROR_SYSTEM, "the saves are damaged (%s)", sqlite3_errmsg(database));
    }
    if (code == SQLITE_FULL || code == SQLITE_IOERR) {
        return FAIL(error, LK_ERROR_SYSTEM, "the disk is full or failing (%s)", sqlite3_errmsg(database));
    }
    return FAIL(error, LK_ERROR_SYSTEM, "%s", sqlite3_errmsg(database));
}

static bool execute(sqlite3 *database, const char *sql, lk_error *error) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || explain(database, error);
}

static bool ask_number(sqlite3 *database, const char *sql, int *number, lk_error *error) {
    sqlite3_stmt *statement = NULL;
    bool done = (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK &&
                 sqlite3_step(statement) == SQLITE_ROW) ||
                explain(database, error);
    *number = done ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return done;
}

static bool check_file(sqlite3 *database, int *version, lk_error *error) {
    int application = 0;
    int tables = 0;
    int is_sound = 0;
    if (!ask_number(database, "PRAGMA application_id", &application, error) ||
        !ask_number(database, "PRAGMA user_version", version, error) ||
        !ask_number(database, "SELECT count(*) FROM sqlite_schema", &tables, error) ||
        !ask_number(database, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", &is_sound, error)) {
        return false;
    }
    if (!is_sound) {
        return FAIL(error, LK_ERROR_SYSTEM, "the saves are damaged");
    }
    if (*version < 0 || (application != APPLICATION_ID && (application != 0 || tables > 0))) {
        return FAIL(error, LK_ERROR_INPUT, "this is some other program's database");
    }
    return *version <= (int)COUNT_OF(migrations) ||
           FAIL(error, LK_ERROR_INPUT, "the saves are of version %d, and this release reads up to %zu",
                *version, COUNT_OF(migrations));
}

static bool migrate(sqlite3 *database, int version, lk_error *error) {
    bool done = true;
    for (; done && version < (int)COUNT_OF(migrations); version++) {
        char ending[128];
        (void)snprintf(ending, sizeof ending, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                       APPLICATION_ID, version + 1);
        done = execute(database, "BEGIN IMMEDIATE", error) && execute(database, migrations[version], error) &&
               execute(database, ending, error);
    }
    return done;
}

static bool connect_to(const char *path, int flags, sqlite3 **database, lk_error *error) {
    return (sqlite3_open_v2(path, database, flags | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK &&
            sqlite3_busy_timeout(*database, BUSY_WAIT_MS) == SQLITE_OK) ||
           explain(*database, error);
}

static bool open_file(Saves *saves, const char *path, lk_error *error) {
    int version = 0;
    /* Until the file is known to be sound, not even closing it may write to it. */
    bool done =
        connect_to(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &saves->writer, error) &&
        sqlite3_db_config(saves->writer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
        (check_file(saves->writer, &version, error) ||
         FAIL_WITHIN(error, "left as it is; restore a backup, or choose another folder with --data")) &&
        sqlite3_db_config(saves->writer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL) == SQLITE_OK &&
        execute(saves->writer, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error) &&
        migrate(saves->writer, version, error) &&
        connect_to(path, SQLITE_OPEN_READONLY, &saves->reader, error);
    for (Query query = 0; done && query < QUERIES; query++) {
        sqlite3 *database = query < GET_PLAYER ? saves->writer : saves->reader;
        done =
            sqlite3_prepare_v2(database, queries[query], -1, &saves->statements[query], NULL) == SQLITE_OK ||
            explain(database, error);
    }
    return done || FAIL_WITHIN(error, "%s", path);
}

static bool claim_folder(Saves *saves, const char *folder, lk_error *error) {
    saves->folder = folder_open(folder, error);
    if (saves->folder < 0) {
        return false;
    }
    return flock(saves->folder, LOCK_EX | LOCK_NB) == 0 ||
           (errno == EWOULDBLOCK ? FAIL(error, LK_ERROR_SYSTEM,
                                        "another server keeps its saves here; choose a folder with --data")
                                 : FAIL_SYSTEM(error, "cannot lock it"));
}

Saves *saves_open(const char *folder, lk_error *error) {
    Saves *saves = calloc(1, sizeof *saves);
    if (!saves) {
        error_set_memory(error);
        return NULL;
    }
    Buffer path = {0};
    /* SQLite would take a name that starts with "file:" for an address. */
    buffer_print(&path, "%s%s/" FILE_NAME, folder[0] == '/' ? "" : "./", folder);
    bool done = (claim_folder(saves, folder, error) || FAIL_WITHIN(error, "%s", folder)) &&
                buffer_finish(&path, error) && open_file(saves, path.data, error);
    buffer_free(&path);
    if (!done) {
        saves_close(saves);
        return NULL;
    }
    return saves;
}

void saves_close(Saves *saves) {
    if (!saves) {
        return;
    }
    for (Query query = 0; query < QUERIES; query++) {
        sqlite3_finalize(saves->statements[query]);
    }
    sqlite3_close(saves->reader);
    sqlite3_close(saves->writer);
    if (saves->folder >= 0) {
        file_close(saves->folder);
    }
    free(saves);
}

/* Every query takes a key, then perhaps a number and a text. Binding one that it lacks does no harm. */
static sqlite3_stmt *bound(const Saves *saves, Query query, const char *key, int number, const char *text) {
    sqlite3_stmt *statement = saves->statements[query];
    sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, 2, number);
    sqlite3_bind_text(statement, 3, text, -1, SQLITE_STATIC);
    return statement;
}

/* `status` is that of its last step. */
static bool conclude_query(sqlite3_stmt *statement, int status, lk_error *error) {
    bool done = status == SQLITE_DONE || status == SQLITE_ROW || explain(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return done;
}

static bool run(sqlite3_stmt *statement, lk_error *error) {
    return conclude_query(statement, sqlite3_step(statement), error);
}

static bool write_player(const Saves *saves, const PlayerSave *save, lk_error *error) {
    sqlite3_bind_int(saves->statements[PUT_PLAYER], 4, save->bloom);
    bool done = run(bound(saves, PUT_PLAYER, save->key, save->slot, save->progress), error);
    for (unsigned left = save->changed_slots; done && left; left &= left - 1) {
        const char *character = save->characters[__builtin_ctz(left)];
        Query query = character ? PUT_CHARACTER : DROP_CHARACTER;
        done = run(bound(saves, query, save->key, __builtin_ctz(left) + 1, character), error);
    }
    for (const Share *share = save->shares; done && share; share = share->next) {
        sqlite3_bind_text(saves->statements[PUT_SHARE], 4, share->token, -1, SQLITE_STATIC);
        done = run(bound(saves, PUT_SHARE, save->key, 0, share->character), error) &&
               run(bound(saves, DROP_OLD_SHARES, save->key, MOST_SHARES, NULL), error);
    }
    return done;
}

bool saves_write(Saves *saves, const PlayerSave *first, lk_error *error) {
    bool done = execute(saves->writer, "BEGIN IMMEDIATE", error);
    for (const PlayerSave *save = first; done && save; save = save->next) {
        done = write_player(saves, save, error);
    }
    done = done && execute(saves->writer, "COMMIT", error);
    if (!sqlite3_get_autocommit(saves->writer)) {
        execute(saves->writer, "ROLLBACK", NULL);
    }
    return done;
}

static bool copy_column(sqlite3_stmt *row, Arena *arena, const char **text) {
    const char *column = (const char *)sqlite3_column_text(row, 1);
    *text = column ? arena_text(arena, column, strlen(column)) : NULL;
    return *text != NULL;
}

bool saves_read_player(Saves *saves, PlayerSave *save, Arena *arena, lk_error *error) {
    bool is_copied = true;
    sqlite3_stmt *row = bound(saves, GET_PLAYER, save->key, 0, NULL);
    int status = sqlite3_step(row);
    if (status == SQLITE_ROW) {
        save->slot = CLAMP(sqlite3_column_int(row, 0), 1, SLOT_COUNT);
        save->bloom = sqlite3_column_int(row, 2);
        is_copied = copy_column(row, arena, &save->progress);
    }
    if (!conclude_query(row, status, error)) {
        return false;
    }
    row = bound(saves, GET_CHARACTERS, save->key, 0, NULL);
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        int slot = sqlite3_column_int(row, 0);
        is_copied &= slot < 1 || slot > SLOT_COUNT || copy_column(row, arena, &save->characters[slot - 1]);
    }
    return conclude_query(row, status, error) && (is_copied || FAIL_MEMORY(error));
}

bool saves_read_share(Saves *saves, const char *token, Buffer *character, lk_error *error) {
    sqlite3_stmt *row = bound(saves, GET_SHARE, token, 0, NULL);
    int status = sqlite3_step(row);
    const char *text = status == SQLITE_ROW ? (const char *)sqlite3_column_text(row, 0) : NULL;
    buffer_append_text(character, text ? text : "");
    return conclude_query(row, status, error) && buffer_finish(character, error) &&
           (text || FAIL(error, LK_ERROR_NOT_FOUND, "that link leads to no character; it may have expired"));
}
