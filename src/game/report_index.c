#include "game/report_index.h"

#include "base/file.h"
#include "base/json.h"
#include "base/system.h"
#include "base/table.h"

#include <string.h>

#define INDEX_NAME "index.json"
enum { MOST_INDEX_BYTES = 256 << 20 };

typedef struct {
    const char *path;
    Table kept; /* By name_hash. */
    Arena arena;
} Pictures;

typedef bool PictureVisit(Pictures *pictures, const char *name);

/* A diff's "file" is what was compared, and an entry of neither kind is not ours at all. */
static bool names_picture(const Json *entry, const Json *member) {
    if (json_member(entry, "change") && json_member(entry, "kind")) {
        return text_equal(member->key, "before") || text_equal(member->key, "after") ||
               text_equal(member->key, "changes");
    }
    return json_member(entry, "type") && json_member(entry, "declared") && text_equal(member->key, "file");
}

static bool visit_pictures(const Json *index, PictureVisit *visit, Pictures *pictures) {
    bool done = true;
    for (const Json *entry = index->type == JSON_ARRAY ? index->first : NULL; entry; entry = entry->next) {
        for (const Json *member = entry->type == JSON_OBJECT ? entry->first : NULL; done && member;
             member = member->next) {
            done =
                member->type != JSON_STRING || !names_picture(entry, member) || visit(pictures, member->text);
        }
    }
    return done;
}

static bool keep(Pictures *pictures, const char *name) {
    uint64_t hash = name_hash(name);
    if (table_find(&pictures->kept, hash, NULL, NULL)) {
        return true;
    }
    TableLink *link = arena_take(&pictures->arena, sizeof *link);
    return link && table_insert(&pictures->kept, link, hash);
}

static bool remove_unless_kept(Pictures *pictures, const char *name) {
    bool is_picture = text_ends_any_case(name, ".png") || text_ends_any_case(name, ".gif");
    if (!is_picture || strpbrk(name, "/\\:") || table_find(&pictures->kept, name_hash(name), NULL, NULL)) {
        return true;
    }
    Buffer path = {0};
    buffer_print(&path, "%s/%s", pictures->path, name);
    bool done = buffer_finish(&path, NULL);
    if (done && path_own_kind(path.data) == PATH_FILE) {
        path_remove(path.data);
    }
    buffer_free(&path);
    return done;
}

static bool remove_earlier(const char *path, const Json *earlier, const Buffer *index, lk_error *error) {
    Pictures pictures = {.path = path};
    JsonDocument present = {0};
    bool done = json_parse(&present, (Span){index->data, index->size}, error) &&
                ((visit_pictures(present.root, keep, &pictures) &&
                  visit_pictures(earlier, remove_unless_kept, &pictures)) ||
                 FAIL_MEMORY(error));
    json_free(&present);
    table_free(&pictures.kept);
    arena_free(&pictures.arena);
    return done;
}

bool report_index_save(int folder, const char *path, Buffer *index, lk_error *error) {
    Buffer file = {0};
    Buffer text = {0};
    JsonDocument earlier = {0};
    lk_error unread;
    buffer_print(&file, "%s/" INDEX_NAME, path);
    bool done = buffer_finish(&file, error) && buffer_finish(index, error);
    bool has_earlier = done && path_own_kind(file.data) == PATH_FILE &&
                       file_read(file.data, MOST_INDEX_BYTES, &text, &unread) &&
                       json_parse(&earlier, (Span){text.data, text.size}, &unread);
    done = done && folder_write(folder, INDEX_NAME, index->data, index->size, error) &&
           (!has_earlier || remove_earlier(path, earlier.root, index, error));
    json_free(&earlier);
    buffer_free(&text);
    buffer_free(&file);
    return done || FAIL_WITHIN(error, INDEX_NAME);
}
