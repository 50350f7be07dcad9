/* Swapping the wardrobe under open windows, and showing its entries. */
#include "base/hash.h"
#include "base/json.h"
#include "character/marking_sheet.h"
#include "service/host.h"
#include "spriter/samples.h"
#include "support/tiny_dmi.h"

#include <string.h>

#define FEZ "'clothing':[{'id':'fez','slot':'head','icon':'fez.dmi','state':''}]"
#define WEAR_FEZ "{'patch':{'loadout_list':{'fez':{}}}}"

static void swap(Host *host, const char *members) {
    service_swap_generation(host->service, generation_with(host->fixture, members));
    host_work(host);
}

static void a_choice_outlasts_a_generation_that_lacks_it(void **state) {
    Host *host = *state;
    Tab *tab = open_drawn_tab(host, "ann", "a");
    const char *plain = held(tab, "character_preview.name");
    const char *version = held(tab, "constants.version");
    write_pixel_icon(host->fixture, "fez.dmi", 0xff0000ff);
    swap(host, FEZ);
    assert_string_not_equal(held(tab, "constants.version"), version);
    assert_done(tab, "change", WEAR_FEZ);
    const char *with_fez = held(tab, "character_preview.name");
    assert_string_not_equal(with_fez, plain);

    swap(host, NULL);
    assert_string_equal(held(tab, "constants.version"), version);
    assert_string_equal(held(tab, "character_preview.name"), plain);
    assert_done(tab, "change", "{'patch':{'real_name':'Ann'}}");
    swap(host, FEZ);
    assert_string_equal(held(tab, "character_preview.name"), with_fez);
}

static void a_failed_drawing_leaves_the_old_one_and_says_why(void **state) {
    Host *host = *state;
    Tab *tab = open_drawn_tab(host, "ann", "a");
    service_swap_generation(host->service, generation_with(host->fixture, FEZ));
    assert_done(tab, "change", WEAR_FEZ);
    assert_contains(held_text(tab, "preview_error"), "fez.dmi");
    assert_held(tab, "character_preview.id", "1");
    write_pixel_icon(host->fixture, "fez.dmi", 0xff0000ff);
    swap(host, FEZ);
    assert_held(tab, "preview_error", "null");
    assert_held(tab, "character_preview.id", "2");
}

static void an_animation_that_the_preview_cannot_play_is_named(void **state) {
    Host *host = *state;
    Tab *tab = open_drawn_tab(host, "ann", "a");
    const TinyState once = {.frames = 2, .extra = "loop = 1", .fills = (const Pixel[]){RGB(9, 0, 0), 0}};
    write_dmi(host->fixture, "fez.dmi", 1, 1, &once, 1);
    swap(host, FEZ);
    assert_held(tab, "preview_warnings", "[]");
    assert_done(tab, "change", WEAR_FEZ);
    assert_contains(held(tab, "preview_warnings"), "is still in a preview");
}

static void generations_and_windows_may_go_during_a_job(void **state) {
    Host *host = *state;
    Tab *stays = open_drawn_tab(host, "ann", "a");
    for (int i = 0; i < 4; i++) {
        HostTab *goes = (HostTab *)open_drawn_tab(host, "ann", "b");
        service_receive(goes->window,
                        span_of(json_of(host->fixture, "{'action':'shuffle','params':{'seed':%d}}", i)));
        service_receive(goes->window, span_of("{\"action\":\"markings_room_regions\"}"));
        service_receive(goes->window, span_of("{\"action\":\"share\"}"));
        service_pass(host->service);
        service_swap_generation(host->service, generation_with(host->fixture, NULL));
        close_tab(&goes->tab);
    }
    Tab *fresh = open_drawn_tab(host, "ann", "c");
    assert_string_equal(held(stays, "character_preview.name"), held(fresh, "character_preview.name"));
}

static void every_entry_has_a_thumbnail(void **state) {
    Host *host = *state;
    Fixture *fixture = host->fixture;
    Generation *generation = service_generation(host->service);
    lk_bytes list = {0};
    JsonDocument entries = {0};
    require(lk_wardrobe_list(generation->source.wardrobe, &list, NULL) &&
            json_parse(&entries, span_of(list.data), NULL));
    const lk_appearance *previous = NULL;
    JSON_FOR_EACH (entry, entries.root) {
        Sample sample = {.kind = json_member(entry, "kind")->text, .id = json_member(entry, "id")->text};
        const lk_appearance *look =
            sample_look(generation->source.context, generation->blank, &sample, &fixture->error);
        assert_ok(look, fixture->error);
        /* Implants may not show, and the default of a kind is the plain body itself. */
        if (look == previous && !strstr("implant height skin_tone", sample.kind)) {
            fail_msg("%s %s looks like the entry before it", sample.kind, sample.id);
        }
        lk_appearance_release(previous);
        previous = look;
    }
    lk_appearance_release(previous);
    json_free(&entries);
    lk_bytes_free(&list);
    assert_null(sample_look(generation->source.context, generation->blank,
                            &(Sample){.kind = "hair", .id = "afroo"}, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "did you mean \"afro\"");
}

static const char *sheet_digest(Host *host, Tab *tab, const char *zone) {
    lk_bytes png = {0};
    lk_bytes index = {0};
    const Generation *generation = service_generation(host->service);
    assert_ok(marking_sheet(generation->source.context, generation->blank, zone,
                            held_text(tab, "markings_body"), &png, &index, &host->fixture->error),
              host->fixture->error);
    const char *names = keep_bytes(host->fixture, &index);
    assert_string_equal(json_by_path(host->fixture, names, "stripes-north"), "[32,0]");
    char digest[DIGEST_TEXT_SIZE];
    hash_digest(png.data, png.size, digest);
    lk_bytes_free(&png);
    return text_of(host->fixture, "%s", digest);
}

static void markings_take_the_shape_of_the_body(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    assert_done(tab, "change", "{'patch':{'species':'lizard','digitigrade_legs':false}}");
    const char *leg = sheet_digest(host, tab, "l_leg");
    const char *arm = sheet_digest(host, tab, "l_arm");
    assert_done(tab, "change", "{'patch':{'digitigrade_legs':true}}");
    assert_string_not_equal(sheet_digest(host, tab, "l_leg"), leg);
    assert_string_equal(sheet_digest(host, tab, "l_arm"), arm);
}

static void missing_art_is_left_out_of_the_sheets(void **state) {
    Host *host = *state;
    swap(host, "'brands':[{'id':'lost','icon':'lost.dmi'}],'markings':[{'id':'lost','icon':'lost.dmi','zones'"
               ":['l_leg']}]");
    const lk_bytes *index =
        generation_file(service_generation(host->service), BRANDS_INDEX, &host->fixture->error);
    assert_ok(index, host->fixture->error);
    assert_contains(index->data, "brand-");
    assert_null(strstr(index->data, "brand-lost"));
    sheet_digest(host, open_tab(host, "ann", "a"), "l_leg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_choice_outlasts_a_generation_that_lacks_it),
        HOST_TEST(a_failed_drawing_leaves_the_old_one_and_says_why),
        HOST_TEST(an_animation_that_the_preview_cannot_play_is_named),
        HOST_TEST(generations_and_windows_may_go_during_a_job),
        HOST_TEST(every_entry_has_a_thumbnail),
        HOST_TEST(markings_take_the_shape_of_the_body),
        HOST_TEST(missing_art_is_left_out_of_the_sheets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
