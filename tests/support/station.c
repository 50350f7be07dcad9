#include "support/station.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/text.h"
#include "base/util.h"
#include "support/tiny_dmi.h"

#include <likeness/game.h>

#define STATION SOURCE_FOLDER "/tests/game/station"

typedef struct {
    Fixture *fixture;
    const char *folder;
} Copying;

static bool copy_file(void *state, const char *path, const char *name, lk_error *error) {
    Copying *copying = state;
    Buffer text = {0};
    assert_ok(file_read(path, MAX_JSON_BYTES, &text, error), *error);
    write_bytes(copying->fixture, text_of(copying->fixture, "%s%s", copying->folder, name), text.data,
                text.size);
    buffer_free(&text);
    return true;
}

void write_states(Fixture *fixture, const char *file, Pixel color, const char *names) {
    TinyState states[32];
    size_t count = 0;
    for (Span rest = span_of(names); rest.length > 0; count++) {
        Span name = span_take(&rest, ' ');
        states[count] =
            (TinyState){.name = text_of(fixture, "%.*s", (int)name.length, name.start), .fills = &color};
    }
    write_dmi(fixture, text_of(fixture, "icons/%s.dmi", file), 32, 32, states, count);
}

Fixture *station(void **state, bool is_fork) {
    static const char *const folders[][2] = {
        {"", ".dme"}, {"", ".json"}, {"code/", ".dm"}, {"configs/", ".json"}};
    static const char *const icons[][2] = {
        {"limbs",
         "person_head newt_head person_chest_m person_chest_f person_l_arm person_r_arm person_l_hand "
         "person_l_leg person_r_leg bent_l_leg bent_r_leg robot_l_arm"},
        {"brass", "robot_l_arm"},
        {"face", "eyes_l eyes_r mop"},
        {"parts",
         "m_rudder_long_BEHIND m_rudder_long_FRONT m_rudder_long_ADJ m_rudder_stub_BEHIND m_gill_pink_ADJ "
         "m_taur_crab_ADJ_primary m_taur_crab_ADJ_tertiary bib_chest_m bib_chest_f"},
        {"uniforms_bent", "overalls"},
        {"mob/clothing/under/masking_helpers", "female_full female_top digi_leg_mask"},
        {"templates", "cloth"},
        {"left", "spoon"},
        {"right", "spoon"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        require(folder_visit(text_of(fixture, STATION "/%s", folders[i][0]), folders[i][1], copy_file,
                             &(Copying){fixture, folders[i][0]}, &fixture->error));
    }
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        write_states(fixture, icons[i][0], RGB(255, 255, 255), icons[i][1]);
    }
    write_states(fixture, "uniforms", RGB(0x12, 0x34, 0x56), "overalls smock shorts");
    if (is_fork) {
        write_text(
            fixture, "station.dme",
            text_of(fixture, "#define THREE_COLOUR_FORK\n%s", read_bytes(fixture, "station.dme", NULL)));
    }
    return fixture;
}

const lk_wardrobe *load_station(Tailor *tailor, bool is_fork) {
    Fixture *fixture = station((void **)&tailor->fixture, is_fork);
    lk_bytes json = {0};
    lk_game *game = lk_game_open(fixture->folder, &fixture->error);
    assert_ok(game && lk_game_export(game, &json, &fixture->error), fixture->error);
    lk_game_free(game);
    const char *text = keep_bytes(fixture, &json);
    assert_ok(try_load(tailor, (lk_wardrobe_options){.json = text, .json_size = strlen(text)}),
              fixture->error);
    return tailor->wardrobe;
}
