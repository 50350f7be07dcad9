/* Scenes that BYOND's own client has drawn: DreamSeeker 516.1688 and 516.1689, on Windows. Their design and
 * the numbers read from its screen are from Fugue (https://github.com/toomykins/fugue), by toomykins and
 * contributors, under the Unlicense. The icons are made here, from boxes of the sizes and colours that those
 * numbers need. Positions count from the tile's top left pixel, with y down. */
#ifndef RENDER_MEASURED_H
#define RENDER_MEASURED_H

#include "render/studio.h"

#define CLIENT_WHITE RGB(255, 255, 255)
#define CLIENT_YELLOW RGB(240, 220, 40)
#define CLIENT_BLUE RGB(40, 80, 230)
#define CLIENT_RED RGB(230, 40, 40)
#define CLIENT_GREEN RGB(40, 200, 60)
#define CLIENT_ORANGE RGB(240, 120, 0)

/* How far the floor reaches past the tile. */
enum { MARGIN = 32 };

typedef struct {
    Rect box;
    Pixel color;
} Box;

static inline void write_boxes(Studio *studio, const char *name, int side, const Box *boxes, size_t count) {
    Pixel pixels[32 * 32] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int at = 0; at < side * side; at++) {
            pixels[at] = rect_holds(boxes[i].box, at % side, at / side) ? boxes[i].color : pixels[at];
        }
    }
    write_icon(studio->fixture, name, side, side, pixels);
}

#define WRITE_BOXES(studio, name, side, ...)                                                                 \
    write_boxes(studio, name, side, (const Box[]){__VA_ARGS__},                                              \
                sizeof((const Box[]){__VA_ARGS__}) / sizeof(Box))

static inline void write_patterns(Studio *studio) {
    Box grid[101] = {[100] = {{8, 8, 12, 12}, CLIENT_WHITE}};
    for (int i = 0; i < 100; i++) {
        grid[i] = (Box){rect_moved((Rect){6, 6, 8, 8}, i % 10 * 2, i / 10 * 2),
                        (i + i / 10) % 2 ? CLIENT_YELLOW : CLIENT_BLUE};
    }
    write_boxes(studio, "grid.dmi", 32, grid, COUNT_OF(grid));
    Box quarters[16] = {{{4, 4, 16, 16}, CLIENT_RED},
                        {{16, 4, 28, 16}, CLIENT_GREEN},
                        {{4, 16, 16, 28}, CLIENT_BLUE},
                        {{16, 16, 28, 28}, CLIENT_YELLOW}};
    for (int i = 0; i < 12; i++) {
        quarters[4 + i] = (Box){{4 + 2 * i, 2, 5 + 2 * i, 3}, CLIENT_WHITE};
    }
    write_boxes(studio, "quarters.dmi", 32, quarters, COUNT_OF(quarters));
}

static inline int measured_setup(void **state) {
    require(studio_setup(state) == 0);
    Studio *studio = *state;
    studio->options.facing = LK_SOUTH;
    studio->options.all_planes = true;
    write_patterns(studio);
    write_filled_icon(studio->fixture, "floor.dmi", 32 + 2 * MARGIN, 32 + 2 * MARGIN, CLIENT_WHITE);
    write_filled_icon(studio->fixture, "blue.dmi", 32, 32, RGB(40, 80, 200));
    write_filled_icon(studio->fixture, "green.dmi", 32, 32, RGB(20, 200, 60));
    write_filled_icon(studio->fixture, "red.dmi", 32, 32, RGB(200, 40, 20));
    WRITE_BOXES(studio, "grey.dmi", 32, {{8, 8, 24, 24}, RGB(100, 100, 100)});
    WRITE_BOXES(studio, "small.dmi", 16, {{2, 2, 10, 10}, CLIENT_BLUE});
    WRITE_BOXES(studio, "chip.dmi", 16, {{2, 2, 14, 14}, CLIENT_ORANGE}, {{2, 2, 7, 7}, CLIENT_WHITE});
    WRITE_BOXES(studio, "shape.dmi", 32, {{8, 8, 24, 24}, CLIENT_YELLOW}, {{10, 10, 14, 14}, CLIENT_WHITE},
                {{24, 12, 26, 20}, RGBA(240, 220, 40, 128)});
    WRITE_BOXES(studio, "arm.dmi", 32, {{16, 15, 32, 17}, RGB(255, 0, 0)}, {{15, 4, 17, 16}, RGB(0, 255, 0)},
                {{4, 15, 8, 17}, RGB(0, 0, 255)});
    WRITE_BOXES(studio, "basis.dmi", 32, {{8, 0, 16, 16}, RGBA(0, 255, 0, 64)},
                {{16, 0, 24, 16}, RGBA(0, 0, 255, 128)}, {{24, 0, 32, 16}, RGB(0, 0, 0)},
                {{0, 16, 8, 32}, RGBA(63, 67, 59, 64)}, {{8, 16, 16, 32}, RGBA(128, 64, 32, 128)},
                {{24, 16, 32, 32}, CLIENT_WHITE});
    return 0;
}

#define MEASURED_TEST(test) cmocka_unit_test_setup_teardown(test, measured_setup, studio_teardown)

static inline void draw_on_floor(Studio *studio, const char *floor, const char *overlays) {
    draw(studio, "{'overlays':[{'icon':'floor.dmi','color':'%s','layer':0,'pixel_x':%d,'pixel_y':%d},%s]}",
         floor, -MARGIN, -MARGIN, overlays);
}

static inline Pixel screen_pixel(const Studio *studio, int x, int y) {
    return pixel_at(studio, x, 31 - y);
}

/* A place, then red, green and blue. */
typedef int Sample[5];

static inline void check_sample(const Studio *studio, const int *sample, int tolerance) {
    check_pixel(studio, sample[0], 31 - sample[1], RGB(sample[2], sample[3], sample[4]), tolerance, __FILE__,
                __LINE__);
}

#endif
