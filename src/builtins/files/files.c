#include "builtins/files/files.h"

#include "base/folder.h"
#include "base/private_folders.h"
#include "base/system.h"
#include "builtins/icons/icons.h"

#include <stdio.h>

enum { MOST_FILE_BYTES = 64 << 20, STEPS_A_LOOK_UP = 2000, STEPS_AN_ENTRY = 50, STEPS_A_LOGGED_BYTE = 8 };

/* `__files` takes each such path to the list of the file's pieces, so that appending is cheap, or to 0 once
 * it is deleted. NULL if the path leads outside the tree. */
static Text *plain_path(Vm *vm, Value file) {
    const Text *path = as_text(file) ? as_text(file) : as_path(file);
    char plain[PATH_SIZE];
    return path && path_normalize(path->bytes, plain, NULL) ? as_text(vm_text_of(vm, plain)) : NULL;
}

static Value in_memory(Vm *vm, const Text *path) {
    List *files = path ? builtin_list(vm, "__files") : NULL;
    return files ? vm_list_get(vm, files, text_value(path)) : NULL_VALUE;
}

static bool is_readable_config(const Runtime *runtime, const char *path) {
    const char *name = path_inside("config", path);
    for (const char *const *each = runtime->options.readable_configs; name && each && *each; each++) {
        if (text_equal(name, *each)) {
            return true;
        }
    }
    return false;
}

/* `found` has had its links resolved, which may have led anywhere. A server's records, passwords and history
 * are not for a stranger's code. */
static bool is_readable(const Runtime *runtime, const char *found) {
    const Roots *roots = &runtime->files;
    const char *path = path_inside(roots->folders[0], found);
    return path && (is_readable_config(runtime, path) || !is_private_as_spelt(roots, roots->count, found));
}

static bool find_on_disk(Vm *vm, const Text *path, char found[PATH_SIZE]) {
    const Runtime *runtime = runtime_of(vm);
    return path && vm_charge(vm, STEPS_A_LOOK_UP) && roots_find(&runtime->files, path->bytes, found, NULL) &&
           is_readable(runtime, found);
}

static Value read_disk(Vm *vm, const Text *path) {
    char found[PATH_SIZE];
    Buffer bytes = {0};
    lk_error error;
    if (!find_on_disk(vm, path, found)) {
        return NULL_VALUE;
    }
    if (!file_read(found, MOST_FILE_BYTES, &bytes, &error)) {
        buffer_free(&bytes);
        error_prefix(&error, "%s", path->bytes);
        vm_pass_on(vm, &error);
        return NULL_VALUE;
    }
    return vm_text_from(vm, &bytes);
}

Value file_contents(Vm *vm, Value file) {
    Value icon = icon_file_bytes(vm, file);
    if (!is_absent(icon)) {
        return icon;
    }
    const Text *path = plain_path(vm, file);
    Value stored = in_memory(vm, path);
    const List *pieces = as_list(stored);
    if (!pieces) {
        return is_null(stored) ? read_disk(vm, path) : NULL_VALUE;
    }
    if (pieces->count == 1) {
        return pieces->items[0];
    }
    Buffer whole = {0};
    for (uint32_t i = 0; i < pieces->count && vm_charge(vm, 1); i++) {
        vm_append_text(vm, &whole, pieces->items[i]);
    }
    return vm_text_from(vm, &whole);
}

bool file_is_in_memory(Vm *vm, Value file) {
    return !is_null(in_memory(vm, plain_path(vm, file)));
}

bool file_is_there(Vm *vm, Value file) {
    const Text *path = plain_path(vm, file);
    Value stored = in_memory(vm, path);
    char found[PATH_SIZE];
    return is_null(stored) ? find_on_disk(vm, path, found) : as_list(stored) != NULL;
}

bool file_store(Vm *vm, Value file, Value contents) {
    const Text *path = plain_path(vm, file);
    Value stored = is_null(contents) ? number_value(0) : list_value(vm_list_of(vm, &contents, 1));
    return path && vm_list_associate(vm, builtin_list(vm, "__files"), text_value(path), stored);
}

bool file_append(Vm *vm, Value file, Value text) {
    List *pieces = as_list(in_memory(vm, plain_path(vm, file)));
    if (pieces) {
        return vm_list_append(vm, pieces, text);
    }
    Value before = file_contents(vm, file);
    return is_null(before) ? file_store(vm, file, text)
                           : file_store(vm, file, before) && file_append(vm, file, text);
}

static bool names_folder(Value path) {
    Span text = text_span(as_text(path));
    return text.length > 0 && (text.start[text.length - 1] == '/' || text.start[text.length - 1] == '\\');
}

static bool has_prefix(const Text *text, Span prefix) {
    return text && text->length >= prefix.length && memcmp(text->bytes, prefix.start, prefix.length) == 0;
}

/* A folder's name ends with a slash. */
static void list_memory(Vm *vm, Span folder, Span start, List *names) {
    List *files = builtin_list(vm, "__files");
    for (uint32_t i = 0; files && i < files->count && vm_charge(vm, 1); i++) {
        const Text *path = as_text(files->items[i]);
        if (has_prefix(path, start) && as_list(vm_list_get(vm, files, files->items[i]))) {
            const char *name = path->bytes + folder.length;
            size_t length = strcspn(name, "/");
            vm_list_unite(vm, names, vm_text(vm, (Span){name, length + (name[length] == '/')}));
        }
    }
}

/* `path` is as the program spelt it, and `folder` as the disk does. */
static void list_entry(Vm *vm, const char *folder, const char *path, size_t folder_length, List *names) {
    const Runtime *runtime = runtime_of(vm);
    char whole[4 * PATH_SIZE];
    char found[PATH_SIZE];
    (void)snprintf(whole, sizeof whole, "%s/%s", folder, path + folder_length);
    if (!path_links_to_share(whole) && path_resolve(whole, found) && is_readable(runtime, found) &&
        !file_is_in_memory(vm, vm_text_of(vm, path))) {
        (void)snprintf(whole, sizeof whole, "%s%s", path + folder_length,
                       path_kind(found) == PATH_FOLDER ? "/" : "");
        vm_list_associate(vm, names, vm_text_of(vm, whole), NULL_VALUE);
    }
}

typedef struct {
    Span wanted;
    char found[PATH_SIZE];
    bool is_exact;
    size_t tried;
} NameSearch;

/* The exact spelling, or else the first in byte order of those in another letter case. */
static void try_name(void *state, const char *name) {
    NameSearch *search = state;
    search->tried++;
    if (!search->is_exact && span_is(search->wanted, name)) {
        search->is_exact = memcmp(search->wanted.start, name, search->wanted.length) == 0;
        if (search->is_exact || !*search->found || strcmp(name, search->found) < 0) {
            (void)snprintf(search->found, sizeof search->found, "%s", name);
        }
    }
}

/* Each name is looked up in its parent's listing, so that every system finds the same folder: in any letter
 * case, and by no alias. */
static bool find_folder(Vm *vm, Span folder, char path[PATH_SIZE]) {
    size_t length = (size_t)snprintf(path, PATH_SIZE, "%s", runtime_of(vm)->files.folders[0]);
    while (folder.length > 0 && length < PATH_SIZE) {
        NameSearch search = {.wanted = span_take(&folder, '/')};
        if (!path_list(path, try_name, &search) ||
            !vm_charge(vm, STEPS_A_LOOK_UP + search.tried * STEPS_AN_ENTRY) || !*search.found) {
            return false;
        }
        length += (size_t)snprintf(path + length, PATH_SIZE - length, "/%s", search.found);
        if (path_links_to_share(path)) {
            return false;
        }
    }
    return length < PATH_SIZE;
}

static void list_disk(Vm *vm, Span folder, Span start, List *names) {
    char found[PATH_SIZE];
    char path[2 * PATH_SIZE];
    FolderNames entries = {0};
    if (find_folder(vm, folder, found)) {
        folder_names(found, &entries);
    }
    vm_charge(vm, STEPS_A_LOOK_UP + entries.count * STEPS_AN_ENTRY);
    for (size_t i = 0; i < entries.count; i++) {
        (void)snprintf(path, sizeof path, "%.*s%s", (int)folder.length, folder.start, entries.items[i]);
        if (strncmp(path, start.start, start.length) == 0 && vm_charge(vm, STEPS_A_LOOK_UP)) {
            list_entry(vm, found, path, folder.length, names);
        }
    }
    folder_names_free(&entries);
}

/* A path's start, as flist() and fdel() take it: it keeps its last slash. */
static Text *path_start(Vm *vm, Value given) {
    const Text *path = plain_path(vm, given);
    if (!path || path->length == 0 || !names_folder(given)) {
        bool is_top = !is_true(given) || text_equal(text_span(as_text(given)).start, "./");
        return is_top ? as_text(vm_text_of(vm, "")) : (Text *)path;
    }
    Buffer start = {0};
    buffer_print(&start, "%s/", path->bytes);
    return as_text(vm_text_from(vm, &start));
}

static Value list_files(Vm *vm, const NativeCall *call) {
    const Text *start = path_start(vm, argument(call, 0));
    List *names = vm_list_new(vm);
    if (start && names) {
        const char *slash = strrchr(start->bytes, '/');
        Span folder = {start->bytes, slash ? (size_t)(slash + 1 - start->bytes) : 0};
        list_disk(vm, folder, text_span(start), names);
        list_memory(vm, folder, text_span(start), names);
    }
    return list_value(names ? vm_list_of(vm, names->items, names->count) : NULL);
}

static Value exists(Vm *vm, const NativeCall *call) {
    if (!names_folder(argument(call, 0))) {
        return bool_value(file_is_there(vm, argument(call, 0)));
    }
    const List *names = as_list(list_files(vm, call));
    return bool_value(names && names->count > 0);
}

static Value delete_file(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    const Text *folder = names_folder(given) ? path_start(vm, given) : NULL;
    const List *files = folder ? builtin_list(vm, "__files") : NULL;
    for (uint32_t i = 0; files && i < files->count && vm_charge(vm, 1); i++) {
        if (has_prefix(as_text(files->items[i]), text_span(folder))) {
            file_store(vm, files->items[i], NULL_VALUE);
        }
    }
    return bool_value(folder || (file_is_there(vm, given) && file_store(vm, given, NULL_VALUE)));
}

static Value make_file(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    if (as_text(given) || as_path(given)) {
        return pointer_value(VALUE_FILE, pointer_in(given));
    }
    return as_handle(given) ? given : vm_error(vm, "file() needs a path, not %s", vm_shown(vm, given));
}

/* As in BYOND, a line's end is one byte whatever the file has. */
static Value read_text(Vm *vm, const NativeCall *call) {
    Value contents = file_contents(vm, argument(call, 0));
    if (!as_text(contents)) {
        return NULL_VALUE;
    }
    Buffer text = {0};
    for (Span rest = span_without_bom(text_span(as_text(contents))); rest.length > 0 && vm_charge(vm, 1);) {
        Span line = span_take(&rest, '\r');
        buffer_append(&text, line.start, line.length);
    }
    return vm_text_from(vm, &text);
}

static Value append_text(Vm *vm, const NativeCall *call) {
    Buffer line = {0};
    vm_append_text(vm, &line, argument(call, 0));
    buffer_append_text(&line, "\n");
    return bool_value(file_append(vm, argument(call, 1), vm_text_from(vm, &line)));
}

static Value copy_file(Vm *vm, const NativeCall *call) {
    Value contents = file_contents(vm, argument(call, 0));
    return bool_value(!is_null(contents) && file_store(vm, argument(call, 1), contents));
}

/* Whole lines with their tabs, but nothing that a terminal would take for a command. */
static Value write_log(Vm *vm, const NativeCall *call) {
    const lk_warnings *log = &runtime_of(vm)->options.log;
    Buffer plain = {0};
    append_without_macros(&plain, text_span(vm_to_text(vm, argument(call, 0))));
    char *line = buffer_finish(&plain, NULL) || vm_stop_for_memory(vm) ? plain.data : NULL;
    for (size_t at = 0; line && at <= plain.size;) {
        char *now = plain.data + at;
        size_t size = utf8_length((const unsigned char *)now);
        at += MAX(size, 1);
        if (at > plain.size || *now == '\n') {
            *now = '\0';
            bool is_paid = vm_charge(vm, STEPS_A_LOOK_UP + (size_t)(now - line) * STEPS_A_LOGGED_BYTE);
            if (is_paid && log->report) {
                log->report(log->user, line);
            }
            line = is_paid && at < plain.size ? now + 1 : NULL;
        } else if (size == 0 || ((uint8_t)*now < ' ' && *now != '\t') || *now == '\x7f') {
            *now = '?';
        }
    }
    buffer_free(&plain);
    return NULL_VALUE;
}

const Family file_family = {(const Native[]){{"/proc/file(Path)", .run = make_file},
                                             {"/proc/fexists(File)", .run = exists},
                                             {"/proc/flist(Path)", .run = list_files},
                                             {"/proc/fdel(File)", .run = delete_file},
                                             {"/proc/file2text(File)", .run = read_text},
                                             {"/proc/text2file(Text, File)", .run = append_text},
                                             {"/proc/__copy_file(from, into)", .run = copy_file},
                                             {"/proc/__log(message)", .run = write_log},
                                             {0}},
                            NULL};
