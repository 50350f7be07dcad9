/* Players in memory. */
#include "base/hash.h"
#include "base/number.h"
#include "base/util.h"
#include "service/parts.h"

#include <stdio.h>
#include <stdlib.h>

static bool has_key(const TableLink *link, const void *key) {
    return text_equal(((const Player *)link)->key, key);
}

/* "name seq" on each line. */
static void read_progress(Player *player, const char *text) {
    Span rest = span_of(text);
    for (Progress *progress = player->progress;
         rest.length > 0 && progress < player->progress + MOST_PROGRESS; progress++) {
        Span line = span_take(&rest, '\n');
        Span name = span_take(&line, ' ');
        memcpy(progress->name, name.start, MIN(name.length, WINDOW_NAME_SIZE - 1));
        progress->saved = number_parse(line, &progress->applied) ? progress->applied : 0;
        progress->saving = progress->saved;
    }
}

void player_write_progress(const Player *player, Buffer *out) {
    for (const Progress *progress = player->progress; progress < player->progress + MOST_PROGRESS;
         progress++) {
        if (progress->applied > 0) {
            buffer_print(out, "%s %lld\n", progress->name, (long long)progress->applied);
        }
    }
}

Progress *player_progress(Player *player, const char *window_name) {
    size_t place = 0;
    while (place < MOST_PROGRESS - 1 && !text_equal(player->progress[place].name, window_name)) {
        place++;
    }
    Progress found = player->progress[place];
    if (!text_equal(found.name, window_name)) {
        found = (Progress){0};
        (void)snprintf(found.name, sizeof found.name, "%s", window_name);
    }
    memmove(player->progress + 1, player->progress, place * sizeof found);
    player->progress[0] = found;
    return player->progress;
}

static bool load(const Service *service, Player *player, lk_error *error) {
    Arena arena = {0};
    PlayerSave save = {.key = player->key, .slot = 1, .bloom = DEFAULT_BLOOM, .progress = ""};
    bool done = saves_read_player(service->saves, &save, &arena, error);
    for (size_t i = 0; done && i < SLOT_COUNT; i++) {
        player->slots[i].json = save.characters[i] ? strdup(save.characters[i]) : NULL;
        done = player->slots[i].json || !save.characters[i] || FAIL_MEMORY(error);
    }
    if (done) {
        player->slot = save.slot;
        player->bloom = CLAMP(save.bloom, 0, LK_MOST_BLOOM);
        read_progress(player, save.progress);
        player_read_slot(service, player);
    }
    arena_free(&arena);
    return done;
}

Player *player_find(Service *service, const char *key, lk_error *error) {
    uint64_t hash = hash_bytes(key, strlen(key), 0);
    Player *player = table_find(&service->players, hash, has_key, key);
    if (player) {
        return player;
    }
    player = calloc(1, sizeof *player);
    if (!player || !table_insert(&service->players, &player->link, hash)) {
        free(player);
        error_set_memory(error);
        return NULL;
    }
    LIST_INSERT_HEAD(&service->all_players, player, among_all);
    (void)snprintf(player->key, sizeof player->key, "%s", key);
    if (!load(service, player, error)) {
        player_free(service, player);
        return NULL;
    }
    return player;
}

void player_free(Service *service, Player *player) {
    table_remove(&service->players, &player->link);
    LIST_REMOVE(player, among_all);
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        free(player->slots[i].json);
        free(player->slots[i].summary);
    }
    for (NewShare *share = player->shares, *next = NULL; share; share = next) {
        next = share->next;
        free(share);
    }
    lk_character_release(player->character);
    free(player->unreadable);
    free(player);
}

void player_leave(Service *service, Player *player) {
    if (LIST_EMPTY(&player->windows) && !player->is_unsaved && !player->is_saving) {
        player_free(service, player);
    }
}

void player_read_slot(const Service *service, Player *player) {
    const char *json = player->slots[player->slot - 1].json;
    lk_error error;
    lk_character_release(player->character);
    free(player->unreadable);
    player->character =
        json ? lk_character_parse(service->edition->source.wardrobe, json, strlen(json), NULL, &error) : NULL;
    player->unreadable = NULL;
    if (json && !player->character) {
        error_prefix(&error, "slot %d cannot be read, and is kept as it is until you clear it", player->slot);
        player->unreadable = strdup(error.message);
    }
    if (!player->character) {
        player->character = lk_character_retain(service->edition->blank);
    }
}

bool player_fill_slot(Service *service, Player *player, int slot, const char *json, lk_error *error) {
    SaveSlot *filled = &player->slots[slot - 1];
    if (text_equal(filled->json, json)) {
        return true;
    }
    char *copy = json ? strdup(json) : NULL;
    if (json && !copy) {
        return FAIL_MEMORY(error);
    }
    free(filled->json);
    free(filled->summary);
    *filled = (SaveSlot){.json = copy};
    player->unsaved_slots |= 1U << (slot - 1);
    mark_unsaved(service, player);
    return true;
}
