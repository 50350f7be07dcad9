#include "builtins/icons/icon_values.h"

#include "base/base64.h"
#include "builtins/files/files.h"
#include "icon/dmi.h"
#include "icon/library.h"
#include "pixel/png_read.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIXELS_A_STEP = 8, STEPS_AN_EDIT = 100 };

/* An icon as atoms hold it. It is an interned record, so that equal ones are one handle. */
typedef struct {
    const char *label; /* What it shows as text: the name of the file that it was copied from, if any. */
    const char *path;
    const MadeIcon *icon;
    CacheEntry *drawable; /* Pinned by the handle. */
} MadeResource;

/* Part of a file that has not been read yet: games ask for thousands as they start, and use few. It is an
 * interned record too. */
typedef struct {
    const char *path, *state;
    int32_t dir, frame;
    int64_t movement;
} FilePart;

static void release_record(Vm *vm, void *record) {
    (void)vm;
    record_release(record);
}

static void release_resource(Vm *vm, void *data) {
    (void)vm;
    cache_unpin(((MadeResource *)data)->drawable);
    record_release(data);
}

static Value label_of(Vm *vm, const VmHandle *handle);

static const HandleKind pixels_kind = {"icon", release_record, .to_text = label_of, .is_file = true};
static const HandleKind part_kind = {"icon", release_record, .to_text = label_of, .is_file = true};
static const HandleKind resource_kind = {"icon", release_resource, .to_text = label_of, .is_file = true};

static Value label_of(Vm *vm, const VmHandle *handle) {
    return vm_text_of(vm, handle->kind == &resource_kind ? ((const MadeResource *)handle->data)->label : "");
}

static lk_context *context_of(const Vm *vm) {
    return runtime_of(vm)->options.context;
}

static const MadeIcon *made_icon_in(Value value) {
    const MadeResource *resource = handle_data(value, &resource_kind);
    return resource ? resource->icon : handle_data(value, &pixels_kind);
}

Class *icon_class(Vm *vm) {
    Runtime *runtime = runtime_of(vm);
    if (!runtime->icon_class) {
        runtime->icon_class = vm_class_named(vm, "/icon");
    }
    return runtime->icon_class;
}

static bool is_icon_object(Vm *vm, Value value) {
    return as_object(value) && is_instance(value, icon_class(vm));
}

Selection icon_selection(const NativeCall *call, uint32_t first) {
    const Text *state = as_text(argument(call, first));
    Value moving = argument(call, first + 3);
    return (Selection){state ? state->bytes : NULL, as_whole(argument(call, first + 1)),
                       MAX(as_whole(argument(call, first + 2)), 0),
                       is_null(moving) || as_number(moving) < 0 ? EITHER_MOVEMENT : is_true(moving)};
}

static bool names_picture(const Text *path) {
    static const char *const endings[] = {".dmi", ".png", ".bmp", ".gif", ".jpg", ".jpeg"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_any_case(path->bytes, endings[i])) {
            return true;
        }
    }
    return false;
}

bool is_icon(Vm *vm, Value value) {
    if (kind_of(value) == VALUE_RESOURCE) {
        return names_picture(as_path(value));
    }
    return made_icon_in(value) || handle_data(value, &part_kind) || is_icon_object(vm, value);
}

bool icon_charge(Vm *vm, double pixels) {
    size_t count = (size_t)MIN(pixels, (double)(SIZE_MAX >> 4));
    return vm_has_room(vm, count * sizeof(Pixel)) && vm_charge(vm, STEPS_AN_EDIT + count / PIXELS_A_STEP);
}

void icon_start_edit(Vm *vm, Editor *editor) {
    editor_start(editor, context_of(vm));
}

Value icon_finish_edit(Vm *vm, Editor *editor, const MadeIcon *result) {
    Value handle = NULL_VALUE;
    if (editor->has_failed) {
        vm_pass_on(vm, &editor->error);
    } else if (result) {
        handle = vm_handle_find(vm, result);
        handle = is_null(handle)
                     ? vm_handle_new(vm, &pixels_kind, (void *)record_retain(result), result->bytes)
                     : handle;
    }
    editor_finish(editor);
    return handle;
}

static lk_icon *make_drawable(const void *icon, lk_error *error) {
    return made_icon_drawable(icon, error);
}

static Value make_resource(Vm *vm, const MadeIcon *icon, const char *label) {
    char path[sizeof RUN_TIME_FOLDER ".dmi" + DIGEST_TEXT_SIZE];
    (void)snprintf(path, sizeof path, RUN_TIME_FOLDER "%016" PRIx64 "%016" PRIx64 ".dmi", icon->digest.high,
                   icon->digest.low);
    lk_error error;
    MadeResource draft = {label, path, icon,
                          library_offer(context_of(vm), path, make_drawable, icon, &error)};
    MadeResource *resource =
        draft.drawable
            ? (void *)intern(&context_of(vm)->interner, (RecordShape){sizeof draft, 2, 1}, &draft, &error)
            : NULL;
    if (!resource) {
        cache_unpin(draft.drawable);
        vm_pass_on(vm, &error);
        return NULL_VALUE;
    }
    Value known = vm_handle_find(vm, resource);
    if (is_null(known)) {
        return vm_handle_new(vm, &resource_kind, resource, 2 * icon->bytes);
    }
    release_resource(vm, resource);
    return known;
}

static const MadeIcon *decode_file(Editor *editor, const void *file) {
    return edit_copy(editor, *(const Span *)file);
}

/* A copy, since the file may change. One that is no PNG stays a plain resource. */
static Value copy_from_memory(Vm *vm, Value file, const Text *path) {
    const Text *contents = as_text(file_contents(vm, file));
    Span bytes = text_span(contents);
    if (!has_png_signature(bytes.start, bytes.length)) {
        return pointer_value(VALUE_RESOURCE, contents ? path : NULL);
    }
    if (!icon_charge(vm, (double)png_claimed_pixels(bytes.start, bytes.length))) {
        return NULL_VALUE;
    }
    Editor editor;
    icon_start_edit(vm, &editor);
    Digest key = digest_of(bytes.start, bytes.length);
    const MadeIcon *icon =
        made_icon_cached(&editor, (Span){(const char *)&key, sizeof key}, decode_file, &bytes);
    if (!icon) {
        error_prefix(&editor.error, "%s", path->bytes);
    }
    Value resource = icon ? make_resource(vm, icon, path->bytes) : NULL_VALUE;
    icon_finish_edit(vm, &editor, NULL);
    return resource;
}

static Value file_content(Vm *vm, Value file) {
    const Text *given = as_text(file) ? as_text(file) : as_path(file);
    char plain[PATH_SIZE];
    const Text *path =
        given && path_normalize(given->bytes, plain, NULL) ? as_text(vm_text_of(vm, plain)) : NULL;
    if (path && file_is_in_memory(vm, file)) {
        return copy_from_memory(vm, file, path);
    }
    return pointer_value(VALUE_RESOURCE, path && file_is_there(vm, file) ? path : NULL);
}

static Value blank_icon(Vm *vm) {
    Editor editor;
    icon_start_edit(vm, &editor);
    return icon_finish_edit(vm, &editor, made_icon(&editor, TILE, TILE, NULL, 0));
}

static Value select_now(Vm *vm, Value value, const Selection *selection) {
    Editor editor;
    icon_start_edit(vm, &editor);
    return icon_finish_edit(vm, &editor, icon_select(vm, &editor, value, selection));
}

static Value select_later(Vm *vm, const Text *path, const Selection *selection) {
    lk_error error;
    FilePart draft = {path->bytes, selection->state, selection->dir, selection->frame, selection->movement};
    const void *part = intern(&context_of(vm)->interner, (RecordShape){sizeof draft, 2, 0}, &draft, &error);
    if (!part) {
        vm_pass_on(vm, &error);
        return NULL_VALUE;
    }
    Value known = vm_handle_find(vm, part);
    if (is_null(known)) {
        return vm_handle_new(vm, &part_kind, (void *)part,
                             sizeof draft + path->length + (draft.state ? strlen(draft.state) : 0));
    }
    record_release(part);
    return known;
}

Value icon_part(Vm *vm, Value value, const Selection *selection) {
    Value content = icon_content(vm, value);
    if (!is_null(content) && is_whole_icon(selection)) {
        return content;
    }
    return as_path(content) ? select_later(vm, as_path(content), selection)
                            : select_now(vm, is_null(content) ? value : content, selection);
}

Value icon_content(Vm *vm, Value given) {
    bool is_object = is_icon_object(vm, given);
    Value held = is_object ? vm_get(vm, given, "icon") : given;
    if (kind_of(held) == VALUE_RESOURCE || made_icon_in(held)) {
        return held;
    }
    const FilePart *part = handle_data(held, &part_kind);
    if (!part) {
        held = file_content(vm, held);
        return is_object && is_null(held) ? blank_icon(vm) : held;
    }
    held = select_now(vm, pointer_value(VALUE_RESOURCE, as_text(vm_text_of(vm, part->path))),
                      &(Selection){part->state, part->dir, part->frame, (int)part->movement});
    if (is_object && !is_null(held)) {
        vm_set(vm, given, "icon", held);
    }
    return held;
}

Value icon_resource(Vm *vm, Value value) {
    Value content = icon_content(vm, value);
    const MadeIcon *icon = handle_data(content, &pixels_kind);
    return icon ? make_resource(vm, icon, "") : content;
}

const char *icon_path(Vm *vm, Value resource) {
    (void)vm;
    const MadeResource *made = handle_data(resource, &resource_kind);
    if (made) {
        return made->path;
    }
    return as_path(resource) ? as_path(resource)->bytes : NULL;
}

static bool open_with(Vm *vm, Value content, CacheEntry *(*acquire)(lk_context *, const char *, lk_error *),
                      OpenIcon *open) {
    *open = (OpenIcon){{.made = made_icon_in(content)}, NULL};
    if (open->icon.made || vm_failed(vm)) {
        return !vm_failed(vm);
    }
    if (!as_path(content)) {
        vm_error(vm, "bad icon operation");
        return false;
    }
    lk_error error;
    open->entry = acquire(context_of(vm), as_path(content)->bytes, &error);
    if (!open->entry) {
        vm_pass_on(vm, &error);
        return false;
    }
    open->icon.file = cache_value(open->entry);
    return true;
}

bool icon_open(Vm *vm, Value content, OpenIcon *open) {
    return open_with(vm, content, library_acquire, open);
}

bool icon_open_facts(Vm *vm, Value content, OpenIcon *open) {
    return open_with(vm, content, library_acquire_facts, open);
}

const MadeIcon *icon_select(Vm *vm, Editor *editor, Value value, const Selection *selection) {
    Value content = icon_content(vm, value);
    OpenIcon open;
    if (is_null(content) && !vm_failed(vm)) {
        vm_error(vm, "bad icon operation: %s is no icon", vm_shown(vm, value));
    }
    if (!icon_open(vm, content, &open)) {
        return NULL;
    }
    const MadeIcon *icon = edit_select(editor, open.icon, selection);
    cache_unpin(open.entry);

    return icon && vm_charge(vm, STEPS_AN_EDIT + icon->image_count + (open.entry ? icon->bytes / 64 : 0))
               ? icon
               : NULL;
}

Value icon_brought_in(Vm *vm, const char *name) {
    const Text *path = as_text(vm_text_of(vm, name));
    if (!path) {
        return NULL_VALUE;
    }
    Editor editor;
    icon_start_edit(vm, &editor);
    const MadeIcon *icon = icon_select(vm, &editor, pointer_value(VALUE_RESOURCE, path),
                                       &(Selection){NULL, 0, 0, EITHER_MOVEMENT});
    /* Games key their caches by an icon's name, so each needs its own. */
    char label[DIGEST_TEXT_SIZE];
    hash_digest(name, strlen(name), label);
    Value resource = icon ? make_resource(vm, icon, label) : NULL_VALUE;
    icon_finish_edit(vm, &editor, NULL);
    return resource;
}

Value icon_file_bytes(Vm *vm, Value value) {
    if (as_path(value) || !is_icon(vm, value)) {
        return ABSENT_VALUE;
    }
    Value content = icon_content(vm, value);
    const MadeIcon *icon = made_icon_in(content);
    if (!icon) {
        return file_contents(vm, content);
    }
    Buffer file = {0};
    lk_error error;
    if (!icon_charge(vm, (double)icon->image_count * icon->width * icon->height) ||
        !(made_icon_encode(&runtime_of(vm)->encoder, icon, &file, &error) || vm_pass_on(vm, &error))) {
        buffer_free(&file);
        return NULL_VALUE;
    }
    return vm_text_from(vm, &file);
}

typedef struct {
    lk_context *context;
    const char *path;
    PngEncoder *encoder; /* The smallest file would cost a quarter of a rebuild. */
} UrlRequest;

static void *make_url(void *state, size_t *bytes, lk_error *error) {
    const UrlRequest *request = state;
    Buffer file = {0};
    Buffer url = {0};
    CacheEntry *entry = library_acquire(request->context, request->path, error);
    bool done = entry && icon_encode(request->encoder, cache_value(entry), &file, error) &&
                buffer_finish(&file, error);
    cache_unpin(entry);
    if (done) {
        data_url_append(&url, file.data, file.size);
    }
    buffer_free(&file);
    if (!done || !buffer_finish(&url, error)) {
        buffer_free(&url);
        return NULL;
    }
    *bytes = url.capacity;
    return url.data;
}

/* The path is a digest of the pixels, so its URL never goes stale. */
const char *icon_portable_path(Vm *vm, const char *path) {
    static const CacheKind urls = {make_url, free};
    if (!path || is_data_url(path) || !library_is_made(path)) {
        return path;
    }
    lk_error error;
    CacheEntry *url = cache_acquire(&context_of(vm)->cache, (CacheKey){&urls, path, strlen(path)},
                                    &(UrlRequest){context_of(vm), path, &runtime_of(vm)->encoder}, &error);
    if (!url) {
        vm_pass_on(vm, &error);
        return NULL;
    }
    const Text *text = as_text(vm_text_of(vm, cache_value(url)));
    cache_unpin(url);
    return text ? text->bytes : NULL;
}
