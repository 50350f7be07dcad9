#include "wardrobe/names.h"

#include "base/base64.h"
#include "base/util.h"
#include "recipe/greyscale_path.h"
#include "wardrobe/pattern.h"
#include "wardrobe/wardrobe.h"

#include <stdio.h>

enum { MOST_VARIABLES_IN_PATH = 64, MOST_SPELLINGS = 1 << 22 };

typedef struct {
    PatternScope scope;
    Roots *roots;
    size_t spellings;
    Buffer name;
    lk_error *error;
} Namer;

static bool name_config(void *roots, const char *id, const char *path, const char *template_path,
                        lk_error *error) {
    (void)id;
    return roots_add_name(roots, path, error) && roots_add_name(roots, template_path, error);
}

/* A name that makes no sense is reported when it is drawn. */
static bool name_icon(Namer *namer, const char *name) {
    lk_error fault = {0};
    if (name && is_greyscale_path(name)) {
        greyscale_path_visit(name, name_config, namer->roots, &fault);
    } else if (name && !is_data_url(name)) {
        roots_add_name(namer->roots, name, &fault);
    }
    return fault.status != LK_ERROR_MEMORY || FAIL_MEMORY(namer->error);
}

/* The first {variable} that is one of the wardrobe's own, and where it stands. */
static const Variable *find_variable(const lk_wardrobe *wardrobe, const char *pattern, Span *place) {
    for (const char *brace = strchr(pattern, '{'); brace;
         brace = strchr(brace + 1 + (brace[1] == '{'), '{')) {
        Span name = {brace + 1, strcspn(brace + 1, "}")};
        for (size_t i = 0; name.start[name.length] && i < wardrobe->variable_count; i++) {
            if (span_is(name, wardrobe->variables[i].name)) {
                *place = (Span){brace, name.length + 2};
                return &wardrobe->variables[i];
            }
        }
    }
    return NULL;
}

__attribute__((noinline)) static bool append_expanded(Namer *namer, Span pattern) {
    char part[PATH_SIZE];
    char text[PATH_SIZE] = "";
    (void)snprintf(part, sizeof part, "%.*s", (int)pattern.length, pattern.start);
    bool is_sound = pattern_expand(&namer->scope, part, text, NULL);
    buffer_append_text(&namer->name, is_sound ? text : "");
    return is_sound;
}

/* Names each spelling of the rest of a pattern, after what `namer->name` holds. */
static bool name_spellings(Namer *namer, const char *rest, int depth) {
    if (++namer->spellings > MOST_SPELLINGS || depth > MOST_VARIABLES_IN_PATH) {
        return FAIL(namer->error, LK_ERROR_LIMIT,
                    "%s: icon paths are past the limit of 4 M spellings, or of 64 variables in one",
                    namer->scope.entry->origin);
    }
    Span place = {rest + strlen(rest), 0};
    const Variable *variable = find_variable(namer->scope.wardrobe, rest, &place);
    if (!append_expanded(namer, (Span){rest, (size_t)(place.start - rest)})) {
        return true;
    }
    if (!variable) {
        return buffer_finish(&namer->name, namer->error) && name_icon(namer, namer->name.data);
    }
    size_t size = namer->name.size;
    bool has_fallback = false;
    bool done = true;
    for (size_t i = 0; done && i < variable->case_count + !has_fallback; i++) {
        const VariableCase *option = i < variable->case_count ? &variable->cases[i] : NULL;
        has_fallback |= option && needs_met(option->needs, 0) && !option->needs.unwanted;
        namer->name.size = size;
        buffer_append_text(&namer->name, option ? option->text : "");
        done = name_spellings(namer, place.start + place.length, depth + 1);
    }
    return done;
}

static bool name_pattern(Namer *namer, const char *pattern) {
    if (!pattern || !strchr(pattern, '{')) {
        return name_icon(namer, pattern);
    }
    bool done = true;
    for (int zone = text_holds_any_case(pattern, "{zone}") ? 0 : NO_ZONE; done && zone <= NO_ZONE; zone++) {
        namer->scope.zone = (Zone)zone;
        buffer_clear(&namer->name);
        done = name_spellings(namer, pattern, 0);
    }
    return done;
}

static bool name_alterations(Namer *namer, const Alteration *first) {
    bool done = true;
    for (const Alteration *other = first; done && other; other = other->next) {
        done = name_pattern(namer, other->source.icon);
    }
    return done;
}

static bool name_stencils(Namer *namer, const Stencil *stencils, size_t count) {
    bool done = true;
    for (size_t i = 0; done && stencils && i < count; i++) {
        done = name_icon(namer, stencils[i].icon);
    }
    return done;
}

static bool name_entry(Namer *namer, const Entry *entry) {
    Paints paints = paints_for(entry, NULL, plain_body_colors);
    namer->scope.entry = entry;
    namer->scope.paints = &paints;
    bool done =
        name_stencils(namer, entry->masks, namer->scope.wardrobe->slot_count) &&
        (entry->kind != KIND_HEIGHT || name_stencils(namer, entry->height.maps, entry->height.map_count));
    for (size_t i = 0; done && i < entry->sprite_count; i++) {
        const Sprite *sprite = &entry->sprites[i];
        done = name_pattern(namer, sprite->icon) && name_alterations(namer, sprite->instead) &&
               name_alterations(namer, sprite->cuts);
    }
    namer->scope.paints = NULL;
    return done;
}

bool wardrobe_name_files(const lk_wardrobe *wardrobe, Roots *roots, lk_error *error) {
    Namer namer = {.scope.wardrobe = wardrobe, .roots = roots, .error = error};
    bool done = true;
    for (int zone = 0; done && zone < ZONES; zone++) {
        done = name_icon(&namer, wardrobe->zones[zone].near.icon) &&
               name_icon(&namer, wardrobe->zones[zone].far.icon);
    }
    for (Kind kind = 0; kind < KINDS; kind++) {
        for (size_t i = 0; done && i < wardrobe->entries[kind].count; i++) {
            done = name_entry(&namer, wardrobe->entries[kind].items[i]);
        }
    }
    buffer_free(&namer.name);
    return done;
}
