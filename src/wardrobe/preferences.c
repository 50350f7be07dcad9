/* Reads the preferences that a game has besides those of the character format. */
#include "base/util.h"
#include "wardrobe/loader.h"

#include <float.h>

const char *const preference_type_names[PREFERENCE_TYPES] = {"other",  "choice",   "color",  "colors",
                                                             "switch", "switches", "number", "text"};

static void read_choices(Loader *loader, const Json *object, Preference *preference) {
    preference->choices = member(loader, object, "choices", JSON_ARRAY);
    if (preference->type == PREFERENCE_CHOICE && !first_of(preference->choices)) {
        refuse(loader, object, "a choice has \"choices\"");
    }
    for (const Json *choice = first_of(preference->choices); expect(loader, choice, JSON_OBJECT);
         choice = choice->next) {
        const Json *value = any_member(loader, choice, "value");
        (void)required_text(loader, choice, "name");
        if (!value || (value->type != JSON_STRING && value->type != JSON_NUMBER)) {
            refuse(loader, choice, "its \"value\" is a text or a number");
        }
    }
}

void read_preference(Loader *loader, const Definition *definition, void *place) {
    const Json *object = definition->value;
    Preference *preference = place;
    warn_of_other_keys(loader, object, "id name type group choices least most step default drawn",
                       "offered for_species for_quirks for_switch replaced_by remove");
    *preference = (Preference){
        .key = definition->name,
        .name = text_member(loader, object, "name", definition->name),
        .group = text_member(loader, object, "group", ""),
        .type = (PreferenceType)read_word(loader, any_member(loader, object, "type"),
                                          "other choice color colors switch switches number text"),
        .least = number_member(loader, object, "least", 0, -FLT_MAX, FLT_MAX),
        .most = number_member(loader, object, "most", 0, -FLT_MAX, FLT_MAX),
        .step = number_member(loader, object, "step", 1, 0, FLT_MAX),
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
