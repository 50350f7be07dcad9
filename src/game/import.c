/* A player's exported preferences: the file, and each character's body. */
#include "game/import.h"

#include "base/number.h"
#include "base/util.h"
#include "wardrobe/built_in.h"

#include <likeness/game.h>
#include <stdio.h>

enum { MOST_CHARACTERS = 1000, HIGH_PRIORITY = 3 };

void note_unmatched(Import *import, const char *preference, const char *format, ...) {
    lk_error note;
    va_list arguments;
    va_start(arguments, format);
    format_message(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    error_prefix(&note, "%.80s", preference);
    json_write_text(&import->unmatched, note.message);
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
    const char *own_key = text_in(json_member(import->rules, "own_color_keys"), import->species->id);
    const char *own = own_key ? text_in(import->save, own_key) : NULL;
    const Json *presets = json_member(import->species->json, "presets");
    const Json *colors = json_member(import->save, KEY_MUTANT_COLORS);
    colors = colors ? colors : json_member(import->save, "feature_mcolor");
    if (own && strspn(own, "#0123456789abcdefABCDEF") == strlen(own)) {
        colors = json_member(import->save, own_key);
    } else if (own) {
        const Json *preset = presets ? presets->first : NULL;
        while (preset && !span_is(span_of(own), text_in(preset, "name"))) {
            preset = preset->next;
        }
        colors = preset ? json_member(preset, "colors") : NULL;
        if (!preset) {
            note_unmatched(import, own_key, "no colour \"%.80s\"", own);
        }
    }
    import_colors(import, KEY_MUTANT_COLORS, colors);
    if (import->species->species.skin == SKIN_TONE) {
        import_choice(import, KEY_SKIN_TONE, text_in(import->save, KEY_SKIN_TONE), KIND_SKIN_TONE);
    }
}

static void import_build(Import *import) {
    const SpeciesFacts *species = &import->species->species;
    const char *legs = text_in(import->save, KEY_DIGITIGRADE);
    legs = legs ? legs : text_in(import->save, "feature_lizard_legs");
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
        const char *id = text_in(json_member(import->rules, "heights"), saved);
        import_choice(import, KEY_HEIGHT, id ? id : saved, KIND_HEIGHT);
    }
}

static void import_job(Import *import) {
    const Json *job = first_member(json_member(import->save, "job_preferences"));
    while (job && number_in(job) != HIGH_PRIORITY) {
        job = job->next;
    }
    import_choice(import, KEY_JOB, job ? job->key : NULL, KIND_JOB);
}

static void translate(Import *import) {
    static const char *const plain_keys[] = {KEY_GENDER, KEY_BODY_TYPE, KEY_SIZE, KEY_EMISSIVES};
    json_open(&import->character, '{');
    import->species = import_choice(import, KEY_SPECIES, text_in(import->save, KEY_SPECIES), KIND_SPECIES);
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

/* The place that the message names is in our translation, which nobody sees. */
static void note_warning(void *state, const char *message) {
    const char *path = strstr(message, "$.");
    json_write_text(&((Import *)state)->unmatched, path ? path + 2 : message);
}

static bool import_character(Import *import, JsonWriter *writer, double slot, lk_error *error) {
    Buffer text = {0};
    Buffer notes = {0};
    import->character = (JsonWriter){&text, false};
    import->unmatched = (JsonWriter){&notes, false};
    json_open(&import->unmatched, '[');
    translate(import);
    lk_character_options options = {.size = sizeof options, .warnings = {note_warning, import}};
    const lk_character *character =
        buffer_finish(&text, error)
            ? lk_character_parse(import->wardrobe, text.data, text.size, &options, error)
            : NULL;
    json_close(&import->unmatched, ']');
    bool done = character && buffer_finish(&notes, error);
    if (done) {
        json_open(writer, '{');
        json_write_number_member(writer, "slot", slot);
        json_write_text_member(writer, "name", text_in(import->save, "real_name"));
        json_write_key(writer, "character");
        json_write_raw(writer, lk_character_json(character));
        json_write_key(writer, "unmatched");
        json_write_raw(writer, notes.data);
        json_close(writer, '}');
    }
    lk_character_release(character);
    buffer_free(&text);
    buffer_free(&notes);
    return done;
}

static bool import_all(Import *import, JsonDocument *file, Buffer *out, lk_error *error) {
    static const char prefix[] = "character";
    JsonWriter writer = {out, false};
    size_t count = 0;
    json_open(&writer, '[');
    for (import->save = first_member(file->root); import->save; import->save = import->save->next) {
        const char *key = import->save->key;
        double slot = 0;
        if (import->save->type != JSON_OBJECT || strlen(key) < sizeof prefix ||
            !text_equal_any_case(key, strlen(prefix), prefix) ||
            !number_parse(span_of(key + strlen(prefix)), &slot)) {
            continue;
        }
        if (++count > MOST_CHARACTERS) {
            error_set(error, LK_ERROR_LIMIT, "past the limit of %d characters", MOST_CHARACTERS);
            return JSON_FAIL_WITHIN(file, import->save, error);
        }
        if (!import_character(import, &writer, slot, error)) {
            return JSON_FAIL_WITHIN(file, import->save, error);
        }
    }
    json_close(&writer, ']');
    return count > 0 ||
           JSON_FAIL(file, file->root, error,
                     "this is not a game's exported preferences: it has no \"character1\" or the like");
}

bool lk_import_preferences(const lk_wardrobe *wardrobe, const char *json, size_t size,
                           const lk_character_options *options, lk_bytes *out, lk_error *error) {
    lk_character_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    const EmbeddedFile *saves = embedded_find(built_in_files, EMBEDDED_FOLDER "/games/saves.json");
    JsonDocument rules = {0};
    JsonDocument file = {.name = chosen.name};
    Buffer text = {0};
    bool done = (wardrobe_first(wardrobe, KIND_SPECIES) ||
                 FAIL(error, LK_ERROR_INPUT, "the wardrobe has no species")) &&
                json_parse(&rules, (Span){(const char *)saves->bytes, saves->size}, error) &&
                json_parse(&file, (Span){json, size}, error) &&
                import_all(&(Import){.wardrobe = wardrobe, .rules = rules.root}, &file, &text, error);
    json_free(&rules);
    json_free(&file);
    return buffer_give_if(done, &text, out, error);
}
