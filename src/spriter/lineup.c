/* Dresses every species in one item. */
#include "base/util.h"
#include "render/renderer.h"
#include "spriter/poster.h"
#include "spriter/showing.h"
#include "spriter/trials.h"

#include <stdio.h>

enum { DEFAULT_SCALE = 3, MOST_SCALE = 16, MOST_SPECIES = 256, MOST_WARNINGS = 64 };

typedef struct {
    lk_error text;
    const Entry *first, *last; /* Of the species that gave it. */
    size_t species_count;
} Warning;

typedef struct {
    lk_renderer *renderer;
    const lk_wardrobe *wardrobe;
    lk_lineup_options options;
    const Entry *entry;   /* Or NULL. */
    const Entry *species; /* The one that is being drawn. */
    bool is_refused;      /* The game does not let it wear the item. */
    Warning warnings[MOST_WARNINGS];
    size_t warning_count, wearer_count;
    lk_error error; /* The latest species' fault. */
} Lineup;

static bool can_be_worn(Kind kind) {
    return kind != KIND_LIMBS && kind != KIND_BODY && kind != KIND_BACKGROUND && kind != KIND_SPECIES;
}

/* An id counts for more than a name, which a hat and the same hat in a hand would share. */
static const Entry *find_in_any_kind(const lk_wardrobe *wardrobe, const char *id, lk_error *error) {
    const Entry *found = NULL;
    const Entry *rival = NULL;
    int best = 0;
    Suggester suggester = {.wanted = id};
    for (Kind kind = 0; kind < KINDS; kind++) {
        const Entry *entry = can_be_worn(kind) ? wardrobe_find(wardrobe, kind, NULL, id) : NULL;
        int rank = entry ? 2 + 2 * span_is(span_of(id), entry->id) - (kind == KIND_HELD) : 0;
        rival = rank > best ? NULL : rank == best && entry ? entry : rival;
        found = rank > best ? entry : found;
        best = MAX(best, rank);
    }
    for (Kind kind = 0; !found && kind < KINDS; kind++) {
        for (size_t i = 0; can_be_worn(kind) && i < wardrobe->entries[kind].count; i++) {
            suggester_offer(&suggester, wardrobe->entries[kind].items[i]->id);
            suggester_offer(&suggester, wardrobe->entries[kind].items[i]->name);
        }
    }
    if (!found) {
        error_set(error, LK_ERROR_NOT_FOUND, "nothing to wear is called \"%.100s\"%s", id,
                  suggester_wording(&suggester));
    } else if (rival) {
        error_set(error, LK_ERROR_INPUT, "\"%.100s\" is both %s and %s; give its kind", id,
                  kind_names[found->kind].name, kind_names[rival->kind].name);
    }
    return rival ? NULL : found;
}

static const Entry *find_item(const lk_wardrobe *wardrobe, const char *kind_name, const char *id,
                              lk_error *error) {
    if (!kind_name) {
        return find_in_any_kind(wardrobe, id, error);
    }
    Kind kind = kind_named(kind_name);
    if (kind == KINDS || !can_be_worn(kind)) {
        error_set(error, LK_ERROR_INPUT, "\"%.60s\" is no kind of thing to wear", kind_name);
        return NULL;
    }
    const Entry *entry = wardrobe_find(wardrobe, kind, NULL, id);
    if (!entry) {
        wardrobe_explain_missing(wardrobe, kind, NULL, id, error);
    }
    return entry;
}

/* A game's warning starts with the character's key. Under these it is about the item, since the wearer has
 * nothing else. NULL for any other. */
static const char *refusal_in(const char *message) {
    static const char *const keys[] = {"loadout_list: ", "held_left: ", "held_right: "};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strncmp(message, keys[i], strlen(keys[i])) == 0) {
            return message + strlen(keys[i]);
        }
    }
    return NULL;
}

/* Every species would say the same of a missing state, so those are counted. */
static void count_warning(Lineup *lineup, const char *message) {
    Warning met = {.first = lineup->species};
    error_set(&met.text, LK_OK, "%s", message);
    size_t at = 0;
    while (at < lineup->warning_count && !text_equal(lineup->warnings[at].text.message, met.text.message)) {
        at++;
    }
    if (at == MOST_WARNINGS) {
        return;
    }
    if (at == lineup->warning_count) {
        lineup->warnings[lineup->warning_count++] = met;
    }
    lineup->warnings[at].species_count += lineup->warnings[at].last != lineup->species;
    lineup->warnings[at].last = lineup->species;
}

/* The indented lines of a run-time error's stack are left out. */
static void note_warning(void *state, const char *message) {
    Lineup *lineup = state;
    const char *refusal = refusal_in(message);
    if (refusal) {
        lineup->is_refused = true;
        report_warning(&lineup->options.warnings, "%s: %s", lineup->species->name, refusal);
    } else if (*message != ' ') {
        count_warning(lineup, message);
    }
}

static void report_counted_warnings(const Lineup *lineup) {
    const lk_warnings *listener = &lineup->options.warnings;
    for (const Warning *each = lineup->warnings; each < lineup->warnings + lineup->warning_count; each++) {
        if (each->species_count == 1) {
            report_warning(listener, "%s: %s", each->first->name, each->text.message);
        } else if (each->species_count < lineup->wearer_count) {
            report_warning(listener, "%s and %zu other species: %s", each->first->name,
                           each->species_count - 1, each->text.message);
        } else {
            report_warning(listener, "%s", each->text.message);
        }
    }
}

/* The wearer has nothing else of that slot, and a game does not name every sprite's slot. */
static bool is_piece_of(const Piece *piece, const Entry *entry) {
    const Entry *drawn = piece->entry;
    bool is_same_slot = !drawn->slot || drawn->slot == entry->slot || entry->kind == KIND_HELD;
    return drawn == entry || (entry->is_games && drawn->kind == entry->kind && is_same_slot);
}

static bool shows_any_of(const Collector *collector, const Entry *entry) {
    bool shows = !entry || !(fills_slot(entry->kind) || entry->kind == KIND_MARKING);
    for (size_t i = 0; i < piece_count(collector); i++) {
        shows |= entry && is_piece_of(piece_at(collector, i), entry);
    }
    return shows;
}

static void draw_wearer(Lineup *lineup, const lk_character *character, PosterCell *cell) {
    const lk_lineup_options *chosen = &lineup->options;
    lk_warnings warnings = {note_warning, lineup};
    TrialPieces tried = {
        .collector = {lineup->wardrobe, lineup->renderer->context, &warnings, .error = &lineup->error}};
    lk_outfit outfit = lineup->entry ? outfit_to_show(lineup->entry->kind) : LK_OUTFIT_UNDERWEAR;
    lk_draw_options options = {
        .size = sizeof options, .background_color = POSTER_CELL_COLOR, .limits = chosen->limits};
    const lk_appearance *look =
        collect_with_trials(&tried, character, outfit, chosen->trials, chosen->trial_count)
            ? assemble(&tried.collector, &tried.placement)
            : NULL;
    cell->picture = look ? lk_draw(lineup->renderer, look, &options, &lineup->error) : NULL;
    cell->note = shows_any_of(&tried.collector, lineup->entry) ? NULL : "not shown";
    cell->note = lineup->is_refused ? "Cannot wear it" : cell->note;
    cell->note = cell->picture ? cell->note : "Cannot be drawn";
    lk_appearance_release(look);
    trial_pieces_free(&tried);
}

static const lk_character *wearer_of(Lineup *lineup, const Entry *species) {
    const Entry *entry = lineup->entry;
    bool is_feminine = lineup->options.feminine || (entry && entry->needs.wanted & FEMININE);
    const char *json = is_feminine ? "{\"" KEY_GENDER "\":\"female\"}" : "{}";
    const Entry *const layers[] = {
        species, entry && entry->kind == KIND_GRADIENT ? hair_for_gradients(lineup->wardrobe) : NULL, entry};
    const lk_character *character =
        lk_character_parse(lineup->wardrobe, json, strlen(json), NULL, &lineup->error);
    for (size_t i = 0; character && i < COUNT_OF(layers); i++) {
        if (layers[i]) {
            const lk_character *before = character;
            character = character_try_on(before, layers[i], &lineup->error);
            lk_character_release(before);
        }
    }
    return character;
}

static bool must_stop(const Lineup *lineup) {
    return lineup->error.status == LK_ERROR_MEMORY || lineup->error.status == LK_ERROR_LIMIT;
}

static bool is_wanted(const Lineup *lineup, const Entry *species) {
    bool is_named = lineup->options.species_count == 0;
    for (size_t i = 0; i < lineup->options.species_count; i++) {
        is_named |=
            wardrobe_find(lineup->wardrobe, KIND_SPECIES, NULL, lineup->options.species[i]) == species;
    }
    return is_named && !species->body;
}

static bool look_alike(const lk_picture *a, const lk_picture *b) {
    Rect area = a->sheet.area;
    if (memcmp(&area, &b->sheet.area, sizeof area) != 0 || a->info.x != b->info.x || a->info.y != b->info.y) {
        return false;
    }
    for (int y = area.top; y < area.bottom; y++) {
        if (memcmp(image_at(&a->sheet, area.left, y), image_at(&b->sheet, area.left, y),
                   (size_t)rect_width(area) * sizeof(Pixel)) != 0) {
            return false;
        }
    }
    return true;
}

static bool repeats_any(const PosterCell *cells, const PosterCell *last) {
    for (const PosterCell *cell = cells; last->picture && cell < last; cell++) {
        if (cell->picture && !cell->note == !last->note && look_alike(cell->picture, last->picture)) {
            return true;
        }
    }
    return false;
}

/* False if none could be drawn, or it had to stop. */
static bool fill_cells(Lineup *lineup, PosterCell *cells, size_t *count) {
    const EntryList *species = &lineup->wardrobe->entries[KIND_SPECIES];
    int64_t pixels = 0;
    error_set(&lineup->error, LK_ERROR_INPUT, "the wardrobe has no species that wears things");
    for (size_t i = 0; i < species->count && !must_stop(lineup); i++) {
        if (!is_wanted(lineup, species->items[i])) {
            continue;
        }
        PosterCell *cell = &cells[(*count)++];
        *cell = (PosterCell){.label = species->items[i]->name, .note = "Cannot wear it"};
        const lk_character *character = wearer_of(lineup, species->items[i]);
        if (character) {
            lineup->species = species->items[i];
            lineup->is_refused = false;
            lineup->wearer_count++;
            draw_wearer(lineup, character, cell);
        }
        if (character && !cell->picture && pixels > 0) {
            count_warning(lineup, lineup->error.message);
        }
        lk_character_release(character);
        if (lineup->options.distinct && repeats_any(cells, cell)) {
            lk_picture_free(cell->picture);
            --*count;
            continue;
        }
        pixels += cell->picture ? rect_area(cell->picture->sheet.area) : 0;
        if (pixels > MOST_POSTER_PIXELS) {
            error_set(&lineup->error, LK_ERROR_LIMIT, "the wearers are past the limit of 32 M pixels in all");
        }
    }
    return pixels > 0 && !must_stop(lineup);
}

static lk_picture *draw_lineup(Lineup *lineup, lk_error *error) {
    const lk_lineup_options *options = &lineup->options;
    PosterCell cells[MOST_SPECIES];
    Poster poster = {.cells = cells,
                     .scale = options->scale ? options->scale : DEFAULT_SCALE,
                     .columns = options->columns};
    lk_picture *picture = NULL;
    bool is_filled = fill_cells(lineup, cells, &poster.count);
    report_counted_warnings(lineup);
    if (is_filled) {
        char subtitle[256];
        const Entry *entry = lineup->entry;
        const char *state = options->trial_count && options->trials->state ? options->trials->state : "";
        (void)snprintf(subtitle, sizeof subtitle, "%s: %s", entry ? kind_names[entry->kind].name : "slot",
                       entry ? entry->id : options->trials->slot);
        poster.title = options->title ? options->title : entry ? entry->name : state;
        poster.subtitle = subtitle;
        picture = draw_poster(&poster, error);
    } else {
        error_set(error, lineup->error.status, "%s", lineup->error.message);
    }
    for (size_t i = 0; i < poster.count; i++) {
        lk_picture_free(cells[i].picture);
    }
    return picture;
}

static bool check_order(Lineup *lineup, lk_error *error) {
    const lk_lineup_options *options = &lineup->options;
    if (options->scale < 0 || options->scale > MOST_SCALE || options->columns < 0) {
        return FAIL(error, LK_ERROR_INPUT, "a line-up takes a scale of 1 to %d, and 1 or more columns",
                    MOST_SCALE);
    }
    if (lineup->wardrobe->entries[KIND_SPECIES].count > MOST_SPECIES) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %d species in a line-up", MOST_SPECIES);
    }
    for (size_t i = 0; i < options->species_count; i++) {
        const Entry *species = wardrobe_find(lineup->wardrobe, KIND_SPECIES, NULL, options->species[i]);
        if (!species) {
            wardrobe_explain_missing(lineup->wardrobe, KIND_SPECIES, NULL, options->species[i], error);
            return false;
        }
        if (species->body) {
            return FAIL(error, LK_ERROR_INPUT, "the species \"%.100s\" wears nothing", species->id);
        }
    }
    if (!options->id) {
        return options->trial_count > 0 ||
               FAIL(error, LK_ERROR_INPUT, "a line-up needs an entry's id, or a state to try on");
    }
    lineup->entry = find_item(lineup->wardrobe, options->kind, options->id, error);
    return lineup->entry != NULL;
}

lk_picture *lk_lineup(lk_renderer *renderer, const lk_wardrobe *wardrobe, const lk_lineup_options *options,
                      lk_error *error) {
    Lineup lineup = {.renderer = renderer, .wardrobe = wardrobe};
    copy_options(&lineup.options, sizeof lineup.options, options);
    return check_order(&lineup, error) ? draw_lineup(&lineup, error) : NULL;
}
