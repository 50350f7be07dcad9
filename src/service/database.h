/* The saves' file: opening it, checking it and bringing it up to date. */
#ifndef SERVICE_DATABASE_H
#define SERVICE_DATABASE_H

#include "base/error.h"

#include <sqlite3.h>

/* Close both connections, even if it fails. */
bool database_open(const char *path, sqlite3 **writer, sqlite3 **reader, lk_error *error);
/* Words the connection's last failure, and returns false. */
bool database_explain(sqlite3 *database, lk_error *error);
bool database_execute(sqlite3 *database, const char *sql, lk_error *error);
bool database_ask_number(sqlite3 *database, const char *sql, int *number, lk_error *error);

#endif
