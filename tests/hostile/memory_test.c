/* Fails each allocation in turn in the two hosts that keep running after a failure: the game's library and
 * the service. Each must answer, leak nothing, and work again afterwards. The library's own paths are tested
 * so in their folders. */
#include "base/json.h"
#include "base/util.h"
#include "service/service.h"
#include "support/failing_alloc.h"
#include "support/sheets.h"

#include <sched.h>
#include <unistd.h>

typedef const char *Export(int count, const char *const *words);
Export iconforge_generate, iconforge_load_gags_config, iconforge_gags, likeness_draw, likeness_intern,
    likeness_inline_icon, likeness_preview_async, likeness_check, likeness_stats, likeness_reset;

typedef struct {
    Export *function;
    const char *words[6];
    const char *expected; /* Part of the reply. */
} GameCall;

#define LOOK "{\"icon\":\"a.dmi\",\"name\":\"\xe9\"}"

static const GameCall game_calls[] = {
    {iconforge_generate, {"out/", "s", "{\"a\":{\"icon_file\":\"a.dmi\"}}", "1"}, "\"error\":\"\""},
    {iconforge_load_gags_config,
     {"c", "{\"\":[{\"type\":\"icon_state\",\"icon_state\":\"\",\"blend_mode\":\"add\"}]}", "a.dmi"},
     "OK"},
    {iconforge_gags, {"c", "#ff0000", "out/c.dmi"}, "OK"},
    {likeness_intern, {LOOK}, "\"handle\""},
    {likeness_inline_icon, {"a.dmi"}, "base64"},
    {likeness_draw, {LOOK, "out/a.png", "{\"scale\":2}"}, "\"width\""},
    {likeness_preview_async, {LOOK}, "preview_"},
    {likeness_stats, {NULL}, "{"},
};

static const char *reply_to(const GameCall *call) {
    const char *reply = call->function(COUNT_OF(call->words), call->words);
    if (call->function == likeness_preview_async && text_equal(reply, "0")) {
        while (text_equal(reply = likeness_check(1, (const char *const[]){"0"}), "NO RESULTS YET")) {
            sched_yield();
        }
    }
    return reply;
}

static bool play_a_round(void *state, lk_error *error) {
    (void)state;
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(game_calls); i++) {
        const char *reply = reply_to(&game_calls[i]);
        done = strstr(reply, game_calls[i].expected) ||
               FAIL(error, strstr(reply, "out of memory") ? LK_ERROR_MEMORY : LK_ERROR_INPUT, "call %zu: %s",
                    i, reply);
    }
    likeness_reset(0, NULL);
    return done;
}

static void a_game_is_told(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RGB(255, 0, 0));
    require(chdir(fixture->folder) == 0);
    assert_survives_allocation_failures(play_a_round, NULL);
    require(chdir("/") == 0);
}

typedef struct {
    Buffer heard; /* Reserved in advance, so that hearing allocates nothing. */
    bool is_lost;
} Peer;

static void hear(void *argument, const char *text, size_t size) {
    Peer *peer = argument;
    peer->is_lost |= !text;
    if (text) {
        require(size > 1 && text[0] == '{' && text[size - 1] == '}');
        buffer_append(&peer->heard, text, size);
    }
}

static void ignore(void *host) {
    (void)host;
}

static void work(Service *service) {
    for (int round = 0; round < 3; round++) {
        service_pass(service);
        service_settle(service, NULL);
    }
}

static void visit(Fixture *fixture, Service *service, const char *const *messages, Peer *peer) {
    buffer_clear(&peer->heard);
    peer->is_lost = false;
    Window *window =
        service_open_window(service, &(WindowRequest){"player", "window", .peer = peer}, &fixture->error);
    if (!window) {
        assert_error(fixture->error, LK_ERROR_MEMORY, "memory");
        return;
    }
    for (; *messages && !peer->is_lost; messages++) {
        service_receive(window, span_of(*messages));
    }
    work(service);
    service_close_window(window);
}

static void the_service_carries_on(void **state) {
    Fixture *fixture = *state;
    lk_error *error = &fixture->error;
    write_pixel_icon(fixture, "a.dmi", RGB(255, 0, 0));
    const char *json =
        json_of(fixture, "{'wardrobe':1,'include':['builtin/rules.json'],"
                         "'species':[{'id':'s','limbs':['l']}],"
                         "'limbs':[{'id':'l','icon':'a.dmi','state':'','color':'skin'}],"
                         "'markings':[{'id':'m','icon':'a.dmi','state':'','zones':['head']}]}");
    lk_wardrobe *wardrobe = lk_wardrobe_load(
        &(lk_wardrobe_options){.size = sizeof(lk_wardrobe_options), .json = json, .json_size = strlen(json)},
        error);
    assert_ok(wardrobe, *error);
    Generation *generation =
        generation_new((GenerationSource){wardrobe, fixture->context, NULL, ignore, NULL}, error);
    ServiceOptions options = {.data_folder = fixture->folder, .threads = 1, .send = hear, .wake = ignore};
    Service *service = generation ? service_new(&options, generation, error) : NULL;
    assert_ok(service, *error);

    const char *const messages[] = {
        json_of(fixture, "{'action':'character_preview'}"),
        json_of(fixture, "{'action':'replace_character','params':{'character':{'gender':'female','x':1}}}"),
        json_of(fixture, "{'action':'add_marking','params':{'bodypart_slot':'head'}}"),
        json_of(fixture, "{'action':'markings_room_regions','params':{'id':1}}"),
        json_of(fixture, "{'action':'fly'}"),
        NULL};
    Peer peer = {0};
    require(buffer_reserve(&peer.heard, 1 << 20));
    size_t run = 0;
    for (bool injected = true; injected; run++) {
        fail_allocation_after(run / 2, run % 2 == 1);
        visit(fixture, service, messages, &peer);
        injected = stop_failing_allocations();
        work(service);
    }
    require(run > 20 && !peer.is_lost && buffer_finish(&peer.heard, error));
    assert_contains(peer.heard.data, "\"preview_");
    assert_contains(peer.heard.data, "\"marking_id\":\"head_1\"");

    assert_ok(service_settle(service, error), *error);
    service_free(service);
    buffer_free(&peer.heard);
    lk_wardrobe_free(wardrobe);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_game_is_told), FIXTURE_TEST(the_service_carries_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
