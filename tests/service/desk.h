/* A service in the test's own process, with its saves in the fixture's folder. Whenever a tab listens, all
 * work is done to its end, so a test can also say what was not sent. */
#ifndef SERVICE_DESK_H
#define SERVICE_DESK_H

#include "service/service.h"
#include "service/tab.h"

typedef struct DeskTab {
    Tab tab;
    struct Desk *desk;
    Window *window;
    struct DeskTab *next;
    bool is_dropped;
} DeskTab;

typedef struct Desk {
    Fixture *fixture;
    Service *service;
    DeskTab *tabs;
    WarningLog log;
    size_t most_data_bytes; /* For the next start. */
    const char *address;    /* Of the next tab, or NULL for this machine. */
} Desk;

int desk_setup(void **state);
int desk_teardown(void **state);
#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_setup, desk_teardown)

/* The built-in wardrobe, under these members of another if they are not NULL. */
Edition *edition_with(Fixture *fixture, const char *members);
/* False, with the fixture's error, if the saves cannot be opened. */
bool desk_start(Desk *desk);
void desk_stop(Desk *desk);
void desk_restart(Desk *desk);
void desk_work(Desk *desk);
/* The text of a slot. */
const char *saved_in(Desk *desk, const char *player, int slot);

/* Its first update has come. */
Tab *open_tab(Desk *desk, const char *player, const char *name);
/* The same, and its first drawing too. */
Tab *open_drawn_tab(Desk *desk, const char *player, const char *name);
void close_tab(Tab *tab);

#endif
