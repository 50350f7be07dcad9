/* Draws a type and all below it into a folder, with an index and a page (docs/tools.md). */
#include "appearance/appearance.h"
#include "base/base64.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "base/system.h"
#include "game/report_index.h"
#include "game/report_page.h"
#include "game/report_picture.h"
#include "game/spawner.h"
#include "icon/export.h"
#include "render/picture_options.h"

#include <stdlib.h>

enum { LONGEST_FILE_NAME = 240 };

typedef struct {
    lk_gallery_options options;
    lk_draw_options draw;
    Spawner spawner;
    lk_renderer *renderer;
    PngEncoder encoder;
    int folder;
    Buffer index,
        pictures; /* JSON lists without their brackets. The second has a data URL or null for each. */
    Buffer name, file, warnings;
    Table names; /* Of the files so far, by name_hash. */
    Arena arena;
} Gallery;

/* On Windows, names that differ only in letter case are one file, so the later ones are numbered. */
static bool claim_name(Gallery *gallery, const char *ending, lk_error *error) {
    Buffer *name = &gallery->name;
    size_t stem = name->size;
    buffer_append_text(name, ending);
    for (size_t number = 2; buffer_finish(name, error); number++) {
        uint64_t hash = name_hash(name->data);
        if (!table_find(&gallery->names, hash, NULL, NULL)) {
            TableLink *link = arena_take(&gallery->arena, sizeof *link);
            return (link && table_insert(&gallery->names, link, hash)) || FAIL_MEMORY(error);
        }
        name->size = stem;
        buffer_print(name, "--%zu%s", number, ending);
    }
    return false;
}

/* DM allows more in a type's name than a file system or a link does. */
static bool name_file(Gallery *gallery, const DmType *type, lk_error *error) {
    Buffer *name = &gallery->name;
    buffer_clear(name);
    const char *at = type->path + 1;
    /* Such as "aux", which is a device on Windows. */
    if (*at && !name_is_allowed((Span){at, strcspn(at, "/")})) {
        buffer_print(name, "-%02x", (unsigned char)*at++);
    }
    for (; *at; at++) {
        char lower = (char)(*at | ' ');
        if (*at == '/') {
            buffer_append_text(name, ".");
        } else if ((lower >= 'a' && lower <= 'z') || (*at >= '0' && *at <= '9') || *at == '_') {
            buffer_append(name, at, 1);
        } else {
            buffer_print(name, "-%02x", (unsigned char)*at);
        }
    }
    lk_format format = gallery->options.format == LK_FORMAT_GIF ? LK_FORMAT_GIF : LK_FORMAT_PNG;
    return claim_name(gallery, format_ending(format), error) &&
           (name->size <= LONGEST_FILE_NAME ||
            FAIL(error, LK_ERROR_LIMIT, "its path is too long for a file's name"));
}

/* Games scatter things over their tiles at random, which would only make the pictures' sizes differ. */
static lk_picture *draw(Gallery *gallery, const Spawned *spawned, lk_error *error) {
    lk_appearance draft = *spawned->look.appearance;
    draft.pixel_x = draft.pixel_y = 0;
    const lk_appearance *look = appearance_intern(record_interner(spawned->look.appearance), &draft, error);
    lk_draw_options options = gallery->draw;
    options.warnings = spawned->warnings;
    if (!options.facing && !gallery->options.all_facings) {
        options.facing = draft.dir ? draft.dir : LK_SOUTH;
    }
    lk_picture *picture = look ? report_picture_draw(gallery->renderer, look, options, error) : NULL;
    record_release(look);
    return picture;
}

/* Leaves the file in `gallery`, and describes it. */
static bool make_picture(Gallery *gallery, const DmType *type, const Spawned *spawned, JsonWriter *entry,
                         lk_error *error) {
    lk_picture *picture = name_file(gallery, type, error) ? draw(gallery, spawned, error) : NULL;
    if (!picture) {
        return false;
    }
    const lk_picture_info *info = lk_picture_get_info(picture);
    lk_format format = info->frames > 1 ? LK_FORMAT_APNG : LK_FORMAT_PNG;
    format = gallery->options.format == LK_FORMAT_GIF ? LK_FORMAT_GIF : format;
    picture_warn_of_losses(picture, format, &spawned->warnings);
    bool done = picture_export(&gallery->encoder, picture, format, &gallery->file, error) &&
                buffer_finish(&gallery->file, error);
    if (done) {
        json_write_text_member(entry, "file", gallery->name.data);
        json_write_number_member(entry, "width", info->width);
        json_write_number_member(entry, "height", info->height);
        json_write_number_member(entry, "frames", info->frames);
        json_write_boolean_member(entry, "blank", report_picture_is_blank(picture));
        json_write_boolean_member(entry, "declared", spawned->is_declared);
    }
    lk_picture_free(picture);
    return done;
}

static bool save_picture(Gallery *gallery, lk_error *error) {
    const Buffer *file = &gallery->file;
    buffer_print(&gallery->pictures, "\"data:image/%s;base64,",
                 gallery->options.format == LK_FORMAT_GIF ? "gif" : "png");
    base64_append(&gallery->pictures, file->data, file->size);
    buffer_append_text(&gallery->pictures, "\"");
    return folder_write(gallery->folder, gallery->name.data, file->data, file->size, error) ||
           FAIL_WITHIN(error, "%s", gallery->name.data);
}

/* `failure` comes set if the type could not be spawned. */
static bool add_entry(Gallery *gallery, const DmType *type, const Spawned *spawned, lk_error *failure,
                      lk_error *error) {
    const char *comma = gallery->index.size ? ",\n" : "";
    buffer_append_text(&gallery->index, comma);
    buffer_append_text(&gallery->pictures, comma);
    buffer_clear(&gallery->file);
    JsonWriter entry = {.out = &gallery->index};
    json_open(&entry, '{');
    json_write_text_member(&entry, "type", type->path);
    json_write_text_member(&entry, "name", spawned->name.size ? spawned->name.data : "");
    json_write_text_member(&entry, "description", spawned->description.size ? spawned->description.data : "");
    json_write_text_member(&entry, "source", type->place.file);
    json_write_number_member(&entry, "line", type->place.line);
    bool is_drawn = failure->status == LK_OK && make_picture(gallery, type, spawned, &entry, failure);
    if (is_drawn) {
        failure->status = LK_OK;
    } else {
        json_write_text_member(&entry, "error", failure->message);
        buffer_append_text(&gallery->pictures, "null");
    }
    json_open_member(&entry, "warnings", '[');
    buffer_append(&gallery->index, gallery->warnings.data, gallery->warnings.size);
    json_close(&entry, ']');
    json_close(&entry, '}');
    return (!is_drawn || save_picture(gallery, error)) && buffer_finish(&gallery->warnings, error);
}

static bool add_type(Gallery *gallery, const DmType *type, lk_gallery_progress progress, lk_error *error) {
    buffer_clear(&gallery->warnings);
    Spawned spawned = {.is_portable = gallery->draw.lights != LK_LIGHTS_ON,
                       .warnings = {json_write_warning, &(JsonWriter){.out = &gallery->warnings}}};
    lk_error failure = {0};
    progress.is_left_out =
        spawner_make(&gallery->spawner, type, &spawned, &failure) && !spawned.look.appearance;
    bool done = progress.is_left_out || add_entry(gallery, type, &spawned, &failure, error);
    spawned_free(&gallery->spawner, &spawned);
    progress.type = type->path;
    progress.failure = failure.status == LK_OK ? NULL : failure.message;
    progress.is_declared = spawned.is_declared && !progress.failure && !progress.is_left_out;
    return done && (failure.status != LK_ERROR_MEMORY || FAIL_MEMORY(error)) &&
           (!gallery->options.progress || gallery->options.progress(gallery->options.user, &progress, error));
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(const DmType *const *)a)->path, (*(const DmType *const *)b)->path);
}

/* In order of path, so that moving code about does not change the index. */
static bool add_types(Gallery *gallery, const DmType *root, lk_error *error) {
    lk_gallery_progress progress = {0};
    const DmType **types = calloc(root->last_order - root->order + (size_t)1, sizeof(const DmType *));
    if (!types) {
        return FAIL_MEMORY(error);
    }
    DM_FOR_EACH_TYPE (type, root) {
        types[progress.total++] = type;
    }
    qsort((void *)types, progress.total, sizeof(const DmType *), compare_paths);
    bool done = true;
    while (done && progress.done < progress.total) {
        const DmType *type = types[progress.done++];
        done = add_type(gallery, type, progress, error);
    }
    free((void *)types);
    return done;
}

static bool save_text(const Gallery *gallery, const char *name, Buffer *text, lk_error *error) {
    return (buffer_finish(text, error) &&
            folder_write(gallery->folder, name, text->data, text->size, error)) ||
           FAIL_WITHIN(error, "%s", name);
}

static bool save_indexes(Gallery *gallery, const char *path, lk_error *error) {
    if (!buffer_finish(&gallery->index, error) || !buffer_finish(&gallery->pictures, error)) {
        return false;
    }
    Buffer *text = &gallery->file;
    buffer_clear(text);
    buffer_print(text, "[\n%s\n]\n", gallery->index.data);
    if (!report_index_save(gallery->folder, path, text, error)) {
        return false;
    }
    Buffer data = {0};
    buffer_print(&data, "{\"worn\":%d,\"scale\":%d,\"entries\":%s,\"pictures\":[%s]}",
                 gallery->spawner.options.worn, MAX(gallery->draw.scale, 1), text->data,
                 gallery->pictures.data);
    buffer_clear(text);
    text->failed = data.failed;
    report_page_write(text, gallery_page, (Span){data.data, data.size});
    buffer_free(&data);
    return save_text(gallery, "index.html", text, error);
}

static bool fill_folder(Gallery *gallery, const DmType *type, const char *folder, lk_error *error) {
    const Spawner *spawner = &gallery->spawner;
    if (spawner->start_failure.status != LK_OK) {
        report_warning(&spawner->options.warnings,
                       "the game did not start, so types have their declared appearances: %s",
                       spawner->start_failure.message);
    }
    gallery->renderer = lk_renderer_new(spawner->context, error);
    if (!gallery->renderer) {
        return false;
    }
    gallery->folder = folder_open(folder, error);
    bool done =
        gallery->folder >= 0 && add_types(gallery, type, error) && save_indexes(gallery, folder, error);
    if (gallery->folder >= 0) {
        file_close(gallery->folder);
    }
    return done || FAIL_WITHIN(error, "%s", folder);
}

bool lk_gallery(const char *checkout, const char *type, const char *folder, const lk_gallery_options *options,
                lk_error *error) {
    Gallery gallery = {.draw = {.size = sizeof gallery.draw, .motion = LK_ANIMATED}};
    copy_options(&gallery.options, sizeof gallery.options, options);
    if (gallery.options.draw) {
        copy_options(&gallery.draw, sizeof gallery.draw, gallery.options.draw);
    }
    if (gallery.options.format == LK_FORMAT_DMI) {
        return FAIL(error, LK_ERROR_INPUT,
                    "a gallery's pictures are PNG or GIF, since a page cannot show a DMI");
    }
    if (gallery.draw.background) {
        return FAIL(error, LK_ERROR_INPUT, "a gallery's background can only be a colour");
    }
    Spawner *spawner = &gallery.spawner;
    const DmType *root = spawner_open(spawner, checkout, gallery.options.spawn, error)
                             ? spawner_find(spawner, type, error)
                             : NULL;
    bool done = root && spawner_prepare(spawner, root, error) && fill_folder(&gallery, root, folder, error);
    lk_renderer_free(gallery.renderer);
    png_encoder_free(&gallery.encoder);
    table_free(&gallery.names);
    arena_free(&gallery.arena);
    Buffer *buffers[] = {&gallery.index, &gallery.pictures, &gallery.name, &gallery.file, &gallery.warnings};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_free(buffers[i]);
    }
    spawner_close(spawner);
    return done;
}
