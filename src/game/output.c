/* Writes the wardrobe's JSON, a section at a time, and the notes beside it. */
#include "base/util.h"
#include "game/mapper.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_ICON = 4096 };

void lines_add(Lines *lines, const char *format, ...) {
    char line[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_append(&lines->offsets, &lines->text.size, sizeof lines->text.size);
    buffer_append(&lines->text, line, strlen(line) + 1);
}

const char *lines_at(const Lines *lines, size_t index) {
    size_t offset = 0;
    if (lines->text.failed || index >= lines->offsets.size / sizeof offset) {
        return NULL;
    }
    memcpy(&offset, lines->offsets.data + index * sizeof offset, sizeof offset);
    return lines->text.data + offset;
}

void lines_free(Lines *lines) {
    buffer_free(&lines->text);
    buffer_free(&lines->offsets);
}

void leave_out(Mapper *mapper, const DmType *type, const char *why) {
    lines_add(mapper->omissions, "%s:%u: %s: %s", type->place.file, type->place.line, type->path, why);
}

/* What the code calls it, where neither its id nor its name says that. */
static void write_aliases(Mapper *mapper, JsonWriter *writer, const DmType *type, const char *id,
                          const char *name) {
    const char *own_name = var_text(mapper, type, "name");
    bool has_path = !strstr(id, type->path);
    bool has_name = own_name && !span_is(span_of(own_name), name);
    if (has_path || has_name) {
        json_open_member(writer, "aliases", '[');
        if (has_path) {
            json_write_text(writer, type->path);
        }
        if (has_name) {
            json_write_text(writer, own_name);
        }
        json_close(writer, ']');
    }
}

JsonWriter *open_entry(Mapper *mapper, Kind kind, const char *id, const char *name, const DmType *type,
                       const char *var) {
    JsonWriter *writer = &mapper->sections[kind];
    /* An entry a line, for those who read or compare exports. */
    buffer_append_text(writer->out, writer->needs_comma ? ",\n" : "\n");
    writer->needs_comma = false;
    json_open(writer, '{');
    json_write_text_member(writer, "id", id);
    json_write_text_member(writer, "name", name ? name : id);
    if (type) {
        const DmVar *set = var ? dm_var(mapper->tree, type, var) : NULL;
        DmPlace place = dm_var_owner(set) == type ? dm_var_place(set) : type->place;
        char source[PATH_SIZE];
        (void)snprintf(source, sizeof source, "%s:%u", place.file, place.line);
        json_write_text_member(writer, "source", source);
        write_aliases(mapper, writer, type, id, name ? name : id);
    }
    return writer;
}

void write_true(JsonWriter *writer, const char *key) {
    json_write_boolean_member(writer, key, true);
}

void write_only(JsonWriter *writer, const char *key, const char *text) {
    json_open_member(writer, key, '[');
    json_write_text(writer, text);
    json_close(writer, ']');
}

void write_layer(JsonWriter *writer, DmValue layer) {
    if (layer.kind == DM_NUMBER && layer.number >= 0.01F && layer.number <= 1e5F) {
        json_write_key(writer, "layer");
        json_write_float(writer, -layer.number);
    }
}

void write_offset(JsonWriter *writer, double right, double up) {
    if (right != 0 || up != 0) {
        json_write_key(writer, "offset");
        json_write_numbers(writer, (const double[]){right, up}, 2);
    }
}

double centring(Mapper *mapper, const DmType *type, const char *size_var) {
    double size = var_number(mapper, type, size_var, TILE, 0, LARGEST_ICON);
    /* As in the game, a small icon moves the same way as a large one, and half a pixel is dropped. */
    return size > 0 ? 0 - trunc(fabs(size - TILE) / 2) : 0;
}

static size_t find_slot(const Mapper *mapper, const char *id) {
    size_t index = 0;
    while (index < mapper->slot_count && !span_is(span_of(id), mapper->slots[index].id)) {
        index++;
    }
    return index;
}

void write_slot_if_known(Mapper *mapper, JsonWriter *writer, const char *id) {
    if (find_slot(mapper, id) < mapper->slot_count) {
        json_write_text(writer, id);
    }
}

const char *part_slot(Mapper *mapper, const char *id, bool is_on_head) {
    size_t index = find_slot(mapper, id);
    if (index < mapper->slot_count) {
        return mapper->slots[index].holds_parts ? mapper->slots[index].id : NULL;
    }
    if (index == MOST_SLOTS) {
        return NULL;
    }
    mapper->slots[index].id = id;
    mapper->slots[index].holds_parts = true;
    mapper->slot_count++;
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "%s", id);
    name[0] = (char)(name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : name[0]);
    for (char *gap = strchr(name, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    const Json *known = convention(mapper, "slot_names", id);
    JsonWriter *writer = open_entry(mapper, (Kind)SLOT_SECTION, id, known ? known->text : name, NULL, NULL);
    json_write_text_member(writer, "kind", "part");
    json_write_text_member(writer, "layer", "BODY_ADJ");
    if (is_on_head) {
        json_write_text_member(writer, "zone", "head");
    }
    json_write_text_member(writer, "key", format_text(mapper, "feature_%s", id));
    json_write_text_member(writer, "color_key", format_text(mapper, "%s_color", id));
    json_write_text_member(writer, "glow_key", format_text(mapper, "%s_emissive", id));
    json_close(writer, '}');
    return id;
}

const char *section_name(int section) {
    static const char *const names[] = {"slots", "layers", "variables", "templates", "zones"};
    return section < KINDS ? kind_names[section].list : names[section - KINDS];
}

static void assemble(Mapper *mapper, Buffer *out) {
    JsonWriter writer = {out, false};
    json_open(&writer, '{');
    json_write_number_member(&writer, "wardrobe", 1);
    json_write_key(&writer, "include");
    json_write_tree(&writer, convention(mapper, "includes", NULL));
    DmValue plane = game_constant(mapper, "EMISSIVE_PLANE");
    if (plane.kind == DM_NUMBER && fabsf(plane.number) <= 10000) {
        json_write_number_member(&writer, "emissive_plane", truncf(plane.number));
    }
    for (int section = SECTIONS; section-- > 0;) {
        const Buffer *text = &mapper->text[section];
        bool is_list = section <= SLOT_SECTION;
        if (text->size > 0) {
            buffer_print(out, ",\n\"%s\":%c", section_name(section), is_list ? '[' : '{');
            buffer_append(out, text->data, text->size);
            buffer_append_text(out, is_list ? "]" : "}");
        }
        mapper->out_of_memory |= text->failed;
    }
    json_close(&writer, '}');
}

bool map_game(Mapper *mapper, Buffer *out, lk_error *error) {
    for (int section = 0; section < SECTIONS; section++) {
        mapper->sections[section].out = &mapper->text[section];
    }
    mapper->offers = calloc((size_t)dm_type(mapper->tree, "")->last_order + 1, sizeof(Offer));
    if (mapper->offers) {
        map_rules(mapper);
        map_accessories(mapper);
        map_markings(mapper);
        map_species(mapper);
        map_augments(mapper);
        map_items(mapper);
        assemble(mapper, out);
    }
    bool has_species = mapper->text[KIND_SPECIES].size > 0;
    bool failed = !mapper->offers || mapper->out_of_memory || mapper->omissions->text.failed ||
                  mapper->omissions->offsets.failed || mapper->configs->text.failed ||
                  mapper->configs->offsets.failed;
    for (int section = 0; section < SECTIONS; section++) {
        buffer_free(&mapper->text[section]);
    }
    free(mapper->offers);
    table_free(&mapper->constants);
    arena_free(&mapper->arena);
    return (!failed || FAIL_MEMORY(error)) && dm_check(mapper->tree, error) && buffer_finish(out, error) &&
           (has_species ||
            FAIL(error, LK_ERROR_INPUT,
                 "it declares no /datum/species with bodypart_overrides, so it is not a checkout of "
                 "the tgstation family"));
}
