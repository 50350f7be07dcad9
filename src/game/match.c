/* A saved character's body and job. */
#include "game/match.h"

#include "base/number.h"
#include "base/util.h"

#include <stdio.h>

enum { HIGH_PRIORITY = 3 };

void note_unmatched(Import *import, const char *preference, const char *format, ...) {
    lk_error note;
    va_list arguments;
    va_start(arguments, format);
    format_message(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    error_prefix(&note, "%.80s", preference);
    json_write_text(import->unmatched, note.message);
}

const Entry *match_entry(Import *import, const char *preference, const char *name, Kind kind,
                         const Slot *slot) {
    const Entry *entry = name ? wardrobe_find(import->wardrobe, kind, slot, name) : NULL;
    if (name && !entry) {
        note_unmatched(import, preference, "no %s \"%.200s\"", slot ? slot->id : kind_names[kind].name, name);
    }
    return entry;
}

static void write_color(JsonWriter *writer, const Json *value) {
    char color[NAME_SIZE];
    if (value->type == JSON_STRING) {
        (void)snprintf(color, sizeof color, "%s%s", hex_digit_value(*value->text) < 0 ? "" : "#",
                       value->text);
    }
    json_write_text(writer, value->type == JSON_STRING && *value->text ? color : NULL);
}

void import_colors(Import *import, const char *key, const Json *value) {
    if (!key || !value) {
        return;
    }
    json_write_key(&import->character, key);
    if (value->type != JSON_ARRAY) {
        write_color(&import->character, value);
        return;
    }
    json_open(&import->character, '[');
    JSON_FOR_EACH (one, value) {
        write_color(&import->character, one);
    }
    json_close(&import->character, ']');
}

/* 0 for anything that is not a number, a boolean or a number in quotes. */
static double number_in(const Json *value) {
    double number = 0;
    if (value && value->type == JSON_STRING) {
        return number_parse(span_trimmed(span_of(value->text)), &number) ? number : 0;
    }
    return value && (value->type == JSON_BOOLEAN || value->type == JSON_NUMBER) ? value->number : 0;
}

bool is_on(const Json *value) {
    bool any = number_in(value) != 0;
    for (const Json *one = value && value->type == JSON_ARRAY ? value->first : NULL; one; one = one->next) {
        any |= is_on(one);
    }
    return any;
}

const Json *first_member(const Json *object) {
    return object && object->type == JSON_OBJECT ? object->first : NULL;
}

static void copy(Import *import, const char *key) {
    const Json *value = json_member(import->save, key);
    if (value) {
        json_write_key(&import->character, key);
        json_write_tree(&import->character, value);
    }
}

static const Entry *import_choice(Import *import, const char *key, const char *name, Kind kind) {
    const Entry *entry = match_entry(import, key, name, kind, NULL);
    if (entry) {
        json_write_text_member(&import->character, key, entry->id);
    }
    return entry;
}

/* Some species choose their colour by name, under a key of their own. */
static void import_skin(Import *import) {
    static const char own_key[] = "feature_ethcolor";
    bool has_own = text_equal(import->species->id, "ethereal") || text_equal(import->species->id, "lustrous");
    const char *own = has_own ? text_at(import->save, own_key) : NULL;
    const Json *presets = json_member(import->species->json, "presets");
    const Json *colors = json_member(import->save, KEY_MUTANT_COLORS);
    colors = colors ? colors : json_member(import->save, "feature_mcolor");
    if (own && strspn(own, "#0123456789abcdefABCDEF") == strlen(own)) {
        colors = json_member(import->save, own_key);
    } else if (own) {
        const Json *preset = presets ? presets->first : NULL;
        while (preset && !span_is(span_of(own), text_at(preset, "name"))) {
            preset = preset->next;
        }
        colors = preset ? json_member(preset, "colors") : NULL;
        if (!preset) {
            note_unmatched(import, own_key, "no colour \"%.80s\"", own);
        }
    }
    import_colors(import, KEY_MUTANT_COLORS, colors);
    if (import->species->species.skin == SKIN_TONE) {
        import_choice(import, KEY_SKIN_TONE, text_at(import->save, KEY_SKIN_TONE), KIND_SKIN_TONE);
    }
}

static const char *height_named(const char *saved) {
    static const char *const ids[][2] = {{"6", "dwarf"},    {"8", "shortest"},    {"10", "short"},
                                         {"12", "medium"},  {"14", "tall"},       {"16", "taller"},
                                         {"18", "tallest"}, {"Average", "medium"}};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (span_is(span_of(saved), ids[i][0])) {
            return ids[i][1];
        }
    }
    return saved;
}

static void import_build(Import *import) {
    const SpeciesFacts *species = &import->species->species;
    const char *legs = text_at(import->save, KEY_DIGITIGRADE);
    legs = legs ? legs : text_at(import->save, "feature_lizard_legs");
    if (legs && species->can_be_digitigrade && species->can_be_plantigrade) {
        json_write_boolean_member(&import->character, KEY_DIGITIGRADE,
                                  span_is(span_of(legs), "Digitigrade Legs"));
    }
    const Json *height = json_member(import->save, "height_scaling");
    if (height && (height->type == JSON_STRING || height->type == JSON_NUMBER)) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d",
                       height->type == JSON_NUMBER ? (int)CLAMP(height->number, 0, 1000) : 0);
        const char *saved = height->type == JSON_STRING ? height->text : number;
        import_choice(import, KEY_HEIGHT, height_named(saved), KIND_HEIGHT);
    }
}

static void import_job(Import *import) {
    const Json *job = first_member(json_member(import->save, "job_preferences"));
    while (job && number_in(job) != HIGH_PRIORITY) {
        job = job->next;
    }
    import_choice(import, KEY_JOB, job ? job->key : NULL, KIND_JOB);
}

void match_save(const lk_wardrobe *wardrobe, const Json *save, Buffer *character, JsonWriter *unmatched) {
    Import *import = &(Import){
        .wardrobe = wardrobe, .save = save, .character = {.out = character}, .unmatched = unmatched};
    static const char *const plain_keys[] = {KEY_GENDER, KEY_BODY_TYPE, KEY_SIZE, KEY_EMISSIVES};
    json_open(&import->character, '{');
    import->species = import_choice(import, KEY_SPECIES, text_at(import->save, KEY_SPECIES), KIND_SPECIES);
    import->species = import->species ? import->species : wardrobe_first(import->wardrobe, KIND_SPECIES);
    for (size_t i = 0; i < COUNT_OF(plain_keys); i++) {
        copy(import, plain_keys[i]);
    }
    for (size_t i = 0; i < import->wardrobe->hidden_count; i++) {
        if (!text_equal(import->wardrobe->hidden_preferences[i], KEY_BACKGROUND)) {
            copy(import, import->wardrobe->hidden_preferences[i]);
        }
    }
    import_skin(import);
    import_build(import);
    import_job(import);
    import_slots(import);
    import_loadout(import);
    import_markings(import);
    import_augments(import);
    json_close(&import->character, '}');
}
