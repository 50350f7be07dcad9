#include "wardrobe/survey.h"

#include "base/util.h"
#include "icon/icon.h"

typedef struct {
    Collector *collector;
    const char *const *origins;
    Survey *survey;
    uint32_t place;
    size_t first;
} Reading;

static const char *text_in(const Json *object, const char *key) {
    const Json *value = object && object->type == JSON_OBJECT ? json_member(object, key) : NULL;
    return value && value->type == JSON_STRING ? value->text : NULL;
}

static const Json *first_in(const Json *object, const char *key) {
    const Json *list = object->type == JSON_OBJECT ? json_member(object, key) : NULL;
    return list && list->type == JSON_ARRAY ? list->first : NULL;
}

static uint64_t slots_in(const lk_wardrobe *wardrobe, const Json *facts, const char *key) {
    uint64_t slots = 0;
    for (const Json *id = first_in(facts, key); id; id = id->next) {
        const Slot *slot = id->type == JSON_STRING ? wardrobe_slot(wardrobe, id->text) : NULL;
        slots |= slot ? BIT(slot_index(wardrobe, slot)) : 0;
    }
    return slots;
}

/* Markings and implants are the wardrobe's own entries. The rest need not be in it, so they get stand-ins. */
static const Entry *entry_for(const Reading *reading, const Json *label, Kind otherwise) {
    Collector *collector = reading->collector;
    const char *kind_name = text_in(label, "kind");
    const char *slot_id = text_in(label, "slot");
    const char *id = text_in(label, "id");
    const char *name = text_in(label, "name");
    Kind kind = kind_name && kind_named(kind_name) != KINDS ? kind_named(kind_name) : otherwise;
    const Entry *listed = id && (kind == KIND_MARKING || kind == KIND_IMPLANT)
                              ? wardrobe_find(collector->wardrobe, kind, NULL, id)
                              : NULL;
    if (listed) {
        return listed;
    }
    const Slot *slot = slot_id ? wardrobe_slot(collector->wardrobe, slot_id) : NULL;
    bool is_tried = slot && reading->survey->tried_slots & BIT(slot_index(collector->wardrobe, slot));
    name = name ? name : slot ? slot->name : kind_names[kind].name;
    Entry made = {.kind = kind,
                  .is_games = true,
                  .id = id ? arena_text(&collector->arena, id, strlen(id)) : "",
                  .name = arena_text(&collector->arena, name, strlen(name)),
                  .slot = slot,
                  .traits = text_equal(slot_id, "taur") ? TAUR : 0};
    Entry *entry = arena_take(&collector->arena, sizeof *entry);
    if (!entry || !made.id || !made.name) {
        error_set_memory(collector->error);
        return NULL;
    }
    made.id = is_tried ? NULL : made.id;
    *entry = made;
    return entry;
}

static bool apply_label(const Reading *reading, const Json *label, Kind otherwise, Piece *piece) {
    const char *zone = text_in(label, "zone");
    const char *file = text_in(label, "file");
    piece->made_from = file && text_ends_any_case(file, ".dmi")
                           ? arena_text(&reading->collector->arena, file, strlen(file))
                           : NULL;
    piece->zone = zone ? zone_named(zone) : NO_ZONE;
    piece->entry = entry_for(reading, label, otherwise);
    return piece->entry != NULL;
}

/* A blocker is painted black, and a mask of lights any other colour. */
static bool is_lit(const ColorMatrix *color) {
    return color->rows[CONSTANT][RED] + color->rows[CONSTANT][GREEN] + color->rows[CONSTANT][BLUE] > 0;
}

static bool are_twins(const Piece *a, const Piece *b) {
    return a->layer == b->layer && a->zone == b->zone && a->tint == b->tint && a->glow == b->glow &&
           a->entry->kind == b->entry->kind && a->entry->slot == b->entry->slot &&
           text_equal(a->state, b->state);
}

static bool add_sprite(const Reading *reading, const lk_appearance *node, int plane, Piece piece) {
    Collector *collector = reading->collector;
    const lk_appearance *root = piece.look;
    bool is_seen = plane == root->plane;
    piece.state = node->icon_state ? node->icon_state : "";
    piece.color = node->color;
    piece.tint = is_seen ? &untinted : NULL;
    piece.glow = !is_seen && plane == root->emissive_plane && is_lit(&node->color) ? BLOOMING_GLOW : NO_GLOW;
    for (size_t i = reading->first; i < piece_count(collector); i++) {
        piece.twin += are_twins(piece_at(collector, i), &piece);
    }
    piece.origin = reading->origins[piece.place - 1];
    if (is_seen && piece.zone == CHEST && is_limb_set(piece.entry->kind)) {
        reading->survey->chest_filters = node->filters;
    }
    return collect_piece(collector, &piece);
}

/* `piece` has what the node inherits. */
static bool read_node(Reading *reading, const lk_appearance *node, int plane, Piece piece) {
    piece.place = ++reading->place;
    piece.icon = node->icon ? node->icon : piece.icon;
    piece.x += node->pixel_x + node->pixel_w;
    piece.y += node->pixel_y + node->pixel_z;
    plane = plane_floats(node->plane) ? plane : node->plane;
    bool done = is_holder(node) || !piece.icon || add_sprite(reading, node, plane, piece);
    for (int which = 0; which < CHILD_LISTS; which++) {
        for (size_t i = 0; done && i < list_count(node->children[which]); i++) {
            done = read_node(reading, list_at(node->children[which], i), plane, piece);
        }
    }
    return done;
}

static bool read_root(Reading *reading, const lk_appearance *root, const Json *label) {
    Piece piece = {.icon = root->icon, .width = TILE, .height = TILE, .alpha = 255, .look = root, .place = 1};
    reading->place = 1;
    /* A human's own sprite is blank, and is there only to lend its icon. */
    bool is_whole_body =
        root->icon && ((root->icon_state && *root->icon_state) || !root->children[LK_OVERLAYS]);
    piece.layer = FLOAT_LAYER;
    bool done = !is_whole_body || (apply_label(reading, NULL, KIND_BODY, &piece) &&
                                   add_sprite(reading, root, root->plane, piece));
    for (int which = 0; which < CHILD_LISTS; which++) {
        for (size_t i = 0; done && i < list_count(root->children[which]); i++) {
            const lk_appearance *child = list_at(root->children[which], i);
            piece.layer = child->layer;
            done = apply_label(reading, which == LK_OVERLAYS ? label : NULL,
                               is_whole_body ? KIND_BODY : KIND_PART, &piece) &&
                   read_node(reading, child, root->plane, piece);
            label = label ? label->next : NULL;
        }
    }
    return done;
}

bool survey_read(Collector *collector, const lk_appearance *look, const Json *facts,
                 const char *const *origins, Survey *survey) {
    *survey = (Survey){.look = look,
                       .hidden_slots = slots_in(collector->wardrobe, facts, "hidden"),
                       .tried_slots = slots_in(collector->wardrobe, facts, "tried")};
    const Json *offset = facts && facts->type == JSON_OBJECT ? json_member(facts, "hat_offset") : NULL;
    survey->hat_offset =
        offset && offset->type == JSON_NUMBER ? (float)CLAMP(offset->number, -TILE, TILE) : 0;
    Reading reading = {collector, origins, survey, .first = piece_count(collector)};
    return list_draft_push(&collector->looks, look, collector->error) &&
           read_root(&reading, look, first_in(facts, "labels")) &&
           set_pieces_aside(collector, reading.first, &survey->pieces, &survey->count);
}
