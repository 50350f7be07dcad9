/* Draws the patches, side by side in one sheet. */
#include "preview/animation.h"

static bool find_regions(Animation *animation, const Scene *scene, Rect frame) {
    Region **end = &animation->regions;
    for (int i = 0; i < FACINGS; i++) {
        Track *tracks = NULL;
        if (!tracks_gather(animation, scene->facings[i], dirs_in_file_order[i], &tracks) ||
            !regions_form(animation, tracks, i, frame, &end)) {
            return false;
        }
    }
    /* One state that has yet to be read could change any other's patches. */
    if (animation->awaits_reading) {
        animation->regions = NULL;
    }
    return !animation->regions || regions_share_caps(animation);
}

static bool lay_out_sheet(Animation *animation, const Scene *scene) {
    lk_renderer *renderer = animation->renderer;
    int64_t width = 0;
    int height = 0;
    for (Region *region = animation->regions; region; region = region->next) {
        int patches = region->step_count - 1;
        if (patches > 0 &&
            !estimate_items(renderer, region->box, scene->facings[region->facing_index], patches, 0)) {
            return false;
        }
        region->left = (int)width;
        width += (int64_t)patches * rect_width(region->box);
        height = MAX(height, patches > 0 ? rect_height(region->box) : 0);
    }
    return width == 0 || image_new(&animation->sheet, width, height, renderer->error);
}

static bool draw_patches(Animation *animation, const Scene *scene, const Region *region) {
    int width = rect_width(region->box);
    for (int step = 1; step < region->step_count; step++) {
        int left = region->left + (step - 1) * width;
        Image patch =
            image_cropped(animation->sheet, (Rect){left, 0, left + width, rect_height(region->box)});
        patch = image_placed(patch, region->box.left, region->box.top);
        patch.premultiplied = true;
        Moment moment = {.ms = region->starts[step], .plays = animation_plays, .rule = animation};
        if (!scene_draw(animation->renderer, scene, region->facing_index, moment, &patch)) {
            return false;
        }
    }
    return true;
}

bool animation_draw(Animation *animation, const Scene *scene, Rect frame) {
    bool done = find_regions(animation, scene, frame) && lay_out_sheet(animation, scene);
    for (const Region *region = animation->regions; done && region; region = region->next) {
        done = draw_patches(animation, scene, region);
    }
    if (done && animation->sheet.pixels) {
        straighten(&animation->renderer->painter, &animation->sheet);
    }
    return done;
}

void animation_free(Animation *animation) {
    tracks_forget(animation);
    image_free(&animation->sheet);
}
