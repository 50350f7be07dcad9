#include "pixel/streak.h"

#include "base/maths.h"
#include "pixel/sample.h"

#include <math.h>

/* Sets the weights for copies at most a pixel apart, on a path where sigma is `sigma_pixels` long.
 * Returns how many sigmas lie between two copies. */
static double space_copies(Streak *streak, double sigma_pixels) {
    const int most_each_side = MOST_STREAK_COPIES / 2;
    double reach = fmax(ceil(3 * sigma_pixels - TIE), 0);
    int each_side = (int)MIN(reach, most_each_side);
    double step = each_side > 0 ? reach / each_side / sigma_pixels : 0;
    streak->count = 2 * each_side + 1;
    float total = 0;
    for (int i = 0; i < streak->count; i++) {
        double sigmas = (i - each_side) * step;
        streak->weights[i] = (float)decay(-sigmas * sigmas / 2);
        total += streak->weights[i];
    }
    for (int i = 0; i < streak->count; i++) {
        streak->weights[i] /= total;
    }
    return step;
}

static int from_middle(const Streak *streak, int index) {
    return index - streak->count / 2;
}

void streak_straight(Streak *streak, Point sigma) {
    double step = space_copies(streak, sqrt(sigma.x * sigma.x + sigma.y * sigma.y));
    for (int i = 0; i < streak->count; i++) {
        double sigmas = from_middle(streak, i) * step;
        streak->copies[i] = (Affine){1, 0, sigma.x * sigmas, 0, 1, sigma.y * sigmas};
    }
}

void streak_round(Streak *streak, Rect source, Point centre, double sigma) {
    double step = space_copies(streak, fabs(sigma) * 2 * M_PI * rect_farthest_corner(source, centre));
    for (int i = 0; i < streak->count; i++) {
        double turns = from_middle(streak, i) * step * sigma;
        double sine = sine_of_turns(turns);
        double cosine = cosine_of_turns(turns);
        streak->copies[i] = affine_about(&(Affine){cosine, -sine, 0, sine, cosine, 0}, centre);
    }
}

void streak_outwards(Streak *streak, Rect source, Point centre, double sigma) {
    double step = space_copies(streak, fabs(sigma) * rect_farthest_corner(source, centre));
    for (int i = 0; i < streak->count; i++) {
        double scale = 1 + from_middle(streak, i) * step * sigma;
        streak->copies[i] = affine_about(&(Affine){scale, 0, 0, 0, scale, 0}, centre);
    }
}

Rect streak_reach(const Streak *streak, Rect source) {
    Rect reach = source;
    for (int i = 0; i < streak->count; i++) {
        reach = rect_union(reach, rect_mapped(source, &streak->copies[i]));
    }
    return reach;
}

void streak_draw(const Streak *streak, const Image *target, const Image *source) {
    Streak back = {0};
    for (int i = 0; i < streak->count; i++) {
        if (affine_invert(&streak->copies[i], &back.copies[back.count])) {
            back.weights[back.count++] = streak->weights[i];
        }
    }
    Image ink = image_cropped(*source, image_ink(source));
    for (int y = target->area.top; y < target->area.bottom; y++) {
        for (int x = target->area.left; x < target->area.right; x++) {
            Channels sum = {0};
            for (int i = 0; i < back.count; i++) {
                sum += sample_bilinear(&ink, affine_apply(&back.copies[i], (Point){x + 0.5, y + 0.5})) *
                       back.weights[i];
            }
            *image_at(target, x, y) = channels_to_pixel(sum);
        }
    }
}
