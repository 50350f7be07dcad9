/* Players in memory. */
#include "base/hash.h"
#include "base/number.h"
#include "base/util.h"
#include "service/parts.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_KEPT_REPLY_BYTES = 32 * 1024 };

static bool has_key(const TableLink *link, const void *key) {
    return text_equal(((const Player *)link)->key, key);
}

/* "name seq slot reply" on each line. Version 2 of the saves has only the first two. */
static void read_progress(Player *player, const char *text) {
    Span rest = span_of(text);
    for (Progress *progress = player->progress;
         rest.length > 0 && progress < player->progress + MOST_PROGRESS; progress++) {
        Span line = span_take(&rest, '\n');
        Span name = span_take(&line, ' ');
        double save_slot = 0;
        memcpy(progress->name, name.start, MIN(name.length, WINDOW_NAME_SIZE - 1));
        progress->saved = number_parse(span_take(&line, ' '), &progress->applied) ? progress->applied : 0;
        progress->saving = progress->saved;
        progress->save_slot =
            number_parse(span_take(&line, ' '), &save_slot) ? (int)CLAMP(save_slot, 0, SAVE_SLOT_COUNT) : 0;
        progress->reply = line.length > 0 ? span_copy(line) : NULL;
    }
}

void player_write_progress(const Player *player, bool with_replies, Buffer *out) {
    for (const Progress *progress = player->progress;
         progress < player->progress + MOST_PROGRESS && *progress->name; progress++) {
        buffer_print(out, "%s %lld %d %s\n", progress->name, (long long)progress->applied,
                     progress->save_slot, with_replies && progress->reply ? progress->reply : "");
    }
}

Progress *player_progress(Player *player, const char *window_name) {
    size_t place = 0;
    while (place < MOST_PROGRESS - 1 && !text_equal(player->progress[place].name, window_name)) {
        place++;
    }
    Progress found = player->progress[place];
    if (!text_equal(found.name, window_name)) {
        free(found.reply);
        found = (Progress){0};
        (void)snprintf(found.name, sizeof found.name, "%s", window_name);
    }
    memmove(player->progress + 1, player->progress, place * sizeof found);
    player->progress[0] = found;
    return player->progress;
}

void player_keep_reply(Player *player, Span reply) {
    size_t kept = 0;
    free(player->progress->reply);
    player->progress->reply =
        reply.length > 0 && reply.length <= MOST_KEPT_REPLY_BYTES ? span_copy(reply) : NULL;
    for (Progress *progress = player->progress; progress < player->progress + MOST_PROGRESS; progress++) {
        kept += progress->reply ? strlen(progress->reply) : 0;
        if (kept > MOST_KEPT_REPLY_BYTES) {
            free(progress->reply);
            progress->reply = NULL;
        }
    }
}

static bool load(const Service *service, Player *player, lk_error *error) {
    Arena arena = {0};
    PlayerSave save = {.key = player->key, .save_slot = 1, .bloom = DEFAULT_BLOOM, .progress = ""};
    bool done = saves_read_player(service->saves, &save, &arena, error);
    for (size_t i = 0; done && i < SAVE_SLOT_COUNT; i++) {
        SaveSlot *save_slot = &player->save_slots[i];
        if (save.characters[i]) {
            *save_slot = (SaveSlot){.json = strdup(save.characters[i]), .size = strlen(save.characters[i])};
            (void)snprintf(save_slot->id, sizeof save_slot->id, "%s", save.ids[i]);
            done = save_slot->json || FAIL_MEMORY(error);
        }
    }
    if (done) {
        player->is_known = save.is_known;
        player->last_save_slot = save.save_slot;
        player->bloom = CLAMP(save.bloom, 0, LK_MOST_BLOOM);
        read_progress(player, save.progress);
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
    LINKS_ADD(service->all_players, player, among_all);
    (void)snprintf(player->key, sizeof player->key, "%s", key);
    if (!load(service, player, error)) {
        player_free(service, player);
        return NULL;
    }
    return player;
}

static void forget_character(SaveSlot *save_slot) {
    lk_character_release(save_slot->character);
    free(save_slot->unreadable);
    save_slot->character = NULL;
    save_slot->unreadable = NULL;
}

static void empty_save_slot(SaveSlot *save_slot) {
    forget_character(save_slot);
    free(save_slot->json);
    free(save_slot->summary);
    save_slot->json = save_slot->summary = NULL;
    save_slot->size = 0;
}

void player_free(Service *service, Player *player) {
    table_remove(&service->players, &player->link);
    LINKS_DROP(player, among_all);
    for (size_t i = 0; i < SAVE_SLOT_COUNT; i++) {
        empty_save_slot(&player->save_slots[i]);
    }
    for (size_t i = 0; i < MOST_PROGRESS; i++) {
        free(player->progress[i].reply);
    }
    for (ShareChange *change = player->share_changes, *next = NULL; change; change = next) {
        next = change->next;
        free(change);
    }
    buffer_free(&player->links);
    free(player);
}

void player_leave(Service *service, Player *player) {
    player_trim(player, true);
    if (!player->windows && !player->is_unsaved && !player->is_saving) {
        player_free(service, player);
    }
}

void player_trim(Player *player, bool keeps_shown) {
    unsigned shown = 0;
    for (const Window *window = player->windows; window; window = window->of_player.next) {
        shown |= 1U << (window->save_slot - 1);
    }
    for (size_t i = 0; i < SAVE_SLOT_COUNT; i++) {
        if (!keeps_shown || !(shown & 1U << i)) {
            forget_character(&player->save_slots[i]);
        }
    }
}

const lk_character *player_character(const Service *service, Player *player, int save_slot) {
    SaveSlot *saved = &player->save_slots[save_slot - 1];
    if (saved->json && !saved->character && !saved->unreadable) {
        lk_error error;
        saved->character =
            lk_character_parse(service->generation->source.wardrobe, saved->json, saved->size, NULL, &error);
        if (!saved->character) {
            error_prefix(&error, "slot %d cannot be read, and is kept as it is until you clear it",
                         save_slot);
            saved->unreadable = strdup(error.message);
        }
    }
    return saved->character ? saved->character : service->generation->blank;
}

bool player_fill_save_slot(Service *service, Player *player, int save_slot, const lk_character *character,
                           lk_error *error) {
    SaveSlot *filled = &player->save_slots[save_slot - 1];
    char *json = character ? strdup(lk_character_json(character)) : NULL;
    size_t size = json ? strlen(json) : 0;
    if ((character && !json && !FAIL_MEMORY(error)) ||
        (size > filled->size && !claim_room(service, size - filled->size, error))) {
        lk_character_release(character);
        free(json);
        return false;
    }
    empty_save_slot(filled);
    filled->json = json;
    filled->size = size;
    filled->character = character;
    player->unsaved_slots |= 1U << (save_slot - 1);
    return true;
}
