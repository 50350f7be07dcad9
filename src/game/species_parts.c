/* The parts that a species starts with, and those that suit it. A species names them by organ or by key. */
#include "game/mapper.h"

typedef struct {
    Mapper *mapper;
    JsonWriter *writer;
    const DmType *species, *accessories;
    const char *filled[MOST_SLOTS];
    size_t filled_count;
} Listing;

typedef struct {
    const char *slot, *name;
    const DmType *overlay; /* NULL for any part of the slot. */
    bool varies;
} Choice;

DmValue default_parts(Mapper *mapper, const DmType *species) {
    DmValue parts = dm_get(mapper->tree, species, "get_default_mutant_bodyparts()");
    return parts.kind == DM_LIST ? parts : dm_get(mapper->tree, species, "default_mutant_bodyparts");
}

const char *default_part_name(const DmItem *item) {
    return usable_text(items_in(item->value) ? item->value.items->key : item->value);
}

static bool is_among(const Listing *listing, const DmType *part, const Choice *choice) {
    const Offer *offer = offer_of(listing->mapper, part);
    return offer->name && (choice->overlay ? offer->part.overlay == choice->overlay
                                           : text_equal(offer->part.slot, choice->slot));
}

static bool suits(const Listing *listing, const DmType *part) {
    Mapper *mapper = listing->mapper;
    DmValue recommended = dm_get(mapper->tree, part, "recommended_species");
    return !is_set(mapper, part, "locked") && var_number(mapper, part, "natural_spawn", 1, 0, 1) != 0 &&
           (recommended.kind != DM_LIST ||
            find_item(recommended, dm_get(mapper->tree, listing->species, "id")));
}

/* The one with the choice's name, or else the first that suits. */
static const DmType *find_default(const Listing *listing, const Choice *choice) {
    const DmType *first = NULL;
    DM_FOR_EACH_TYPE (part, listing->accessories) {
        if (is_among(listing, part, choice)) {
            if (text_equal(offer_of(listing->mapper, part)->name, choice->name)) {
                return part;
            }
            first = first || !suits(listing, part) ? first : part;
        }
    }
    return first;
}

static void write_choice(Listing *listing, Choice choice) {
    const DmType *usual = listing->filled_count < MOST_SLOTS ? find_default(listing, &choice) : NULL;
    if (!usual) {
        return;
    }
    choice.slot = offer_of(listing->mapper, usual)->part.slot;
    for (size_t i = 0; i < listing->filled_count; i++) {
        if (text_equal(listing->filled[i], choice.slot)) {
            return;
        }
    }
    listing->filled[listing->filled_count++] = choice.slot;
    usual = choice.name && span_is(span_of(choice.name), "none") ? NULL : usual;
    json_open_member(listing->writer, choice.slot, '[');
    json_write_text(listing->writer, usual ? path_within(usual, ACCESSORIES) : NULL);
    DM_FOR_EACH_TYPE (part, listing->accessories) {
        if (choice.varies && part != usual && is_among(listing, part, &choice) && suits(listing, part)) {
            json_write_text(listing->writer, path_within(part, ACCESSORIES));
        }
    }
    json_close(listing->writer, ']');
}

/* A subtype of an overlay draws the same parts. */
static void write_by_overlay(Listing *listing, const DmType *overlay, const char *name) {
    for (; overlay && overlay->parent; overlay = overlay->parent) {
        Choice choice = {.name = name, .overlay = overlay, .varies = true};
        if (find_default(listing, &choice)) {
            write_choice(listing, choice);
            return;
        }
    }
}

static void write_by_key(Listing *listing, DmValue parts) {
    size_t count = 0;
    for (const DmItem *item = items_in(parts); item && usable_text(item->key) && count++ < MOST_SLOTS;
         item = item->next) {
        const char *name = default_part_name(item);
        const DmItem *second = items_in(item->value) ? item->value.items->next : NULL;
        bool varies = second ? dm_is_true(second->key.kind == DM_TEXT ? second->value : second->key)
                             : text_equal(name, "random");
        write_choice(listing, (Choice){slot_for_key(listing->mapper, item->key.text), name, NULL, varies});
    }
}

static void write_by_organs(Listing *listing, const char *var) {
    Mapper *mapper = listing->mapper;
    size_t count = 0;
    for (const DmItem *item = items_in(dm_get(mapper->tree, listing->species, var));
         item && count++ < MOST_SLOTS; item = item->next) {
        const DmType *named = type_in(mapper, item->key);
        write_by_overlay(listing, text_equal(var, "body_markings") ? named : overlay_of(mapper, named),
                         usable_text(item->value));
    }
}

void write_species_parts(Mapper *mapper, JsonWriter *writer, const DmType *species, const char *eyes) {
    Listing listing = {mapper, writer, species, dm_type(mapper->tree, ACCESSORIES), {0}, 0};
    json_open_member(writer, "parts", '{');
    write_only(writer, "eyes", eyes);
    write_by_key(&listing, default_parts(mapper, species));
    write_by_organs(&listing, "mutant_organs");
    write_by_organs(&listing, "external_organs");
    write_by_organs(&listing, "body_markings");
    write_by_overlay(&listing, overlay_of(mapper, var_type(mapper, species, "mutantears")), NULL);
    write_by_key(&listing, dm_get(mapper->tree, species, "mutant_bodyparts"));
    json_close(writer, '}');
}
