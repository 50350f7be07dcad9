/* Draws a recipe's sprites, sorts them into sheets by size, writes those, and words the reply. */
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
} Order;

static void note_failure(Order *order, const char *message) {
    buffer_append(&order->failures, "\n", order->failures.size > 0);
    buffer_append_text(&order->failures, message);
    report_warning(&order->options.failures, "%s", message);
}

static void note_lost_sprite(Order *order, const char *message) {
    if (!order->options.warns_of_sprites) {
        note_failure(order, message);
        return;
    }
    buffer_append(&order->warnings, ",", order->warnings.size > 0);
    json_write_text(&(JsonWriter){.out = &order->warnings}, message);
}

static bool fail_sprite(Order *order, Sprite *sprite, lk_error *cause) {
    error_prefix(cause, "sprite \"%.200s\"", sprite->name);
    sprite->failure = arena_text(&order->recipe->arena, cause->message, strlen(cause->message));
    return sprite->failure || FAIL_MEMORY(order->error);
}

static int by_file(const void *first, const void *second) {
    const Sprite *a = *(Sprite *const *)first;
    const Sprite *b = *(Sprite *const *)second;
    if (a->icon->file != b->icon->file) {
        return a->icon->file->index < b->icon->file->index ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

/* File by file, so that each is decoded once even if they do not all fit in the memory budget. */
static bool draw_sprites(Order *order) {
    size_t count = order->recipe->sprites.count;
    Sprite **sorted = arena_array(&order->recipe->arena, count, sizeof(Sprite *));
    if (!sorted) {
        return FAIL_MEMORY(order->error);
    }
    for (Sprite *sprite = order->recipe->first; sprite; sprite = sprite->next) {
        sorted[sprite->index] = sprite;
    }
    qsort(sorted, count, sizeof(Sprite *), by_file);
    size_t threads = order->maker->options.threads;
    if (threads > 1 && count >= SPRITES_WORTH_THREADS && order->recipe->files.by_name.count > 1) {
        files_read_ahead(&order->recipe->files, threads);
    }
    for (size_t i = 0; i < count; i++) {
        lk_error cause;
        if (!maker_may_go_on(order->maker, order->error) ||
            !(maker_draw(order->maker, sorted[i], order->options.as_dmi, &cause) ||
              fail_sprite(order, sorted[i], &cause))) {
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

static Sheet *sheet_for(Order *order, Shape shape) {
    uint64_t hash = hash_bytes(&shape.width, sizeof shape.width, (uint64_t)shape.height);
    Sheet *sheet = table_find(&order->sheets, hash, has_cell, &shape);
    if (sheet) {
        return sheet;
    }
    sheet = arena_array(&order->recipe->arena, 1, sizeof *sheet);
    if (!sheet || !table_insert(&order->sheets, &sheet->link, hash)) {
        return NULL;
    }
    sheet->cell = shape;
    (void)snprintf(sheet->id, sizeof sheet->id, "%dx%d", shape.width, shape.height);
    *(order->last ? &order->last->next : &order->first) = sheet;
    order->last = sheet;
    return sheet;
}

static bool sort_into_sheets(Order *order) {
    for (Sprite *sprite = order->recipe->first; sprite; sprite = sprite->next) {
        if (!sprite->failure) {
            sprite->sheet = sheet_for(order, sprite->shape);
            if (!sprite->sheet) {
                return FAIL_MEMORY(order->error);
            }
            sprite->position = sprite->sheet->count++;
        }
    }
    for (Sprite *sprite = order->recipe->first; sprite; sprite = sprite->next) {
        Sheet *sheet = sprite->sheet;
        if (!sheet) {
            continue;
        }
        if (!sheet->sprites) {
            sheet->sprites = arena_array(&order->recipe->arena, sheet->count, sizeof(Sprite *));
        }
        if (!sheet->sprites) {
            return FAIL_MEMORY(order->error);
        }
        sheet->sprites[sprite->position] = sprite;
    }
    return true;
}

/* Call order_end whatever this returns. */
static bool order_begin(Order *order, lk_sheet_maker *maker, Span sprites, const lk_sheet_options *options,
                        lk_error *error) {
    *order = (Order){.maker = maker, .recipe = &maker->recipe, .error = error};
    copy_options(&order->options, sizeof order->options, options);
    maker_begin(maker, order->options.source_name, order->options.flatten || !order->options.as_dmi);
    return recipe_read(order->recipe, &maker->document, sprites, error) && draw_sprites(order) &&
           sort_into_sheets(order);
}

static bool order_end(Order *order, bool done, lk_bytes *reply) {
    table_free(&order->sheets);
    buffer_free(&order->failures);
    buffer_free(&order->warnings);
    maker_end(order->maker);
    return buffer_give_if(done, &order->reply, reply, order->error);
}

static bool write_sheet(Order *order, Sheet *sheet, const char *path, lk_error *error) {
    Buffer file = {0};
    sheet->is_written =
        maker_encode(order->maker, sheet->sprites, sheet->count, sheet->cell, order->options.as_dmi, &file,
                     error) &&
        file_publish_in(&order->recipe->files.context->roots, path, file.data, file.size, error);
    buffer_free(&file);
    return sheet->is_written || FAIL_WITHIN(error, "%s", path);
}

static void write_sheets(Order *order, const char *folder, const char *name) {
    for (Sheet *sheet = order->first; sheet; sheet = sheet->next) {
        lk_error cause;
        char path[PATH_SIZE];
        const char *joint = !*folder || text_ends_any_case(folder, "/") ? "" : "/";
        bool fits =
            snprintf(path, sizeof path, "%s%s%s_%s.%s", folder, joint, name, sheet->id,
                     order->options.as_dmi ? "dmi" : "png") < PATH_SIZE ||
            FAIL(&cause, LK_ERROR_LIMIT, "a sheet's path is past the limit of %d bytes", PATH_SIZE - 1);
        if (!fits || !write_sheet(order, sheet, path, &cause)) {
            note_failure(order, cause.message);
        }
    }
}

static void write_hash_member(JsonWriter *writer, const char *key, uint64_t hash) {
    char text[HASH_TEXT_SIZE];
    recipe_hash_format(hash, text);
    json_write_text_member(writer, key, text);
}

static void write_places(Order *order, JsonWriter *writer) {
    json_open_member(writer, "sizes", '[');
    for (const Sheet *sheet = order->first; sheet; sheet = sheet->next) {
        if (sheet->is_written) {
            json_write_text(writer, sheet->id);
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "sprites", '{');
    for (const Sprite *sprite = order->recipe->first; sprite; sprite = sprite->next) {
        if (sprite->failure) {
            note_lost_sprite(order, sprite->failure);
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
static void write_icon_hashes(Order *order, JsonWriter *writer) {
    recipe_mark_needed_files(order->recipe);
    for (IconFile *file = order->recipe->files.first; file; file = file->next) {
        if (file->is_needed && !file->failure && files_hash(file, NULL)) {
            write_hash_member(writer, file->name.start, file->hash);
        }
    }
}

/* `if_none` may be NULL. */
static bool close_with_failures(Order *order, JsonWriter *writer, const char *if_none) {
    if (!buffer_finish(&order->failures, order->error) || !buffer_finish(&order->warnings, order->error)) {
        return false;
    }
    if (order->warnings.size > 0) {
        json_open_member(writer, "warnings", '[');
        json_write_raw(writer, order->warnings.data);
        json_close(writer, ']');
    }
    json_write_text_member(writer, "error", order->failures.size ? order->failures.data : if_none);
    json_close(writer, '}');
    return true;
}

static bool generate(Order *order, Span sprites, const char *folder, const char *name) {
    write_sheets(order, folder, name);
    JsonWriter writer = {.out = &order->reply};
    json_open(&writer, '{');
    write_places(order, &writer);
    json_open_member(&writer, "dmi_hashes", '{');
    if (order->options.hash_icons) {
        write_icon_hashes(order, &writer);
    }
    json_close(&writer, '}');
    write_hash_member(&writer, "sprites_hash", recipe_hash(sprites));
    return close_with_failures(order, &writer, "");
}

bool lk_sheet_generate(lk_sheet_maker *maker, const char *sprites, size_t size, const char *folder,
                       const char *name, const lk_sheet_options *options, lk_bytes *reply, lk_error *error) {
    Order order;
    Span text = {sprites, size};
    bool done = order_begin(&order, maker, text, options, error) && generate(&order, text, folder, name);
    return order_end(&order, done, reply);
}

static bool generate_file(Order *order, const char *path) {
    const Sprite *first = order->recipe->first;
    if (!first || first->failure) {
        return FAIL(order->error, LK_ERROR_INPUT, "%s", first ? first->failure : "there are no sprites");
    }
    if (!write_sheet(order, first->sheet, path, order->error)) {
        return false;
    }
    for (const Sprite *sprite = first; sprite; sprite = sprite->next) {
        if (sprite->failure) {
            note_lost_sprite(order, sprite->failure);
        } else if (sprite->sheet != first->sheet) {
            lk_error cause;
            error_set(&cause, LK_ERROR_INPUT, "sprite \"%.200s\": it is %s, but the first is %s",
                      sprite->name, sprite->sheet->id, first->sheet->id);
            note_lost_sprite(order, cause.message);
        }
    }
    JsonWriter writer = {.out = &order->reply};
    json_open(&writer, '{');
    json_write_text_member(&writer, "file_path", path);
    json_write_number_member(&writer, "width", first->shape.width);
    json_write_number_member(&writer, "height", first->shape.height);
    return close_with_failures(order, &writer, NULL);
}

bool lk_sheet_generate_file(lk_sheet_maker *maker, const char *sprites, size_t size, const char *path,
                            const lk_sheet_options *options, lk_bytes *reply, lk_error *error) {
    Order order;
    bool done =
        order_begin(&order, maker, (Span){sprites, size}, options, error) && generate_file(&order, path);
    return order_end(&order, done, reply);
}
