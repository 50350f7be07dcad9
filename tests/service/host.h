/* A service in the test's own process, with its saves in the fixture's folder. Whenever a tab listens, all
 * work is done to its end, so a test can also say what was not sent. */
#ifndef SERVICE_HOST_H
#define SERVICE_HOST_H

#include "service/service.h"
#include "service/tab.h"

typedef struct HostTab {
    Tab tab;
    struct Host *host;
    Window *window;
    struct HostTab *next;
    bool is_dropped;
} HostTab;

typedef struct Host {
    Fixture *fixture;
    Service *service;
    HostTab *tabs;
    WarningLog log;
    size_t most_data_bytes; /* For the next start. */
    const char *address;    /* Of the next tab, or NULL for this machine. */
} Host;

int host_setup(void **state);
int host_teardown(void **state);
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_setup, host_teardown)

/* The built-in wardrobe, under these members of another if they are not NULL. */
Generation *generation_with(Fixture *fixture, const char *members);
/* False, with the fixture's error, if the saves cannot be opened. */
bool host_start(Host *host);
void host_stop(Host *host);
void host_restart(Host *host);
void host_work(Host *host);
/* The text of a save slot. */
const char *saved_in(Host *host, const char *player, int save_slot);

/* Its first update has come. */
Tab *open_tab(Host *host, const char *player, const char *name);
/* The same, and its first drawing too. */
Tab *open_drawn_tab(Host *host, const char *player, const char *name);
void close_tab(Tab *tab);

#endif
