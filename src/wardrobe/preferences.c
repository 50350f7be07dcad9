/* Reads the preferences that a game has besides those of the character format. */
#include "base/util.h"
#include "wardrobe/loader.h"

#include <float.h>

const char *const preference_type_names[PREFERENCE_TYPES] = {
    "other", "choice", "color", "colors", "switch", "switches", "number", "text", "list"};

static void check_named_values(Loader *loader, const Json *list) {
    for (const Json *choice = first_of(list); expect(loader, choice, JSON_OBJECT); choice = choice->next) {
        const Json *value = any_member(loader, choice, "value");
        (void)required_text(loader, choice, "name");
        (void)text_member(loader, choice, "description", NULL);
        if (!value || (value->type != JSON_STRING && value->type != JSON_NUMBER)) {
            refuse(loader, choice, "its \"value\" is a text or a number");
        }
    }
}

static void check_list(Loader *loader, const Json *object, const Preference *list) {
    for (const Json *choice = first_of(list->choices); choice && !loader->failed; choice = choice->next) {
        (void)required_text(loader, choice, "value");
        (void)read_texts(loader, choice, "rivals");
        (void)read_texts(loader, choice, "for_species");
        (void)read_texts(loader, choice, "default_for");
    }
    check_named_values(loader, list->levels);
    if (list->levels && !list->levels->first) {
        refuse(loader, object, "its \"levels\" are empty");
    }
    for (const Json *most = first_of(list->most_with_quirk); expect(loader, most, JSON_NUMBER);) {
        most = most->next;
    }
}

static void read_choices(Loader *loader, const Json *object, Preference *preference) {
    bool is_list = preference->type == PREFERENCE_LIST;
    preference->choices = member(loader, object, "choices", JSON_ARRAY);
    if ((is_list || preference->type == PREFERENCE_CHOICE) && !first_of(preference->choices)) {
        refuse(loader, object, "a %s has \"choices\"", preference_type_names[preference->type]);
    }
    check_named_values(loader, preference->choices);
    if (is_list) {
        check_list(loader, object, preference);
    }
}

void read_preference(Loader *loader, const Definition *definition, void *place) {
    const Json *object = definition->value;
    Preference *preference = place;
    warn_of_other_keys(loader, object, "id name type group choices least most step default drawn",
                       "levels most_with_quirk offered for_species for_quirks for_switch replaced_by remove");
    *preference = (Preference){
        .key = definition->name,
        .name = text_member(loader, object, "name", definition->name),
        .group = text_member(loader, object, "group", ""),
        .type = (PreferenceType)read_word(loader, any_member(loader, object, "type"),
                                          "other choice color colors switch switches number text list"),
        .least = number_member(loader, object, "least", 0, -FLT_MAX, FLT_MAX),
        .most = number_member(loader, object, "most", 0, -FLT_MAX, FLT_MAX),
        .step = number_member(loader, object, "step", 1, 0, FLT_MAX),
        .levels = member(loader, object, "levels", JSON_ARRAY),
        .most_with_quirk = member(loader, object, "most_with_quirk", JSON_OBJECT),
        .fallback = any_member(loader, object, "default"),
        .for_species = read_texts(loader, object, "for_species"),
        .for_quirks = read_texts(loader, object, "for_quirks"),
        .for_switch = text_member(loader, object, "for_switch", NULL),
        .replaced_by = read_texts(loader, object, "replaced_by"),
        .is_drawn = flag_member(loader, object, "drawn", false),
        .is_offered = flag_member(loader, object, "offered", false)};
    preference->is_offered &= preference->type != PREFERENCE_OTHER;
    read_choices(loader, object, preference);
}
