/* Mutates JSON value by value, since nearly every change to its bytes ends at the parser. Other input, and a
 * share of JSON, is left to libFuzzer. */
#include "base/json_writer.h"
#include "support/harness.h"
#include "support/random.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed);

enum { TRIES = 40, LONGEST_TEXT = 200 };

static size_t count_values(const Json *value) {
    size_t count = 1;
    if (value->type >= JSON_ARRAY) {
        JSON_FOR_EACH (child, value) {
            count += count_values(child);
        }
    }
    return count;
}

/* The documents are our own, so their values may be changed. */
static Json *any_value(Random *random, const Json *value) {
    for (size_t index = random_bits(random) % count_values(value); index > 0;) {
        value = value->first;
        for (index--; index >= count_values(value); value = value->next) {
            index -= count_values(value);
        }
    }
    return (Json *)value;
}

/* The key of a value, or of the list that it is in. */
static const char *role_of(const Json *value) {
    while (value && !value->key) {
        value = value->parent;
    }
    return value ? value->key : NULL;
}

static void insert(Random *random, Json *container, Json *value, const char *key) {
    const Json **link = &container->first;
    for (int skip = random_int(random, 0, (int)container->count); *link && skip > 0; skip--) {
        link = &((Json *)*link)->next;
    }
    value->key = container->type == JSON_OBJECT ? key : NULL;
    value->next = *link;
    *link = value;
}

static void detach(const Json *value) {
    const Json **link = &value->parent->first;
    while (*link != value) {
        link = &((Json *)*link)->next;
    }
    *link = value->next;
}

static void overwrite(Json *value, Json with) {
    with.key = value->key;
    with.next = value->next;
    *value = with;
}

/* Moves one of the donor's values into the tree, mostly to a place like the one that it came from. */
static void graft(Random *random, const Json *root, const Json *donor) {
    Json *scion = any_value(random, donor);
    bool replaces = !scion->parent || random_one_in(random, 3);
    const Json *model = replaces ? scion : scion->parent;
    for (int tries = 0; tries < TRIES; tries++) {
        Json *place = any_value(random, root);
        bool is_alike = text_equal(role_of(place), role_of(model)) || random_one_in(random, 12);
        if (is_alike && replaces && (place->type == scion->type || random_one_in(random, 8))) {
            overwrite(place, *scion);
            return;
        }
        if (is_alike && !replaces && place->type == model->type) {
            const Json *old = scion->key ? json_member(place, scion->key) : NULL;
            if (old && !random_one_in(random, 16)) {
                detach(old);
            }
            insert(random, place, scion, scion->key);
            return;
        }
    }
}

static double other_number(Random *random, double number) {
    static const double edges[] = {0,     0.5,   1e-7,  1e-40, 1,   2,   4,          8,           13,   32,
                                   90,    255,   256,   4096,  1e4, 1e6, 1e7,        1e9,         1e39, 1e300,
                                   32767, 32768, 65535, 0.001, 100, 360, 2147483647, 2147483648.0};
    double edge = RANDOM_ITEM(random, edges);
    const double choices[] = {edge,
                              -edge,
                              number + 1,
                              number - 1,
                              -number,
                              number / 2,
                              random_int(random, 0, 16),
                              random_real(random, -3, 3)};
    return RANDOM_ITEM(random, choices);
}

static const char *other_text(const char *text, char room[LONGEST_TEXT + 1]) {
    size_t length = MIN(strlen(text), LONGEST_TEXT);
    memcpy(room, text, length);
    room[LLVMFuzzerMutate((uint8_t *)room, MAX(length, 1), LONGEST_TEXT)] = '\0';
    return room;
}

static void tweak(Random *random, const Json *root, char room[LONGEST_TEXT + 1]) {
    Json *value = any_value(random, root);
    if (value->parent && random_one_in(random, 6)) {
        detach(value);
    } else if (value->key && random_one_in(random, 12)) {
        value->key = other_text(value->key, room);
    } else if (random_one_in(random, 12)) {
        JsonType type = (JsonType)random_int(random, JSON_NULL, JSON_OBJECT);
        overwrite(value, type == JSON_STRING ? (Json){.type = type, .text = ""} : (Json){.type = type});
    } else if (value->type == JSON_NUMBER) {
        value->number = other_number(random, value->number);
    } else if (value->type == JSON_STRING) {
        value->text = other_text(value->text, room);
    } else if (value->type == JSON_BOOLEAN) {
        value->number = value->number == 0;
    }
}

/* Grafts if there is a donor, and otherwise tweaks. Returns 0 unless both are JSON and the result fits. */
static size_t mutate_json(Random *random, Span text, const Span *donor_text, uint8_t *out, size_t room) {
    JsonDocument document = {0};
    JsonDocument donor = {0};
    Buffer result = {0};
    char text_room[LONGEST_TEXT + 1] = "";
    if (json_parse(&document, text, NULL) && (!donor_text || json_parse(&donor, *donor_text, NULL))) {
        if (donor_text) {
            graft(random, document.root, donor.root);
        } else {
            tweak(random, document.root, text_room);
        }
        json_write_tree(&(JsonWriter){.out = &result}, document.root);
    }
    size_t size = result.size <= room ? result.size : 0;
    if (size) {
        memcpy(out, result.data, size);
    }
    buffer_free(&result);
    json_free(&donor);
    json_free(&document);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    Span text = {(const char *)data, size};
    size_t mutated = random_one_in(&random, 6)
                         ? 0
                         : mutate_json(&random, text, random_one_in(&random, 4) ? &text : NULL, data, room);
    return mutated ? mutated : LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed) {
    Random random = {seed};
    return mutate_json(&random, (Span){(const char *)data, size}, &(Span){(const char *)other, other_size},
                       out, room);
}
