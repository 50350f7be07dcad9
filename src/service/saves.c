#include "service/saves.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/system.h"
#include "base/util.h"
#include "service/database.h"

#include <stdio.h>
#include <stdlib.h>

#define FILE_NAME "saves.sqlite"

typedef enum {
    PUT_PLAYER,
    PUT_CHARACTER,
    DROP_CHARACTER,
    PUT_SHARE,
    DROP_SHARE,
    /* The rest are the reader's. */
    GET_PLAYER,
    GET_CHARACTERS,
    GET_SHARE,
    GET_LINKS,
    QUERIES
} Query;

static const char *const queries[QUERIES] = {
    [PUT_PLAYER] = "INSERT INTO players VALUES (?1, ?2, ?4, ?3) "
                   "ON CONFLICT DO UPDATE SET slot = ?2, bloom = ?4, progress = ?3",
    [PUT_CHARACTER] = "INSERT INTO characters VALUES (?1, ?2, ?3, ?4) "
                      "ON CONFLICT DO UPDATE SET json = ?3, id = ?4",
    [DROP_CHARACTER] = "DELETE FROM characters WHERE player = ?1 AND slot = ?2",
    [PUT_SHARE] = "REPLACE INTO shares VALUES (?4, ?1, ?3, strftime('%s'))",
    [DROP_SHARE] = "DELETE FROM shares WHERE token = ?4 AND player = ?1",
    [GET_PLAYER] = "SELECT slot, progress, bloom FROM players WHERE key = ?1",
    [GET_CHARACTERS] = "SELECT slot, json, id FROM characters WHERE player = ?1",
    [GET_SHARE] = "SELECT json FROM shares WHERE token = ?1",
    [GET_LINKS] = "SELECT token, made, CASE WHEN NOT json_valid(json) THEN NULL "
                  "WHEN json_type(json, '$.real_name') = 'text' "
                  "THEN substr(json_extract(json, '$.real_name'), 1, 60) END "
                  "FROM shares WHERE player = ?1 ORDER BY rowid DESC",
};

struct Saves {
    int lock;
    sqlite3 *writer, *reader;
    sqlite3_stmt *statements[QUERIES];
    size_t used_bytes;
};

static bool measure(Saves *saves, lk_error *error) {
    static const char sql[] = "SELECT (page_count - freelist_count) * page_size / 1024 "
                              "FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    int kibibytes = 0;
    bool done = database_ask_number(saves->writer, sql, &kibibytes, error);
    saves->used_bytes = (size_t)kibibytes * 1024;
    return done;
}

size_t saves_used_bytes(const Saves *saves) {
    return saves->used_bytes;
}

static bool open_file(Saves *saves, const char *path, lk_error *error) {
    char whole[PATH_SIZE];
    bool done = (path_for_library(path, whole) || FAIL_SYSTEM(error, "cannot open it")) &&
                database_open(whole, &saves->writer, &saves->reader, error) && measure(saves, error);
    for (Query query = 0; done && query < QUERIES; query++) {
        sqlite3 *database = query < GET_PLAYER ? saves->writer : saves->reader;
        done =
            sqlite3_prepare_v2(database, queries[query], -1, &saves->statements[query], NULL) == SQLITE_OK ||
            database_explain(database, error);
    }
    return done || FAIL_WITHIN(error, "%s", path);
}

static bool claim_folder(Saves *saves, const char *folder, lk_error *error) {
    bool is_taken = false;
    saves->lock = folder_lock(folder, &is_taken, error);
    if (is_taken) {
        error_set(error, LK_ERROR_SYSTEM,
                  "another server keeps its saves here; stop it, or choose a folder with --data");
    }
    return saves->lock >= 0;
}

Saves *saves_open(const char *folder, lk_error *error) {
    Saves *saves = calloc(1, sizeof *saves);
    if (!saves) {
        error_set_memory(error);
        return NULL;
    }
    Buffer path = {0};
    buffer_print(&path, "%s/" FILE_NAME, folder);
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
    file_close(saves->lock);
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
    bool done = status == SQLITE_DONE || status == SQLITE_ROW ||
                database_explain(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return done;
}

static bool run(sqlite3_stmt *statement, lk_error *error) {
    return conclude_query(statement, sqlite3_step(statement), error);
}

static bool write_player(const Saves *saves, const PlayerSave *save, lk_error *error) {
    sqlite3_bind_int(saves->statements[PUT_PLAYER], 4, save->bloom);
    bool done = run(bound(saves, PUT_PLAYER, save->key, save->save_slot, save->progress), error);
    for (unsigned left = save->changed_save_slots; done && left; left &= left - 1) {
        const char *character = save->characters[__builtin_ctz(left)];
        Query query = character ? PUT_CHARACTER : DROP_CHARACTER;
        sqlite3_bind_text(saves->statements[query], 4, save->ids[__builtin_ctz(left)], -1, SQLITE_STATIC);
        done = run(bound(saves, query, save->key, __builtin_ctz(left) + 1, character), error);
    }
    for (const Share *share = save->shares; done && share; share = share->next) {
        Query query = share->character ? PUT_SHARE : DROP_SHARE;
        sqlite3_bind_text(saves->statements[query], 4, share->token, -1, SQLITE_STATIC);
        done = run(bound(saves, query, save->key, 0, share->character), error);
    }
    return done;
}

bool saves_write(Saves *saves, const PlayerSave *first, lk_error *error) {
    bool done = database_execute(saves->writer, "BEGIN IMMEDIATE", error);
    for (const PlayerSave *save = first; done && save; save = save->next) {
        done = write_player(saves, save, error);
    }
    done = done && measure(saves, error) && database_execute(saves->writer, "COMMIT", error);
    if (!sqlite3_get_autocommit(saves->writer)) {
        database_execute(saves->writer, "ROLLBACK", NULL);
    }
    return done;
}

static bool copy_column(sqlite3_stmt *row, int index, Arena *arena, const char **text) {
    const char *column = (const char *)sqlite3_column_text(row, index);
    *text = column ? arena_text(arena, column, strlen(column)) : NULL;
    return *text != NULL;
}

bool saves_read_player(Saves *saves, PlayerSave *save, Arena *arena, lk_error *error) {
    bool is_copied = true;
    sqlite3_stmt *row = bound(saves, GET_PLAYER, save->key, 0, NULL);
    int status = sqlite3_step(row);
    if (status == SQLITE_ROW) {
        save->save_slot = CLAMP(sqlite3_column_int(row, 0), 1, SAVE_SLOT_COUNT);
        save->is_known = true;
        save->bloom = sqlite3_column_int(row, 2);
        is_copied = copy_column(row, 1, arena, &save->progress);
    }
    if (!conclude_query(row, status, error)) {
        return false;
    }
    row = bound(saves, GET_CHARACTERS, save->key, 0, NULL);
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        int save_slot = sqlite3_column_int(row, 0);
        is_copied &= save_slot < 1 || save_slot > SAVE_SLOT_COUNT ||
                     (copy_column(row, 1, arena, &save->characters[save_slot - 1]) &&
                      copy_column(row, 2, arena, &save->ids[save_slot - 1]));
    }
    return conclude_query(row, status, error) && (is_copied || FAIL_MEMORY(error));
}

bool saves_read_share(Saves *saves, const char *token, Buffer *character, lk_error *error) {
    sqlite3_stmt *row = bound(saves, GET_SHARE, token, 0, NULL);
    int status = sqlite3_step(row);
    const char *text = status == SQLITE_ROW ? (const char *)sqlite3_column_text(row, 0) : NULL;
    buffer_append_text(character, text ? text : "");
    return conclude_query(row, status, error) && buffer_finish(character, error) &&
           (text ||
            FAIL(error, LK_ERROR_NOT_FOUND, "That link leads to no character. It may have been withdrawn."));
}

bool saves_read_links(Saves *saves, const char *key, Buffer *links, lk_error *error) {
    sqlite3_stmt *row = bound(saves, GET_LINKS, key, 0, NULL);
    int status = 0;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        const char *token = (const char *)sqlite3_column_text(row, 0);
        const char *name = (const char *)sqlite3_column_text(row, 2);
        ShareLink link = {.made = sqlite3_column_double(row, 1)};
        (void)snprintf(link.token, sizeof link.token, "%s", token ? token : "");
        (void)snprintf(link.name, sizeof link.name, "%s", name ? name : "");
        buffer_append(links, &link, sizeof link);
    }
    return conclude_query(row, status, error) && buffer_finish(links, error);
}
