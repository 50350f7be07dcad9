/* likeness serve */
#include "base/bounds.h"
#include "base/file.h"
#include "base/process.h"
#include "base/program.h"
#include "cli/wardrobe.h"
#include "server/reloader.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_PORT = 8013, DEFAULT_CONNECTIONS = 4096, FRAME_MS = 16, URL_SIZE = 128, HELP_SIZE = 128 };
enum {
    MOST_CONNECTIONS = 60000,
    MOST_THREADS = 256,
    LONGEST_SETTLE_MS = 10000,
    MOST_DATA_MEBIBYTES = 1 << 20
};

/* tools/embed.c writes it. */
extern const Page built_in_page;

static Publisher *open_publisher(const WardrobeChoice *choice, lk_error *error) {
    PublisherOptions options = {.game = choice->game,
                                .allows_adult_content = choice->allows_adult_content,
                                .files = choice->files.items,
                                .file_count = choice->files.count,
                                .roots = choice->roots.items,
                                .root_count = choice->roots.count,
                                .page_version = built_in_page.version,
                                .warnings = printed_warnings(NULL)};
    return publisher_new(&options, error);
}

static bool choose_data_folder(const char *given, Buffer *folder, lk_error *error) {
    if (given && *given) {
        buffer_append_text(folder, given);
    } else if (!user_data_folder(folder)) {
        return FAIL(error, LK_ERROR_INPUT, "there is no home folder; say where saves go, with --data DIR");
    }
    return buffer_finish(folder, error);
}

/* Anybody who reaches the server can draw any picture in a root, so the current folder is never one unasked.
 */
static bool choose_default_root(const char *data, Buffer *root, TextList *roots, lk_error *error) {
    if (roots->count > 0) {
        return true;
    }
    buffer_print(root, "%s/icons", data);
    int folder = buffer_finish(root, error) ? folder_open(root->data, error) : -1;
    if (folder < 0) {
        return FAIL_WITHIN(error, "%s", data);
    }
    file_close(folder);
    *roots = (TextList){{root->data}, 1};
    return true;
}

static void write_url(const char *address, int port, char url[URL_SIZE]) {
    bool is_ipv6 = strchr(address, ':') != NULL;
    (void)snprintf(url, URL_SIZE, "http://%s%.100s%s:%d/", is_ipv6 ? "[" : "", address, is_ipv6 ? "]" : "",
                   port);
}

/* A browser cannot go to a wildcard address such as 0.0.0.0. */
static void show_in_browser(const Server *server, const ServerOptions *options) {
    bool is_any = text_equal(options->address, "0.0.0.0") || text_equal(options->address, "::");
    char url[URL_SIZE];
    lk_error error;
    write_url(is_any ? "127.0.0.1" : options->address, server_port(server), url);
    if (!browser_open(url, &error)) {
        report_warning(&options->service.log, "%s", error.message);
    }
}

static bool announce(const Server *server, const ServerOptions *options, bool opens, lk_error *error) {
    char url[URL_SIZE];
    write_url(options->address, server_port(server), url);
    printf("Likeness is at %s\n", url);
    bool done = fflush(stdout) == 0 || FAIL_SYSTEM(error, "cannot write to standard output");
    if (done && opens) {
        show_in_browser(server, options);
    }
    return done;
}

static Status serve(ServerOptions *options, WardrobeChoice *choice, bool opens) {
    lk_error error;
    Buffer data = {0};
    Buffer root = {0};
    Publisher *publisher = choose_data_folder(options->service.data_folder, &data, &error) &&
                                   choose_default_root(data.data, &root, &choice->roots, &error)
                               ? open_publisher(choice, &error)
                               : NULL;
    Generation *generation = publisher ? publisher_first(publisher, &error) : NULL;
    options->service.data_folder = data.data;
    Server *server = generation ? server_new(options, generation, &error) : NULL;
    if (server) {
        reloader_start(server, publisher);
    }
    bool done = server && announce(server, options, opens, &error) && server_run(server, &error);
    server_free(server);
    publisher_free(publisher);
    buffer_free(&root);
    buffer_free(&data);
    return conclude(done, &error);
}

Status run_serve(Call *call) {
    WardrobeChoice choice = {0};
    TextList hosts = {0};
    TextList proxies = {0};
    int64_t data_mebibytes = 0;
    int64_t new_players = 0;
    ServerOptions chosen = {.address = "127.0.0.1",
                            .limits = default_server_limits,
                            .page = built_in_page,
                            .service.log = printed_warnings(NULL)};
    int64_t port = UNCHOSEN;
    bool opens = false;
    int64_t connections = DEFAULT_CONNECTIONS;
    int64_t per_address = 0;
    int64_t threads = (int64_t)processor_count();
    int64_t settle_ms = FRAME_MS;
    char data_help[HELP_SIZE];
    (void)snprintf(data_help, sizeof data_help, "Where saves go (default: %s)", user_data_folder_name);
    const Option options[] = {
        {"port", "N", "0 picks a free one (default: 8013)", OPTION_WHOLE, &port, 0, UINT16_MAX},
        {"open", NULL, "Show the page in a browser, on a free port if the default is taken", OPTION_FLAG,
         &opens, 0, 0},
        {"data", "DIR", data_help, OPTION_TEXT, &chosen.service.data_folder, 0, 0},
        {"listen", "ADDRESS", "Such as 0.0.0.0, for everybody (default: 127.0.0.1)", OPTION_TEXT,
         &chosen.address, 0, 0},
        {"host", "NAME", "A name that it is reached by; may repeat", OPTION_LIST, &hosts, 0, 0},
        {"proxy", "ADDRESS", "A proxy on another machine, whose X-Forwarded-For is believed; may repeat",
         OPTION_LIST, &proxies, 0, 0},
        {"data-limit", "MIB", "The most that saves may take (default: 256)", OPTION_WHOLE, &data_mebibytes, 1,
         MOST_DATA_MEBIBYTES},
        {"new-players", "N", "The most an hour from one address (default: 30, or 5000 from this machine)",
         OPTION_WHOLE, &new_players, 1, INT32_MAX},
        {"page", "DIR", "Serve this folder in place of the built-in page", OPTION_TEXT, &chosen.page_folder,
         0, 0},
        {"connections", "N", "The most at once (default: 4096)", OPTION_WHOLE, &connections, 1,
         MOST_CONNECTIONS},
        {"per-address", "N", "The most from one address (default: 256, or any from this machine)",
         OPTION_WHOLE, &per_address, 1, MOST_CONNECTIONS},
        {"threads", "N", "For drawing (default: one for each processor)", OPTION_WHOLE, &threads, 1,
         MOST_THREADS},
        {"settle", "MS", "The least time between a window's drawings (default: 16)", OPTION_WHOLE, &settle_ms,
         0, LONGEST_SETTLE_MS},
        WARDROBE_OPTIONS(&choice),
        {0},
    };
    if (!parse_arguments(call, options, 0, 0)) {
        return call->status;
    }
    chosen.port = port == UNCHOSEN ? DEFAULT_PORT : (int)port;
    chosen.takes_any_port = opens && port == UNCHOSEN;
    chosen.host_names = hosts.items;
    chosen.host_name_count = hosts.count;
    chosen.proxies = proxies.items;
    chosen.proxy_count = proxies.count;
    chosen.service.most_data_bytes = (size_t)data_mebibytes * MEBIBYTE;
    chosen.service.most_new_players = (size_t)new_players;
    chosen.most_connections = (size_t)connections;
    chosen.most_from_one_address = (size_t)per_address;
    chosen.service.threads = (size_t)threads;
    chosen.service.settle_ms = (double)settle_ms;
    return serve(&chosen, &choice, opens);
}
