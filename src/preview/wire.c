#include "preview/wire.h"

#include "base/hash.h"
#include "base/json_writer.h"

#define NAME_START "preview_"

/* An interned record of two texts, the second of which starts `info`. */
struct lk_drawing {
    const char *members; /* Of the JSON object, but for the label and the name. */
    lk_drawing_info info;
};

_Static_assert(offsetof(lk_drawing, info.name) == sizeof(char *), "the texts come first");

static void write_facings(JsonWriter *writer, const char *key, int first_left, int width) {
    json_open_member(writer, key, '{');
    for (int i = 0; i < FACINGS; i++) {
        json_write_number_member(writer, dir_names[i], first_left + i * width);
    }
    json_close(writer, '}');
}

static void write_region(JsonWriter *writer, const Region *region, Rect frame) {
    Rect box = rect_moved(region->box, -frame.left, -frame.top);
    json_open(writer, '{');
    json_write_key(writer, "box");
    json_write_numbers(writer, (double[]){box.left, box.top, rect_width(box), rect_height(box)}, 4);
    json_open_member(writer, "steps", '[');
    for (int step = 0; step < region->step_count; step++) {
        int offset = step == 0 ? -1 : region->left + (step - 1) * rect_width(box);
        json_write_numbers(writer,
                           (double[]){offset, (double)(region->starts[step + 1] - region->starts[step])}, 2);
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

static void write_regions(JsonWriter *writer, const Region *regions, Rect frame) {
    json_open_member(writer, "facings", '{');
    int open_facing = -1;
    for (const Region *region = regions; region; region = region->next) {
        if (region->step_count == 1) {
            continue;
        }
        if (region->facing_index != open_facing) {
            if (open_facing >= 0) {
                json_close(writer, ']');
            }
            open_facing = region->facing_index;
            json_open_member(writer, dir_names[open_facing], '[');
        }
        write_region(writer, region, frame);
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

static bool write_image(JsonWriter *writer, lk_renderer *renderer, const Image *image) {
    Buffer png = {0};
    bool done = encode_png_fast(&renderer->encoder, image, &png, renderer->error);
    if (done) {
        json_write_key(writer, "image");
        json_write_png(writer, png.data, png.size);
    }
    buffer_free(&png);
    return done;
}

static bool write_picture(JsonWriter *writer, lk_renderer *renderer, const Image *strip,
                          const lk_drawing_info *info) {
    bool done = write_image(writer, renderer, strip);
    json_write_number_member(writer, "width", info->width);
    json_write_number_member(writer, "height", info->height);
    json_write_number_member(writer, "x", info->x);
    json_write_number_member(writer, "y", info->y);
    write_facings(writer, "frames", 0, info->width);
    if (info->has_glow) {
        write_facings(writer, "glow_frames", FACINGS * info->width, info->width);
    }
    return done;
}

static bool write_animation(JsonWriter *writer, const Animation *animation, Rect frame) {
    json_open_member(writer, "animation", '{');
    bool done = write_image(writer, animation->renderer, &animation->sheet);
    json_write_number_member(writer, "left", 0);
    write_regions(writer, animation->regions, frame);
    json_close(writer, '}');
    return done;
}

static void write_rows(JsonWriter *writer, const int *sources, int count) {
    bool is_open = false;
    for (int first = 0, end = 1; first < count; first = end++) {
        int step = sources[first] != CLEAR_ROW;
        if (sources[first] == first) {
            continue;
        }
        while (end < count && sources[end] == sources[end - 1] + step) {
            end++;
        }
        if (!is_open) {
            json_open_member(writer, "rows", '[');
            is_open = true;
        }
        json_write_numbers(writer, (double[]){first, end - first, sources[first]}, 3);
    }
    if (is_open) {
        json_close(writer, ']');
    }
}

static void write_effects(JsonWriter *writer, const Effects *effects) {
    if (effects->source_rows) {
        write_rows(writer, effects->source_rows, rect_height(effects->frame));
    }
    if (effects->has_transform) {
        const Affine *map = &effects->transform;
        json_write_key(writer, "transform");
        json_write_numbers(writer, (double[]){map->a, map->b, map->c, map->d, map->e, map->f}, 6);
    }
}

const lk_drawing *drawing_intern(lk_renderer *renderer, const Image *strip, const Effects *effects,
                                 const Animation *animation) {
    /* Its padding is interned too. */
    lk_drawing draft;
    memset(&draft, 0, sizeof draft);
    draft.info.width = rect_width(effects->frame);
    draft.info.height = rect_height(effects->frame);
    draft.info.x = -effects->frame.left;
    draft.info.y = effects->frame.bottom - TILE;
    draft.info.has_glow = rect_width(strip->area) > FACINGS * draft.info.width;
    draft.info.has_animation = animation->sheet.pixels != NULL;
    draft.info.awaits_reading = animation->awaits_reading;

    Buffer members = {0};
    JsonWriter writer = {&members, false};
    bool done = write_picture(&writer, renderer, strip, &draft.info) &&
                (!draft.info.has_animation || write_animation(&writer, animation, effects->frame));
    size_t picture_size = members.size;
    write_effects(&writer, effects);
    const lk_drawing *drawing = NULL;
    if (done && buffer_finish(&members, renderer->error)) {
        char name[sizeof NAME_START + DIGEST_TEXT_SIZE] = NAME_START;
        hash_digest(members.data, picture_size, name + strlen(NAME_START));
        draft.members = members.data;
        draft.info.name = name;
        drawing =
            intern(&renderer->context->interner, (RecordShape){sizeof draft, 2, 0}, &draft, renderer->error);
    }
    buffer_free(&members);
    return drawing;
}

const lk_drawing *lk_drawing_retain(const lk_drawing *drawing) {
    return record_retain(drawing);
}

void lk_drawing_release(const lk_drawing *drawing) {
    record_release(drawing);
}

const lk_drawing_info *lk_drawing_get_info(const lk_drawing *drawing) {
    return &drawing->info;
}

bool lk_drawing_json(const lk_drawing *drawing, const lk_drawing_label *label, lk_bytes *out,
                     lk_error *error) {
    lk_drawing_label chosen;
    copy_options(&chosen, sizeof chosen, label);
    Buffer text = {0};
    JsonWriter writer = {&text, false};
    json_open(&writer, '{');
    json_write_number_member(&writer, "id", chosen.id ? chosen.id : 1);
    json_write_text_member(&writer, "name", drawing->info.name);
    json_write_text_member(&writer, "species", chosen.species);
    json_write_number_member(&writer, "slot", chosen.slot ? chosen.slot : 1);
    json_write_raw(&writer, drawing->members);
    json_close(&writer, '}');
    return buffer_give(&text, out, error);
}
