#include "diff/comparison.h"

/* A short loop beside a long one makes many moments. The marks show this many beyond both sides' frames. */
enum { MOST_EXTRA_MOMENTS = 256 };

#define ADDED_MARK 0xff7ad02fU
#define REMOVED_MARK 0xff5e4dffU
#define RECOLOURED_MARK 0xff33c2ffU

static bool play_alike(const lk_picture *a, const lk_picture *b) {
    return a->info.frames == b->info.frames &&
           (a->info.frames == 1 ||
            (a->info.plays == b->info.plays &&
             memcmp(a->frame_ms, b->frame_ms, (size_t)a->info.frames * sizeof *a->frame_ms) == 0));
}

/* The tile's bottom left corner is the origin. */
static Rect area_of(const lk_picture *picture) {
    const lk_picture_info *info = &picture->info;
    return (Rect){-info->x, info->y - info->height, info->facing_width - info->x, info->y};
}

bool pictures_equal(const lk_picture *a, const lk_picture *b) {
    if (!a || !b) {
        return a == b;
    }
    return rect_equal(area_of(a), area_of(b)) && a->info.facings == b->info.facings && play_alike(a, b) &&
           image_same_pixels(&a->sheet, &b->sheet);
}

static Image placed_cell(const lk_picture *picture, int frame, int facing) {
    Rect area = area_of(picture);
    return image_placed(picture_cell(picture, frame, facing), area.left, area.top);
}

static int distinct_facings(const lk_picture *picture) {
    for (int frame = 0; frame < picture->info.frames; frame++) {
        Image first = picture_cell(picture, frame, 0);
        for (int facing = 1; facing < picture->info.facings; facing++) {
            Image other = picture_cell(picture, frame, facing);
            if (!image_same_pixels(&first, &other)) {
                return picture->info.facings;
            }
        }
    }
    return 1;
}

static lk_picture *on_canvas(const lk_picture *source, lk_picture_info canvas, lk_error *error) {
    canvas.frames = source->info.frames;
    canvas.plays = source->info.plays;
    lk_picture *picture = picture_new(&canvas, 1, error);
    bool has_one = source->info.facings == 1;
    int facings = has_one ? canvas.facings : MIN(canvas.facings, source->info.facings);
    for (int frame = 0; picture && frame < canvas.frames; frame++) {
        picture->frame_ms[frame] = source->frame_ms[frame];
        for (int facing = 0; facing < facings; facing++) {
            Image from = placed_cell(source, frame, has_one ? 0 : facing);
            Image to = placed_cell(picture, frame, facing);
            image_copy(&to, &from);
        }
    }
    return picture;
}

/* Both sides played together, until each has been through once. */
typedef struct {
    lk_picture *const *sides;
    int frames[SIDES];
    uint32_t shown_ms[SIDES]; /* Of that frame, so far. */
    bool has_ended[SIDES];
} Playing;

/* Goes on to the next change of frame, and returns the time until it. */
static uint32_t play_on(Playing *playing) {
    uint32_t left_ms[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const lk_picture *picture = playing->sides[side];
        left_ms[side] = picture->info.frames == 1
                            ? UINT32_MAX
                            : picture->frame_ms[playing->frames[side]] - playing->shown_ms[side];
    }
    uint32_t ms = MIN(left_ms[BEFORE], left_ms[AFTER]);
    for (int side = 0; side < SIDES; side++) {
        int frames = playing->sides[side]->info.frames;
        playing->shown_ms[side] += ms;
        if (frames == 1 || left_ms[side] == ms) {
            playing->shown_ms[side] = 0;
            playing->frames[side] = (playing->frames[side] + 1) % frames;
            playing->has_ended[side] |= playing->frames[side] == 0;
        }
    }
    return ms == UINT32_MAX ? 0 : ms;
}

static int count_moments(lk_picture *const sides[SIDES]) {
    int most = sides[BEFORE]->info.frames + sides[AFTER]->info.frames + MOST_EXTRA_MOMENTS;
    int count = 0;
    for (Playing playing = {.sides = sides};
         count < most && !(playing.has_ended[BEFORE] && playing.has_ended[AFTER]); count++) {
        play_on(&playing);
    }
    return count;
}

/* What stays is a faint grey, so that the marks stand out and can still be placed. */
static Pixel mark(Pixel before, Pixel after) {
    if (before != after) {
        return !before ? ADDED_MARK : !after ? REMOVED_MARK : RECOLOURED_MARK;
    }
    unsigned grey = (pixel_channel(after, 0) + 2 * pixel_channel(after, 1) + pixel_channel(after, 2)) / 4;
    unsigned alpha = pixel_alpha(after) / 3;
    return alpha ? alpha << 24 | grey * 0x010101U : 0;
}

static size_t count_ink(const lk_picture *picture) {
    int64_t area = (int64_t)picture->info.width * picture->info.height;
    size_t count = 0;
    for (int64_t i = 0; i < area; i++) {
        int frame = 0;
        while (frame < picture->info.frames && !picture->sheet.pixels[frame * area + i]) {
            frame++;
        }
        count += frame < picture->info.frames;
    }
    return count;
}

static bool draw_marks(Comparison *comparison, lk_picture_info canvas, lk_error *error) {
    lk_picture *const *sides = comparison->pictures;
    canvas.frames = 1;
    lk_picture *ever = picture_new(&canvas, 1, error);
    canvas.frames = count_moments(sides);
    lk_picture *marks = comparison->pictures[MARKS] = ever ? picture_new(&canvas, 1, error) : NULL;
    Playing playing = {.sides = sides};
    for (int moment = 0; marks && moment < canvas.frames; moment++) {
        const Pixel *before = picture_frame(sides[BEFORE], playing.frames[BEFORE]).pixels;
        const Pixel *after = picture_frame(sides[AFTER], playing.frames[AFTER]).pixels;
        Image frame = picture_frame(marks, moment);
        for (int64_t i = 0; i < rect_area(frame.area); i++) {
            frame.pixels[i] = mark(before[i], after[i]);
            ever->sheet.pixels[i] |= before[i] ^ after[i];
        }
        marks->frame_ms[moment] = play_on(&playing);
    }
    if (marks) {
        picture_merge_repeats(marks);
        comparison->pixels = count_ink(ever);
        comparison->timing_differs = !play_alike(sides[BEFORE], sides[AFTER]);
    }
    lk_picture_free(ever);
    return marks != NULL;
}

bool compare_pictures(lk_picture *const sides[SIDES], Comparison *comparison, lk_error *error) {
    *comparison = (Comparison){0};
    Rect area = {0};
    int facings = 1;
    for (int side = 0; side < SIDES; side++) {
        if (sides[side]) {
            int distinct = distinct_facings(sides[side]);
            area = rect_union(area, area_of(sides[side]));
            facings = MAX(facings, distinct);
        }
    }
    lk_picture_info canvas = {.facing_width = rect_width(area),
                              .height = rect_height(area),
                              .facings = facings,
                              .x = -area.left,
                              .y = area.bottom};
    for (int side = 0; side < SIDES; side++) {
        if (sides[side]) {
            lk_picture *picture = comparison->pictures[side] = on_canvas(sides[side], canvas, error);
            if (!picture) {
                return false;
            }
            image_zero_clear(&picture->sheet);
            picture_merge_repeats(picture);
            comparison->pixels = count_ink(picture);
        }
    }
    return !sides[BEFORE] || !sides[AFTER] || draw_marks(comparison, canvas, error);
}

void comparison_free(Comparison *comparison) {
    for (int i = 0; i < PICTURES; i++) {
        lk_picture_free(comparison->pictures[i]);
    }
}
