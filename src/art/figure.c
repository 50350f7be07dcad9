/* Laying one grid on another. */
#include "art/art.h"

static char code_from(const Transfer *transfer, const char *grid, int x, int y) {
    const Figure *from = transfer->from;
    x = transfer->mirror ? from->width - 1 - (x - transfer->x) : x - transfer->x;
    y -= transfer->y;
    if (!rect_holds((Rect){0, 0, from->width, from->height}, x, y)) {
        return 0;
    }
    return transfer->swaps[(unsigned char)grid[y * from->width + x]];
}

static char combine(char old, char laid, TransferMode mode) {
    if (mode == CLIP || mode == CUT) {
        return (char)((laid != 0) == (mode == CLIP) ? old : 0);
    }
    bool is_laid = laid && (mode == LAY_OVER || (old != 0) == (mode == LAY_INSIDE));
    if (!is_laid) {
        return old;
    }
    return (char)(laid == ERASE_CODE ? 0 : laid);
}

void figure_transfer(Figure *figure, int dir_index, const Transfer *transfer, TransferMode mode,
                     char *spare) {
    const Figure *from = transfer->from;
    int last = figure->facts.frames - 1;
    int frame = transfer->frame < 0 ? last % from->facts.frames : transfer->frame;
    int from_dir = (transfer->dir_index < 0 ? dir_index : transfer->dir_index) % from->facts.dirs;
    const char *source = figure_grid(from, frame, from_dir);
    char *target = figure_grid(figure, last, dir_index);
    if (source == target) {
        source = memcpy(spare, source, (size_t)from->width * (size_t)from->height);
    }
    for (int y = 0; y < figure->height; y++) {
        for (int x = 0; x < figure->width; x++, target++) {
            *target = combine(*target, code_from(transfer, source, x, y), mode);
        }
    }
}
