/* A wardrobe, the context that draws it, and what is served of both. Whoever uses one holds a reference, so
 * the service can move to a newer generation while work on the old one ends. Threads may share one. */
#ifndef SERVICE_GENERATION_H
#define SERVICE_GENERATION_H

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
} GenerationSource;

typedef enum { CONSTANTS, PAINT_PNG, PAINT_INDEX, BRANDS_PNG, BRANDS_INDEX, GENERATION_FILES } GenerationFile;

typedef struct {
    GenerationSource source;
    char version[VERSION_SIZE];
    const lk_character *blank; /* The default character. */
    atomic_uint references;
    Mutex mutex;
    lk_bytes files[GENERATION_FILES];
    Buffer idle_renderers;
} Generation;

/* Takes over the source, even if it fails. */
Generation *generation_new(GenerationSource source, lk_error *error);
Generation *generation_retain(Generation *generation);
void generation_release(Generation *generation);

/* Made when it is first asked for. Borrowed. */
const lk_bytes *generation_file(Generation *generation, GenerationFile file, lk_error *error);

/* A member whose value is the address of one of a generation's files. Only `name` is escaped. */
void write_address(JsonWriter *writer, const char *key, const Generation *generation, const char *folder,
                   const char *name, const char *ending);

/* A checkout's code is for this machine's browsers alone. Whether a message or a line of a stack shows some,
 * and what others are told in its place. */
bool generation_shows_code(const Generation *generation, const char *message);
#define CODE_FAULT "The game's code has a fault. A browser on the server's own machine shows where."

/* Whether an absolute path is in one of a game's private folders. */
bool generation_is_private_path(const Generation *generation, const char *path);

lk_renderer *generation_take_renderer(Generation *generation, lk_error *error);
void generation_give_renderer(Generation *generation, lk_renderer *renderer);

#endif
