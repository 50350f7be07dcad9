/* Job outfits and the loadout. */
#include "game/items.h"

static const DmType *item_in(const ItemMapper *outfitter, const DmType *holder, const char *var) {
    const DmType *type = var_type(outfitter->mapper, holder, var);
    return dm_is_a(type, outfitter->items) ? type : NULL;
}

/* A job's bag is its department's, in place of the plain one. */
static const DmType *outfit_item(const ItemMapper *outfitter, const DmType *outfit, const char *var) {
    const DmType *type = item_in(outfitter, outfit, var);
    const DmType *bag = text_equal(var, "back") ? item_in(outfitter, outfit, "backpack") : NULL;
    return bag && dm_is_a(type, dm_type(outfitter->mapper->tree, "/obj/item/storage/backpack")) ? bag : type;
}

static void write_outfit(const ItemMapper *outfitter, JsonWriter *writer, const DmType *outfit) {
    Mapper *mapper = outfitter->mapper;
    for (size_t place = 0; place < outfitter->place_count; place++) {
        const DmType *type = outfit_item(outfitter, outfit, text_in(outfitter->places[place].rule, "outfit"));
        Item item = type ? describe_item(mapper, type) : (Item){0};
        if (type && !why_unwearable(outfitter, &item, place)) {
            offer_of(mapper, type)->item.wanted |= 1U << place;
            json_write_text_member(writer, outfitter->places[place].slot,
                                   clothing_id(outfitter, type, place));
        }
    }
    for (int i = 0; i < 2; i++) {
        const char *hand = i ? "r_hand" : "l_hand";
        const DmType *type = item_in(outfitter, outfit, hand);
        if (type && can_be_held(mapper, &(Item){.type = type})) {
            offer_of(mapper, type)->item.wanted |= 1U << IN_HAND;
            json_write_text_member(writer, hand, type->path);
        }
    }
}

static void map_job(const ItemMapper *outfitter, const DmType *job) {
    Mapper *mapper = outfitter->mapper;
    const char *title = var_text(mapper, job, "title");
    const DmType *outfit = var_type(mapper, job, "outfit");
    if (title && outfit && !is_abstract(mapper, job)) {
        JsonWriter *writer =
            open_entry(mapper, KIND_JOB, path_within(job, "/datum/job"), title, job, "outfit");
        json_open_member(writer, "outfit", '{');
        write_outfit(outfitter, writer, outfit);
        json_close(writer, '}');
        json_close(writer, '}');
    }
}

void map_jobs(const ItemMapper *outfitter) {
    const DmType *all = dm_type(outfitter->mapper->tree, "/datum/job");
    /* The first is the default. */
    const DmType *assistant = dm_type(outfitter->mapper->tree, "/datum/job/assistant");
    map_job(outfitter, assistant);
    DM_FOR_EACH_TYPE (job, all) {
        if (job != all && job != assistant) {
            map_job(outfitter, job);
        }
    }
}

void map_loadout(const ItemMapper *outfitter) {
    Mapper *mapper = outfitter->mapper;
    const DmType *all = dm_type(mapper->tree, "/datum/loadout_item");
    const DmType *held = dm_type(mapper->tree, "/datum/loadout_item/inhand");
    DM_FOR_EACH_TYPE (choice, all) {
        const DmType *type = item_in(outfitter, choice, "item_path");
        if (!type || is_abstract(mapper, choice)) {
            continue;
        }
        Offer *offer = offer_of(mapper, type);
        offer->name = var_text(mapper, choice, "name");
        offer->item.wanted |= dm_is_a(choice, held) ? 1U << IN_HAND : own_places(outfitter, type);
        offer->item.is_in_loadout |= !dm_is_a(choice, held);
        offer->item.is_held_in_loadout |= dm_is_a(choice, held);
        if (!offer->item.wanted) {
            leave_out(mapper, choice, "it goes in a bag or pocket, so it does not show");
        }
    }
}
