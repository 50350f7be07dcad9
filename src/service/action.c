/* From a message to its action, and from that to the answer. */
#include "service/action.h"

#include "base/util.h"
#include "character/edits.h"

#include <math.h>

#define LARGEST_WHOLE 9007199254740991.0

/* A long message, or one about a long character, costs as much as several. */
enum { ACTIONS_A_SECOND = 120, ACTIONS_AT_ONCE = 240, BYTES_AN_ACTION = 4096 };

bool read_seed(const Action *action, uint64_t *seed) {
    double given = 0;
    if (!read_whole_param(&action->params, "seed", 0, LARGEST_WHOLE, &given)) {
        return false;
    }
    *seed = (uint64_t)given;
    return optional_param(&action->params, "seed") || random_fill(seed, sizeof *seed, action->error);
}

static const ActionKind *find_kind(const char *name, lk_error *error) {
    static const ActionKind *const families[] = {character_actions, window_actions, share_actions};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const ActionKind *kind = families[i]; kind->name; kind++) {
            if (text_equal(kind->name, name)) {
                return kind;
            }
        }
    }
    if (is_named_edit(name)) {
        return &named_edit;
    }
    error_set(error, LK_ERROR_INPUT, "there is no action \"%.60s\"", name);
    return NULL;
}

/* A window's own changes come in order, so it has seen whatever it put there itself. */
static bool check_character_id(const Action *action, const Json *seen) {
    const SaveSlot *save_slot = &action->player->save_slots[action->save_slot - 1];
    Span id = span_of(save_slot->id);
    Span maker = span_take(&id, ':');
    bool is_own = save_slot->json && maker.length == strlen(action->window->name) &&
                  memcmp(maker.start, action->window->name, maker.length) == 0;
    return !seen || is_own ||
           text_equal(seen->type == JSON_STRING ? seen->text : NULL,
                      save_slot->json ? save_slot->id : NULL) ||
           FAIL(action->error, LK_ERROR_INPUT, "Slot %d was %s in another window, so it was left alone.",
                action->save_slot, save_slot->json ? "given another character" : "emptied");
}

/* Reads the message's own members with the params' readers, then points those at its "params". */
static const ActionKind *open_envelope(Action *action, const Json *message) {
    if (message->type != JSON_OBJECT) {
        error_set(action->error, LK_ERROR_INPUT, "a message must be an object");
        return NULL;
    }
    action->params.object = message;
    action->name = read_whole_param(&action->params, "seq", 1, LARGEST_WHOLE, &action->seq)
                       ? text_param(&action->params, "action")
                       : NULL;
    double save_slot = action->save_slot;
    const char *id = NULL;
    if (!action->name ||
        !read_whole_param(&action->params, "character_slot", 1, SAVE_SLOT_COUNT, &save_slot) ||
        !read_text_param(&action->params, "character_id", &id) ||
        (optional_param(&action->params, "params") &&
         !required_param(&action->params, "params", JSON_OBJECT))) {
        return NULL;
    }
    action->save_slot = (int)save_slot;
    action->params.object = optional_param(&action->params, "params");
    return find_kind(action->name, action->error);
}

static void refuse(const Action *action) {
    action->service->totals.refusals++;
    json_open_member(action->reply, "refused", '{');
    write_seq(action->reply, action->seq);
    json_write_text_member(action->reply, "action", action->name);
    json_write_text_member(action->reply, "message", action->error->message);
    json_write_boolean_member(action->reply, "temporary",
                              action->error->status == LK_ERROR_SYSTEM ||
                                  action->error->status == LK_ERROR_MEMORY);
    json_close(action->reply, '}');
}

static double spend_allowance(Window *window, size_t size) {
    double now = now_ms();
    double earned =
        window->allowance_at > 0 ? (now - window->allowance_at) * ACTIONS_A_SECOND / 1000 : INFINITY;
    window->allowance =
        fmin(window->allowance + earned, ACTIONS_AT_ONCE) - fmax((double)size / BYTES_AN_ACTION, 1);
    window->allowance_at = now;
    return fmax(-window->allowance * 1000 / ACTIONS_A_SECOND, 0);
}

static bool run_edit(Action *action, const ActionKind *kind) {
    bool is_admitted = check_admission(action->window, action->error);
    /* A player who is not allowed to save can still look at their other characters. */
    if ((!is_admitted && !text_equal(action->name, "change_slot")) ||
        !check_character_id(action, json_member(action->message->root, "character_id"))) {
        return false;
    }
    action->character = player_character(action->service, action->player, action->save_slot);
    if (!kind->run(action)) {
        return false;
    }
    if (is_admitted) {
        admit(action->window);
        /* Even a change to nothing is saved, or after a crash it could run again behind a later one. */
        mark_unsaved(action->service, action->player);
    }
    return true;
}

/* `update` holds nothing but the reply yet. */
static void note_progress(const Action *action, bool is_edit, const Buffer *update) {
    Progress *progress = player_progress(action->player, action->window->name);
    progress->save_slot = action->window->save_slot;
    if (action->seq > progress->applied) {
        progress->applied = action->seq;
        player_keep_reply(action->player, is_edit && !update->failed
                                              ? (Span){update->data + 1, update->size - 1}
                                              : span_of(""));
    }
}

/* True if it changed anything. */
static bool answer(Action *action, Span message, JsonDocument *document) {
    const ActionKind *kind =
        json_parse(document, message, action->error) ? open_envelope(action, document->root) : NULL;
    bool is_edit = kind && kind->changes_state;
    const Progress *progress = player_progress(action->player, action->window->name);
    if (is_edit && action->seq > 0 && action->seq <= progress->applied) {
        if (action->seq == progress->applied && progress->reply) {
            json_write_raw(action->reply, progress->reply);
        }
        repeat_applied(action->window);
        return false;
    }
    bool done = kind && (is_edit ? run_edit(action, kind) : kind->run(action));
    if (!done) {
        refuse(action);
    }
    note_progress(action, is_edit, action->reply->out);
    return done && is_edit;
}

double service_receive(Window *window, Span message) {
    if (window->is_replaced) {
        return 0;
    }
    lk_error error;
    JsonDocument document = {0};
    Update update;
    update_start(&update);
    Player *player = window->player;
    Action action = {window->service,
                     window,
                     player,
                     window->save_slot,
                     .message = &document,
                     .params.error = &error,
                     .reply = &update.writer,
                     .error = &error};
    action.patch.out = &action.patch_text;
    json_open(&action.patch, '{');
    window->service->totals.actions++;

    bool has_changed = answer(&action, message, &document);
    if (has_changed) {
        write_state(&update.writer, window);
    }
    write_acknowledgement(&update.writer, window);
    update_send(&update, window);
    if (has_changed && player->windows->of_player.next) {
        tell_player(player);
    }
    player_trim(player, true);
    buffer_free(&action.patch_text);
    json_free(&document);
    return spend_allowance(window, message.length + player->save_slots[action.save_slot - 1].size);
}
