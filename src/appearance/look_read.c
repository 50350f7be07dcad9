#include "appearance/look_read.h"

#include "appearance/steps.h"
#include "base/bounds.h"
#include "base/context.h"
#include "icon/icon.h"

typedef const void *EntryReader(LookReader *reader, const Json *entry);

static bool expect(LookReader *reader, const Json *value, JsonType type, const char *what) {
    return value->type == type || JSON_FAIL_EXPECTED(reader->document, value, reader->error, what);
}

static void warn_unknown(LookReader *reader, const Json *member, const FieldSet *set,
                         const FieldSet *other_set) {
    if (!json_wants_warnings(reader->document)) {
        return;
    }
    Suggester suggester = {.wanted = member->key};
    fields_offer(set, &suggester);
    if (other_set) {
        fields_offer(other_set, &suggester);
    }
    json_warn(reader->document, member, "unknown key \"%.60s\" is ignored%s", member->key,
              suggester_wording(&suggester));
}

/* A null leaves an argument at its default. */
static bool read_argument(LookReader *reader, const Field *field, const Json *value, void *record) {
    bool has_alpha = false;
    return value->type == JSON_NULL || read_value(reader, field, value, record, &has_alpha);
}

static bool read_filter_type(LookReader *reader, const Json *filter, FilterType *type) {
    const Json *name = json_member(filter, "type");
    if (!name) {
        return JSON_FAIL(reader->document, filter, reader->error, "a filter needs a \"type\"");
    }
    if (!expect(reader, name, JSON_STRING, "a filter's name")) {
        return false;
    }
    for (*type = 0; *type < FILTER_TYPES; ++*type) {
        if (span_is(span_of(name->text), filter_type_name(*type))) {
            return true;
        }
    }
    Suggester suggester = {.wanted = name->text};
    for (FilterType each = 0; each < FILTER_TYPES; each++) {
        suggester_offer(&suggester, filter_type_name(each));
    }
    return JSON_FAIL(reader->document, name, reader->error, "unknown filter \"%.60s\"%s", name->text,
                     suggester_wording(&suggester));
}

static const void *read_filter(LookReader *reader, const Json *entry) {
    FilterType type = FILTER_ALPHA;
    if (!expect(reader, entry, JSON_OBJECT, "a filter, which is an object") ||
        !read_filter_type(reader, entry, &type)) {
        return NULL;
    }
    Filter filter = filter_defaults(type);
    FieldSet arguments = filter_fields(type);
    JSON_FOR_EACH (member, entry) {
        const Field *field = field_find(&arguments, member->key);
        if (!field && !span_is(span_of(member->key), "type")) {
            warn_unknown(reader, member, &arguments, NULL);
        } else if (field && !read_argument(reader, field, member, &filter)) {
            return NULL;
        }
    }
    return intern(reader->interner, FILTER_SHAPE, &filter, reader->error);
}

static const void *read_verb(LookReader *reader, const Json *entry) {
    return expect(reader, entry, JSON_STRING, "text")
               ? intern(reader->interner, VERB_SHAPE, &entry->text, reader->error)
               : NULL;
}

static bool is_alpha(const Field *field) {
    return field->offset == offsetof(lk_appearance, alpha);
}

static bool has_alpha_digits(const Json *color) {
    Pixel pixel = 0;
    bool has_alpha = false;
    return color && color->type == JSON_STRING && color_parse(color->text, &pixel, &has_alpha, NULL) &&
           has_alpha;
}

/* A colour's alpha digits set `alpha` whichever key comes first, since the order of keys means nothing. */
static inline bool read_member(LookReader *reader, const Field *field, const Json *member,
                               lk_appearance *draft, uint64_t *given) {
    uint64_t bit = field_bit(&appearance_fields, field);
    if (*given & bit) {
        json_warn(reader->document, member, "\"%s\" is given twice; the last one counts", field->name);
    }
    bool is_first_alpha = is_alpha(field) && !(*given & bit);
    *given |= bit;
    if (!read_var(reader, field, member, draft)) {
        return false;
    }
    const Json *color = is_first_alpha ? json_member(member->parent, "color") : NULL;
    if (has_alpha_digits(color)) {
        float stated = draft->alpha;
        read_var(reader, field_find(&appearance_fields, "color"), color, draft);
        if (stated != draft->alpha) {
            json_warn(reader->document, member, "the alpha digits of \"color\" take the place of this");
        }
    }
    return true;
}

static bool read_step_members(LookReader *reader, const Json *entry, const Json *whole, Step *step,
                              lk_appearance *to) {
    JSON_FOR_EACH (member, entry) {
        const Field *argument = field_find(&step_fields, member->key);
        const Field *var = field_find(&appearance_fields, member->key);
        bool done = true;
        if (argument) {
            done = read_argument(reader, argument, member, step);
        } else if (var && whole && (var->traits & STAYS_ON_ASSIGN)) {
            json_warn(reader->document, member,
                      "\"%s\" is ignored beside \"appearance\"; give it a step of its own", var->name);
        } else if (var && var->kind == FIELD_STEPS) {
            json_warn(reader->document, member, "\"animate\" is ignored inside a step");
        } else if (var) {
            done = read_member(reader, var, member, to, &step->vars);
        } else if (member != whole) {
            warn_unknown(reader, member, &step_fields, &appearance_fields);
        }
        if (!done) {
            return false;
        }
    }
    if (has_alpha_digits(json_member(entry, "color"))) {
        step->vars |= field_bit(&appearance_fields, field_find(&appearance_fields, "alpha"));
    }
    step->vars = whole ? WHOLE_APPEARANCE : step->vars;
    return step_check(step, reader->error) || JSON_FAIL_WITHIN(reader->document, entry, reader->error);
}

static const void *read_step(LookReader *reader, const Json *entry) {
    if (!expect(reader, entry, JSON_OBJECT, "a step, which is an object")) {
        return NULL;
    }
    const Json *whole = json_member(entry, "appearance");
    const lk_appearance *target = whole ? read_look(reader, whole, NULL) : &default_appearance;
    if (!target) {
        return NULL;
    }
    Step step = {0};
    lk_appearance to = appearance_draft(target);
    if (read_step_members(reader, entry, whole, &step, &to)) {
        step.to = whole ? appearance_intern(reader->interner, &to, reader->error)
                        : appearance_intern_as_written(reader->interner, &to, reader->error);
    }
    const Step *interned = step.to ? intern(reader->interner, STEP_SHAPE, &step, reader->error) : NULL;
    record_release(step.to);
    draft_release_references(APPEARANCE_SHAPE, &to);
    record_release(whole ? target : NULL);
    return interned;
}

static const void *read_child(LookReader *reader, const Json *entry) {
    return read_look(reader, entry, NULL);
}

static bool fail_too_many(LookReader *reader, const Json *value) {
    error_set(reader->error, LK_ERROR_LIMIT, "past the limit of %d nodes in a look", MAX_LOOK_NODES);
    return JSON_FAIL_WITHIN(reader->document, value, reader->error);
}

static bool set_and_release(LookReader *reader, const lk_list **place, const void **entries, size_t count,
                            bool done) {
    done = done && list_set(reader->interner, place, entries, count, reader->error);
    for (size_t i = 0; i < count; i++) {
        record_release(entries[i]);
    }
    return done;
}

static bool read_list(LookReader *reader, const Json *list, EntryReader *read_entry, const lk_list **place) {
    if (!expect(reader, list, JSON_ARRAY, "a list")) {
        return false;
    }
    if (list->count > MAX_LOOK_NODES) {
        return fail_too_many(reader, list);
    }
    const void **entries = arena_array(reader->arena, list->count, sizeof *entries);
    bool done = entries || FAIL_MEMORY(reader->error);
    size_t count = 0;
    for (const Json *entry = list->first; done && entry; entry = entry->next) {
        entries[count] = read_entry(reader, entry);
        done = entries[count++] != NULL;
    }
    return set_and_release(reader, place, entries, count, done);
}

static bool read_facings(LookReader *reader, const Json *facings, const lk_list **place) {
    const void *looks[FACINGS] = {0};
    bool done = expect(reader, facings, JSON_OBJECT, "an object with the keys south, north, east and west");
    bool has_any = false;
    for (const Json *member = done ? facings->first : NULL; done && member; member = member->next) {
        int index = 0;
        while (index < FACINGS && !span_is(span_of(member->key), dir_names[index])) {
            index++;
        }
        done = index < FACINGS ||
               JSON_FAIL(reader->document, member, reader->error, "a facing is south, north, east or west");
        if (done && member->type != JSON_NULL) {
            record_release(looks[index]);
            looks[index] = read_look(reader, member, NULL);
            done = looks[index] != NULL;
            has_any = true;
        }
    }
    return set_and_release(reader, place, looks, has_any ? FACINGS : 0, done);
}

static bool read_list_var(LookReader *reader, const Field *field, const Json *value, const lk_list **place) {
    static EntryReader *const readers[] = {[FIELD_LOOKS] = read_child,
                                           [FIELD_FILTERS] = read_filter,
                                           [FIELD_VERBS] = read_verb,
                                           [FIELD_STEPS] = read_step};
    if (value->type == JSON_NULL || (value->type == JSON_ARRAY && value->count == 0)) {
        return list_set(reader->interner, place, NULL, 0, reader->error);
    }
    /* Animation tells whether a list has changed by its pointer. An object of repeated keys is not searched,
     * as that would be done for each. */
    reader->is_drawn_once = reader->is_drawn_once && value->parent->count <= appearance_fields.count &&
                            !json_member(value->parent, "animate");
    if (field->kind == FIELD_FACINGS) {
        return read_facings(reader, value, place);
    }
    return read_list(reader, value, readers[field->kind], place) &&
           (field->kind != FIELD_STEPS || steps_drop_replaced(place, reader->error));
}

bool read_var(LookReader *reader, const Field *field, const Json *value, lk_appearance *draft) {
    if (field_is_list(field)) {
        return read_list_var(reader, field, value, field_in(field, draft));
    }
    if (value->type == JSON_NULL) {
        field_copy(field, draft, &default_appearance);
        return true;
    }
    bool has_alpha = false;
    if (!read_value(reader, field, value, draft, &has_alpha)) {
        return false;
    }
    if (has_alpha) {
        draft->alpha = (float)to_byte(draft->color.rows[ALPHA][ALPHA]);
        draft->color.rows[ALPHA][ALPHA] = 1;
    }
    return true;
}

static const lk_appearance *read_name(LookReader *reader, const Json *name) {
    const lk_appearance *look = reader->names->find(reader->names->state, name->text, reader->error);
    if (!look) {
        json_locate(reader->document, name, reader->error);
    }
    return look;
}

static bool is_character_key(const char *key) {
    static const char *const keys[] = {"character", "species",      "real_name",     "job",
                                       "skin_tone", "body_type",    "body_size",     "hairstyle_name",
                                       "height",    "loadout_list", "body_markings", "mutant_colors_color",
                                       "augments",  "preview_pref"};
    bool is_known = strncmp(key, "feature_", strlen("feature_")) == 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        is_known |= span_is(span_of(key), keys[i]);
    }
    return is_known;
}

/* It has one of a character's keys, and no var that could draw anything. */
static bool is_character(const Json *look) {
    bool has_key = false;
    JSON_FOR_EACH (member, look) {
        const Field *field = field_find(&appearance_fields, member->key);
        if (field && (field->kind == FIELD_NAME || field_is_list(field))) {
            return false;
        }
        has_key |= !field && is_character_key(member->key);
    }
    return has_key;
}

const lk_appearance *read_look(LookReader *reader, const Json *look, const lk_appearance *defaults) {
    if (look->type == JSON_STRING && reader->names) {
        return read_name(reader, look);
    }
    if (!(look->parent && json_is_dm_object(look)) &&
        !expect(reader, look, JSON_OBJECT, "a look, which is an object")) {
        return NULL;
    }
    if (++reader->node_count > MAX_LOOK_NODES) {
        fail_too_many(reader, look);
        return NULL;
    }
    if (reader->node_count == 1 && !defaults && is_character(look)) {
        (void)JSON_FAIL(reader->document, look, reader->error,
                        "this is a character, not a look; `likeness dress` makes a look of it");
        return NULL;
    }
    lk_appearance draft = defaults ? appearance_draft(defaults) : default_appearance;
    uint64_t given = 0;
    bool done = true;
    for (const Json *member = look->first; done && member; member = member->next) {
        const Field *field = field_find(&appearance_fields, member->key);
        if (field) {
            done = read_member(reader, field, member, &draft, &given);
        } else {
            warn_unknown(reader, member, &appearance_fields, NULL);
        }
    }
    const lk_appearance *appearance =
        done && reader->is_drawn_once && !draft_has_references(APPEARANCE_SHAPE, &draft)
            ? appearance_in_arena(reader->interner, &draft, reader->arena, reader->error)
            : appearance_finish(reader->interner, &draft, done, reader->error);
    if (done && !appearance) {
        json_locate(reader->document, look, reader->error);
    }
    return appearance;
}

const lk_appearance *lk_appearance_parse(lk_context *context, const char *json, size_t size,
                                         const lk_parse_options *options, lk_error *error) {
    lk_parse_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    JsonDocument document = {.name = chosen.name, .warnings = &chosen.warnings};
    LookReader reader = {
        .interner = &context->interner, .document = &document, .arena = &document.arena, .error = error};
    const lk_appearance *appearance = json_parse(&document, (Span){json, size}, error)
                                          ? read_look(&reader, document.root, chosen.defaults)
                                          : NULL;
    json_free(&document);
    return appearance;
}
