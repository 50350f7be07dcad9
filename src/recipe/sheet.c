/* Draws a recipe's sprites, sorts them into sheets by size, writes those, and builds the reply. */
#include "base/file.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "recipe/maker.h"
#include "recipe/read.h"

#include <stdio.h>
#include <stdlib.h>

enum { SPRITES_WORTH_THREADS = 64 };

typedef struct Sheet {
    TableLink link;
    struct Sheet *next;
    Shape cell;
    char id[24];
    Sprite **sprites;
    size_t count;
    bool is_written;
} Sheet;

typedef struct {
    lk_sheet_maker *maker;
    Recipe *recipe;
    lk_sheet_options options;
    Table sheets;
    Sheet *first, *last;
    Buffer failures, reply;
    Buffer warnings; /* The items of a JSON list. */
    lk_error *error;
} SheetJob;

static void note_failure(SheetJob *sheet_job, const char *message) {
    buffer_append(&sheet_job->failures, "\n", sheet_job->failures.size > 0);
    buffer_append_text(&sheet_job->failures, message);
    report_warning(&sheet_job->options.failures, "%s", message);
}

static void note_lost_sprite(SheetJob *sheet_job, const char *message) {
    if (!sheet_job->options.warns_of_sprites) {
        note_failure(sheet_job, message);
        return;
    }
    buffer_append(&sheet_job->warnings, ",", sheet_job->warnings.size > 0);
    json_write_text(&(JsonWriter){.out = &sheet_job->warnings}, message);
}

static bool fail_sprite(SheetJob *sheet_job, Sprite *sprite, lk_error *cause) {
    error_prefix(cause, "sprite \"%.200s\"", sprite->name);
    sprite->failure = arena_text(&sheet_job->recipe->arena, cause->message, strlen(cause->message));
    return sprite->failure || FAIL_MEMORY(sheet_job->error);
}

static int by_file(const void *first, const void *second) {
    const Sprite *a = *(Sprite *const *)first;
    const Sprite *b = *(Sprite *const *)second;
    if (a->icon->source->file != b->icon->source->file) {
        return a->icon->source->file->index < b->icon->source->file->index ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

/* File by file, so that each is decoded once even if they do not all fit in the memory budget. */
static bool draw_sprites(SheetJob *sheet_job) {
    size_t count = sheet_job->recipe->sprites.count;
    Sprite **sorted = arena_array(&sheet_job->recipe->arena, count, sizeof(Sprite *));
    if (!sorted) {
        return FAIL_MEMORY(sheet_job->error);
    }
    for (Sprite *sprite = sheet_job->recipe->first; sprite; sprite = sprite->next) {
        sorted[sprite->index] = sprite;
    }
    qsort(sorted, count, sizeof(Sprite *), by_file);
    size_t threads = sheet_job->maker->options.threads;
    if (threads > 1 && count >= SPRITES_WORTH_THREADS && sheet_job->recipe->files.by_name.count > 1) {
        files_read_ahead(&sheet_job->recipe->files, threads);
    }
    for (size_t i = 0; i < count; i++) {
        lk_error cause;
        if (!maker_may_go_on(sheet_job->maker, sheet_job->error) ||
            !(maker_draw(sheet_job->maker, sorted[i], sheet_job->options.as_dmi, &cause) ||
              fail_sprite(sheet_job, sorted[i], &cause))) {
            return false;
        }
    }
    return true;
}

static bool has_cell(const TableLink *link, const void *key) {
    const Shape *shape = key;
    return ((const Sheet *)link)->cell.width == shape->width &&
           ((const Sheet *)link)->cell.height == shape->height;
}

static Sheet *sheet_for(SheetJob *sheet_job, Shape shape) {
    uint64_t hash = hash_bytes(&shape.width, sizeof shape.width, (uint64_t)shape.height);
    Sheet *sheet = table_find(&sheet_job->sheets, hash, has_cell, &shape);
    if (sheet) {
        return sheet;
    }
    sheet = arena_array(&sheet_job->recipe->arena, 1, sizeof *sheet);
    if (!sheet || !table_insert(&sheet_job->sheets, &sheet->link, hash)) {
        return NULL;
    }
    sheet->cell = shape;
    (void)snprintf(sheet->id, sizeof sheet->id, "%dx%d", shape.width, shape.height);
    *(sheet_job->last ? &sheet_job->last->next : &sheet_job->first) = sheet;
    sheet_job->last = sheet;
    return sheet;
}

static bool sort_into_sheets(SheetJob *sheet_job) {
    for (Sprite *sprite = sheet_job->recipe->first; sprite; sprite = sprite->next) {
        if (!sprite->failure) {
            sprite->sheet = sheet_for(sheet_job, sprite->shape);
            if (!sprite->sheet) {
                return FAIL_MEMORY(sheet_job->error);
            }
            sprite->position = sprite->sheet->count++;
        }
    }
    for (Sprite *sprite = sheet_job->recipe->first; sprite; sprite = sprite->next) {
        Sheet *sheet = sprite->sheet;
        if (!sheet) {
            continue;
        }
        if (!sheet->sprites) {
            sheet->sprites = arena_array(&sheet_job->recipe->arena, sheet->count, sizeof(Sprite *));
        }
        if (!sheet->sprites) {
            return FAIL_MEMORY(sheet_job->error);
        }
        sheet->sprites[sprite->position] = sprite;
    }
    return true;
}

/* Call sheet_job_end whatever this returns. */
static bool sheet_job_begin(SheetJob *sheet_job, lk_sheet_maker *maker, Span sprites,
                            const lk_sheet_options *options, lk_error *error) {
    *sheet_job = (SheetJob){.maker = maker, .recipe = &maker->recipe, .error = error};
    copy_options(&sheet_job->options, sizeof sheet_job->options, options);
    maker_begin(maker, sheet_job->options.source_name,
                sheet_job->options.flatten || !sheet_job->options.as_dmi);
    return recipe_read(sheet_job->recipe, &maker->document, sprites, error) && draw_sprites(sheet_job) &&
           sort_into_sheets(sheet_job);
}

static bool sheet_job_end(SheetJob *sheet_job, bool done, lk_bytes *reply) {
    table_free(&sheet_job->sheets);
    buffer_free(&sheet_job->failures);
    buffer_free(&sheet_job->warnings);
    maker_end(sheet_job->maker);
    return buffer_give_if(done, &sheet_job->reply, reply, sheet_job->error);
}

static bool write_sheet(SheetJob *sheet_job, Sheet *sheet, const char *path, lk_error *error) {
    Buffer file = {0};
    sheet->is_written =
        maker_encode(sheet_job->maker, sheet->sprites, sheet->count, sheet->cell, sheet_job->options.as_dmi,
                     &file, error) &&
        file_publish_in(&sheet_job->recipe->files.context->roots, path, file.data, file.size, error);
    buffer_free(&file);
    return sheet->is_written || FAIL_WITHIN(error, "%s", path);
}

static void write_sheets(SheetJob *sheet_job, const char *folder, const char *name) {
    for (Sheet *sheet = sheet_job->first; sheet; sheet = sheet->next) {
        lk_error cause;
        char path[PATH_SIZE];
        const char *joint = !*folder || text_ends_any_case(folder, "/") ? "" : "/";
        bool fits =
            snprintf(path, sizeof path, "%s%s%s_%s.%s", folder, joint, name, sheet->id,
                     sheet_job->options.as_dmi ? "dmi" : "png") < PATH_SIZE ||
            FAIL(&cause, LK_ERROR_LIMIT, "a sheet's path is past the limit of %d bytes", PATH_SIZE - 1);
        if (!fits || !write_sheet(sheet_job, sheet, path, &cause)) {
            note_failure(sheet_job, cause.message);
        }
    }
}

static void write_hash_member(JsonWriter *writer, const char *key, uint64_t hash) {
    char text[HASH_TEXT_SIZE];
    recipe_hash_format(hash, text);
    json_write_text_member(writer, key, text);
}

static void write_places(SheetJob *sheet_job, JsonWriter *writer) {
    json_open_member(writer, "sizes", '[');
    for (const Sheet *sheet = sheet_job->first; sheet; sheet = sheet->next) {
        if (sheet->is_written) {
            json_write_text(writer, sheet->id);
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "sprites", '{');
    for (const Sprite *sprite = sheet_job->recipe->first; sprite; sprite = sprite->next) {
        if (sprite->failure) {
            note_lost_sprite(sheet_job, sprite->failure);
        } else if (sprite->sheet->is_written) {
            json_open_member(writer, sprite->name, '{');
            json_write_text_member(writer, "size_id", sprite->sheet->id);
            json_write_number_member(writer, "position", (double)sprite->position);
            json_close(writer, '}');
        }
    }
    json_close(writer, '}');
}

/* Those of failed sprites too, or a sheet with one bad sprite could never be found valid. */
static void write_icon_hashes(SheetJob *sheet_job, JsonWriter *writer) {
    recipe_mark_needed_files(sheet_job->recipe);
    for (IconFile *file = sheet_job->recipe->files.first; file; file = file->next) {
        if (file->is_needed && !file->failure && files_hash(file, NULL)) {
            write_hash_member(writer, file->name.start, file->hash);
        }
    }
}

/* `if_none` may be NULL. */
static bool close_with_failures(SheetJob *sheet_job, JsonWriter *writer, const char *if_none) {
    if (!buffer_finish(&sheet_job->failures, sheet_job->error) ||
        !buffer_finish(&sheet_job->warnings, sheet_job->error)) {
        return false;
    }
    if (sheet_job->warnings.size > 0) {
        json_open_member(writer, "warnings", '[');
        json_write_raw(writer, sheet_job->warnings.data);
        json_close(writer, ']');
    }
    json_write_text_member(writer, "error", sheet_job->failures.size ? sheet_job->failures.data : if_none);
    json_close(writer, '}');
    return true;
}

static bool generate(SheetJob *sheet_job, Span sprites, const char *folder, const char *name) {
    write_sheets(sheet_job, folder, name);
    JsonWriter writer = {.out = &sheet_job->reply};
    json_open(&writer, '{');
    write_places(sheet_job, &writer);
    json_open_member(&writer, "dmi_hashes", '{');
    if (sheet_job->options.hash_icons) {
        write_icon_hashes(sheet_job, &writer);
    }
    json_close(&writer, '}');
    write_hash_member(&writer, "sprites_hash", recipe_hash(sprites));
    return close_with_failures(sheet_job, &writer, "");
}

bool lk_sheet_generate(lk_sheet_maker *maker, const char *sprites, size_t size, const char *folder,
                       const char *name, const lk_sheet_options *options, lk_bytes *reply, lk_error *error) {
    SheetJob sheet_job;
    Span text = {sprites, size};
    bool done =
        sheet_job_begin(&sheet_job, maker, text, options, error) && generate(&sheet_job, text, folder, name);
    return sheet_job_end(&sheet_job, done, reply);
}

static bool generate_file(SheetJob *sheet_job, const char *path) {
    const Sprite *first = sheet_job->recipe->first;
    if (!first || first->failure) {
        return FAIL(sheet_job->error, LK_ERROR_INPUT, "%s", first ? first->failure : "there are no sprites");
    }
    if (!write_sheet(sheet_job, first->sheet, path, sheet_job->error)) {
        return false;
    }
    for (const Sprite *sprite = first; sprite; sprite = sprite->next) {
        if (sprite->failure) {
            note_lost_sprite(sheet_job, sprite->failure);
        } else if (sprite->sheet != first->sheet) {
            lk_error cause;
            error_set(&cause, LK_ERROR_INPUT, "sprite \"%.200s\": it is %s, but the first is %s",
                      sprite->name, sprite->sheet->id, first->sheet->id);
            note_lost_sprite(sheet_job, cause.message);
        }
    }
    JsonWriter writer = {.out = &sheet_job->reply};
    json_open(&writer, '{');
    json_write_text_member(&writer, "file_path", path);
    json_write_number_member(&writer, "width", first->shape.width);
    json_write_number_member(&writer, "height", first->shape.height);
    return close_with_failures(sheet_job, &writer, NULL);
}

bool lk_sheet_generate_file(lk_sheet_maker *maker, const char *sprites, size_t size, const char *path,
                            const lk_sheet_options *options, lk_bytes *reply, lk_error *error) {
    SheetJob sheet_job;
    bool done = sheet_job_begin(&sheet_job, maker, (Span){sprites, size}, options, error) &&
                generate_file(&sheet_job, path);
    return sheet_job_end(&sheet_job, done, reply);
}
