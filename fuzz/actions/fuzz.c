/* What a page may send, straight into the service. A list is several messages, and anything else is one. */
#include "support/harness.h"

#include "base/json_writer.h"
#include "service/service.h"

enum { MOST_MESSAGES = 12 };

static Service *service;

static void hear(void *refusals, const char *text, size_t size) {
    JsonDocument update = {0};
    require(text && json_parse(&update, (Span){text, size}, NULL));
    *(size_t *)refusals += json_member(update.root, "refused") != NULL;
    json_free(&update);
}

static void ignore(void *host) {
    (void)host;
}

static void stop(void) {
    service_settle(service, NULL);
    service_free(service);
}

static void start(Fixture *fixture) {
    lk_error *error = &fixture->error;
    GenerationSource source = {built_in_wardrobe(), fixture->context, "", ignore, NULL};
    ServiceOptions options = {.data_folder = fixture->folder,
                              .threads = 1,
                              .most_data_bytes = SIZE_MAX,
                              .most_new_players = SIZE_MAX,
                              .log = checked_warnings(),
                              .send = hear,
                              .wake = ignore};
    Generation *generation = generation_new(source, error);
    service = generation ? service_new(&options, generation, error) : NULL;
    assert_ok(service, *error);
    require(atexit(stop) == 0);
}

static char *saved_character(Fixture *fixture, const char *player) {
    Buffer json = {0};
    lk_bytes bytes;
    assert_ok(service_character(service, player, 0, &json, &fixture->error), fixture->error);
    require(buffer_give(&json, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

void fuzz_case(Fixture *fixture, Span input) {
    static unsigned long players;
    if (!service) {
        start(fixture);
    }
    /* A new player each time, so that no case depends on those before it. */
    const char *player = text_of(fixture, "player%lu", players++);
    size_t refusals = 0;
    WindowRequest request = {player, "window", .address = span_of(""), .peer = &refusals};
    Window *window = service_open_window(service, &request, &fixture->error);
    assert_ok(window, fixture->error);

    JsonDocument list = {0};
    bool is_list = json_parse(&list, input, NULL) && list.root->type == JSON_ARRAY;
    if (!is_list) {
        service_receive(window, input);
    }
    size_t sent = 0;
    for (const Json *item = is_list ? list.root->first : NULL; item && sent++ < MOST_MESSAGES;
         item = item->next) {
        Buffer message = {0};
        json_write_tree(&(JsonWriter){.out = &message}, item);
        const char *before = saved_character(fixture, player);
        refusals = 0;
        service_receive(window, (Span){message.data, message.size});
        if (refusals) {
            assert_string_equal(saved_character(fixture, player), before);
        }
        buffer_free(&message);
    }
    json_free(&list);
    for (int round = 0; round < 2; round++) {
        service_pass(service);
        assert_ok(service_settle(service, &fixture->error), fixture->error);
    }
    service_close_window(window);
}
