/* Finding things in a wardrobe. */
#include "wardrobe/wardrobe.h"

#include "base/util.h"

const char *const zone_names[ZONES] = {"head",  "chest",  "l_arm", "l_hand",
                                       "r_arm", "r_hand", "l_leg", "r_leg"};
const char *const limb_names[LIMBS] = {"Head", "Chest", "Left Arm", "Right Arm", "Left Leg", "Right Leg"};
const Zone limb_zones[LIMBS] = {HEAD, CHEST, L_ARM, R_ARM, L_LEG, R_LEG};

const KindNames kind_names[KINDS] = {
    [KIND_LIMBS] = {"limbs", "limbs"},
    [KIND_BRAND] = {"brand", "brands"},
    [KIND_FINISH] = {"finish", "finishes"},
    [KIND_BODY] = {"body", "bodies"},
    [KIND_EYES] = {"eyes", "eyes"},
    [KIND_HAIR] = {"hair", "hair"},
    [KIND_FACIAL_HAIR] = {"facial_hair", "facial_hair"},
    [KIND_PART] = {"part", "parts"},
    [KIND_UNDERWEAR] = {"underwear", "underwear"},
    [KIND_CLOTHING] = {"clothing", "clothing"},
    [KIND_HELD] = {"held", "held"},
    [KIND_GRADIENT] = {"gradient", "gradients"},
    [KIND_MARKING] = {"marking", "markings"},
    [KIND_IMPLANT] = {"implant", "implants"},
    [KIND_SKIN_TONE] = {"skin_tone", "skin_tones"},
    [KIND_HEIGHT] = {"height", "heights"},
    [KIND_BACKGROUND] = {"background", "backgrounds"},
    [KIND_QUIRK] = {"quirk", "quirks"},
    [KIND_MARKING_SET] = {"marking_set", "marking_sets"},
    [KIND_AUGMENT] = {"augment", "augments"},
    [KIND_JOB] = {"job", "jobs"},
    [KIND_SPECIES] = {"species", "species"},
};

static int place_of(const char *name, const char *const *names, int count) {
    int place = 0;
    while (place < count && !span_is(span_of(name), names[place])) {
        place++;
    }
    return place;
}

Zone zone_named(const char *name) {
    return (Zone)place_of(name, zone_names, ZONES);
}

int limb_named(const char *name) {
    int limb = place_of(name, limb_names, LIMBS);
    return limb < LIMBS ? limb : NO_LIMB;
}

Kind kind_named(const char *name) {
    Kind kind = 0;
    while (kind < KINDS && !span_is(span_of(name), kind_names[kind].name)) {
        kind++;
    }
    return kind;
}

unsigned zones_with_hands(unsigned zones) {
    return zones | (zones & BIT(L_ARM) ? 1U << L_HAND : 0) | (zones & BIT(R_ARM) ? 1U << R_HAND : 0);
}

uint64_t hash_name(const char *name, uint64_t seed) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = seed * odd;
    for (; *name; name++) {
        hash = (hash ^ ((unsigned char)*name | (*name >= 'A' && *name <= 'Z' ? 0x20U : 0))) * odd;
        hash ^= hash >> 32;
    }
    return hash;
}

/* An entry is listed under its id and under its name, each both with and without its slot. */
typedef struct {
    TableLink link;
    const Entry *entry;
    const Slot *slot;
    const char *text;
    Kind kind;
    bool is_id;
} Listing;

static uint64_t hash_listing(const lk_wardrobe *wardrobe, const Listing *listing) {
    size_t slot = listing->slot ? slot_index(wardrobe, listing->slot) : MOST_SLOTS;
    return hash_name(listing->text, (slot * KINDS + listing->kind) * 2 + listing->is_id);
}

static bool is_same_listing(const TableLink *link, const void *key) {
    const Listing *ours = (const Listing *)link;
    const Listing *wanted = key;
    return ours->kind == wanted->kind && ours->slot == wanted->slot && ours->is_id == wanted->is_id &&
           span_is(span_of(ours->text), wanted->text);
}

static const Entry *find_listed(const lk_wardrobe *wardrobe, const Listing *wanted) {
    const Listing *found =
        table_find(&wardrobe->index, hash_listing(wardrobe, wanted), is_same_listing, wanted);
    return found ? found->entry : NULL;
}

static bool list_once(lk_wardrobe *wardrobe, Listing listing) {
    if (find_listed(wardrobe, &listing)) {
        return true;
    }
    Listing *kept = arena_take(&wardrobe->arena, sizeof *kept);
    if (kept) {
        *kept = listing;
    }
    return kept && table_insert(&wardrobe->index, &kept->link, hash_listing(wardrobe, kept));
}

bool wardrobe_index(lk_wardrobe *wardrobe, const Entry *entry, lk_error *error) {
    Listing by_id = {.entry = entry, .text = entry->id, .kind = entry->kind, .is_id = true};
    Listing by_name = {.entry = entry, .text = entry->name, .kind = entry->kind};
    Listing in_slot = by_name;
    in_slot.slot = entry->slot;
    bool done = list_once(wardrobe, by_id) && list_once(wardrobe, by_name) && list_once(wardrobe, in_slot);
    const Json *others = json_member(entry->json, "other_ids");
    for (const Json *id = others && others->type == JSON_ARRAY ? others->first : NULL; done && id;
         id = id->next) {
        by_name.text = id->text;
        done = list_once(wardrobe, by_name);
    }
    return done || FAIL_MEMORY(error);
}

static bool fits(const Entry *entry, const Slot *slot) {
    return entry && (!slot || !entry->slot || entry->slot == slot);
}

const Entry *wardrobe_find(const lk_wardrobe *wardrobe, Kind kind, const Slot *slot, const char *id) {
    const Listing ways[] = {{.text = id, .kind = kind, .is_id = true},
                            {.text = id, .kind = kind, .slot = slot},
                            {.text = id, .kind = kind}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const Entry *entry = find_listed(wardrobe, &ways[i]);
        if (fits(entry, slot)) {
            return entry;
        }
    }
    return NULL;
}

void wardrobe_name_missing(Kind kind, const Slot *slot, const char *id, lk_error *error) {
    error_set(error, LK_ERROR_NOT_FOUND, "the wardrobe has no %s \"%.80s\"",
              slot ? slot->id : kind_names[kind].name, id);
    /* Ids such as "facial_hair" are said as words. */
    for (char *letter = error->message; *letter && *letter != '"'; letter++) {
        *letter = (char)(*letter == '_' ? ' ' : *letter);
    }
}

void wardrobe_explain_missing(const lk_wardrobe *wardrobe, Kind kind, const Slot *slot, const char *id,
                              lk_error *error) {
    Suggester suggester = {.wanted = id};
    const EntryList *list = &wardrobe->entries[kind];
    for (size_t i = 0; i < list->count; i++) {
        if (fits(list->items[i], slot)) {
            suggester_offer(&suggester, list->items[i]->id);
        }
    }
    lk_error plain;
    wardrobe_name_missing(kind, slot, id, &plain);
    error_set(error, plain.status, "%s%s", plain.message, suggester_wording(&suggester));
}

const Entry *wardrobe_first(const lk_wardrobe *wardrobe, Kind kind) {
    return wardrobe->entries[kind].count ? wardrobe->entries[kind].items[0] : NULL;
}

const Slot *wardrobe_slot(const lk_wardrobe *wardrobe, const char *id) {
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        if (span_is(span_of(id), wardrobe->slots[i].id)) {
            return &wardrobe->slots[i];
        }
    }
    return NULL;
}

const Preference *wardrobe_preference(const lk_wardrobe *wardrobe, const char *key) {
    for (size_t i = 0; key && i < wardrobe->preference_count; i++) {
        if (span_is(span_of(key), wardrobe->preferences[i].key)) {
            return &wardrobe->preferences[i];
        }
    }
    return NULL;
}

GameHooks *wardrobe_hooks(const lk_wardrobe *wardrobe) {
    return wardrobe->game;
}

bool lists_name(const Json *list, const char *name) {
    const Json *item = list ? list->first : NULL;
    while (item && !text_equal(item->text, name)) {
        item = item->next;
    }
    return item != NULL;
}

const char *lk_wardrobe_folder(const lk_wardrobe *wardrobe, size_t index) {
    return index < wardrobe->folder_count ? wardrobe->folders[wardrobe->folder_count - 1 - index] : NULL;
}
