/* Actions that ask for something, and change no character. */
#include "service/action.h"
#include "wardrobe/queries.h"

#include <limits.h>

static bool start_preview(Action *action) {
    double have = 0;
    return read_whole_param(&action->params, "have", 0, INT_MAX, &have) &&
           lk_scheduler_open(action->service->scheduler, action->window->id, (int)have, now_ms(),
                             action->error);
}

static bool switch_lights(Action *action) {
    bool off = false;
    if (!read_switch_param(&action->params, "off", &off)) {
        return false;
    }
    lk_scheduler_set_lights(action->service->scheduler, action->window->id, off, now_ms());
    return true;
}

static bool ask_for_regions(Action *action) {
    double id = 0;
    const char *have = NULL;
    bool wants_backdrops = false;
    if (!read_whole_param(&action->params, "id", 0, INT_MAX, &id) ||
        !read_text_param(&action->params, "have", &have) ||
        !read_switch_param(&action->params, "backdrops", &wants_backdrops)) {
        return false;
    }
    request_regions(action->window, (int)id, have, wants_backdrops);
    return true;
}

static bool give_brand_sheet(Action *action) {
    json_open_member(action->reply, "augment_brand_sprites", '{');
    write_address(action->reply, "png", action->service->generation, "/", "brands", ".png");
    write_address(action->reply, "index", action->service->generation, "/", "brands", ".json");
    json_close(action->reply, '}');
    return true;
}

static bool give_species(Action *action) {
    const Generation *generation = action->service->generation;
    const lk_wardrobe *wardrobe = generation->source.wardrobe;
    bool is_bare = false;
    if (!read_switch_param(&action->params, "body", &is_bare)) {
        return false;
    }
    json_open_member(action->reply, "species_page_sprites", '{');
    json_write_boolean_member(action->reply, "body", is_bare);
    json_open_member(action->reply, "drawings", '{');
    for (size_t i = 0; wardrobe_species_id(wardrobe, i); i++) {
        const char *id = wardrobe_species_id(wardrobe, i);
        write_address(action->reply, id, generation, "/species/", id, is_bare ? ".json?body=true" : ".json");
    }
    json_close(action->reply, '}');
    json_close(action->reply, '}');
    return true;
}

static bool describe_slot(Action *action) {
    write_slot_description(action->reply, action->window, action->save_slot);
    return true;
}

static bool ping(Action *action) {
    json_write_boolean_member(action->reply, "pong", true);
    return true;
}

const ActionKind window_actions[] = {
    {"ping", ping, false},
    {"describe_slot", describe_slot, false},
    {"character_preview", start_preview, false},
    {"character_preview_lights", switch_lights, false},
    {"markings_room_regions", ask_for_regions, false},
    {"augment_brand_sprites", give_brand_sheet, false},
    {"species_page_sprites", give_species, false},
    {0},
};
