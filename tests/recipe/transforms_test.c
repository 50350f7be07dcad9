/* Random recipes against a model that keeps every pixel, clear ones too, and follows the formulas one by one.
 */
#include "support/random.h"
#include "support/sheets.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 16, SOURCE_WIDTH = 7, SOURCE_HEIGHT = 5, SOURCES = 6 };

typedef struct {
    int width, height;
    Pixel at[SIDE][SIDE];
} Model;

typedef struct {
    Fixture *fixture;
    Random random;
    Pixel sources[SOURCES][SOURCE_HEIGHT * SOURCE_WIDTH];
    int depth;
} Trial;

static char *random_icon(Trial *trial, Model *model);

static int pick(Trial *trial, int low, int high) {
    return random_int(&trial->random, low, high);
}

static int channel(Pixel pixel, int index) {
    return (int)pixel_channel(pixel, index);
}

static Pixel get(const Model *model, int x, int y) {
    return x >= 0 && x < model->width && y >= 0 && y < model->height ? model->at[y][x] : 0;
}

#define EACH_PIXEL(model, x, y)                                                                              \
    for (int(x) = 0, (y) = 0; (y) < (model)->height; (x) = ((x) + 1) % (model)->width, (y) += (x) == 0)

static int m(int p, int q) {
    return (p * q + 127) / 255;
}

static Pixel blended(Pixel base, Pixel incoming, int mode) {
    int a = channel(base, 3);
    int b = channel(incoming, 3);
    if (mode == 6) {
        return blended(incoming, base, 3);
    }
    if (mode == 5 && (a == 0 || b == 0)) {
        return a == 0 ? incoming : base;
    }
    const int alphas[] = {m(a, b), m(a, b), m(a, b), a + b - m(a, b), m(a, b), 255 - m(256 - a, 255 - b)};
    Pixel out = (Pixel)alphas[mode] << 24;
    for (int i = 0; i < 3; i++) {
        int c = channel(base, i);
        int d = channel(incoming, i);
        int sum = MIN(255, c + d);
        const int colors[] = {sum, MAX(0, c - d), c * d / 255, a == 0 ? d : c + (d - c) * b / 255, sum, sum};
        out |= (Pixel)colors[mode] << 8 * i;
    }
    return out;
}

static char *spelled(Trial *trial, Pixel color, bool with_alpha) {
    return text_of(trial->fixture, "%.*s", with_alpha ? 9 : 7,
                   text_of(trial->fixture, "#%08x", __builtin_bswap32(color)));
}

static char *blend_color(Trial *trial, Model *model) {
    Pixel color = random_pixel(&trial->random);
    int mode = pick(trial, 0, 1) ? 2 : pick(trial, 0, 6);
    EACH_PIXEL(model, x, y) {
        model->at[y][x] = blended(model->at[y][x], color, mode);
    }
    return text_of(trial->fixture, "'BlendColor','color':'%s','blend_mode':%d", spelled(trial, color, true),
                   mode);
}

static char *blend_icon(Trial *trial, Model *model) {
    Model inner;
    const char *json = random_icon(trial, &inner);
    int mode = pick(trial, 0, 6);
    int left = pick(trial, -3, 6);
    int bottom = pick(trial, -3, 6);
    EACH_PIXEL(&inner, i, j) {
        int x = i + left - 1;
        int y = j + model->height - inner.height - (bottom - 1);
        if (rect_holds((Rect){0, 0, model->width, model->height}, x, y)) {
            model->at[y][x] = blended(model->at[y][x], inner.at[j][i], mode);
        }
    }
    return text_of(trial->fixture, "'BlendIcon','icon':%s,'blend_mode':%d,'x':%d,'y':%d", json, mode, left,
                   bottom);
}

static char *map_colors(Trial *trial, Model *model) {
    float matrix[20];
    char *json = "'MapColors'";
    bool keeps_clear = pick(trial, 0, 1);
    for (int i = 0; i < 20; i++) {
        matrix[i] = keeps_clear && i % 4 == 3 && i != 15 ? 0 : (float)pick(trial, -3, 8) / 8;
        json = text_of(trial->fixture, "%s,'%c%c':%g", json, "rgba"[i < 16 ? i / 4 : i % 4],
                       i < 16 ? "rgba"[i % 4] : '0', (double)matrix[i]);
    }
    EACH_PIXEL(model, x, y) {
        Pixel out = 0;
        for (int to = 0; to < 4; to++) {
            float sum = 0;
            for (int from = 0; from < 4; from++) {
                sum += matrix[4 * from + to] * ((float)channel(model->at[y][x], from) / 255);
            }
            out |= (Pixel)roundf(CLAMP(sum + matrix[16 + to], 0, 1) * 255) << 8 * to;
        }
        model->at[y][x] = out;
    }
    return json;
}

static char *crop(Trial *trial, Model *model) {
    Model old = *model;
    int left = pick(trial, -3, 3);
    int bottom = pick(trial, -3, 3);
    model->width = pick(trial, 3, SIDE);
    model->height = pick(trial, 0, 1) ? model->width : pick(trial, 3, SIDE);
    int top = bottom + model->height - 1;
    EACH_PIXEL(model, x, y) {
        model->at[y][x] = get(&old, x + left - 1, y + old.height - top);
    }
    return text_of(trial->fixture, "'Crop','x1':%d,'y1':%d,'x2':%d,'y2':%d", left, bottom,
                   left + model->width - 1, top);
}

static bool feeds(int source, int from, int index, int to) {
    return to >= from ? source == index * from / to
                      : source >= index * from / to && source * to < (index + 1) * from;
}

static Pixel scaled(const Model *old, const Model *model, int x, int y) {
    int sums[4] = {0};
    int visible = 0;
    int all = 0;
    EACH_PIXEL(old, i, j) {
        bool is_inside = feeds(i, old->width, x, model->width) && feeds(j, old->height, y, model->height);
        bool counts = is_inside && pixel_alpha(old->at[j][i]) > 0;
        all += is_inside;
        visible += counts;
        for (int k = 0; counts && k < 4; k++) {
            sums[k] += channel(old->at[j][i], k);
        }
    }
    return visible && all ? RGBA(sums[0] / visible, sums[1] / visible, sums[2] / visible, sums[3] / all) : 0;
}

static char *scale(Trial *trial, Model *model) {
    Model old = *model;
    model->width = pick(trial, 1, SIDE);
    model->height = pick(trial, 1, SIDE);
    EACH_PIXEL(model, x, y) {
        bool is_same = model->width == old.width && model->height == old.height;
        model->at[y][x] = is_same ? old.at[y][x] : scaled(&old, model, x, y);
    }
    return text_of(trial->fixture, "'Scale','width':%d,'height':%d", model->width, model->height);
}

static char *flip(Trial *trial, Model *model) {
    Model old = *model;
    int index = pick(trial, 0, old.width == old.height ? 7 : 3);
    EACH_PIXEL(model, x, y) {
        int last_x = old.width - 1;
        int last_y = old.height - 1;
        const Pixel across = get(&old, last_x - y, last_y - x);
        const Pixel flipped[] = {old.at[last_y - y][x],
                                 old.at[last_y - y][x],
                                 old.at[y][last_x - x],
                                 old.at[y][last_x - x],
                                 across,
                                 get(&old, y, x),
                                 get(&old, y, x),
                                 across};
        model->at[y][x] = flipped[index];
    }
    return text_of(trial->fixture, "'Flip','dir':%d", dirs_in_file_order[index]);
}

static char *turn(Trial *trial, Model *model) {
    int angle = pick(trial, 0, 1) ? 90 * pick(trial, -5, 5) : pick(trial, -400, 400);
    bool is_lossless = angle % 90 == 0 && abs(angle) <= 360;
    for (int done = 0; is_lossless && done < angle + 360; done += 90) {
        Model old = *model;
        *model = (Model){.width = old.height, .height = old.width};
        EACH_PIXEL(model, x, y) {
            model->at[y][x] = old.at[old.height - 1 - x][y];
        }
    }
    Model old = *model;
    float t = -((float)angle * ((float)M_PI / 180));
    float cx = (float)(old.width - 1) / 2;
    float cy = (float)(old.height - 1) / 2;
    EACH_PIXEL(model, x, y) {
        float u = (float)x - cx;
        float v = (float)y - cy;
        Pixel sampled = get(&old, (int)roundf(u * cosf(t) - v * sinf(t) + cx),
                            (int)roundf(u * sinf(t) + v * cosf(t) + cy));
        model->at[y][x] = is_lossless ? old.at[y][x] : sampled;
    }
    return text_of(trial->fixture, "'Turn','angle':%d", angle);
}

static char *shift(Trial *trial, Model *model) {
    Model old = *model;
    int dir = RANDOM_ITEM(&trial->random, dirs_in_file_order);
    int offset = pick(trial, -9, 9);
    int wrap = pick(trial, 0, 1);
    EACH_PIXEL(model, x, y) {
        int i = x - offset * (!!(dir & LK_EAST) - !!(dir & LK_WEST));
        int j = y - offset * (!!(dir & LK_SOUTH) - !!(dir & LK_NORTH));
        model->at[y][x] = wrap ? old.at[(j + 9 * old.height) % old.height][(i + 9 * old.width) % old.width]
                               : get(&old, i, j);
    }
    return text_of(trial->fixture, "'Shift','dir':%d,'offset':%d,'wrap':%d", dir, offset, wrap);
}

static char *swap_color(Trial *trial, Model *model) {
    Pixel old = model->at[model->height / 2][pick(trial, 0, model->width - 1)];
    Pixel fresh = random_pixel(&trial->random);
    bool with_alpha = pick(trial, 0, 1);
    EACH_PIXEL(model, x, y) {
        Pixel *pixel = &model->at[y][x];
        if (with_alpha && (*pixel == old || (*pixel | old) >> 24 == 0)) {
            *pixel = fresh;
        } else if (!with_alpha && pixel_alpha(*pixel) > 0 && *pixel << 8 == old << 8) {
            *pixel = (fresh & 0xffffff) | (pixel_alpha(fresh) ? pixel_alpha(*pixel) << 24 : 0);
        }
    }
    return text_of(trial->fixture, "'SwapColor','src_color':'%s','dst_color':'%s'",
                   spelled(trial, old, with_alpha), spelled(trial, fresh, true));
}

static char *draw_box(Trial *trial, Model *model) {
    Pixel color = random_pixel(&trial->random);
    Rect box = {pick(trial, -4, 9), pick(trial, -4, 9), 0, 0};
    box.right = box.left + pick(trial, 1, 5);
    box.bottom = box.top + pick(trial, 1, 5);
    EACH_PIXEL(model, x, y) {
        model->at[y][x] = rect_holds(box, x + 1, model->height - y) ? color : model->at[y][x];
    }
    return text_of(trial->fixture, "'DrawBox','color':'%s','x1':%d,'y1':%d,'x2':%d,'y2':%d",
                   spelled(trial, color, true), box.left, box.top, box.right - 1, box.bottom - 1);
}

static char *random_icon(Trial *trial, Model *model) {
    static char *(*const transforms[])(Trial *, Model *) = {
        blend_color, blend_color, map_colors, crop,       scale,      flip,      turn,
        shift,       swap_color,  draw_box,   blend_icon, blend_icon, blend_icon};
    int source = pick(trial, 0, SOURCES - 1);
    *model = (Model){.width = SOURCE_WIDTH, .height = SOURCE_HEIGHT};
    EACH_PIXEL(model, x, y) {
        model->at[y][x] = trial->sources[source][y * SOURCE_WIDTH + x];
    }
    char *list = "";
    int choices = (int)COUNT_OF(transforms) - (++trial->depth > 2 ? 3 : 0);
    for (int count = pick(trial, 0, 5 - trial->depth); count > 0; count--) {
        const char *json = transforms[pick(trial, 0, choices - 1)](trial, model);
        list = text_of(trial->fixture, "%s%s{'type':%s}", list, *list ? "," : "", json);
    }
    trial->depth--;
    return icon_json(trial->fixture, "a.dmi", text_of(trial->fixture, "%d", source), list);
}

/* Each has a smaller visible part than the last. Every other one hides colours under its clear pixels. */
static void write_sources(Trial *trial) {
    TinyState states[SOURCES];
    for (int source = 0; source < SOURCES; source++) {
        for (int i = 0; i < SOURCE_WIDTH * SOURCE_HEIGHT; i++) {
            bool is_inked = i % SOURCE_WIDTH >= source && i / SOURCE_WIDTH < SOURCE_HEIGHT - source;
            Pixel hidden = source % 2 ? 0 : (Pixel)random_bits(&trial->random) >> 8;
            trial->sources[source][i] = is_inked ? random_pixel(&trial->random) : hidden;
        }
        states[source] = (TinyState){text_of(trial->fixture, "%d", source), .pixels = trial->sources[source]};
    }
    write_dmi(trial->fixture, "a.dmi", SOURCE_WIDTH, SOURCE_HEIGHT, states, SOURCES);
}

static void random_recipes_match_the_model(void **state) {
    Trial trial = {.fixture = *state, .random = {7}};
    write_sources(&trial);
    for (int round = 0; round < 1000; round++) {
        Model model;
        /* A blank keeps the compact reader from taking it. */
        const char *json =
            json_of(trial.fixture, "{'a':%s%s}", round % 2 ? " " : "", random_icon(&trial, &model));
        const char *reply = try_sheet(trial.fixture, json, (lk_sheet_options){0});
        assert_ok(reply, trial.fixture->error);
        assert_contains(reply, "\"error\":\"\"");
        const char *name = text_of(trial.fixture, "out/s_%dx%d.png", model.width, model.height);
        lk_icon *sheet = read_icon(trial.fixture, name);
        EACH_PIXEL(&model, x, y) {
            Pixel expected = pixel_alpha(model.at[y][x]) ? model.at[y][x] : 0;
            if (icon_pixel(sheet, 0, 0, x, y) != expected) {
                fail_at(__FILE__, __LINE__, "pixel %d,%d of %s", x, y, json);
            }
        }
        lk_icon_free(sheet);
        require(remove(path_of(trial.fixture, name)) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(random_recipes_match_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
