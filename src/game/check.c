#include "game/check.h"

#include "base/hash.h"
#include "base/util.h"
#include "game/listing.h"
#include "spriter/fitting.h"
#include "spriter/model.h"
#include "spriter/showing.h"

typedef struct {
    const lk_warnings *faults;
    World *world;
    const Entry *entry;
    Table reported; /* A fault of the body is told once, and not for all that it wears. */
    Arena arena;
    bool is_out_of_memory;
} Check;

static void report(void *state, const char *message) {
    Check *check = state;
    uint64_t hash = hash_text(message);
    if (table_find(&check->reported, hash, NULL, NULL)) {
        return;
    }
    TableLink *link = arena_take(&check->arena, sizeof *link);
    check->is_out_of_memory |= !link || !table_insert(&check->reported, link, hash);
    const Entry *entry = check->entry;
    const Json *aliases = json_member(entry->json, "aliases");
    const char *type = *entry->id != '/' && aliases && aliases->count > 0 ? aliases->first->text : entry->id;
    const char *file = NULL;
    uint32_t line = 0;
    lk_error place = {0};
    if (world_find_type(check->world, (Span){type, strcspn(type, ":")}, &file, &line)) {
        error_set(&place, LK_OK, "%s:%u: ", file, line);
    }
    report_warning(check->faults, "%s%s \"%s\": %s", place.message, kind_names[entry->kind].name, entry->id,
                   message);
}

static void check_entry(Check *check, const lk_character *blank, lk_context *context) {
    lk_error error;
    const lk_character *model = model_wearing(blank, check->entry, NULL, NULL, NULL);
    if (model && !report_missing_states(model, outfit_to_show(check->entry->kind), context,
                                        &(lk_warnings){report, check}, &error)) {
        check->is_out_of_memory |= error.status == LK_ERROR_MEMORY;
        report(check, error.message);
    }
    lk_character_release(model);
}

/* Most things that can be held have no sprite for it, and that is no fault. */
static bool is_checked(const Entry *entry) {
    return entry->is_games && entry->kind != KIND_LIMBS && entry->kind != KIND_BACKGROUND &&
           entry->kind != KIND_QUIRK && !json_member(entry->json, "unseen");
}

bool game_check(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                lk_error *error) {
    Check check = {.faults = faults, .world = game_of(wardrobe)->world};
    const lk_character *blank = lk_character_parse(wardrobe, "{}", 2, NULL, error);
    /* Species come first, so that their faults are not laid on what they wear. */
    for (Kind turn = 0; blank && turn < KINDS; turn++) {
        const EntryList *entries = &wardrobe->entries[(turn + KIND_SPECIES) % KINDS];
        for (size_t i = 0; i < entries->count && !check.is_out_of_memory; i++) {
            check.entry = entries->items[i];
            if (is_checked(check.entry)) {
                check_entry(&check, blank, context);
            }
        }
    }
    bool done = blank && (!check.is_out_of_memory || FAIL_MEMORY(error));
    lk_character_release(blank);
    table_free(&check.reported);
    arena_free(&check.arena);
    return done;
}
