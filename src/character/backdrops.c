/* What a page must know, beside the drawing, to try a limb or a marking on: what lies beneath each. */
#include "base/util.h"
#include "character/figure.h"
#include "icon/icon.h"
#include "pixel/picture.h"
#include "render/renderer.h"

#include <likeness/preview.h>

/* The strips, from the top. */
enum {
    BARE,
    EXPOSED,
    WITHOUT_MARKING,
    WITHOUT_LIMB = WITHOUT_MARKING + MOST_MARKINGS,
    OVER_ZONE = WITHOUT_LIMB + LIMBS,
    STRIPS = OVER_ZONE + ZONES
};

static bool belongs_in(int strip, const Piece *piece, const lk_character *character) {
    if (strip >= WITHOUT_MARKING && strip < WITHOUT_LIMB && piece->zone != NO_ZONE) {
        return piece->entry != character->markings[piece->zone][strip - WITHOUT_MARKING].entry;
    }
    if (strip >= OVER_ZONE) {
        return piece->tint && (is_limb_set(piece->entry->kind) || piece->entry->traits & TAUR);
    }
    return strip != BARE || is_limb_set(piece->entry->kind);
}

/* With the head goes whatever a mechanical one would hide. */
static void take_off_limb(Figure *figure, Zone zone) {
    const lk_wardrobe *wardrobe = figure->character->wardrobe;
    const EntryList *augments = &wardrobe->entries[KIND_AUGMENT];
    uint64_t hidden = 0;
    for (size_t i = 0; zone == HEAD && i < augments->count; i++) {
        hidden |= augments->items[i]->augment.head_hides;
    }
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        figure->worn[i].entry = hidden & BIT(i) ? NULL : figure->worn[i].entry;
    }
    figure->zones &= ~zones_with_hands(1U << zone);
}

/* Paints red whatever a new marking would lie on, green the hair and parts that hang before the limbs, half
 * green the eyes, blue the clothes, and the rest black. */
static void paint_exposed(const Collector *collector) {
    for (size_t i = 0; i < piece_count(collector); i++) {
        Piece *piece = piece_at(collector, i);
        Kind kind = piece->entry->kind;
        bool is_skin = is_limb_set(kind) && piece->tint && piece->tint->form != PACKED_TINT;
        bool is_growth = kind == KIND_PART || kind == KIND_HAIR || kind == KIND_FACIAL_HAIR;
        piece->color = (ColorMatrix)COLOR_DIAGONAL(0, 0, 0, 1);
        piece->color.rows[CONSTANT][RED] = is_skin || kind == KIND_MARKING ? 1 : 0;
        bool hangs_in_front = is_growth && piece->layer > collector->wardrobe->zones[CHEST].layer;
        piece->color.rows[CONSTANT][GREEN] = kind == KIND_EYES ? 128.0F / 255 : (float)hangs_in_front;
        piece->color.rows[CONSTANT][BLUE] = kind >= KIND_UNDERWEAR && kind <= KIND_HELD ? 1 : 0;
    }
}

/* Games add their limbs in different orders. A limb that is not there would be added in ours. */
static size_t first_piece_of(const Collector *collector, Zone zone) {
    size_t first = piece_count(collector);
    bool is_there = false;
    for (size_t i = piece_count(collector); i-- > 0;) {
        const Piece *piece = piece_at(collector, i);
        is_there |= piece->zone == zone;
        first = piece->zone == zone || (!is_there && piece->zone > zone) ? i : first;
    }
    return first;
}

static bool is_drawn_after(const Piece *piece, bool is_added_later, float layer) {
    return piece->layer > layer || (piece->layer == layer && is_added_later);
}

/* Keeps, in white, the rest of the body that is drawn over a zone. More is over a leg's far half. */
static void keep_what_is_over(Collector *collector, Zone zone) {
    const ZoneRule *rule = &collector->wardrobe->zones[zone];
    size_t first = first_piece_of(collector, zone);
    size_t kept = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        Piece piece = *piece_at(collector, i);
        bool is_added_later = i >= first || !is_limb_set(piece.entry->kind);
        bool is_over_near = is_drawn_after(&piece, is_added_later, rule->layer);
        bool is_over_far = rule->far.icon && is_drawn_after(&piece, is_added_later, rule->far_layer);
        if (piece.zone != zone && (is_over_near || is_over_far)) {
            detach_piece(&piece);
            piece.stencils[GRADIENT] = is_over_near ? NULL : &rule->far;
            piece.color = (ColorMatrix)COLOR_DIAGONAL(0, 0, 0, 1);
            for (int channel = RED; channel <= BLUE; channel++) {
                piece.color.rows[CONSTANT][channel] = 1;
            }
            piece.glow = NO_GLOW;
            *piece_at(collector, kept++) = piece;
        }
    }
    keep_pieces(collector, kept);
}

static bool collect_strip(Collector *collector, const Figure *whole, int strip) {
    Figure figure = *whole;
    if (strip >= WITHOUT_LIMB && strip < OVER_ZONE) {
        take_off_limb(&figure, limb_zones[strip - WITHOUT_LIMB]);
    }
    keep_pieces(collector, 0);
    bool done = collect_whole(collector, &figure);
    size_t kept = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        if (belongs_in(strip, piece_at(collector, i), figure.character)) {
            *piece_at(collector, kept++) = *piece_at(collector, i);
        }
    }
    keep_pieces(collector, kept);
    if (strip == EXPOSED) {
        paint_exposed(collector);
    } else if (strip >= OVER_ZONE) {
        keep_what_is_over(collector, (Zone)(strip - OVER_ZONE));
    }
    return done;
}

static bool write_strips(JsonWriter *writer, Collector *collector, const Figure *figure,
                         lk_renderer *renderer) {
    Placement placement = placement_for_maps(figure->placement);
    Image image = {0};
    Buffer png = {0};
    bool done = image_new(&image, (int64_t)FACINGS * TILE, (int64_t)STRIPS * TILE, collector->error);
    for (int strip = 0; done && strip < STRIPS; strip++) {
        lk_picture *picture = collect_strip(collector, figure, strip)
                                  ? draw_pieces(collector, &placement, renderer, LK_CANVAS_TILE)
                                  : NULL;
        done = picture != NULL;
        if (done) {
            Image placed = image_placed(picture->sheet, 0, strip * TILE);
            image_copy(&image, &placed);
        }
        lk_picture_free(picture);
    }
    done = done && encode_png_fast(&renderer->encoder, &image, &png, collector->error);
    if (done) {
        json_write_key(writer, "image");
        json_write_png(writer, png.data, png.size);
    }
    buffer_free(&png);
    image_free(&image);
    return done;
}

/* A drawing whose height is baked in has no rows, so the page takes them from a drawing of the limbs alone.
 */
static bool write_height(JsonWriter *writer, Collector *collector, const Figure *figure,
                         lk_renderer *renderer) {
    Placement placement = {.height = figure->placement.height,
                           .height_filters = figure->placement.height_filters};
    bool is_collected = collect_strip(collector, figure, BARE);
    for (size_t i = 0; i < piece_count(collector); i++) {
        detach_piece(piece_at(collector, i));
    }
    const lk_appearance *look = is_collected ? assemble(collector, &placement) : NULL;
    const lk_drawing *drawing = look ? lk_preview(renderer, look, NULL, collector->error) : NULL;
    lk_bytes json = {0};
    bool done = drawing && lk_drawing_json(drawing, NULL, &json, collector->error);
    if (done) {
        json_write_key(writer, "height");
        json_write_raw(writer, json.data);
    }
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    lk_appearance_release(look);
    return done;
}

bool lk_character_backdrops(lk_renderer *renderer, const lk_character *character, lk_bytes *out,
                            lk_error *error) {
    Figure figure;
    figure_of(&figure, character, LK_OUTFIT_CHOSEN);
    Collector collector = {character->wardrobe, renderer->context, .error = error};
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    bool done = survey_figure(&collector, &figure, NULL, 0) &&
                write_strips(&writer, &collector, &figure, renderer) &&
                (!figure.placement.bakes_height || write_height(&writer, &collector, &figure, renderer));
    json_close(&writer, '}');
    collector_free(&collector);
    return buffer_give_if(done, &text, out, error);
}
