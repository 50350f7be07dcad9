/* `likeness serve` in a process of its own, with the fixture's folder as its root. A test fails if the server
 * does not then stop cleanly, or a sanitizer speaks. */
#ifndef SERVER_SITE_H
#define SERVER_SITE_H

#include "server/client.h"
#include "server/server.h"
#include "service/tab.h"

typedef struct SiteTab {
    Tab tab;
    Link link;
    struct SiteTab *next;
} SiteTab;

typedef struct {
    Fixture *fixture;
    Launched server;
    int messages;
    SiteTab *tabs;
} Site;

int site_setup(void **state);
int site_teardown(void **state);
#define SITE_TEST(test) cmocka_unit_test_setup_teardown(test, site_setup, site_teardown)

/* With up to three more options. The first starts it, and must succeed. */
#define SITE_START(site, ...) site_start(site, (const char *const[4]){__VA_ARGS__})
void site_start(Site *site, const char *const options[4]);
/* The server alone, in a copy of this process, for limits and pages that no option of the program sets. */
ServerOptions site_options(void);
void site_start_with(Site *site, ServerOptions options);
/* As end_server. */
int site_stop(Site *site, int signal_number);
const char *site_messages(Site *site);

/* The site closes these. */
Link *site_link(Site *site);
/* `player` is a cookie, or NULL for a new one. Its first update has come. */
SiteTab *site_tab(Site *site, const char *player, const char *name);
/* The same with more headers, each ending with CRLF. */
SiteTab *site_tab_with(Site *site, const char *player, const char *name, const char *headers);

/* On a connection of its own. The fixture owns the text, and each part ends with a NUL. */
Response site_request(Site *site, const char *method, const char *target, const char *headers,
                      const char *body);
#define GET(site, target) site_request(site, "GET", target, "", NULL)
#define POST(site, target, body) site_request(site, "POST", target, "", json_of((site)->fixture, "%s", body))

/* Returns the body. */
#define assert_response(response, status, fragment)                                                          \
    check_response(response, status, fragment, __FILE__, __LINE__)
const char *check_response(Response response, int status, const char *fragment, const char *file, int line);

double site_metric(Site *site, const char *name);
void await_metric(Site *site, const char *name, double value);

#define HEALTH_CHECK "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
#define PREVIEW_HEAD "POST /api/preview HTTP/1.1\r\nHost: localhost\r\n"
#define PREVIEW_START PREVIEW_HEAD "Content-Length: "

void write_raw(const Link *link, const char *text);
/* The server must end the connection in good order, and send nothing more first. */
void assert_link_ends(Link *link);

#endif
