/* A wardrobe, the context that draws it, and what is served of both. Whoever uses one holds a reference, so
 * the service can move to a newer edition while work on the old one ends. Threads may share one. */
#ifndef SERVICE_EDITION_H
#define SERVICE_EDITION_H

#include "base/json_writer.h"
#include "base/thread.h"

#include <likeness/likeness.h>
#include <stdatomic.h>

enum { VERSION_SIZE = 17 };

typedef struct {
    const lk_wardrobe *wardrobe;
    lk_context *context;
    /* For the built-in wardrobe, the version of the page that shows it. Otherwise NULL: art on disk can
     * change unseen, so it gets a version of its own. */
    const char *page_version;
    void (*close)(void *owner);
    void *owner;
} EditionSource;

typedef enum { CONSTANTS, PAINT_PNG, PAINT_INDEX, BRANDS_PNG, BRANDS_INDEX, EDITION_FILES } EditionFile;

typedef struct {
    EditionSource source;
    char version[VERSION_SIZE];
    const lk_character *blank; /* The default character. */
    atomic_uint references;
    Mutex mutex;
    lk_bytes files[EDITION_FILES];
    Buffer idle_renderers;
} Edition;

/* Takes over the source, even if it fails. */
Edition *edition_new(EditionSource source, lk_error *error);
Edition *edition_retain(Edition *edition);
void edition_release(Edition *edition);

/* Made when it is first asked for. Borrowed. */
const lk_bytes *edition_file(Edition *edition, EditionFile file, lk_error *error);

/* A member whose value is the address of one of an edition's files. Only `name` is escaped. */
void write_address(JsonWriter *writer, const char *key, const Edition *edition, const char *folder,
                   const char *name, const char *ending);

/* A checkout's code is for this machine's browsers alone. Whether a message or a line of a stack shows some,
 * and what others are told in its place. */
bool edition_shows_code(const Edition *edition, const char *message);
#define CODE_FAULT "The game's code has a fault. A browser on the server's own machine shows where."

/* Whether an absolute path is in one of a game's private folders. */
bool edition_is_private_path(const Edition *edition, const char *path);

lk_renderer *edition_take_renderer(Edition *edition, lk_error *error);
void edition_give_renderer(Edition *edition, lk_renderer *renderer);

#endif
