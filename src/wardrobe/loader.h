/* What the stages of loading share. After the first fault every reader gives a harmless default, so a stage
 * reads on and the fault is looked for once, at the end. */
#ifndef WARDROBE_LOADER_H
#define WARDROBE_LOADER_H

#include "base/buffer.h"
#include "base/file.h"
#include "wardrobe/wardrobe.h"

struct Source {
    Source *next;
    JsonDocument document;
    Buffer text;
    const char *path, *icons;
    FileStamp stamp; /* Zero unless it is a file. */
    bool is_games;
};

/* The last of the stacked definitions of one name. */
typedef struct Definition {
    TableLink link;
    struct Definition *next;
    const char *name;
    const Json *value; /* NULL once it is removed. */
    Source *source;
} Definition;

typedef struct {
    Table by_name;
    Definition *first, *last;
    size_t count;
} Definitions;

/* Each kind of entry has a list of definitions, and these follow. */
enum {
    LAYERS = KINDS,
    VARIABLES,
    TEMPLATES,
    SWATCH_LISTS,
    ZONE_RULES,
    SLOTS,
    SLOT_RULES,
    PREFERENCES,
    HIDDEN_PREFERENCES,
    DEFINITION_LISTS
};

typedef struct {
    lk_wardrobe *wardrobe;
    Source *source; /* Of the values that are being read. */
    Definitions definition_lists[DEFINITION_LISTS];
    size_t source_count, sprite_work;
    int include_depth;
    Sprite *leaves; /* Room for one entry's. */
    const lk_warnings *warnings;
    lk_error error;
    bool failed;
    Arena scratch;
} Loader;

/* ---- The stages, in order ---- */
void stack_text(Loader *loader, Span text, const char *name);
void stack_file(Loader *loader, const char *path);
void read_rules(Loader *loader);
void read_entries(Loader *loader);

void read_preference(Loader *loader, const Definition *definition, void *place);
void read_sprites(Loader *loader, Entry *entry);
void read_own_keys(Loader *loader, Entry *entry);
/* The keys of a sprite, and those that only this kind has, with spaces between them. */
extern const char sprite_keys[];
const char *own_keys(Kind kind);

const Definition *find_definition(const Definitions *definitions, const char *name);
/* Fails with a suggestion if there is none. `what` is such as "layer". */
const Definition *require_definition(Loader *loader, int definitions, const Json *name, const char *what);

/* ---- Values. Each reader takes NULL for a member that is left out. ---- */
PRINTF_LIKE(3) void refuse(Loader *loader, const Json *value, const char *format, ...);
void refuse_past_limit(Loader *loader, const Json *value, size_t limit, const char *what);
/* Takes the message that is in `loader->error`. */
void refuse_as_told(Loader *loader, const Json *value);
/* Zeroed memory that lasts as long as the wardrobe. NULL after a fault. */
void *take(Loader *loader, size_t count, size_t each);
PRINTF_LIKE(2) const char *take_text(Loader *loader, const char *format, ...);

/* NULL if it is missing or null, or after a fault. */
const Json *member(Loader *loader, const Json *object, const char *key, JsonType type);
const Json *any_member(const Loader *loader, const Json *object, const char *key);
bool expect(Loader *loader, const Json *value, JsonType type);
/* Warns of any key that is in neither list of words. */
void warn_of_other_keys(Loader *loader, const Json *object, const char *keys, const char *more_keys);

/* A list of texts, or NULL. */
const Json *read_texts(Loader *loader, const Json *object, const char *key);
const char *text_member(Loader *loader, const Json *object, const char *key, const char *fallback);
const char *required_text(Loader *loader, const Json *object, const char *key);
bool flag_member(Loader *loader, const Json *object, const char *key, bool fallback);
double number_member(Loader *loader, const Json *object, const char *key, double fallback, double lowest,
                     double highest);
/* Its place among the words, which spaces part. */
int read_word(Loader *loader, const Json *value, const char *words);

float read_layer(Loader *loader, const Json *value, float fallback);
Zone read_zone(Loader *loader, const Json *name);
Zone zone_of_key(Loader *loader, const Json *value);
unsigned read_zones(Loader *loader, const Json *list);
const Slot *slot_named(Loader *loader, const Json *at, const char *id);
Offset read_offset(Loader *loader, const Json *pair);
/* `name` may start with "!". */
void add_need(Loader *loader, const Json *at, const char *name, Needs *needs);
Needs read_needs(Loader *loader, const Json *list);
const char *read_icon_path(Loader *loader, const Json *path);
Stencil read_stencil(Loader *loader, const Json *object);
ColorRef read_color_ref(Loader *loader, const Json *value);
Colors read_fixed_colors(Loader *loader, const Json *value);
const Entry *read_reference(Loader *loader, const Json *id, Kind kind, const Slot *slot);

/* The first value of a list or object that may be NULL. */
static inline const Json *first_of(const Json *container) {
    return container ? container->first : NULL;
}

#endif
