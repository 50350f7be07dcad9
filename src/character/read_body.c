/* Reads the species, the build and the preview's settings. */
#include "base/util.h"
#include "character/reader.h"

const char *const outfit_names[LK_OUTFIT_NAKED + 1] = {NULL, "job", "loadout", "underwear", "naked"};

/* Its place among the names, or `fallback`. */
static int read_word(Reader *reader, const char *key, const char *const *names, int count, int fallback) {
    const Json *value = typed_preference(reader, key, JSON_STRING);
    Suggester suggester = {.wanted = value ? value->text : ""};
    for (int i = 0; value && i < count; i++) {
        if (span_is(span_of(value->text), names[i])) {
            return i;
        }
        suggester_offer(&suggester, names[i]);
    }
    if (value) {
        hide(reader, value, HIDDEN_INVALID, "\"%.60s\" is not one of its choices%s", value->text,
             suggester_wording(&suggester));
    }
    return fallback;
}

static const Entry *read_or_first(Reader *reader, const char *key, Kind kind) {
    const Entry *entry = read_choice(reader, preference(reader, key), kind, NULL);
    return entry ? entry : wardrobe_first(reader->wardrobe, kind);
}

static Traits read_build(Reader *reader, const SpeciesFacts *species) {
    enum { MALE, FEMALE, BY_GENDER };
    static const char *const genders[] = {"male", "female", "plural", "neuter"};
    static const char *const body_types[] = {"male", "female", "use gender"};
    static const char *const muscles[] = {"normal", "muscular"};
    int gender = read_word(reader, KEY_GENDER, genders, COUNT_OF(genders), MALE);
    int body_type = read_word(reader, KEY_BODY_TYPE, body_types, COUNT_OF(body_types), BY_GENDER);
    bool is_muscular = read_word(reader, KEY_MUSCLES, muscles, COUNT_OF(muscles), 0);
    reader->character->gender = genders[gender];
    reader->character->body_type = body_types[body_type];

    const Json *legs = preference(reader, KEY_DIGITIGRADE);
    bool is_digitigrade = read_switch(reader, legs, species->starts_digitigrade);
    if (!(is_digitigrade ? species->can_be_digitigrade : species->can_be_plantigrade)) {
        hide(reader, legs, HIDDEN_UNFIT, "this species has no such legs");
        is_digitigrade = !is_digitigrade;
    }
    return ((body_type == BY_GENDER ? gender : body_type) == FEMALE ? FEMININE : 0) |
           (is_muscular ? MUSCULAR : 0) | (is_digitigrade ? DIGITIGRADE : 0) |
           (species->skin == SKIN_TONE ? 0 : MUTANT_COLOR);
}

static void read_skin(Reader *reader) {
    lk_character *character = reader->character;
    Pixel *colors = character->body_colors;
    character->mutant_colors = read_colors(reader, preference(reader, KEY_MUTANT_COLORS));
    Paints mutant = paints_for(character->species, &character->mutant_colors, plain_body_colors);
    memcpy(colors, plain_body_colors, sizeof plain_body_colors);
    memcpy(colors + MUTANT_1, mutant.chosen, 3 * sizeof *colors);
    character->skin_tone = read_or_first(reader, KEY_SKIN_TONE, KIND_SKIN_TONE);
    if (character->species->species.skin == SKIN_TONE) {
        colors[SKIN] = paints_for(character->skin_tone, NULL, plain_body_colors).chosen[0];
    } else if (character->species->species.skin == SKIN_COLOR) {
        colors[SKIN] = colors[MUTANT_1];
    }
}

static double read_size(Reader *reader) {
    const Json *size = typed_preference(reader, KEY_SIZE, JSON_NUMBER);
    if (size && (size->number < SMALLEST_SIZE || size->number > LARGEST_SIZE)) {
        hide(reader, size, HIDDEN_INVALID, "expected a size from 0.8 to 1.5");
        return 1;
    }
    return size ? size->number : 1;
}

void read_body(Reader *reader) {
    lk_character *character = reader->character;
    character->species = read_or_first(reader, KEY_SPECIES, KIND_SPECIES);
    character->traits = character->species->traits | read_build(reader, &character->species->species);
    read_skin(reader);
    character->size = read_size(reader);
    character->height = read_or_first(reader, KEY_HEIGHT, KIND_HEIGHT);
    character->job = read_or_first(reader, KEY_JOB, KIND_JOB);
    character->background = read_or_first(reader, KEY_BACKGROUND, KIND_BACKGROUND);
    character->silicon_colors = read_colors(reader, preference(reader, KEY_BODY_COLORS));
    character->outfit =
        LK_OUTFIT_JOB + (lk_outfit)read_word(reader, KEY_MODE, outfit_names + 1, LK_OUTFIT_NAKED, 0);
    character->allows_emissives = read_switch(reader, preference(reader, KEY_EMISSIVES), true);
}
