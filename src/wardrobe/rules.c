/* Reads all that entries refer to: layers, variables, swatches, zones and slots. */
#include "base/util.h"
#include "wardrobe/loader.h"

enum { MOST_VARIABLES = 256, MOST_CASES = 64 };

typedef void DefinitionReader(Loader *loader, const Definition *definition, void *place);

/* Reads a list of definitions into a new array. */
static void *read_definitions(Loader *loader, int definitions, DefinitionReader *read, size_t each,
                              size_t *count) {
    char *items = take(loader, loader->definition_lists[definitions].count, each);
    *count = 0;
    for (const Definition *definition = loader->definition_lists[definitions].first;
         definition && items && !loader->failed; definition = definition->next) {
        loader->source = definition->source;
        if (definition->value) {
            read(loader, definition, items + (*count)++ * each);
        }
    }
    return items;
}

static void check_layer(Loader *loader, const Definition *definition, void *place) {
    *(float *)place = read_layer(loader, definition->value, 0);
}

static void check_template(Loader *loader, const Definition *definition, void *place) {
    (void)place;
    warn_of_other_keys(loader, definition->value, sprite_keys, "");
}

static void read_name(Loader *loader, const Definition *definition, void *place) {
    (void)loader;
    *(const char **)place = definition->name;
}

static void read_variable(Loader *loader, const Definition *definition, void *place) {
    const Json *object = definition->value;
    if (loader->wardrobe->variable_count > MOST_VARIABLES) {
        refuse_past_limit(loader, object, MOST_VARIABLES, "variables");
    } else if (object->count > MOST_CASES) {
        refuse_past_limit(loader, object, MOST_CASES, "cases in a variable");
    }
    VariableCase *cases = take(loader, object->count, sizeof *cases);
    size_t count = 0;
    for (const Json *text = object->first; cases && expect(loader, text, JSON_STRING); text = text->next) {
        add_need(loader, text, text->key, &cases[count].needs);
        cases[count++].text = text->text;
    }
    *(Variable *)place = (Variable){definition->name, cases, count};
}

static void read_swatches(Loader *loader, const Definition *definition, void *place) {
    Pixel *colors = take(loader, definition->value->count, sizeof *colors);
    size_t count = 0;
    for (const Json *text = definition->value->first; colors && expect(loader, text, JSON_STRING);
         text = text->next) {
        colors[count++] = read_fixed_colors(loader, text).values[0];
    }
    *(Swatches *)place = (Swatches){definition->name, colors, count};
}

static void read_zone_rule(Loader *loader, const Definition *definition, void *place) {
    const Json *object = definition->value;
    *(Zone *)place = zone_of_key(loader, object);
    ZoneRule *rule = &loader->wardrobe->zones[*(Zone *)place];
    warn_of_other_keys(loader, object, "layer far_layer near far", "");
    rule->layer = read_layer(loader, any_member(loader, object, "layer"), rule->layer);
    rule->far_layer = read_layer(loader, any_member(loader, object, "far_layer"), rule->layer);
    rule->near = read_stencil(loader, any_member(loader, object, "near"));
    rule->far = read_stencil(loader, any_member(loader, object, "far"));
    if (!rule->near.icon != !rule->far.icon) {
        refuse(loader, object, "\"near\" and \"far\" go together");
    }
}

static const Swatches *swatches_named(Loader *loader, const Json *name) {
    const lk_wardrobe *wardrobe = loader->wardrobe;
    const Definition *wanted = name ? require_definition(loader, SWATCH_LISTS, name, "swatch list") : NULL;
    for (size_t i = 0; wanted && i < wardrobe->swatch_count; i++) {
        if (wardrobe->swatches[i].name == wanted->name && wardrobe->swatches[i].count > 0) {
            return &wardrobe->swatches[i];
        }
    }
    return NULL;
}

static void read_color_keys(Loader *loader, const Json *keys, Slot *slot) {
    if (!keys) {
        return;
    }
    slot->has_key_per_color = keys->type == JSON_ARRAY;
    if (!slot->has_key_per_color) {
        slot->color_keys[0] = expect(loader, keys, JSON_STRING) ? keys->text : NULL;
        return;
    }
    size_t count = 0;
    for (const Json *key = keys->first; count < MOST_COLORS && expect(loader, key, JSON_STRING);
         key = key->next) {
        slot->color_keys[count++] = key->text;
    }
}

static void read_slot(Loader *loader, const Definition *definition, void *place) {
    const Json *object = definition->value;
    lk_wardrobe *wardrobe = loader->wardrobe;
    if (wardrobe->slot_count == MOST_SLOTS) {
        refuse_past_limit(loader, object, MOST_SLOTS, "slots");
        return;
    }
    Slot *slot = *(Slot **)place = &wardrobe->slots[wardrobe->slot_count++];
    warn_of_other_keys(loader, object, "id name kind layer zone needs chance swatches remove",
                       "key color_key glow_key gradient_key gradient_color_key");
    slot->id = definition->name;
    slot->name = text_member(loader, object, "name", slot->id);
    (void)required_text(loader, object, "kind");
    slot->kind = KIND_EYES + (Kind)read_word(loader, any_member(loader, object, "kind"),
                                             "eyes hair facial_hair part underwear clothing held");
    slot->layer = read_layer(loader, any_member(loader, object, "layer"), -1);
    slot->zone = read_zone(loader, any_member(loader, object, "zone"));
    slot->needs = read_needs(loader, member(loader, object, "needs", JSON_ARRAY));
    slot->key = slot->kind == KIND_CLOTHING ? NULL : text_member(loader, object, "key", slot->id);
    slot->glow_key = text_member(loader, object, "glow_key", NULL);
    slot->gradient_key = text_member(loader, object, "gradient_key", NULL);
    slot->gradient_color_key = text_member(loader, object, "gradient_color_key", NULL);
    slot->chance = number_member(loader, object, "chance", 0, 0, 1);
    slot->swatches = swatches_named(loader, member(loader, object, "swatches", JSON_STRING));
    read_color_keys(loader, any_member(loader, object, "color_key"), slot);
}

/* What a game says of a slot that it did not define. */
static void read_slot_rule(Loader *loader, const Definition *definition, void *place) {
    (void)place;
    Slot *slot = (Slot *)wardrobe_slot(loader->wardrobe, definition->name);
    warn_of_other_keys(loader, definition->value, "for_species glows switch", "");
    if (slot) {
        slot->for_species = read_texts(loader, definition->value, "for_species");
        slot->switch_key = text_member(loader, definition->value, "switch", NULL);
        slot->never_glows = !flag_member(loader, definition->value, "glows", true);
    }
}

void read_rules(Loader *loader) {
    lk_wardrobe *wardrobe = loader->wardrobe;
    for (int zone = 0; zone < ZONES; zone++) {
        wardrobe->zones[zone].layer = -1;
    }
    size_t count = 0;
    read_definitions(loader, LAYERS, check_layer, sizeof(float), &count);
    read_definitions(loader, TEMPLATES, check_template, 1, &count);
    wardrobe->hidden_preferences =
        read_definitions(loader, HIDDEN_PREFERENCES, read_name, sizeof(char *), &wardrobe->hidden_count);
    wardrobe->variables =
        read_definitions(loader, VARIABLES, read_variable, sizeof(Variable), &wardrobe->variable_count);
    wardrobe->swatches =
        read_definitions(loader, SWATCH_LISTS, read_swatches, sizeof(Swatches), &wardrobe->swatch_count);
    wardrobe->preferences = read_definitions(loader, PREFERENCES, read_preference, sizeof(Preference),
                                             &wardrobe->preference_count);
    read_definitions(loader, ZONE_RULES, read_zone_rule, sizeof(Zone), &count);
    read_definitions(loader, SLOTS, read_slot, sizeof(Slot *), &count);
    read_definitions(loader, SLOT_RULES, read_slot_rule, 1, &count);
}
