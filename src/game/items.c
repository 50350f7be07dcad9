/* Finds where things are worn, and goes through the items. */
#include "game/items.h"

#include "base/util.h"

static void find_places(ItemMapper *outfitter) {
    Mapper *mapper = outfitter->mapper;
    Conventions rules = conventions(mapper, "worn");
    outfitter->place_count = MIN(rules.count, MOST_PLACES);
    for (size_t i = 0; i < outfitter->place_count; i++) {
        const Json *rule = rules.items[i];
        const char *file = usable_text(game_constant(mapper, text_in(rule, "file")));
        outfitter->places[i] =
            (Place){.rule = rule,
                    .slot = text_in(rule, "slot"),
                    .file = file ? file : existing_file(mapper, json_member(rule, "files")),
                    .type = dm_type(mapper->tree, text_in(rule, "type")),
                    .flag = flags_in(game_constant(mapper, text_in(rule, "flag")))};
    }
}

static const char *variant_file(Mapper *mapper, const Json *rule, const char *slot) {
    const Json *key = convention(mapper, "species_file_keys", slot);
    const DmType *species = dm_type(mapper->tree, text_in(rule, "species"));
    const DmItem *own =
        key ? find_item(dm_get(mapper->tree, species, "custom_worn_icons"), game_constant(mapper, key->text))
            : NULL;
    return usable_text(own ? own->value : game_constant(mapper, text_in(json_member(rule, "files"), slot)));
}

static void find_variants(ItemMapper *outfitter) {
    Mapper *mapper = outfitter->mapper;
    Conventions rules = conventions(mapper, "variants");
    for (size_t i = 0; i < MIN(rules.count, MOST_VARIANTS); i++) {
        const Json *rule = rules.items[i];
        Variant *variant = &outfitter->variants[outfitter->variant_count];
        *variant = (Variant){text_in(rule, "trait"),
                             text_in(rule, "icon_var"),
                             text_in(rule, "config_var"),
                             flags_in(game_constant(mapper, text_in(rule, "flag"))),
                             {0}};
        for (size_t place = 0; place < outfitter->place_count; place++) {
            variant->files[place] = variant_file(mapper, rule, outfitter->places[place].slot);
        }
        outfitter->variant_count += variant->flag || dm_type(mapper->tree, text_in(rule, "species"));
    }
}

/* A species' own file for a slot is tried for everything worn there, so it is said once. */
static void write_template(ItemMapper *outfitter, size_t place) {
    Mapper *mapper = outfitter->mapper;
    JsonWriter *writer = &mapper->sections[TEMPLATE_SECTION];
    const char **name = &outfitter->places[place].template;
    for (const Variant *variant = outfitter->variants;
         variant < outfitter->variants + outfitter->variant_count; variant++) {
        if (variant->flag || !variant->files[place]) {
            continue;
        }
        if (!*name) {
            *name = format_text(mapper, "game_%s", outfitter->places[place].slot);
            json_open_member(writer, *name, '{');
            json_open_member(writer, "instead", '[');
        }
        write_alternative(writer, variant->trait, variant->files[place]);
    }
    if (*name) {
        json_close(writer, ']');
        json_close(writer, '}');
    }
}

uint32_t own_places(const ItemMapper *outfitter, const DmType *type) {
    uint32_t flags = flags_in(dm_get(outfitter->mapper->tree, type, "slot_flags"));
    uint32_t places = 0;
    for (size_t i = 0; i < outfitter->place_count; i++) {
        places |= (uint32_t)(flags & outfitter->places[i].flag || dm_is_a(type, outfitter->places[i].type))
                  << i;
    }
    return places;
}

static void map_item(const ItemMapper *outfitter, const DmType *type) {
    Mapper *mapper = outfitter->mapper;
    uint32_t wanted = offer_of(mapper, type)->item.wanted;
    uint32_t own = own_places(outfitter, type);
    bool is_held = wanted >> IN_HAND || var_text(mapper, type, "inhand_icon_state");
    if (!(own || wanted || is_held) || (!wanted && is_abstract(mapper, type))) {
        return;
    }
    Item item = describe_item(mapper, type);
    const char *why = NULL;
    bool is_worn = false;
    for (size_t place = 0; place < outfitter->place_count; place++) {
        if ((own | wanted) >> place & 1) {
            why = why_unwearable(outfitter, &item, place);
            if (!why) {
                write_clothing(outfitter, &item, place);
                is_worn = true;
            }
        }
    }
    if (why && !is_worn) {
        leave_out(mapper, type, why);
    }
    if (is_held && can_be_held(mapper, &item)) {
        write_held(mapper, &item);
    }
}

void map_items(Mapper *mapper) {
    ItemMapper outfitter = {.mapper = mapper,
                            .items = dm_type(mapper->tree, "/obj/item"),
                            .hides = conventions(mapper, "hides"),
                            .blank_states = conventions(mapper, "blank_states")};
    find_places(&outfitter);
    find_variants(&outfitter);
    for (size_t place = 0; place < outfitter.place_count; place++) {
        write_template(&outfitter, place);
    }
    map_loadout(&outfitter);
    map_jobs(&outfitter);
    DM_FOR_EACH_TYPE (type, outfitter.items) {
        map_item(&outfitter, type);
    }
}
