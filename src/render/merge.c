/* Overlays drawn into one icon, as BYOND saves them. */
#include "base/base64.h"
#include "icon/export.h"
#include "render/renderer.h"
#include "render/style.h"

/* The list under a plane master, which passes down the look's icon and state but draws nothing. */
static const lk_appearance *list_alone(const lk_appearance *look, lk_children which, lk_error *error) {
    lk_appearance root = default_appearance;
    root.icon = look->icon;
    root.icon_state = look->icon_state;
    root.layer = look->layer;
    root.plane = look->plane;
    root.appearance_flags = PLANE_MASTER;
    root.children[which] = look->children[which];
    return appearance_intern(record_interner(look), &root, error);
}

static const lk_appearance *as_overlay(Interner *interner, const lk_picture *picture, lk_error *error) {
    Buffer file = {0};
    Buffer url = {0};
    const lk_appearance *overlay = NULL;
    if (picture_export_dmi(NULL, picture, &file, error)) {
        data_url_append(&url, file.data, file.size);
        lk_appearance draft = default_appearance;
        draft.icon_state = "";
        draft.pixel_w = (float)-picture->info.x;
        draft.pixel_z = (float)-picture->info.y;
        draft.icon = buffer_finish(&url, error) ? url.data : NULL;
        overlay = draft.icon ? appearance_intern(interner, &draft, error) : NULL;
    }
    buffer_free(&url);
    buffer_free(&file);
    return overlay;
}

static bool merge_list(lk_renderer *renderer, const lk_appearance *look, lk_children which,
                       const lk_list **place, lk_error *error) {
    if (!*place) {
        return true;
    }
    lk_draw_options options = {.size = sizeof options, .motion = LK_ANIMATED};
    const lk_appearance *alone = list_alone(look, which, error);
    lk_picture *picture = alone ? lk_draw(renderer, alone, &options, error) : NULL;
    const void *overlay = picture ? as_overlay(record_interner(look), picture, error) : NULL;
    bool done = overlay && list_set(record_interner(look), place, &overlay, 1, error);
    record_release(overlay);
    lk_picture_free(picture);
    record_release(alone);
    return done;
}

static bool merge_facing(void *renderer, const void *look, size_t index, const void **result,
                         lk_error *error) {
    (void)index;
    *result = lk_merge_overlays(renderer, look, error);
    return *result != NULL;
}

const lk_appearance *lk_merge_overlays(lk_renderer *renderer, const lk_appearance *look, lk_error *error) {
    lk_appearance draft = appearance_draft(look);
    bool done = merge_list(renderer, look, LK_OVERLAYS, &draft.children[LK_OVERLAYS], error) &&
                merge_list(renderer, look, LK_UNDERLAYS, &draft.children[LK_UNDERLAYS], error) &&
                list_map(&draft.facings, merge_facing, renderer, error);
    return appearance_finish(record_interner(look), &draft, done, error);
}
