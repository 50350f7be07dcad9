#include "game/checkout.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char *name;
    size_t count;
    bool is_usual;
} ProjectSearch;

/* Builds leave others beside the real one, such as tgstation.test.dme. */
static bool note_project(void *state, const char *path, const char *name, lk_error *error) {
    (void)path;
    (void)error;
    ProjectSearch *search = state;
    if (!search->is_usual && strchr(name, '.') == strrchr(name, '.')) {
        search->is_usual = span_is(span_of(name), "tgstation.dme");
        search->count = search->is_usual ? 1 : search->count + 1;
        (void)snprintf(search->name, PATH_SIZE, "%s", name);
    }
    return true;
}

bool checkout_find(const char *path, Checkout *checkout, lk_error *error) {
    FileStamp stamp;
    if (text_ends_any_case(path, ".dme") && file_stamp(path, &stamp)) {
        (void)snprintf(checkout->project, sizeof checkout->project, "%s", path_name(path));
        return path_beside(path, ".", checkout->folder, error);
    }
    ProjectSearch search = {.name = checkout->project};
    if (!folder_visit(path, ".dme", note_project, &search, error)) {
        return false;
    }
    if (search.count != 1) {
        return FAIL(error, search.count ? LK_ERROR_INPUT : LK_ERROR_NOT_FOUND, "%s: %s", path,
                    search.count ? "it has several .dme files; name the one to read"
                                 : "this is not a game checkout: it has no .dme file, such as tgstation.dme");
    }
    (void)snprintf(checkout->folder, sizeof checkout->folder, "%s", path);
    return true;
}
