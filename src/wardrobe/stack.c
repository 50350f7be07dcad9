/* Reads wardrobe files and their includes, and keeps the last definition of each name. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "wardrobe/built_in.h"
#include "wardrobe/loader.h"

#include <math.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1, MOST_SOURCES = 256, DEEPEST_INCLUDE = 16 };
enum { MOST_DEFINITIONS = 65536, MOST_HIDDEN_PREFERENCES = 4096 };

static const char file_keys[] =
    "$schema wardrobe include icons layers variables templates swatches zones slots "
    "hidden_preferences emissive_plane offer_finishes augment_points preferences most_positive_quirks "
    "slot_rules left_out";
static const char list_keys[] = "species limbs hair facial_hair eyes gradients parts underwear clothing held "
                                "markings bodies jobs augments implants brands finishes skin_tones heights "
                                "backgrounds quirks marking_sets";

static bool is_named(const TableLink *link, const void *name) {
    return span_is(span_of(((const Definition *)link)->name), name);
}

const Definition *find_definition(const Definitions *definitions, const char *name) {
    const Definition *found = table_find(&definitions->by_name, hash_name(name, 0), is_named, name);
    return found && found->value ? found : NULL;
}

const Definition *require_definition(Loader *loader, int definitions, const Json *name, const char *what) {
    const Definition *found = find_definition(&loader->definition_lists[definitions], name->text);
    if (!found && !loader->failed) {
        Suggester suggester = {.wanted = name->text};
        for (const Definition *other = loader->definition_lists[definitions].first; other;
             other = other->next) {
            suggester_offer(&suggester, other->name);
        }
        refuse(loader, name, "no %s \"%.60s\"%s", what, name->text, suggester_wording(&suggester));
    }
    return loader->failed ? NULL : found;
}

static void fail_for_memory(Loader *loader) {
    error_set_memory(&loader->error);
    loader->failed = true;
}

static void add_definition(Loader *loader, Definitions *definitions, const char *name, const Json *value) {
    uint64_t hash = hash_name(name, 0);
    Definition *definition = table_find(&definitions->by_name, hash, is_named, name);
    size_t most = definitions == &loader->definition_lists[HIDDEN_PREFERENCES] ? MOST_HIDDEN_PREFERENCES
                                                                               : MOST_DEFINITIONS;
    if (!definition && definitions->count == most) {
        refuse_past_limit(loader, value ? value : loader->source->document.root, most, "names in one list");
        return;
    }
    if (!definition) {
        definition = arena_array(&loader->scratch, 1, sizeof *definition);
        if (!definition || !table_insert(&definitions->by_name, &definition->link, hash)) {
            fail_for_memory(loader);
            return;
        }
        *(definitions->last ? &definitions->last->next : &definitions->first) = definition;
        definitions->last = definition;
        definitions->count++;
    } else if (value && definition->source == loader->source) {
        json_warn(&loader->source->document, value, "\"%.60s\" is defined twice; the last one counts", name);
    }
    definition->name = name;
    definition->value = value;
    definition->source = loader->source;
}

static void define_members(Loader *loader, const Json *root, const char *key, int definitions,
                           JsonType type) {
    for (const Json *value = first_of(member(loader, root, key, JSON_OBJECT)); expect(loader, value, type);
         value = value->next) {
        add_definition(loader, &loader->definition_lists[definitions], value->key, value);
    }
}

static void define_list(Loader *loader, const Json *root, const char *key, int definitions) {
    for (const Json *value = first_of(member(loader, root, key, JSON_ARRAY));
         expect(loader, value, JSON_OBJECT); value = value->next) {
        const char *id = required_text(loader, value, "id");
        bool is_removed = flag_member(loader, value, "remove", false);
        if (!loader->failed) {
            add_definition(loader, &loader->definition_lists[definitions], id, is_removed ? NULL : value);
        }
    }
}

static void clear_definitions(Definitions *definitions) {
    table_free(&definitions->by_name);
    *definitions = (Definitions){0};
}

/* A game that has augments of its own keeps only our finishes. */
static void make_way_for_game(Loader *loader, const Json *root) {
    clear_definitions(&loader->definition_lists[KIND_IMPLANT]);
    if (first_of(member(loader, root, kind_names[KIND_AUGMENT].list, JSON_ARRAY))) {
        clear_definitions(&loader->definition_lists[KIND_AUGMENT]);
        clear_definitions(&loader->definition_lists[KIND_BRAND]);
    }
    /* Those with limbs of their own are drawn for our species. */
    for (Definition *augment = loader->definition_lists[KIND_AUGMENT].first; augment;
         augment = augment->next) {
        augment->value = augment->value && !json_member(augment->value, "limbs") ? augment->value : NULL;
    }
    (void)read_texts(loader, root, "left_out");
    loader->wardrobe->augment_points = INFINITY;
}

static void define_file(Loader *loader, const Json *root) {
    lk_wardrobe *wardrobe = loader->wardrobe;
    if (loader->source->is_games) {
        make_way_for_game(loader, root);
    }
    warn_of_other_keys(loader, root, file_keys, list_keys);
    loader->source->icons = text_member(loader, root, "icons", NULL);
    wardrobe->emissive_plane =
        (int)number_member(loader, root, "emissive_plane", wardrobe->emissive_plane, -10000, 10000);
    wardrobe->offers_finishes = flag_member(loader, root, "offer_finishes", wardrobe->offers_finishes);
    wardrobe->augment_points =
        number_member(loader, root, "augment_points", wardrobe->augment_points, 0, 1e6);
    wardrobe->most_positive_quirks =
        number_member(loader, root, "most_positive_quirks", wardrobe->most_positive_quirks, 0, 1e6);
    define_members(loader, root, "layers", LAYERS, JSON_NUMBER);
    define_members(loader, root, "variables", VARIABLES, JSON_OBJECT);
    define_members(loader, root, "templates", TEMPLATES, JSON_OBJECT);
    define_members(loader, root, "swatches", SWATCH_LISTS, JSON_ARRAY);
    define_members(loader, root, "zones", ZONE_RULES, JSON_OBJECT);
    define_members(loader, root, "slot_rules", SLOT_RULES, JSON_OBJECT);
    define_list(loader, root, "slots", SLOTS);
    define_list(loader, root, "preferences", PREFERENCES);
    for (int kind = 0; kind < KINDS; kind++) {
        define_list(loader, root, kind_names[kind].list, kind);
    }
    for (const Json *name = first_of(member(loader, root, "hidden_preferences", JSON_ARRAY));
         expect(loader, name, JSON_STRING); name = name->next) {
        add_definition(loader, &loader->definition_lists[HIDDEN_PREFERENCES], name->text, name);
    }
}

static const EmbeddedFile *builtin_named(const char *path) {
    return embedded_find(built_in_files,
                         span_is(span_of(path), EMBEDDED_FOLDER) ? EMBEDDED_FOLDER "/wardrobe.json" : path);
}

static void stack_include(Loader *loader, Source *source, const Json *name) {
    char path[PATH_SIZE];
    bool is_builtin = path_normalize(name->text, path, NULL) && builtin_named(path);
    if (loader->include_depth == DEEPEST_INCLUDE) {
        refuse_past_limit(loader, name, DEEPEST_INCLUDE, "includes within one another");
    } else if (!is_builtin && !source->path) {
        refuse(loader, name, "a wardrobe that is no file can include only built-in ones");
    } else if (is_builtin || path_beside(source->path, name->text, path, &loader->error)) {
        loader->include_depth++;
        stack_file(loader, path);
        loader->include_depth--;
    } else {
        refuse_as_told(loader, name);
    }
    loader->source = source;
}

static void stack_source(Loader *loader, Source *source) {
    source->document.warnings = loader->warnings;
    if (!json_parse(&source->document, (Span){source->text.data, source->text.size}, &loader->error)) {
        loader->failed = true;
        return;
    }
    loader->source = source;
    const Json *root = source->document.root;
    if (!expect(loader, root, JSON_OBJECT)) {
        return;
    }
    const Json *version = member(loader, root, "wardrobe", JSON_NUMBER);
    if (!version) {
        refuse(loader, root, "a wardrobe starts with \"wardrobe\": %d", FORMAT_VERSION);
    } else if (version->number != FORMAT_VERSION) {
        refuse(loader, version, "this release reads version %d only", FORMAT_VERSION);
    }
    for (const Json *name = first_of(member(loader, root, "include", JSON_ARRAY));
         expect(loader, name, JSON_STRING); name = name->next) {
        stack_include(loader, source, name);
    }
    define_file(loader, root);
}

static Source *new_source(Loader *loader, const char *name) {
    if (++loader->source_count > MOST_SOURCES) {
        loader->failed = true;
        error_set(&loader->error, LK_ERROR_LIMIT, "%s: past the limit of %d files in a wardrobe", name,
                  MOST_SOURCES);
    }
    Source *source = take(loader, 1, sizeof *source);
    if (source) {
        source->next = loader->wardrobe->sources;
        loader->wardrobe->sources = source;
        source->document.name = take_text(loader, "%s", name);
    }
    return loader->failed ? NULL : source;
}

static void stack_bytes(Loader *loader, Source *source, const void *bytes, size_t size) {
    buffer_append(&source->text, bytes, size);
    if (source->text.failed) {
        fail_for_memory(loader);
    } else {
        stack_source(loader, source);
    }
}

void stack_text(Loader *loader, Span text, const char *name) {
    Source *source = new_source(loader, name);
    if (source) {
        source->is_games = loader->wardrobe->game != NULL;
        stack_bytes(loader, source, text.start, text.length);
    }
}

/* Not inlined, or its buffer would be on the stack once for each level of includes. */
__attribute__((noinline)) static void note_folder(Loader *loader, const char *path) {
    lk_wardrobe *wardrobe = loader->wardrobe;
    char folder[PATH_SIZE];
    if (!wardrobe->folders) {
        wardrobe->folders = take(loader, MOST_SOURCES, sizeof *wardrobe->folders);
    }
    if (wardrobe->folders && path_beside(path, ".", folder, NULL)) {
        wardrobe->folders[wardrobe->folder_count++] = take_text(loader, "%s", folder);
    }
}

void stack_file(Loader *loader, const char *path) {
    const EmbeddedFile *builtin = builtin_named(path);
    path = builtin ? builtin->path : path;
    /* Some systems number no files, and there only the path tells. */
    FileStamp stamp = {0};
    bool is_numbered = !builtin && file_stamp(path, &stamp) && stamp.number != 0;
    /* Stacking a file again would undo what was laid over it since. */
    for (const Source *known = loader->wardrobe->sources; known; known = known->next) {
        if (text_equal(known->path, path) ||
            (is_numbered && memcmp(&known->stamp, &stamp, sizeof stamp) == 0)) {
            return;
        }
    }
    Source *source = loader->failed ? NULL : new_source(loader, path);
    if (!source) {
        return;
    }
    source->path = source->document.name;
    source->stamp = stamp;
    if (builtin) {
        stack_bytes(loader, source, builtin->bytes, builtin->size);
    } else if (file_read(path, MAX_JSON_BYTES, &source->text, &loader->error)) {
        stack_source(loader, source);
        note_folder(loader, path);
    } else {
        error_prefix(&loader->error, "%s", path);
        loader->failed = true;
    }
}
