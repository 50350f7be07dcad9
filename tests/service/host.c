#include "service/host.h"

#include <string.h>

static void close_source(void *owner) {
    GenerationSource *source = owner;
    assert_int_equal(lk_context_count(source->context, LK_COUNT_INTERNED), 0);
    lk_context_free(source->context);
    lk_wardrobe_free((lk_wardrobe *)source->wardrobe);
    free(source);
}

Generation *generation_with(Fixture *fixture, const char *members) {
    lk_error *error = &fixture->error;
    const char *json = members ? json_of(fixture, "{'wardrobe':1,'include':['builtin'],%s}", members) : NULL;
    lk_wardrobe_options wardrobe = {
        .size = sizeof wardrobe, .json = json, .json_size = json ? strlen(json) : 0};
    lk_context_options context = {.size = sizeof context, .roots = &fixture->folder, .root_count = 1};
    GenerationSource *source = malloc(sizeof *source);
    require(source);
    *source = (GenerationSource){lk_wardrobe_load(&wardrobe, error), lk_context_new(&context, error),
                                 members ? NULL : "", close_source, source};
    assert_ok(source->wardrobe && source->context, *error);
    Generation *generation = generation_new(*source, error);
    assert_ok(generation, *error);
    return generation;
}

static void deliver(void *peer, const char *text, size_t size) {
    ((HostTab *)peer)->is_dropped |= !text;
    if (text) {
        tab_hear(peer, (Span){text, size});
    }
}

static void ignore(void *host) {
    (void)host;
}

bool host_start(Host *host) {
    ServiceOptions options = {.data_folder = host->fixture->folder,
                              .threads = 2,
                              .most_data_bytes = host->most_data_bytes,
                              .log = warnings_into(&host->log),
                              .send = deliver,
                              .wake = ignore};
    host->service = service_new(&options, generation_with(host->fixture, NULL), &host->fixture->error);
    return host->service != NULL;
}

void host_stop(Host *host) {
    if (host->service) {
        service_settle(host->service, NULL);
    }
    for (; host->tabs; host->tabs = host->tabs->next) {
        close_tab(&host->tabs->tab);
    }
    service_free(host->service);
    host->service = NULL;
}

void host_restart(Host *host) {
    host_stop(host);
    assert_ok(host_start(host), host->fixture->error);
}

const char *saved_in(Host *host, const char *player, int save_slot) {
    Buffer json = {0};
    lk_bytes bytes;
    require(service_character(host->service, player, save_slot, &json, NULL) &&
            buffer_give(&json, &bytes, NULL));
    return keep_bytes(host->fixture, &bytes);
}

/* A pass starts jobs, and the next sends their answers. A change during a job takes one round more. */
void host_work(Host *host) {
    for (int round = 0; round < 3; round++) {
        service_pass(host->service);
        service_settle(host->service, NULL);
    }
}

int host_setup(void **state) {
    Host *host = calloc(1, sizeof *host);
    require(host && fixture_setup(state) == 0);
    host->fixture = *state;
    *state = host;
    assert_ok(host_start(host), host->fixture->error);
    return 0;
}

int host_teardown(void **state) {
    Host *host = *state;
    host_stop(host);
    *state = host->fixture;
    free(host);
    return fixture_teardown(state);
}

static void send_and_work(Tab *tab, const char *text) {
    service_receive(((HostTab *)tab)->window, span_of(text));
    host_work(((HostTab *)tab)->host);
}

static void give_up_waiting(Tab *tab) {
    (void)tab;
    fail_at(__FILE__, __LINE__, "all work is done, and what the test waits for has not come");
}

Tab *open_tab(Host *host, const char *player, const char *name) {
    Fixture *fixture = host->fixture;
    HostTab *opened = arena_take(&fixture->arena, sizeof *opened);
    require(opened);
    *opened = (HostTab){{fixture, send_and_work, give_up_waiting, 0, {{0}}}, host, NULL, host->tabs, false};
    host->tabs = opened;
    WindowRequest request = {player,         name,  0, span_of(host->address ? host->address : ""),
                             !host->address, opened};
    opened->window = service_open_window(host->service, &request, &fixture->error);
    assert_ok(opened->window, fixture->error);
    opened->tab.seq = held_number(&opened->tab, "applied");
    return &opened->tab;
}

Tab *open_drawn_tab(Host *host, const char *player, const char *name) {
    Tab *tab = open_tab(host, player, name);
    assert_done(tab, "character_preview", "{}");
    await_key(tab, "character_preview");
    return tab;
}

void close_tab(Tab *tab) {
    service_close_window(((HostTab *)tab)->window);
    ((HostTab *)tab)->window = NULL;
}
