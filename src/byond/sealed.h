/* The library for a program that runs inside this one. It has no threads, and its files are its store's. */
#ifndef BYOND_SEALED_H
#define BYOND_SEALED_H

#include "byond/calls.h"

typedef struct {
    const char *name;
    CallHandler *handler;
    size_t argument_count;
    Changes changes;
    bool is_job;
} LibraryCall;

typedef struct SealedLibrary SealedLibrary;

/* One of call_list.h, or NULL. */
const LibraryCall *find_library_call(const char *name);

SealedLibrary *sealed_library_new(const char *folder, FileStore store, lk_error *error);
void sealed_library_free(SealedLibrary *library);

/* A job is done at once, and gives its own reply. `work` counts pixel operations. */
bool sealed_library_call(SealedLibrary *library, const LibraryCall *call,
                         const Span arguments[MOST_ARGUMENTS], lk_bytes *reply, uint64_t *work,
                         lk_error *error);
/* Undoes every call that made such changes. */
bool sealed_library_reset(SealedLibrary *library, Changes changes, lk_error *error);

#endif
