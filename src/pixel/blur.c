#include "pixel/blur.h"

#include "base/maths.h"

#include <math.h>

enum { LARGEST_SIZE = 100, LARGEST_KERNEL = 6, MOST_PASSES = 6, MOST_PAIRS = 9 };
#define LEAST_WEIGHT 0.001

/* The middle, then one read for each pair of pixels on either side. */
typedef struct {
    int count;
    double distances[1 + MOST_PAIRS], weights[1 + MOST_PAIRS];
} Kernel;

static double gaussian(int distance, double sigma) {
    return decay(-distance * distance / (2 * sigma * sigma)) / (sigma * sqrt(2 * M_PI));
}

static Kernel kernel_of(double size) {
    double sigma = CLAMP(size, LEAST_WEIGHT, LARGEST_KERNEL);
    double stretch = size > LARGEST_KERNEL ? size / 7 : 1;
    Kernel kernel = {.count = 1, .weights = {gaussian(0, sigma)}};
    double total = kernel.weights[0];
    for (int i = 1; i < 2 * MOST_PAIRS && gaussian(i, sigma) >= LEAST_WEIGHT; i += 2) {
        double farther = gaussian(i + 1, sigma);
        double both = gaussian(i, sigma) + farther;
        kernel.distances[kernel.count] = (i + farther / both) * stretch;
        kernel.weights[kernel.count++] = both;
        total += 2 * both;
    }
    for (int i = 0; i < kernel.count; i++) {
        kernel.weights[i] /= total;
    }
    return kernel;
}

/* Returns how many passes there are. */
static int plan(double size, Kernel kernels[MOST_PASSES]) {
    const int largest_squared = LARGEST_KERNEL * LARGEST_KERNEL;
    int count = 0;
    size = fmin(fabs(size), LARGEST_SIZE);
    while (size * size > 2 * largest_squared) {
        kernels[count++] = kernel_of(size);
        size /= 2;
    }
    if (size > LARGEST_KERNEL) {
        kernels[count++] = kernel_of(sqrt(size * size - largest_squared));
        size = LARGEST_KERNEL;
    }
    kernels[count] = kernel_of(size);
    return count + (kernels[count].count > 1);
}

double blur_reach(double size) {
    Kernel kernels[MOST_PASSES];
    double reach = 0;
    for (int i = 0, count = plan(size, kernels); i < count; i++) {
        reach += ceil(kernels[i].distances[kernels[i].count - 1]);
    }
    return reach;
}

double blur_cost(double size) {
    Kernel kernels[MOST_PASSES];
    double cost = 0;
    for (int i = 0, count = plan(size, kernels); i < count; i++) {
        cost += 8 * kernels[i].count;
    }
    return cost;
}

static Taps taps_along(const Kernel *kernel, int x, int y) {
    Taps taps = {0};
    for (int i = 1 - kernel->count; i < kernel->count; i++) {
        double distance = i < 0 ? -kernel->distances[-i] : kernel->distances[i];
        taps_add(&taps, x * distance, y * distance, kernel->weights[i < 0 ? -i : i]);
    }
    return taps;
}

bool blur(SurfacePool *pool, Grid *grid, double size, Rect limit, bool precise) {
    Kernel kernels[MOST_PASSES];
    bool done = true;
    for (int i = 0, count = plan(size, kernels); done && i < count; i++) {
        Taps across = taps_along(&kernels[i], 1, 0);
        Taps down = taps_along(&kernels[i], 0, 1);
        done = grid_pass(pool, grid, &across, limit, precise) && grid_pass(pool, grid, &down, limit, precise);
    }
    return done;
}
