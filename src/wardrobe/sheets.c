/* The spritesheets from which an editor draws finishes, brands and markings by itself. */
#include "wardrobe/sheets.h"

#include "base/util.h"
#include "icon/icon.h"
#include "render/renderer.h"
#include "wardrobe/assemble.h"
#include "wardrobe/mannequins.h"
#include "wardrobe/style_layers.h"

#include <stdio.h>

enum { STRIP_WIDTH = FACINGS * TILE, STRIPS_IN_A_ROW = 8, NAME_SIZE = 256 };

typedef struct {
    Collector collector;
    lk_renderer *renderer;
    Buffer strips; /* Of lk_picture pointers. */
    Buffer index_text;
    JsonWriter index;
    lk_error error;
    Mannequins mannequins; /* Of a game. */
} Sheet;

/* Keeps some of the pieces, without their glow. */
static void keep_those(Collector *collector, bool (*keeps)(Piece *piece, const Tint *tint),
                       const Tint *tint) {
    size_t kept = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        Piece piece = *piece_at(collector, i);
        if (keeps(&piece, tint)) {
            piece.tint = &untinted;
            piece.glow = NO_GLOW;
            *piece_at(collector, kept++) = piece;
        }
    }
    keep_pieces(collector, kept);
}

static bool keeps_seen(Piece *piece, const Tint *tint) {
    (void)tint;
    return piece->tint != NULL;
}

/* As they are in their files, since the editor tints them. NULL stands for the lights mask. */
static bool keeps_tinted(Piece *piece, const Tint *tint) {
    piece->color = tint && tint->form == MATRIX_TINT ? piece->color : (ColorMatrix)COLOR_WHITE;
    return tint && piece->tint ? tints_alike(piece->tint, tint) : piece->tint == tint;
}

static size_t strip_count(const Sheet *sheet) {
    return sheet->strips.size / sizeof(lk_picture *);
}

static lk_picture *strip_at(const Sheet *sheet, size_t index) {
    return ((lk_picture **)sheet->strips.data)[index];
}

static Rect strip_place(size_t index) {
    int left = (int)(index % STRIPS_IN_A_ROW) * STRIP_WIDTH;
    int top = (int)(index / STRIPS_IN_A_ROW) * TILE;
    return (Rect){left, top, left + STRIP_WIDTH, top + TILE};
}

/* Draws the pieces that have been collected, if there are any. */
static bool add_strip(Sheet *sheet, const char *name) {
    Collector *collector = &sheet->collector;
    if (piece_count(collector) == 0) {
        return true;
    }
    lk_picture *strip = draw_pieces(collector, &(Placement){0}, sheet->renderer, LK_CANVAS_TILE);
    keep_pieces(collector, 0);
    if (!strip) {
        return false;
    }
    Rect place = strip_place(strip_count(sheet));
    buffer_append(&sheet->strips, &strip, sizeof(lk_picture *));
    if (sheet->strips.failed) {
        lk_picture_free(strip);
        return FAIL_MEMORY(collector->error);
    }
    for (int facing = 0; facing < FACINGS; facing++) {
        char key[NAME_SIZE + 8];
        (void)snprintf(key, sizeof key, "%s-%s", name, dir_names[facing]);
        json_write_key(&sheet->index, key);
        json_write_numbers(&sheet->index, (double[]){place.left + facing * TILE, place.top}, 2);
    }
    return true;
}

/* In one colour, since an editor does the tinting. With no entry, the limb's own. */
static bool collect_from(Sheet *sheet, const Survey *mannequin, Zone zone, const Entry *entry, Pixel color) {
    bool done = true;
    for (size_t i = 0; done && i < mannequin->count; i++) {
        Piece piece = mannequin->pieces[i];
        bool is_wanted = entry ? piece.entry == entry : is_limb_set(piece.entry->kind);
        is_wanted = is_wanted && !is_spared_as_unreadable(&sheet->collector, &piece);
        detach_piece(&piece);
        piece.color = color_from_pixel(color);
        done = piece.zone != zone || !is_wanted || !(piece.tint || piece.glow) ||
               collect_piece(&sheet->collector, &piece);
    }
    return done;
}

static bool collect_limb(Sheet *sheet, const Entry *style, Zone zone, Traits traits) {
    const Entry *set = style_set(style);
    if (set->is_games) {
        const Survey *body = survey_style(&sheet->mannequins, &sheet->collector,
                                          style->kind == KIND_LIMBS ? NULL : style, zone, traits);
        return body && collect_from(sheet, body, zone, NULL, OPAQUE_WHITE);
    }
    Wearing wearing = {.entry = set,
                       .paints = paints_for(set, NULL, plain_body_colors),
                       .traits = limb_traits(set, zone, traits),
                       .zones = 1U << zone,
                       .zone = NO_ZONE,
                       .layer = -1};
    return collect_entry(&sheet->collector, &wearing, WHOLE_ENTRY);
}

static bool has_feminine_art(Sheet *sheet, const Entry *style, Zone zone, bool *differs) {
    Collector *collector = &sheet->collector;
    bool done = collect_limb(sheet, style, zone, 0);
    size_t count = piece_count(collector);
    done = done && collect_limb(sheet, style, zone, FEMININE);
    *differs = piece_count(collector) != 2 * count;
    for (size_t i = 0; done && !*differs && i < count; i++) {
        *differs = !text_equal(piece_at(collector, i)->state, piece_at(collector, count + i)->state);
    }
    keep_pieces(collector, 0);
    return done;
}

typedef struct {
    const Entry *style;
    Zone zone;
    Traits traits;
    const char *shape;
} StyleShape;

static bool add_view(Sheet *sheet, StyleShape limb, const char *suffix, bool (*keeps)(Piece *, const Tint *),
                     const Tint *tint) {
    char stem[STYLE_STEM_SIZE];
    char name[NAME_SIZE];
    format_style_stem(limb.style, stem);
    (void)snprintf(name, sizeof name, "%s-%s%s%s", stem, zone_names[limb.zone], limb.shape, suffix);
    bool done = collect_limb(sheet, limb.style, limb.zone, limb.traits);
    keep_those(&sheet->collector, keeps, tint);
    return done && add_strip(sheet, name);
}

static bool add_views(Sheet *sheet, const Entry *style, Zone zone, Traits traits, const char *shape) {
    StyleShape limb = {style, zone, traits, shape};
    StyleShape mutant = {style, zone, traits | MUTANT_COLOR, shape};
    StyleLayers layers = style_layers(style);
    bool done = style->kind == KIND_FINISH || add_view(sheet, limb, "", keeps_seen, NULL);
    for (const StyleLayer *layer = layers.items; done && layer < layers.items + layers.count; layer++) {
        done = (!*layer->suffix || add_view(sheet, limb, layer->suffix, keeps_tinted, layer->tint)) &&
               (!layer->mutant_suffix ||
                add_view(sheet, mutant, layer->mutant_suffix, keeps_tinted, layer->tint));
    }
    return done && add_view(sheet, limb, "-lights", keeps_tinted, NULL);
}

static bool add_style(Sheet *sheet, const Entry *style, unsigned zones) {
    const Entry *set = style_set(style);
    bool done = true;
    for (unsigned left = zones; done && left; left &= left - 1) {
        Zone zone = (Zone)__builtin_ctz(left);
        bool is_gendered = false;
        done = add_views(sheet, style, zone, 0, "") && has_feminine_art(sheet, style, zone, &is_gendered) &&
               (!is_gendered || add_views(sheet, style, zone, FEMININE, "_f")) &&
               (!(set->limb_set.shapes & zone_shapes(zone) & DIGITIGRADE) ||
                add_views(sheet, style, zone, DIGITIGRADE, "_digi"));
    }
    return done;
}

/* An augment with limbs of its own, such as a peg or a game's cyborg arm. */
static bool add_augment(Sheet *sheet, const Entry *item) {
    unsigned zones = 0;
    for (int limb = 0; limb < LIMBS; limb++) {
        zones |= item->augment.limbs & BIT(limb) ? zones_with_hands(1U << limb_zones[limb]) : 0;
    }
    return style_drawn_for(item) != item || add_style(sheet, item, zones & item->augment.set->zones);
}

/* The first species' muscular body. */
static bool add_silhouette(Sheet *sheet) {
    const Entry *species = wardrobe_first(sheet->collector.wardrobe, KIND_SPECIES);
    bool done = true;
    for (int zone = 0; done && species && species->species.limb_sets.count > 0 && zone < ZONES; zone++) {
        done = collect_limb(sheet, species->species.limb_sets.items[0], (Zone)zone, MUSCULAR);
    }
    keep_those(&sheet->collector, keeps_seen, NULL);
    return done && add_strip(sheet, "body");
}

static bool encode(Sheet *sheet, lk_bytes *png, lk_error *error) {
    Image image = {0};
    Buffer file = {0};
    size_t count = strip_count(sheet);
    bool done = image_new(&image, (int64_t)STRIPS_IN_A_ROW * STRIP_WIDTH,
                          strip_place(MAX(count, 1) - 1).bottom, error);
    for (size_t i = 0; done && i < count; i++) {
        Image strip = image_placed(strip_at(sheet, i)->sheet, strip_place(i).left, strip_place(i).top);
        image_copy(&image, &strip);
    }
    done = done && encode_png_fast(&sheet->renderer->encoder, &image, &file, error);
    image_free(&image);
    return buffer_give_if(done, &file, png, error);
}

static bool start(Sheet *sheet, const lk_wardrobe *wardrobe, lk_context *context) {
    *sheet = (Sheet){
        .collector = {.wardrobe = wardrobe, .context = context, .error = &sheet->error, .is_partial = true},
        .index.out = &sheet->index_text};
    sheet->renderer = lk_renderer_new(context, &sheet->error);
    json_open(&sheet->index, '{');
    return sheet->renderer != NULL;
}

static bool finish(Sheet *sheet, bool done, lk_bytes *png, lk_bytes *index, lk_error *error) {
    *png = (lk_bytes){0};
    if (!done && error) {
        *error = sheet->error;
    }
    json_close(&sheet->index, '}');
    done = buffer_give_if(done && encode(sheet, png, error), &sheet->index_text, index, error);
    if (!done) {
        lk_bytes_free(png);
    }
    for (size_t i = 0; i < strip_count(sheet); i++) {
        lk_picture_free(strip_at(sheet, i));
    }
    buffer_free(&sheet->strips);
    collector_free(&sheet->collector);
    lk_renderer_free(sheet->renderer);
    return done;
}

bool lk_wardrobe_sheet(const lk_wardrobe *wardrobe, lk_context *context, lk_sheet which, lk_bytes *png,
                       lk_bytes *index, lk_error *error) {
    Sheet sheet;
    bool is_paint = which == LK_SHEET_PAINT;
    const EntryList *styles = &wardrobe->entries[is_paint ? KIND_FINISH : KIND_BRAND];
    bool done = start(&sheet, wardrobe, context) && (!is_paint || add_silhouette(&sheet));
    for (size_t i = 0; done && (!is_paint || wardrobe->offers_finishes) && i < styles->count; i++) {
        done = add_style(&sheet, styles->items[i], styles->items[i]->zones);
    }
    for (size_t i = 0; done && !is_paint && i < wardrobe->entries[KIND_AUGMENT].count; i++) {
        done = add_augment(&sheet, wardrobe->entries[KIND_AUGMENT].items[i]);
    }
    return finish(&sheet, done, png, index, error);
}

static bool add_marking(Sheet *sheet, const Entry *marking, const MarkedLimb *limb) {
    if (marking->is_games) {
        Traits shape = (limb->traits & FEMININE) | (limb->zone_traits[limb->zone] & DIGITIGRADE);
        const Survey *body =
            survey_marking(&sheet->mannequins, &sheet->collector, marking, limb->zone, shape);
        Pixel color = paints_for(marking, NULL, limb->body_colors).chosen[0];
        return body && collect_from(sheet, body, limb->zone, marking, color) && add_strip(sheet, marking->id);
    }
    Wearing wearing = {.entry = marking,
                       .paints = paints_for(marking, NULL, limb->body_colors),
                       .traits = limb->traits,
                       .zone_traits = limb->zone_traits,
                       .zones = 1U << limb->zone,
                       .zone = NO_ZONE,
                       .layer = -1};
    return collect_entry(&sheet->collector, &wearing, WHOLE_ENTRY) && add_strip(sheet, marking->id);
}

bool wardrobe_marking_sheet(const lk_wardrobe *wardrobe, lk_context *context, const MarkedLimb *limb,
                            lk_bytes *png, lk_bytes *index, lk_error *error) {
    Sheet sheet;
    const EntryList *markings = &wardrobe->entries[KIND_MARKING];
    bool done = start(&sheet, wardrobe, context);
    for (size_t i = 0; done && i < markings->count; i++) {
        done =
            !(markings->items[i]->zones & BIT(limb->zone)) || add_marking(&sheet, markings->items[i], limb);
    }
    return finish(&sheet, done, png, index, error);
}
