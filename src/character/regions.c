/* The region map. The renderer makes it: three regions at a time are painted pure red, green and blue and the
 * rest black, so that each channel of the picture is one region's visible share. */
#include "base/hash.h"
#include "base/util.h"
#include "character/figure.h"
#include "icon/icon.h"
#include "pixel/picture.h"
#include "render/renderer.h"

#include <stdlib.h>

/* A map has one digit for each. */
enum { MOST_REGIONS = 9, REGIONS_IN_A_PASS = 3, WIDEST = 2 * TILE };

typedef struct {
    const char *names[MOST_REGIONS];
    size_t ends[MOST_REGIONS]; /* Where each region's pieces end. */
    int count, width;
    char rows[FACINGS][TILE][WIDEST + 1];
    uint16_t shares[FACINGS][TILE][WIDEST];
} RegionMap;

/* Makes a region of the visible pieces that were collected since the last one. */
static void end_region(RegionMap *map, Collector *collector, const char *name) {
    size_t first = map->count ? map->ends[map->count - 1] : 0;
    size_t kept = first;
    for (size_t i = first; i < piece_count(collector) && map->count < MOST_REGIONS; i++) {
        Piece piece = *piece_at(collector, i);
        if (piece.tint && piece.entry->kind != KIND_MARKING) {
            piece.glow = NO_GLOW;
            *piece_at(collector, kept++) = piece;
        }
    }
    keep_pieces(collector, kept);
    if (kept > first) {
        map->names[map->count] = name;
        map->ends[map->count++] = kept;
    }
}

static void paint_pass(const RegionMap *map, const Collector *collector, int first) {
    int region = 0;
    for (size_t i = 0; i < piece_count(collector); i++) {
        region += i == map->ends[region];
        ColorMatrix *color = &piece_at(collector, i)->color;
        *color = (ColorMatrix)COLOR_DIAGONAL(0, 0, 0, 1);
        if (region >= first && region < first + REGIONS_IN_A_PASS) {
            color->rows[CONSTANT][region - first] = 1;
        }
    }
}

static void read_pass(RegionMap *map, const lk_picture *picture, int first) {
    int left = picture->info.x - (map->width - TILE) / 2;
    int top = picture->info.height - picture->info.y - TILE;
    for (int facing = 0; facing < FACINGS; facing++) {
        Image cell = picture_cell(picture, 0, facing);
        for (int at = 0; at < TILE * map->width; at++) {
            int x = at % map->width;
            int y = at / map->width;
            Pixel pixel = image_get(&cell, left + x, top + y);
            for (int channel = RED; pixel && channel <= BLUE; channel++) {
                unsigned share = pixel_channel(pixel, channel) * pixel_alpha(pixel);
                if (share > 0 && share >= map->shares[facing][y][x]) {
                    map->shares[facing][y][x] = (uint16_t)share;
                    map->rows[facing][y][x] = (char)('1' + first + channel);
                }
            }
        }
    }
}

static bool draw_map(RegionMap *map, Collector *collector, const Placement *placement,
                     lk_renderer *renderer) {
    for (int row = 0; row < FACINGS * TILE; row++) {
        memset(map->rows[row / TILE][row % TILE], '0', (size_t)map->width);
    }
    for (int first = 0; first < map->count; first += REGIONS_IN_A_PASS) {
        paint_pass(map, collector, first);
        lk_picture *picture = draw_pieces(collector, placement, renderer, LK_CANVAS_GROW);
        if (!picture) {
            return false;
        }
        read_pass(map, picture, first);
        lk_picture_free(picture);
    }
    keep_pieces(collector, 0);
    return true;
}

static void write_map(JsonWriter *writer, const RegionMap *map) {
    json_open_member(writer, "zones", '[');
    for (int i = 0; i < map->count; i++) {
        json_write_text(writer, map->names[i]);
    }
    json_close(writer, ']');
    json_open_member(writer, "rows", '{');
    for (int facing = 0; facing < FACINGS; facing++) {
        json_open_member(writer, dir_names[facing], '[');
        for (int y = 0; y < TILE; y++) {
            json_write_text(writer, map->rows[facing][y]);
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

static bool collect_limbs(RegionMap *map, Collector *collector, const Figure *figure) {
    bool done = true;
    for (int zone = 0; done && zone < ZONES; zone++) {
        done = collect_limb(collector, figure, (Zone)zone);
        end_region(map, collector, zone_names[zone]);
    }
    for (size_t i = 0; done && i < collector->wardrobe->slot_count; i++) {
        const Entry *entry = figure->worn[i].entry;
        done = !entry || !(entry->traits & TAUR) || collect_slot(collector, figure, i);
    }
    end_region(map, collector, "taur");
    return done;
}

static bool collect_implants(RegionMap *map, Collector *collector, const Figure *figure) {
    const lk_character *character = figure->character;
    bool done = true;
    for (size_t i = 0; done && i < character->implant_count; i++) {
        done = collect_implant(collector, figure, character->implants[i]);
        end_region(map, collector, character->implants[i]->group);
    }
    return done;
}

bool lk_character_regions(lk_renderer *renderer, const lk_character *character, lk_bytes *out,
                          lk_error *error) {
    RegionMap *maps = calloc(2, sizeof *maps);
    if (!maps) {
        *out = (lk_bytes){0};
        return FAIL_MEMORY(error);
    }
    RegionMap *limbs = &maps[0];
    RegionMap *implants = &maps[1];
    Figure figure;
    figure_of(&figure, character,
              character_body(character, character->outfit) ? character->outfit : LK_OUTFIT_NAKED);
    Collector collector = {character->wardrobe, renderer->context, .error = error};
    bool done = survey_figure(&collector, &figure, NULL, 0);
    figure.placement = placement_for_maps(figure.placement);
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    limbs->width = implants->width = figure.traits & TAUR ? WIDEST : TILE;

    done = done && collect_limbs(limbs, &collector, &figure) &&
           draw_map(limbs, &collector, &figure.placement, renderer) &&
           collect_implants(implants, &collector, &figure) &&
           draw_map(implants, &collector, &figure.placement, renderer);
    json_open(&writer, '{');
    json_write_number_member(&writer, "width", limbs->width);
    write_map(&writer, limbs);
    json_write_key(&writer, "augments");
    if (implants->count > 0) {
        json_open(&writer, '{');
        write_map(&writer, implants);
        json_close(&writer, '}');
    } else {
        json_write_text(&writer, NULL);
    }
    char key[DIGEST_TEXT_SIZE];
    hash_digest(text.data, text.size, key);
    json_write_text_member(&writer, "key", key);
    json_close(&writer, '}');
    collector_free(&collector);
    free(maps);
    return buffer_give_if(done, &text, out, error);
}
