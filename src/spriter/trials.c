#include "spriter/trials.h"

#include "base/util.h"
#include "icon/library.h"

#include <stdlib.h>

static const Slot *require_slot(const lk_wardrobe *wardrobe, const char *id, lk_error *error) {
    const Slot *slot = id ? wardrobe_slot(wardrobe, id) : NULL;
    if (!slot) {
        Suggester suggester = {.wanted = id ? id : ""};
        for (size_t i = 0; i < wardrobe->slot_count; i++) {
            suggester_offer(&suggester, wardrobe->slots[i].id);
        }
        error_set(error, LK_ERROR_NOT_FOUND, "no slot \"%.60s\"%s", suggester.wanted,
                  suggester_wording(&suggester));
    }
    return slot;
}

/* Whether the state has a word in capitals that the pattern has too, as "m_tail_cat_BEHIND" might. */
static bool shares_layer_word(const char *pattern, const char *state) {
    for (Span rest = span_of(state); rest.length > 0;) {
        Span word = span_take(&rest, '_');
        bool is_capitals = word.length > 2;
        for (size_t i = 0; i < word.length; i++) {
            is_capitals &= word.start[i] >= 'A' && word.start[i] <= 'Z';
        }
        for (Span others = span_of(is_capitals ? pattern : ""); others.length > 0;) {
            Span other = span_take(&others, '_');
            if (other.length == word.length && memcmp(other.start, word.start, word.length) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A game names a part's layer in its state, so the slot's own entries show what each such word means. */
static float layer_for(const lk_wardrobe *wardrobe, const Slot *slot, const char *state) {
    for (size_t i = 0; i < slot->entries.count; i++) {
        const Entry *entry = slot->entries.items[i];
        for (const Sprite *sprite = entry->sprites; sprite < entry->sprites + entry->sprite_count; sprite++) {
            if (sprite->layer != 0 && shares_layer_word(sprite->state, state)) {
                return sprite->layer;
            }
        }
    }
    return slot->layer != 0 ? slot->layer : wardrobe->zones[slot->zone == NO_ZONE ? CHEST : slot->zone].layer;
}

static bool is_of_later_slot(const Figure *figure, const Piece *piece, const Slot *slot) {
    const lk_wardrobe *wardrobe = figure->character->wardrobe;
    bool is_later = false;
    for (size_t i = slot_index(wardrobe, slot) + 1; i < wardrobe->slot_count; i++) {
        is_later |= piece->entry == figure->worn[i].entry || piece->entry->slot == &wardrobe->slots[i];
    }
    return is_later;
}

/* Slots on one layer are drawn in their order, so it goes where its slot's own piece would. */
static bool insert_piece(Collector *collector, const Figure *figure, const Piece *piece) {
    size_t count = piece_count(collector);
    size_t place = 0;
    while (place < count && !is_of_later_slot(figure, piece_at(collector, place), piece->entry->slot)) {
        place++;
    }
    if (!collect_piece(collector, piece)) {
        return false;
    }
    memmove(piece_at(collector, place + 1), piece_at(collector, place), (count - place) * sizeof *piece);
    *piece_at(collector, place) = *piece;
    return true;
}

static bool open_trial(TrialPieces *tried, const lk_trial *trial, size_t index) {
    lk_error *error = tried->collector.error;
    const char *name = trial->state ? trial->state : "";
    tried->colors[index] = OPAQUE_WHITE;
    if (!trial->icon) {
        return FAIL(error, LK_ERROR_INPUT, "a state to try on needs its icon");
    }
    if (trial->color && !color_parse(trial->color, &tried->colors[index], &(bool){false}, error)) {
        return false;
    }
    tried->icons[index] = library_acquire(tried->collector.context, trial->icon, error);
    if (!tried->icons[index]) {
        return false;
    }
    const lk_icon *icon = cache_value(tried->icons[index]);
    if (!icon_find_state(icon, name, false)) {
        icon_explain_missing_state(icon, name, error);
        return FAIL_WITHIN(error, "%s", icon_label(trial->icon));
    }
    return true;
}

static bool collect_trial(TrialPieces *tried, const Figure *figure, const lk_trial *trial, size_t index) {
    Collector *collector = &tried->collector;
    const Slot *slot = wardrobe_slot(collector->wardrobe, trial->slot);
    const char *name = trial->state ? trial->state : "";
    const lk_icon *icon = cache_value(tried->icons[index]);
    tried->entries[index] = (Entry){.kind = slot->kind, .name = name, .slot = slot};
    /* The game centres a sprite that is wider than a tile. One that is only taller stands on it. */
    int left = (TILE - icon->info.width) / 2;
    int bottom = left != 0 ? (TILE - icon->info.height) / 2 : 0;
    Piece piece = {.icon = trial->icon,
                   .state = name,
                   .width = icon->info.width,
                   .height = icon->info.height,
                   .entry = &tried->entries[index],
                   .tint = &untinted,
                   .color = color_from_pixel(tried->colors[index]),
                   .layer = layer_for(collector->wardrobe, slot, name),
                   .x = (float)left,
                   .y = (float)bottom,
                   .alpha = 255,
                   .zone = slot->zone,
                   .follows_zone = slot->zone != NO_ZONE,
                   .blocks = true,
                   .stencils[COVERING] = figure->worn[slot_index(collector->wardrobe, slot)].covering};
    return insert_piece(collector, figure, &piece);
}

bool collect_with_trials(TrialPieces *tried, const lk_character *character, lk_outfit outfit,
                         const lk_trial *trials, size_t count) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    lk_error *error = tried->collector.error;
    if (count > MOST_TRIALS) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d states tried on at once", MOST_TRIALS);
    }
    /* With those slots emptied, what they held no longer hides anything. */
    size_t size = sizeof *character + wardrobe->slot_count * sizeof(Choice);
    lk_character *stripped = malloc(size);
    if (!stripped) {
        return FAIL_MEMORY(error);
    }
    /* Other threads may be counting references, so that field is left out. */
    size_t start = offsetof(lk_character, wardrobe);
    memcpy((char *)stripped + start, (const char *)character + start, size - start);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        const Slot *slot = require_slot(wardrobe, trials[i].slot, error);
        done = slot && open_trial(tried, &trials[i], i);
        if (done) {
            stripped->choices[slot_index(wardrobe, slot)] = (Choice){.is_chosen = true};
        }
    }
    Figure figure;
    figure_of(&figure, stripped, outfit);
    done = done && survey_figure(&tried->collector, &figure, trials, count) &&
           collect_whole(&tried->collector, &figure);
    tried->placement = figure.placement;
    for (size_t i = 0; done && i < count; i++) {
        size_t slot = slot_index(wardrobe, wardrobe_slot(wardrobe, trials[i].slot));
        done = figure.tried_slots & BIT(slot) || collect_trial(tried, &figure, &trials[i], i);
    }
    free(stripped);
    return done;
}

void trial_pieces_free(TrialPieces *tried) {
    collector_free(&tried->collector);
    for (size_t i = 0; i < MOST_TRIALS; i++) {
        cache_unpin(tried->icons[i]);
    }
}
