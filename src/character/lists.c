#include "character/lists.h"

#include "base/json_source.h"
#include "base/util.h"
#include "character/merge.h"

static double room_in(const lk_character *character, const Preference *list) {
    double room = list->most > 0 ? list->most : MOST_PICKS;
    for (size_t i = 0; i < character->quirk_count; i++) {
        const Json *more = member_of(list->most_with_quirk, character->quirks[i]->id);
        room = more ? MAX(room, more->number) : room;
    }
    return room;
}

Objection objection_to_pick(const lk_character *character, const Preference *list, const Json *choice) {
    const Json *for_species = json_member(choice, "for_species");
    if (for_species && !lists_name(for_species, character->species->id)) {
        return (Objection){.rule = UNSUITED};
    }
    Objection objection = NO_OBJECTION;
    double count = 0;
    for (const Pick *pick = character->picks; pick < character->picks + character->pick_count; pick++) {
        if (pick->choice == choice) {
            return (Objection){ALREADY_WORN, .about = "list"};
        }
        if (pick->list == list && lists_name(json_member(choice, "rivals"), value_of_choice(pick->choice))) {
            objection = (Objection){HAS_RIVAL, .about = json_member(pick->choice, "name")->text};
        }
        count += pick->list == list;
    }
    bool is_full = count >= room_in(character, list) || character->pick_count == MOST_PICKS;
    return is_full && objection.rule == ALLOWED ? (Objection){NO_ROOM, list->name, .budget = count}
                                                : objection;
}

static const Json *find_by_value(const Json *choices, const Json *value) {
    for (const Json *choice = choices ? choices->first : NULL; choice; choice = choice->next) {
        if (json_same(json_member(choice, "value"), value)) {
            return choice;
        }
    }
    return NULL;
}

/* With levels, a member is a choice's key and its level. Without, it is the choice. */
static void read_pick(Reader *reader, const Preference *list, const Json *member) {
    Json key = {.type = JSON_STRING, .text = member->key};
    Pick pick = {list, find_by_value(list->choices, list->levels ? &key : member),
                 find_by_value(list->levels, member)};
    if (!pick.choice) {
        hide(reader, member, HIDDEN_UNKNOWN, "%.60s has no such choice", list->name);
    } else if (list->levels && !pick.level) {
        hide(reader, member, HIDDEN_INVALID, "there is no such level");
    } else if (allows_named(reader, member, json_member(pick.choice, "name")->text,
                            objection_to_pick(reader->character, list, pick.choice))) {
        reader->character->picks[reader->character->pick_count++] = pick;
    }
}

static void pick_defaults(lk_character *character, const Preference *list) {
    JSON_FOR_EACH (choice, list->choices) {
        if (character->pick_count < MOST_PICKS &&
            lists_name(json_member(choice, "default_for"), character->species->id)) {
            character->picks[character->pick_count++] =
                (Pick){list, choice, list->levels ? list->levels->first : NULL};
        }
    }
}

void read_list(Reader *reader, const Preference *list, const Json *value) {
    size_t count_before = reader->character->pick_count;
    bool is_usable = value && ((list->levels && json_is_dm_object(value)) ||
                               has_type(reader, value, list->levels ? JSON_OBJECT : JSON_ARRAY));
    for (const Json *member = is_usable ? value->first : NULL; member; member = member->next) {
        if (member->type != JSON_NULL) {
            read_pick(reader, list, member);
        }
    }
    if (reader->character->pick_count == count_before) {
        pick_defaults(reader->character, list);
    }
}

void write_picks(JsonWriter *writer, const lk_character *character, const Preference *list) {
    json_open(writer, list->levels ? '{' : '[');
    for (const Pick *pick = character->picks; pick < character->picks + character->pick_count; pick++) {
        if (pick->list == list && pick->level) {
            json_write_key(writer, value_of_choice(pick->choice));
            json_write_tree(writer, json_member(pick->level, "value"));
        } else if (pick->list == list) {
            json_write_text(writer, value_of_choice(pick->choice));
        }
    }
    json_close(writer, list->levels ? '}' : ']');
}
