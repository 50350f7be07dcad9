#include "service/database.h"

#include "base/system.h"
#include "base/util.h"

#include <stdio.h>

#define ADVICE "left as it is; restore a backup, or choose another folder with --data"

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

    "ALTER TABLE characters ADD id TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE shares ADD made INTEGER;",
};

static bool is_disk_fault(sqlite3 *database) {
    int code = sqlite3_errcode(database);
    return code == SQLITE_FULL || code == SQLITE_IOERR ||
           (code == SQLITE_CANTOPEN && is_full_disk_code(sqlite3_system_errno(database)));
}

bool database_explain(sqlite3 *database, lk_error *error) {
    int code = sqlite3_errcode(database);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return FAIL(error, LK_ERROR_SYSTEM, "the saves are damaged (%s)", sqlite3_errmsg(database));
    }
    if (is_disk_fault(database)) {
        return FAIL(error, LK_ERROR_SYSTEM, "the disk is full or failing (%s)", sqlite3_errmsg(database));
    }
    return FAIL(error, LK_ERROR_SYSTEM, "%s", sqlite3_errmsg(database));
}

bool database_execute(sqlite3 *database, const char *sql, lk_error *error) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || database_explain(database, error);
}

bool database_ask_number(sqlite3 *database, const char *sql, int *number, lk_error *error) {
    sqlite3_stmt *statement = NULL;
    bool done = (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK &&
                 sqlite3_step(statement) == SQLITE_ROW) ||
                database_explain(database, error);
    *number = done ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return done;
}

static bool check_file(sqlite3 *database, int *version, lk_error *error) {
    int application = 0;
    int tables = 0;
    int is_readable = 0;
    if (!database_ask_number(database, "PRAGMA application_id", &application, error) ||
        !database_ask_number(database, "PRAGMA user_version", version, error) ||
        !database_ask_number(database, "SELECT count(*) FROM sqlite_schema", &tables, error) ||
        !database_ask_number(database, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1",
                             &is_readable, error)) {
        int code = sqlite3_errcode(database);
        return (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) && FAIL_WITHIN(error, ADVICE);
    }
    if (!is_readable) {
        return FAIL(error, LK_ERROR_SYSTEM, ADVICE ": the saves are damaged");
    }
    if (*version < 0 || (application != APPLICATION_ID && (application != 0 || tables > 0))) {
        return FAIL(error, LK_ERROR_INPUT, ADVICE ": this is some other program's database");
    }
    return *version <= (int)COUNT_OF(migrations) ||
           FAIL(error, LK_ERROR_INPUT,
                ADVICE ": the saves are of version %d, and this release reads up to %zu", *version,
                COUNT_OF(migrations));
}

static bool migrate(sqlite3 *database, int version, lk_error *error) {
    bool done = true;
    for (; done && version < (int)COUNT_OF(migrations); version++) {
        char ending[128];
        (void)snprintf(ending, sizeof ending, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                       APPLICATION_ID, version + 1);
        done = database_execute(database, "BEGIN IMMEDIATE", error) &&
               database_execute(database, migrations[version], error) &&
               database_execute(database, ending, error);
    }
    return done;
}

static bool connect_to(const char *path, int flags, sqlite3 **database, lk_error *error) {
    return (sqlite3_open_v2(path, database, flags | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK &&
            sqlite3_busy_timeout(*database, BUSY_WAIT_MS) == SQLITE_OK) ||
           database_explain(*database, error);
}

bool database_open(const char *path, sqlite3 **writer, sqlite3 **reader, lk_error *error) {
    static const char settings[] =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4194304";
    int version = 0;
    /* Until the file is known to be sound, not even closing it may write to it. */
    return connect_to(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, writer, error) &&
           sqlite3_db_config(*writer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
           check_file(*writer, &version, error) &&
           sqlite3_db_config(*writer, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL) == SQLITE_OK &&
           database_execute(*writer, settings, error) && migrate(*writer, version, error) &&
           connect_to(path, SQLITE_OPEN_READONLY, reader, error);
}
