/* The spritesheets from which an editor draws finishes, brands and markings by itself. */
#include "wardrobe/sheets.h"

#include "base/util.h"
#include "icon/icon.h"
#include "render/renderer.h"
#include "wardrobe/assemble.h"

#include <stdio.h>

enum { STRIP_WIDTH = FACINGS * TILE, STRIPS_IN_A_ROW = 8, NAME_SIZE = 256 };

typedef struct {
    Collector collector;
    lk_renderer *renderer;
    Buffer strips; /* Of lk_picture pointers. */
    Buffer index_text;
    JsonWriter index;
    lk_error error;
} Sheet;

typedef enum { SEEN, BASE, PAINT, SHINE, LIGHTS_MASK } Layer;

typedef struct {
    const char *suffix;
    Layer layer;
    Traits traits;
} View;

static const View finish_views[] = {{"-skin", BASE, 0},
                                    {"-skinh", BASE, MUTANT_COLOR},
                                    {"-paint", PAINT, 0},
                                    {"-glow", SHINE, 0},
                                    {"-lights", LIGHTS_MASK, 0}};
static const View brand_views[] = {{"", SEEN, 0}, {"-lights", LIGHTS_MASK, 0}};

static Layer layer_of(const Piece *piece) {
    if (!piece->tint || piece->tint->form != PACKED_TINT) {
        return piece->tint ? BASE : LIGHTS_MASK;
    }
    return piece->tint->colors[0].source == CHOSEN_COLOR && piece->tint->colors[0].value == 0 ? PAINT : SHINE;
}

/* Keeps the pieces of one layer, as they are in their files. */
static void keep_layer(Collector *collector, Layer layer) {
    size_t kept = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        Piece piece = *piece_at(collector, i);
        if (layer == SEEN ? piece.tint != NULL : layer_of(&piece) == layer) {
            piece.color = layer == SEEN ? piece.color : (ColorMatrix)COLOR_WHITE;
            piece.tint = &untinted;
            piece.glow = NO_GLOW;
            *piece_at(collector, kept++) = piece;
        }
    }
    keep_pieces(collector, kept);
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
    lk_picture *strip = draw_pieces(collector, &(Stance){0}, sheet->renderer, LK_CANVAS_TILE);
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

static bool collect_limb(Sheet *sheet, const Entry *set, Zone zone, Traits traits) {
    Wearing wearing = {.entry = set,
                       .paints = paints_for(set, NULL, plain_body_colors),
                       .traits = limb_traits(set, zone, traits),
                       .zones = 1U << zone,
                       .zone = NO_ZONE,
                       .layer = -1};
    return collect_entry(&sheet->collector, &wearing, WHOLE_ENTRY);
}

static bool has_feminine_art(Sheet *sheet, const Entry *set, Zone zone, bool *differs) {
    Collector *collector = &sheet->collector;
    bool done = collect_limb(sheet, set, zone, 0);
    size_t count = piece_count(collector);
    done = done && collect_limb(sheet, set, zone, FEMININE);
    *differs = piece_count(collector) != 2 * count;
    for (size_t i = 0; done && !*differs && i < count; i++) {
        *differs = piece_at(collector, i)->state != piece_at(collector, count + i)->state;
    }
    keep_pieces(collector, 0);
    return done;
}

/* A brand or a finish is its own limb set. */
static const Entry *set_of(const Entry *style) {
    return style->kind == KIND_AUGMENT ? style->augment.set : style;
}

static bool add_views(Sheet *sheet, const Entry *style, Zone zone, Traits traits, const char *shape) {
    const Entry *set = set_of(style);
    const char *prefix = style->kind == KIND_AUGMENT ? "augment-" : "brand-";
    bool is_finish = set->kind == KIND_FINISH;
    const View *views = is_finish ? finish_views : brand_views;
    bool done = true;
    for (size_t i = 0; done && i < (is_finish ? COUNT_OF(finish_views) : COUNT_OF(brand_views)); i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s%.200s-%s%s%s", is_finish ? "" : prefix, style->id,
                       zone_names[zone], shape, views[i].suffix);
        done = collect_limb(sheet, set, zone, traits | views[i].traits);
        keep_layer(&sheet->collector, views[i].layer);
        done = done && add_strip(sheet, name);
    }
    return done;
}

static bool add_style(Sheet *sheet, const Entry *style, unsigned zones) {
    const Entry *set = set_of(style);
    bool done = true;
    for (unsigned left = zones; done && left; left &= left - 1) {
        Zone zone = (Zone)__builtin_ctz(left);
        bool is_gendered = false;
        done = add_views(sheet, style, zone, 0, "") && has_feminine_art(sheet, set, zone, &is_gendered) &&
               (!is_gendered || add_views(sheet, style, zone, FEMININE, "_f")) &&
               (!(set->limb_set.shapes & zone_shapes(zone) & DIGITIGRADE) ||
                add_views(sheet, style, zone, DIGITIGRADE, "_digi"));
    }
    return done;
}

/* An augment such as a peg, which has limbs of its own and takes no style. */
static bool add_plain_augment(Sheet *sheet, const Entry *item) {
    unsigned zones = 0;
    for (int limb = 0; limb < LIMBS; limb++) {
        zones |= item->augment.limbs & BIT(limb) ? zones_with_hands(1U << limb_zones[limb]) : 0;
    }
    return item->augment.takes_styles || !item->augment.set ||
           add_style(sheet, item, zones & item->augment.set->zones);
}

/* The first species' muscular body. */
static bool add_silhouette(Sheet *sheet) {
    const Entry *species = wardrobe_first(sheet->collector.wardrobe, KIND_SPECIES);
    bool done = true;
    for (int zone = 0; done && species && species->species.limb_sets.count > 0 && zone < ZONES; zone++) {
        done = collect_limb(sheet, species->species.limb_sets.items[0], (Zone)zone, MUSCULAR);
    }
    keep_layer(&sheet->collector, BASE);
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
        done = add_plain_augment(&sheet, wardrobe->entries[KIND_AUGMENT].items[i]);
    }
    return finish(&sheet, done, png, index, error);
}

static bool add_marking(Sheet *sheet, const Entry *marking, const MarkedLimb *limb) {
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
