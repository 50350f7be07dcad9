/* Whether a sheet that was made earlier is still right. */
#include "base/json_writer.h"
#include "recipe/maker.h"
#include "recipe/read.h"

static bool is_hash(const char *text, uint64_t hash) {
    char ours[HASH_TEXT_SIZE];
    recipe_hash_format(hash, ours);
    return span_is(span_of(text), ours);
}

/* What was recorded for each of the recipe's files, by its index. */
static const char **read_hashes(lk_sheet_maker *maker, const char *json, lk_error *error) {
    JsonDocument *document = &maker->document;
    document->name = "dmi_hashes";
    if (!json_parse(document, span_of(json), error) ||
        !(json_is_dm_object(document->root) ||
          JSON_FAIL_EXPECTED(document, document->root, error, "an object"))) {
        return NULL;
    }
    IconFiles *files = &maker->recipe.files;
    const char **recorded =
        arena_array(&maker->recipe.arena, files->by_name.count + document->root->count, sizeof(char *));
    JSON_FOR_EACH (member, document->root) {
        const IconFile *file = files_named(files, span_of(member->key));
        if (!recorded || !file) {
            error_set_memory(error);
            return NULL;
        }
        if (!(member->type == JSON_STRING || JSON_FAIL_EXPECTED(document, member, error, "a hash"))) {
            return NULL;
        }
        recorded[file->index] = member->text;
    }
    return recorded || FAIL_MEMORY(error) ? recorded : NULL;
}

static bool is_unchanged(IconFile *file, const char *recorded, lk_error *reason) {
    if (!recorded) {
        return FAIL(reason, LK_OK, "%s: no hash was recorded for it", file->name.start);
    }
    if (!files_hash(file, reason)) {
        return FAIL_WITHIN(reason, "ERROR"); /* The game looks for this word. */
    }
    return is_hash(recorded, file->hash) || FAIL(reason, LK_OK, "%s: it has changed", file->name.start);
}

/* Leaves the reason alone if all is as it was. */
static bool compare(lk_sheet_maker *maker, Span sprites, const char *sprites_hash, const char *dmi_hashes,
                    lk_error *reason, lk_error *error) {
    if (!is_hash(sprites_hash, recipe_hash(sprites))) {
        error_set(reason, LK_OK, "the sprites have changed");
        return true;
    }
    Recipe *recipe = &maker->recipe;
    const char **recorded =
        recipe_read(recipe, &maker->document, sprites, error) ? read_hashes(maker, dmi_hashes, error) : NULL;
    if (!recorded) {
        return false;
    }
    recipe_mark_needed_files(recipe);
    for (IconFile *file = recipe->files.first; file; file = file->next) {
        lk_error cause;
        if (file->is_needed && !is_unchanged(file, recorded[file->index], &cause)) {
            *reason = cause;
            break;
        }
    }
    return true;
}

bool lk_sheet_check(lk_sheet_maker *maker, const char *sprites, size_t size, const char *sprites_hash,
                    const char *dmi_hashes, lk_bytes *reply, lk_error *error) {
    lk_error reason = {LK_OK, ""};
    maker_begin(maker, "sprites", true);
    bool done = compare(maker, (Span){sprites, size}, sprites_hash, dmi_hashes, &reason, error);
    maker_end(maker);
    Buffer json = {0};
    JsonWriter writer = {.out = &json};
    json_open(&writer, '{');
    json_write_text_member(&writer, "result", reason.message[0] ? "0" : "1");
    json_write_text_member(&writer, "fail_reason", reason.message);
    json_close(&writer, '}');
    return buffer_give_if(done, &json, reply, error);
}
