/* What a program with an event loop needs of the system, and libuv leaves to it. */
#ifndef BASE_EVENT_LOOP_H
#define BASE_EVENT_LOOP_H

#include <stdbool.h>
#include <stddef.h>

/* Raises the limit on open files and sockets towards `wanted`. Returns how many of those it may have. */
size_t allow_open_files(size_t wanted);
/* A write to a closed connection, or past the limit on a file's size, then fails and ends nothing. */
void ignore_write_signals(void);

enum { MOST_STOP_SIGNALS = 3 };
/* The signals that ask a server to stop, by libuv's numbers. The rest are 0. */
extern const int stop_signals[MOST_STOP_SIGNALS];

typedef struct {
    bool is_recursive; /* One watch hears of all below its folder, by paths with backslashes. */
    bool hears_reads;  /* Reading a file may be told as a change. */
} FolderWatching;

FolderWatching folder_watching(void);

#endif
