/* A wardrobe once it is stacked and every name in it is looked up. All of it lives in its arena. */
#ifndef WARDROBE_WARDROBE_H
#define WARDROBE_WARDROBE_H

#include "base/json.h"
#include "base/table.h"
#include "pixel/color.h"
#include "wardrobe/game_hooks.h"

#include <likeness/wardrobe.h>

enum { MOST_SLOTS = 64, MOST_TRAITS = 64, MOST_COLORS = 8, MOST_MAPS = 8 };

/* In draw order. */
typedef enum { HEAD, CHEST, L_ARM, L_HAND, R_ARM, R_HAND, L_LEG, R_LEG, ZONES, NO_ZONE = ZONES } Zone;
extern const char *const zone_names[ZONES];

#define BIT(index) (UINT64_C(1) << (index))
enum { ALL_ZONES = 255, LEG_ZONES = 1 << L_LEG | 1 << R_LEG, TRUNK_ZONES = 1 << HEAD | 1 << CHEST };

/* What an augment replaces: a zone, and an arm's hand with it. */
enum { LIMBS = 6, NO_LIMB = -1 };
extern const char *const limb_names[LIMBS];
extern const Zone limb_zones[LIMBS];
int limb_named(const char *name);
unsigned zones_with_hands(unsigned zones);

typedef uint64_t Traits;
enum { FEMININE = 1, MUTANT_COLOR = 2, DIGITIGRADE = 4, MUSCULAR = 8, TAUR = 16, AUTOMATIC_TRAITS = 5 };

typedef struct {
    Traits wanted, unwanted;
} Needs;

static inline bool needs_met(Needs needs, Traits traits) {
    return (traits & needs.wanted) == needs.wanted && !(traits & needs.unwanted);
}

typedef enum {
    KIND_LIMBS,
    KIND_BRAND,
    KIND_FINISH,
    KIND_BODY,
    KIND_EYES,
    KIND_HAIR,
    KIND_FACIAL_HAIR,
    KIND_PART,
    KIND_UNDERWEAR,
    KIND_CLOTHING,
    KIND_HELD,
    KIND_GRADIENT,
    KIND_MARKING,
    KIND_IMPLANT,
    KIND_SKIN_TONE,
    KIND_HEIGHT,
    KIND_BACKGROUND,
    KIND_QUIRK,
    /* These name the kinds above, so they are read last. */
    KIND_MARKING_SET,
    KIND_AUGMENT,
    KIND_JOB,
    KIND_SPECIES,
    KINDS
} Kind;

typedef struct {
    const char *name, *list;
} KindNames;
extern const KindNames kind_names[KINDS];

static inline bool is_limb_set(Kind kind) {
    return kind <= KIND_FINISH;
}

static inline bool fills_slot(Kind kind) {
    return kind >= KIND_EYES && kind <= KIND_HELD;
}

/* The wearer's own colours. */
typedef enum { SKIN, MUTANT_1, MUTANT_2, MUTANT_3, HAIR_COLOR, BODY_COLORS } BodyColor;

typedef struct {
    enum { FIXED_COLOR, CHOSEN_COLOR, BODY_COLOR } source;
    uint32_t value; /* A Pixel, an index into the entry's colours, or a BodyColor. */
} ColorRef;

typedef struct {
    const char *suffix;
    enum { UNTINTED, PLAIN_TINT, PACKED_TINT, MATRIX_TINT } form;
    ColorRef colors[3];
    const ColorMatrix *matrix;
} Tint;

typedef enum { NO_GLOW, SOFT_GLOW, BLOOMING_GLOW } Glow;

/* A state that is used as a mask or a map. */
typedef struct {
    const char *icon, *state;
    float size;
} Stencil;

/* One of a sprite's `instead`, which have no state, or of its `cuts`. */
typedef struct Alteration {
    Needs when;
    Stencil source;
    const struct Alteration *next;
} Alteration;

/* A leaf of an entry's tree of sprites, with all that it inherits. */
typedef struct {
    const char *icon, *state, *lights;
    const Tint *tints;
    size_t tint_count;
    Needs when;
    float layer; /* 0 for the default. */
    float x, y, alpha;
    unsigned zones;
    Glow glow;
    const Alteration *instead, *cuts;
    int sample_x, sample_y; /* Its `color_from`, or zero. */
    bool blocks, over_markings, is_optional, is_inverted;
} Sprite;

typedef struct {
    Pixel values[MOST_COLORS];
    unsigned given; /* A bit for each of the values that is set. */
} Colors;

typedef struct {
    const char *name;
    const Pixel *colors;
    size_t count;
} Swatches;

typedef struct Entry Entry;

typedef struct {
    const Entry **items;
    size_t count;
} EntryList;

typedef struct {
    const char *id, *name;
    Kind kind;
    float layer;
    Zone zone;
    Needs needs;
    const Json *for_species; /* Their ids, or NULL for all. */
    const char *key, *glow_key, *gradient_key, *gradient_color_key;
    const char *color_keys[MOST_COLORS];
    bool has_key_per_color;
    const char *switch_key; /* A game's preference that empties the slot while it is off. Or NULL. */
    bool never_glows;       /* Its glow key is read, but not offered. */
    double chance;
    const Swatches *swatches;
    EntryList entries;
} Slot;

typedef struct {
    const Entry *entry;
    Colors colors;
    const char *skin; /* One of the entry's, or NULL. */
} OutfitItem;

typedef struct {
    EntryList limb_sets;
    enum { SKIN_COLOR, SKIN_TONE, SKIN_NONE } skin;
    bool can_be_plantigrade, can_be_digitigrade, starts_digitigrade;
    const EntryList *parts; /* For each slot. An item is NULL for none. */
    float alpha, hair_alpha;
    bool hair_matches_skin;
} SpeciesFacts;

typedef struct {
    float x, y;
} Offset;

typedef struct {
    Traits shapes;         /* Which of DIGITIGRADE and MUSCULAR it has. */
    const Offset *offsets; /* For each zone, each facing. Or NULL. */
} LimbSetFacts;

typedef struct {
    unsigned limbs;   /* A bit for each that it can replace. */
    const Entry *set; /* Its default style, or its own limb set. NULL for a missing limb. */
    uint64_t head_hides;
    bool takes_styles, is_greyscale;
} AugmentFacts;

struct Entry {
    Kind kind;
    bool is_games;    /* The game draws it, so it has no sprites. */
    bool is_unlisted; /* It is in no list, but is still found by its id. */
    const char *id, *name, *art;
    const char *origin; /* Where it was declared, for messages. */
    const Json *json;
    const Slot *slot;
    const Sprite *sprites;
    size_t sprite_count;
    ColorRef colors[MOST_COLORS];
    size_t color_count;
    const Colors *presets;
    size_t preset_count;
    Traits traits;
    Needs needs;
    const Json *for_species; /* Their ids, or NULL for all. */
    uint64_t hidden_slots;
    unsigned hidden_zones;
    const Json *skins;    /* The names of an item's other looks, or NULL. */
    const Stencil *masks; /* For each slot, with no icon if it is unmasked. Or NULL. */
    unsigned zones;       /* Of a limb set or a marking. */
    Zone zone;            /* Of an implant. */
    const char *group;    /* A marking's or a carried item's group, or an implant's slot. */
    double cost;
    const Entry *body; /* Of a species or a job. */
    union {
        SpeciesFacts species;
        LimbSetFacts limb_set;
        AugmentFacts augment;
        const OutfitItem *outfit; /* For each slot. */
        double room;              /* How many items of its group may be carried. */
        EntryList markings;       /* Of a set, lowest first. */
        struct {
            const Json *rivals; /* Their ids, or NULL. */
            bool is_drawn;
        } quirk;
        struct {
            const Stencil *maps;
            size_t map_count;
        } height;
    };
};

typedef struct {
    Needs needs;
    const char *text;
} VariableCase;

typedef struct {
    const char *name;
    const VariableCase *cases;
    size_t case_count;
} Variable;

typedef struct {
    float layer, far_layer;
    Stencil near, far;
} ZoneRule;

typedef enum {
    PREFERENCE_OTHER,
    PREFERENCE_CHOICE,
    PREFERENCE_COLOR,
    PREFERENCE_COLORS,
    PREFERENCE_SWITCH,
    PREFERENCE_SWITCHES,
    PREFERENCE_NUMBER,
    PREFERENCE_TEXT,
    PREFERENCE_LIST,
    PREFERENCE_TYPES
} PreferenceType;
extern const char *const preference_type_names[PREFERENCE_TYPES];

/* One of a game's own, which means nothing to us and is passed on to the game (docs/adapters.md). */
typedef struct {
    const char *key, *name, *group;
    PreferenceType type;
    const Json *choices, *fallback;
    double least, most, step;
    const Json *levels, *most_with_quirk; /* Of a list, or NULL. */
    /* An editor offers it only with one of these species, one of these quirks and this switch, where set. */
    const Json *for_species, *for_quirks;
    const char *for_switch;
    const Json *replaced_by; /* The keys of ours that say the same, or NULL. */
    bool is_drawn, is_offered;
} Preference;

typedef struct Source Source;

struct lk_wardrobe {
    EntryList entries[KINDS];
    Table index;
    Slot slots[MOST_SLOTS];
    size_t slot_count;
    ZoneRule zones[ZONES];
    const Variable *variables;
    size_t variable_count;
    const Swatches *swatches;
    size_t swatch_count;
    const char *trait_names[MOST_TRAITS];
    size_t trait_count;
    const char **hidden_preferences, **folders;
    size_t hidden_count, folder_count;
    const Preference *preferences;
    size_t preference_count;
    GameHooks *game; /* Or NULL. */
    int emissive_plane;
    double augment_points, most_positive_quirks;
    bool offers_finishes;
    Source *sources; /* Entries point into their JSON. */
    Arena arena;
};

/* By id, or else by name, in any letter case. With a slot, only what fits it. NULL if there is none. */
const Entry *wardrobe_find(const lk_wardrobe *wardrobe, Kind kind, const Slot *slot, const char *id);
/* `the wardrobe has no hair "x"`. `error` may not be NULL. */
void wardrobe_name_missing(Kind kind, const Slot *slot, const char *id, lk_error *error);
/* The same, with `; did you mean ...?` */
void wardrobe_explain_missing(const lk_wardrobe *wardrobe, Kind kind, const Slot *slot, const char *id,
                              lk_error *error);
bool wardrobe_index(lk_wardrobe *wardrobe, const Entry *entry, lk_error *error);

const Entry *wardrobe_first(const lk_wardrobe *wardrobe, Kind kind);
const Slot *wardrobe_slot(const lk_wardrobe *wardrobe, const char *id);
/* NULL if there is none, or if `key` is. */
const Preference *wardrobe_preference(const lk_wardrobe *wardrobe, const char *key);
/* Whether a list of texts, which may be NULL, has this one. */
bool lists_name(const Json *list, const char *name);
/* KINDS if there is none. */
Kind kind_named(const char *name);
/* NO_ZONE if there is none. */
Zone zone_named(const char *name);

static inline size_t slot_index(const lk_wardrobe *wardrobe, const Slot *slot) {
    return (size_t)(slot - wardrobe->slots);
}

/* The same for any letter case. */
uint64_t hash_name(const char *name, uint64_t seed);

#endif
