#include "service/desk.h"

#include <string.h>

static void close_source(void *owner) {
    EditionSource *source = owner;
    assert_int_equal(lk_context_count(source->context, LK_COUNT_INTERNED), 0);
    lk_context_free(source->context);
    lk_wardrobe_free((lk_wardrobe *)source->wardrobe);
    free(source);
}

Edition *edition_with(Fixture *fixture, const char *members) {
    lk_error *error = &fixture->error;
    const char *json = members ? json_of(fixture, "{'wardrobe':1,'include':['builtin'],%s}", members) : NULL;
    lk_wardrobe_options wardrobe = {
        .size = sizeof wardrobe, .json = json, .json_size = json ? strlen(json) : 0};
    lk_context_options context = {.size = sizeof context, .roots = &fixture->folder, .root_count = 1};
    EditionSource *source = malloc(sizeof *source);
    require(source);
    *source = (EditionSource){lk_wardrobe_load(&wardrobe, error), lk_context_new(&context, error),
                              members ? NULL : "", close_source, source};
    assert_ok(source->wardrobe && source->context, *error);
    Edition *edition = edition_new(*source, error);
    assert_ok(edition, *error);
    return edition;
}

static void deliver(void *peer, const char *text, size_t size) {
    ((DeskTab *)peer)->is_dropped |= !text;
    if (text) {
        tab_hear(peer, (Span){text, size});
    }
}

static void ignore(void *host) {
    (void)host;
}

bool desk_start(Desk *desk) {
    ServiceOptions options = {.data_folder = desk->fixture->folder,
                              .threads = 2,
                              .most_data_bytes = desk->most_data_bytes,
                              .log = warnings_into(&desk->log),
                              .send = deliver,
                              .wake = ignore};
    desk->service = service_new(&options, edition_with(desk->fixture, NULL), &desk->fixture->error);
    return desk->service != NULL;
}

void desk_stop(Desk *desk) {
    if (desk->service) {
        service_settle(desk->service, NULL);
    }
    for (; desk->tabs; desk->tabs = desk->tabs->next) {
        close_tab(&desk->tabs->tab);
    }
    service_free(desk->service);
    desk->service = NULL;
}

void desk_restart(Desk *desk) {
    desk_stop(desk);
    assert_ok(desk_start(desk), desk->fixture->error);
}

const char *saved_in(Desk *desk, const char *player, int slot) {
    Buffer json = {0};
    lk_bytes bytes;
    require(service_character(desk->service, player, slot, &json, NULL) && buffer_give(&json, &bytes, NULL));
    return keep_bytes(desk->fixture, &bytes);
}

/* A pass starts jobs, and the next sends their answers. A change during a job takes one round more. */
void desk_work(Desk *desk) {
    for (int round = 0; round < 3; round++) {
        service_pass(desk->service);
        service_settle(desk->service, NULL);
    }
}

int desk_setup(void **state) {
    Desk *desk = calloc(1, sizeof *desk);
    require(desk && fixture_setup(state) == 0);
    desk->fixture = *state;
    *state = desk;
    assert_ok(desk_start(desk), desk->fixture->error);
    return 0;
}

int desk_teardown(void **state) {
    Desk *desk = *state;
    desk_stop(desk);
    *state = desk->fixture;
    free(desk);
    return fixture_teardown(state);
}

static void send_and_work(Tab *tab, const char *text) {
    service_receive(((DeskTab *)tab)->window, span_of(text));
    desk_work(((DeskTab *)tab)->desk);
}

static void give_up_waiting(Tab *tab) {
    (void)tab;
    fail_at(__FILE__, __LINE__, "all work is done, and what the test waits for has not come");
}

Tab *open_tab(Desk *desk, const char *player, const char *name) {
    Fixture *fixture = desk->fixture;
    DeskTab *opened = arena_take(&fixture->arena, sizeof *opened);
    require(opened);
    *opened = (DeskTab){{fixture, send_and_work, give_up_waiting, 0, {{0}}}, desk, NULL, desk->tabs, false};
    desk->tabs = opened;
    WindowRequest request = {player,         name,  0, span_of(desk->address ? desk->address : ""),
                             !desk->address, opened};
    opened->window = service_open_window(desk->service, &request, &fixture->error);
    assert_ok(opened->window, fixture->error);
    opened->tab.seq = held_number(&opened->tab, "applied");
    return &opened->tab;
}

Tab *open_drawn_tab(Desk *desk, const char *player, const char *name) {
    Tab *tab = open_tab(desk, player, name);
    assert_done(tab, "character_preview", "{}");
    await_key(tab, "character_preview");
    return tab;
}

void close_tab(Tab *tab) {
    service_close_window(((DeskTab *)tab)->window);
    ((DeskTab *)tab)->window = NULL;
}
