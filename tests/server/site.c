#include "server/site.h"

#include "base/thread.h"
#include "service/host.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#define MESSAGES "messages.txt"

int site_setup(void **state) {
    Site *site = calloc(1, sizeof *site);
    require(site && fixture_setup(state) == 0);
    site->fixture = *state;
    site->messages = open(path_of(site->fixture, MESSAGES), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    *state = site;
    return 0;
}

static void close_links(Site *site) {
    for (; site->tabs; site->tabs = site->tabs->next) {
        link_close(&site->tabs->link);
    }
}

int site_teardown(void **state) {
    Site *site = *state;
    close_links(site);
    int status = site->server.process ? site_stop(site, SIGTERM) : 0;
    close(site->messages);
    *state = site->fixture;
    free(site);
    return fixture_teardown(state) | status;
}

const char *site_messages(Site *site) {
    return read_bytes(site->fixture, MESSAGES, NULL);
}

void site_start(Site *site, const char *const options[4]) {
    const char *words[] = {"--threads=2", "--root", site->fixture->folder, options[0], options[1],
                           options[2],    NULL};
    if (!launch_server(&site->server, path_of(site->fixture, "data"), words, site->messages)) {
        fail_at(__FILE__, __LINE__, "the server did not start:\n%s", site_messages(site));
    }
}

ServerOptions site_options(void) {
    return (ServerOptions){.address = "127.0.0.1",
                           .most_connections = 64,
                           .limits = default_server_limits,
                           .page.version = "0",
                           .service.threads = 1};
}

static int run_server(Site *site, const ServerOptions *options, int port_pipe) {
    bool is_ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && dup2(site->messages, STDERR_FILENO) >= 0;
    Server *server = is_ready ? server_new(options, generation_with(site->fixture, NULL), NULL) : NULL;
    int port = server ? server_port(server) : 0;
    bool done = write(port_pipe, &port, sizeof port) > 0 && server && server_run(server, NULL);
    server_free(server);
    return !done;
}

void site_start_with(Site *site, ServerOptions options) {
    options.service.data_folder = path_of(site->fixture, "data");
    int ends[2];
    require(fflush(NULL) == 0 && pipe(ends) == 0);
    site->server = (Launched){.process = fork()};
    if (site->server.process == 0) {
        exit(run_server(site, &options, ends[1]));
    }
    close(ends[1]);
    require(read(ends[0], &site->server.port, sizeof site->server.port) > 0 && site->server.port > 0);
    close(ends[0]);
}

int site_stop(Site *site, int signal_number) {
    int status = end_server(&site->server, signal_number);
    const char *messages = site_messages(site);
    if (strstr(messages, "Sanitizer") || strstr(messages, "runtime error:")) {
        fail_at(__FILE__, __LINE__, "%s", messages);
    }
    return status;
}

static void send_text(Tab *tab, const char *text) {
    require(link_send(&((SiteTab *)tab)->link, text));
}

static void hear_one(Tab *tab) {
    Span message;
    require(link_receive(&((SiteTab *)tab)->link, &message));
    tab_hear(tab, message);
}

Link *site_link(Site *site) {
    SiteTab *made = arena_take(&site->fixture->arena, sizeof *made);
    require(made);
    *made = (SiteTab){.tab = {.fixture = site->fixture, .send = send_text, .listen = hear_one},
                      .next = site->tabs};
    site->tabs = made;
    require(link_connect(&made->link, site->server.port));
    return &made->link;
}

SiteTab *site_tab(Site *site, const char *player, const char *name) {
    return site_tab_with(site, player, name, "");
}

SiteTab *site_tab_with(Site *site, const char *player, const char *name, const char *headers) {
    Link *link = site_link(site);
    if (player) {
        memcpy(link->player, player, sizeof link->player);
    }
    assert_response(link_upgrade(link, text_of(site->fixture, "/socket?window=%s", name), headers), 101, "");
    Tab *tab = &site->tabs->tab;
    await_key(tab, "ack");
    tab->seq = held_number(tab, "applied");
    return site->tabs;
}

static Span kept(Fixture *fixture, Span text) {
    const char *copy = arena_text(&fixture->arena, text.start, text.length);
    require(copy);
    return (Span){copy, text.length};
}

Response site_request(Site *site, const char *method, const char *target, const char *headers,
                      const char *body) {
    Link *link = site_link(site);
    Response response = link_request(link, method, target, headers, body);
    response =
        (Response){response.status, kept(site->fixture, response.head), kept(site->fixture, response.body)};
    link_close(link);
    return response;
}

const char *check_response(Response response, int status, const char *fragment, const char *file, int line) {
    if (response.status != status ||
        !memmem(response.body.start, response.body.length, fragment, strlen(fragment))) {
        fail_at(file, line, "expected %d with \"%s\", not:\n%.*s%.300s", status, fragment,
                (int)response.head.length, response.head.start, response.body.start);
    }
    return response.body.start;
}

double site_metric(Site *site, const char *name) {
    const char *start = text_of(site->fixture, "\nlikeness_%s ", name);
    return strtod(strstr(assert_response(GET(site, "/metrics"), 200, start), start) + strlen(start), NULL);
}

void await_metric(Site *site, const char *name, double value) {
    for (double start = monotonic_seconds(); site_metric(site, name) != value; usleep(2000)) {
        require(monotonic_seconds() < start + 60);
    }
}

void write_raw(const Link *link, const char *text) {
    require(link_write(link, text, strlen(text)));
}

void assert_link_ends(Link *link) {
    assert_int_equal(link->received.size, link->taken);
    assert_int_equal(recv(link->socket, &(char){0}, 1, 0), 0);
}
