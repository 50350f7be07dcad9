/* Makes generations from files on disk, and newer ones as those files change. One thread at a time may use
 * it.
 */
#ifndef SERVICE_PUBLISHER_H
#define SERVICE_PUBLISHER_H

#include "service/generation.h"

typedef struct Publisher Publisher;

/* All of it must outlive the publisher. */
typedef struct {
    const char *game; /* Or NULL. */
    bool allows_adult_content;
    const char *const *files, *const *roots;
    size_t file_count, root_count;
    const char *page_version; /* See GenerationSource. */
    lk_warnings warnings;
} PublisherOptions;

/* Paths of files that have changed. A zeroed one is empty. */
typedef struct {
    Buffer paths; /* Each with a NUL. */
    size_t count;
    bool is_partial; /* Others may have changed too. */
} Changes;

/* Leaves out one that it has already. */
void changes_add(Changes *changes, const char *path);
void changes_free(Changes *changes);

Publisher *publisher_new(const PublisherOptions *options, lk_error *error);
void publisher_free(Publisher *publisher);
Generation *publisher_first(Publisher *publisher, lk_error *error);

/* Whether a generation could depend on this, going by its name. Any thread may ask at any time. */
bool publisher_watches(const Publisher *publisher, const char *path, bool is_folder);
/* Visits the folders that such files are in, at any depth. They have no links in their paths. */
void publisher_visit_folders(const Publisher *publisher, void (*visit)(void *user, const char *folder),
                             void *user);

/* NULL if nothing that can be read has changed. */
Generation *publisher_next(Publisher *publisher, const Changes *changes);
/* Why some file's latest version is not in the latest generation, or NULL. Borrowed until the next. */
const char *publisher_error(const Publisher *publisher);

#endif
