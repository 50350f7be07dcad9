/* Turns a game's type tree into wardrobe JSON, by the conventions in wardrobe/games. Whatever one declaration
 * holds, the result loads: what cannot be used is left out, with a note. */
#ifndef GAME_MAPPER_H
#define GAME_MAPPER_H

#include "base/json_writer.h"
#include "dm/dm.h"
#include "icon/icon.h"
#include "wardrobe/wardrobe.h"

enum { MOST_FAMILIES = 8, MOST_FACTS = 64, MOST_SPINE_KINDS = 8, NAME_SIZE = 256 };

/* Texts, each with a NUL, that are found by number. */
typedef struct {
    Buffer text, offsets;
} Lines;

PRINTF_LIKE(2) void lines_add(Lines *lines, const char *format, ...);
const char *lines_at(const Lines *lines, size_t index);
void lines_free(Lines *lines);

/* A member of the wardrobe's top object. The kinds come first, in their own order. */
typedef enum {
    SLOT_SECTION = KINDS,
    LAYER_SECTION,
    VARIABLE_SECTION,
    TEMPLATE_SECTION,
    ZONE_SECTION,
    SECTIONS
} Section;

/* What is known of one type, beyond its vars. */
typedef struct {
    const char *name; /* As it is offered. */
    union {
        struct {
            const char *slot;
            const DmType *overlay;
        } part;
        struct {
            uint32_t wanted; /* A bit for each place that an outfit or loadout puts it in. */
            bool is_in_loadout, is_held_in_loadout;
        } item;
        const char *greyscale_path; /* "" if it has none. */
    };
} Offer;

typedef struct {
    DmTree *tree;
    const Roots *roots;
    const Json *families[MOST_FAMILIES]; /* Those that apply, the most general first. */
    size_t family_count;
    const Json *builtin[2]; /* The wardrobes beneath. */

    Buffer text[SECTIONS];
    JsonWriter sections[SECTIONS];
    struct {
        const char *id;
        bool holds_parts;
    } slots[MOST_SLOTS];
    size_t slot_count;
    const char *shaping_icon;                  /* Of the masks that fit clothes to a body, or NULL. */
    const char *spine_kinds[MOST_SPINE_KINDS]; /* The kinds of tail that spines can run along. */
    size_t spine_kind_count;
    Offer *offers;
    Table constants;
    Lines *omissions, *configs;
    Arena arena;
    bool out_of_memory;
} Mapper;

/* Set the first five members, `omissions` and `configs`. */
bool map_game(Mapper *mapper, Buffer *out, lk_error *error);

static inline Offer *offer_of(const Mapper *mapper, const DmType *type) {
    return &mapper->offers[type->order];
}

/* ---- Conventions ---- */

/* The members of every family's list or object of this name whose "when" holds, later families first. */
typedef struct {
    const Json *items[MOST_FACTS];
    size_t count;
} Conventions;

Conventions conventions(Mapper *mapper, const char *name);
/* The last family's value of this name, or its member `key` if that is given. */
const Json *convention(const Mapper *mapper, const char *name, const char *key);
/* A member's text, or NULL. */
const char *text_in(const Json *object, const char *key);
bool flag_in(const Json *object, const char *key);
/* The first of a list of paths that the checkout has, or NULL. */
const char *existing_file(const Mapper *mapper, const Json *paths);
/* For the little that only a small icon can tell. NULL if it cannot be read. */
lk_icon *read_game_icon(Mapper *mapper, const char *path);

/* ---- Facts: values of the tree, or a harmless default ---- */

/* Unknown for a NULL expression. Expressions are remembered by their address. */
DmValue game_constant(Mapper *mapper, const char *expression);
uint32_t flags_in(DmValue value);
/* A text or file that is fit to be part of a pattern, or NULL. */
const char *usable_text(DmValue value);
const char *var_text(Mapper *mapper, const DmType *type, const char *var);
const DmType *type_in(const Mapper *mapper, DmValue value);
const DmType *var_type(Mapper *mapper, const DmType *type, const char *var);
bool is_set(Mapper *mapper, const DmType *type, const char *var);
double var_number(Mapper *mapper, const DmType *type, const char *var, double fallback, double lowest,
                  double highest);
/* Whether the var has any bit of the constant. */
bool has_flag(Mapper *mapper, const DmType *type, const char *var, const char *flag);
const DmItem *items_in(DmValue value);
const DmItem *find_item(DmValue list, DmValue key);
/* Whether its list has the constant. */
bool var_lists(Mapper *mapper, const DmType *type, const char *var, const char *item);
bool is_abstract(Mapper *mapper, const DmType *type);
/* Its path without that of `folder`, if it starts so. */
const char *path_within(const DmType *type, const char *folder);
/* Any run of opaque colours as "#rrggbb" each. Returns how many, or 0. */
size_t tidy_colors(const char *text, char out[NAME_SIZE]);

/* Lasts as long as the mapper. "" when memory runs out. */
PRINTF_LIKE(2) const char *format_text(Mapper *mapper, const char *format, ...);

/* ---- Writing ---- */

const char *section_name(int section);
/* Opens the entry's object. Its source is where `var` is set, if that is on the type itself. */
JsonWriter *open_entry(Mapper *mapper, Kind kind, const char *id, const char *name, const DmType *type,
                       const char *var);
void write_true(JsonWriter *writer, const char *key);
/* A list of one text. */
void write_only(JsonWriter *writer, const char *key, const char *text);
/* The game's layer numbers are positive. Nothing is written for one that makes no sense. */
void write_layer(JsonWriter *writer, DmValue layer);
void write_offset(JsonWriter *writer, double right, double up);
/* The shift that centres an icon of this size on the tile. */
double centring(Mapper *mapper, const DmType *type, const char *size_var);
/* A slot's id, unless the wardrobe lacks that slot. */
void write_slot_if_known(Mapper *mapper, JsonWriter *writer, const char *id);
/* Adds it if need be. NULL if there is no room, or the id is taken. */
const char *part_slot(Mapper *mapper, const char *id, bool is_on_head);
void leave_out(Mapper *mapper, const DmType *type, const char *why);

/* ---- The stages, in order ---- */

void map_rules(Mapper *mapper);
void map_accessories(Mapper *mapper);
void map_markings(Mapper *mapper);
void map_species(Mapper *mapper);
void map_augments(Mapper *mapper);
void map_items(Mapper *mapper);

/* ---- What stages share ---- */

#define ACCESSORIES "/datum/sprite_accessory"

typedef struct {
    const DmType *type;
    const Json *rule; /* Or NULL. */
    const char *id, *name, *icon, *state;
} Accessory;

JsonWriter *open_accessory(Mapper *mapper, Kind kind, const Accessory *accessory);
void find_spine_kinds(Mapper *mapper);
void map_part(Mapper *mapper, const Accessory *accessory);
/* A colour for an entry's "colors", from the type's default_color. */
void write_default_color(Mapper *mapper, JsonWriter *writer, const DmType *type, const char *fallback);
/* The slot that parts with this key go in. */
const char *slot_for_key(const Mapper *mapper, const char *key);
/* What draws an organ: its overlay, or in older trees the organ itself. */
const DmType *overlay_of(Mapper *mapper, const DmType *organ);
/* Writes one of a sprite's "cuts": the mask that fits a feminine chest. */
void write_feminine_cut(Mapper *mapper, JsonWriter *writer, uint32_t shape_flags);

typedef struct {
    const DmType *types[LIMBS];
    /* Each stands in for the limbs' own, if it is set. */
    const char *icon, *id;
    unsigned genders; /* The zones that are dimorphic. */

    const char *color; /* For greyscale limbs, or NULL. */
    bool has_both_legs, fits_any_legs, yields_to_parts;
} LimbSet;

int limb_in_zone(const char *zone);
/* NULL for a limb that has no sprite. */
const char *limb_icon(Mapper *mapper, const DmType *limb);
bool is_digitigrade(Mapper *mapper, const DmType *leg);
const DmType *digitigrade_form(Mapper *mapper, const DmType *leg);
/* What follows a digitigrade leg's state. */
const char *digitigrade_ending(Mapper *mapper);
/* Its "zones", "digitigrade" and "sprites". At least one limb must have a sprite. */
void write_limb_set(Mapper *mapper, JsonWriter *writer, const LimbSet *set);
void write_species_parts(Mapper *mapper, JsonWriter *writer, const DmType *species, const char *eyes);
/* Where parts have keys: key to a name, or to a list that starts with one. */
DmValue default_parts(Mapper *mapper, const DmType *species);
const char *default_part_name(const DmItem *item);

/* The icon path of a greyscale config, without colours. NULL if it is not one. */
const char *greyscale_path(Mapper *mapper, const DmType *config);

#endif
