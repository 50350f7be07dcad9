/* Tries every sprite in every way that some character could wear it. */
#include "base/hash.h"
#include "base/util.h"
#include "wardrobe/pattern.h"
#include "wardrobe/pieces.h"

enum { MOST_VARYING_TRAITS = 8 };

typedef struct {
    Collector collector;
    const lk_warnings *faults;
    Table reported;
    Arena arena;
    lk_error failure;
    bool is_out_of_memory;
    bool is_drawn; /* True if any sprite of the current entry is drawn. */
} Check;

static void report_once(void *state, const char *message) {
    Check *check = state;
    uint64_t hash = hash_bytes(message, strlen(message), 0);
    if (table_find(&check->reported, hash, NULL, NULL)) {
        return;
    }
    TableLink *link = arena_take(&check->arena, sizeof *link);
    check->is_out_of_memory |= !link || !table_insert(&check->reported, link, hash);
    report_warning(check->faults, "%s", message);
}

static void report_unless(Check *check, bool done) {
    if (!done && check->failure.status == LK_ERROR_MEMORY) {
        check->is_out_of_memory = true;
    } else if (!done) {
        report_once(check, check->failure.message);
    }
}

static Traits varying_traits(const Check *check, const Wearing *wearing, const Sprite *sprite) {
    PatternScope scope = {check->collector.wardrobe, wearing->entry, &wearing->paints, NO_ZONE, 0, 0};
    char name[PATH_SIZE];
    pattern_expand(&scope, sprite->icon, name, NULL);
    pattern_expand(&scope, sprite->state, name, NULL);
    Traits traits = scope.consulted;
    while (__builtin_popcountll(traits) > MOST_VARYING_TRAITS) {
        traits &= traits - 1;
    }
    return traits;
}

static void check_sprite(Check *check, Wearing *wearing, const Sprite *sprite, Zone zone) {
    const Entry *entry = wearing->entry;
    Traits varying = varying_traits(check, wearing, sprite) & ~entry->needs.unwanted;
    Traits some = 0;
    do {
        wearing->traits = some | sprite->when.wanted | entry->needs.wanted | entry->traits;
        if (is_limb_set(entry->kind)) {
            wearing->traits = limb_traits(entry, zone, wearing->traits);
        } else if (sprite->zones) {
            wearing->traits &= zone_shapes(zone) | ~(Traits)(DIGITIGRADE | MUSCULAR);
        }
        report_unless(check, collect_sprite(&check->collector, wearing, sprite, zone, WHOLE_ENTRY));
        for (const Alteration *other = sprite->instead; other; other = other->next) {
            Wearing suited = *wearing;
            suited.traits |= other->when.wanted;
            report_unless(check, collect_sprite(&check->collector, &suited, sprite, zone, WHOLE_ENTRY));
        }
        check->is_drawn |= piece_count(&check->collector) > 0;
        keep_pieces(&check->collector, 0);
        some = (some - varying) & varying;
    } while (some);
}

/* The zones that a sprite with none of its own is drawn for. */
static unsigned zones_worn_on(const lk_wardrobe *wardrobe, const Entry *entry) {
    unsigned zones = 0;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Slot *slot = &wardrobe->slots[i];
        zones |= slot->kind == entry->kind && (!entry->slot || entry->slot == slot) ? 1U << slot->zone : 0;
    }
    return zones ? zones : 1U << entry->zone;
}

static void check_stencils(Check *check, const Entry *entry, const Stencil *stencils, size_t count) {
    for (size_t i = 0; stencils && i < count; i++) {
        bool done = !stencils[i].icon || check_stencil(&check->collector, &stencils[i]);
        if (!done && entry) {
            error_prefix(&check->failure, "%s: %s \"%.80s\"", entry->origin, kind_names[entry->kind].name,
                         entry->id);
        }
        report_unless(check, done);
    }
}

static void check_entry(Check *check, const Entry *entry) {
    const lk_wardrobe *wardrobe = check->collector.wardrobe;
    Wearing wearing = {.entry = entry, .paints = paints_for(entry, NULL, plain_body_colors), .layer = -1};
    check->is_drawn = false;
    for (size_t i = 0; i < entry->sprite_count; i++) {
        const Sprite *sprite = &entry->sprites[i];
        for (const Alteration *cut = sprite->cuts; cut; cut = cut->next) {
            check_stencils(check, entry, &cut->source, 1);
        }
        for (unsigned left = sprite->zones ? sprite->zones : zones_worn_on(wardrobe, entry); left;
             left &= left - 1) {
            check_sprite(check, &wearing, sprite, (Zone)__builtin_ctz(left));
        }
    }
    if (!check->is_drawn && entry->sprite_count > 0) {
        /* Each may be optional, but not all at once. */
        Sprite first = entry->sprites[0];
        first.is_optional = false;
        check_sprite(check, &wearing, &first,
                     (Zone)__builtin_ctz(first.zones ? first.zones : zones_worn_on(wardrobe, entry)));
    }
    check_stencils(check, entry, entry->masks, wardrobe->slot_count);
    if (entry->kind == KIND_HEIGHT) {
        check_stencils(check, entry, entry->height.maps, entry->height.map_count);
    }
    collector_free(&check->collector);
}

bool lk_wardrobe_check(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                       size_t *count, lk_error *error) {
    Check check = {.faults = faults};
    lk_warnings once = {report_once, &check};
    check.collector =
        (Collector){.wardrobe = wardrobe, .context = context, .warnings = &once, .error = &check.failure};
    for (int zone = 0; zone < ZONES; zone++) {
        check_stencils(&check, NULL, (Stencil[]){wardrobe->zones[zone].near, wardrobe->zones[zone].far}, 2);
    }
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; i < wardrobe->entries[kind].count && !check.is_out_of_memory; i++) {
            check_entry(&check, wardrobe->entries[kind].items[i]);
        }
    }
    bool done = !wardrobe->game || wardrobe->game->check(wardrobe, context, &once, error);
    *count = check.reported.count;
    collector_free(&check.collector);
    table_free(&check.reported);
    arena_free(&check.arena);
    return done && (!check.is_out_of_memory || FAIL_MEMORY(error));
}
