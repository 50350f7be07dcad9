/* What keeps the saves, and players who wait to be saved, within bounds. Reaching one refuses new data. */
#include "base/bounds.h"

#include "base/util.h"
#include "service/parts.h"

#include <math.h>

#define DEFAULT_DATA_BYTES (256 * MEBIBYTE)
/* Players who wait for a disk that is slow, and for one that is known to fail. */
#define MOST_HELD_BYTES (64 * MEBIBYTE)
#define MOST_HELD_BYTES_WHILE_FAILING (8 * MEBIBYTE)
#define HOUR_MS 3600000.0

enum { NEW_PLAYERS_AN_HOUR = 30, NEW_LOCAL_PLAYERS_AN_HOUR = 5000, PLAYER_ROW_BYTES = 256 };

static size_t data_limit(const Service *service) {
    return service->options.most_data_bytes ? service->options.most_data_bytes : DEFAULT_DATA_BYTES;
}

static size_t data_bytes(const Service *service) {
    return service->stored_bytes + service->growth_bytes;
}

static double arrival_cost_ms(const Window *window) {
    size_t usual = window->is_local ? NEW_LOCAL_PLAYERS_AN_HOUR : NEW_PLAYERS_AN_HOUR;
    size_t given = window->service->options.most_new_players;
    return HOUR_MS / (double)(given ? given : usual);
}

/* Addresses that share a bucket share an allowance, so the table never grows. */
static double *arrivals_of(const Window *window) {
    return &window->service->arrivals[window->address % ADDRESS_BUCKETS];
}

bool check_admission(const Window *window, lk_error *error) {
    const Service *service = window->service;
    bool is_failing = service->save_error.status != LK_OK;
    if (service->held_bytes > (is_failing ? MOST_HELD_BYTES_WHILE_FAILING : MOST_HELD_BYTES)) {
        return FAIL(error, LK_ERROR_SYSTEM, "The server takes no changes until it can save again: %s.",
                    is_failing ? service->save_error.message : "its disk is slow");
    }
    if (window->player->is_known) {
        return true;
    }
    /* The last eighth is for the players who are here already. */
    if (data_bytes(service) > data_limit(service) / 8 * 7) {
        return FAIL(error, LK_ERROR_SYSTEM, "This server's saves have no room for a new player.");
    }
    return *arrivals_of(window) - now_ms() <= HOUR_MS - arrival_cost_ms(window) ||
           FAIL(error, LK_ERROR_SYSTEM, "Too many new players have come from your address. Try again later.");
}

void admit(const Window *window) {
    if (!window->player->is_known) {
        window->player->is_known = true;
        window->service->growth_bytes += PLAYER_ROW_BYTES;
        *arrivals_of(window) = fmax(*arrivals_of(window), now_ms()) + arrival_cost_ms(window);
    }
}

bool has_room_for(const Service *service, size_t bytes) {
    return data_bytes(service) + bytes <= data_limit(service);
}

bool claim_room(Service *service, size_t bytes, lk_error *error) {
    bool has_room = has_room_for(service, bytes);
    if (!has_room && !service->has_been_full) {
        service->has_been_full = true;
        report_warning(&service->options.log,
                       "the saves have reached their limit; raise it with --data-limit");
    }
    service->growth_bytes += has_room ? bytes : 0;
    return has_room || FAIL(error, LK_ERROR_SYSTEM,
                            "This server's saves are full. Empty a slot or withdraw a link to make room.");
}

static size_t size_of(const Player *player) {
    size_t bytes = sizeof *player + player->links.capacity;
    for (size_t i = 0; i < SAVE_SLOT_COUNT; i++) {
        bytes += player->save_slots[i].size;
    }
    for (size_t i = 0; i < MOST_PROGRESS; i++) {
        bytes += player->progress[i].reply ? strlen(player->progress[i].reply) : 0;
    }
    for (const ShareChange *change = player->share_changes; change; change = change->next) {
        bytes += sizeof *change + strlen(change->character);
    }
    return bytes;
}

void count_held(Service *service, Player *player) {
    service->held_bytes -= player->held_bytes;
    player->held_bytes = player->is_unsaved || player->is_saving ? size_of(player) : 0;
    service->held_bytes += player->held_bytes;
}
