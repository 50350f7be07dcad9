#include "diff/side.h"

#include "game/report_picture.h"

static bool read_description(void *state, Vm *vm, Value result, lk_error *error) {
    Side *side = state;
    side->tree = vm->options.tree;
    append_result(vm, &side->description, result);
    return buffer_finish(&side->description, error);
}

static const Json *described(const Side *side, const char *key, JsonType type) {
    const Json *root = side->document.root;
    const Json *member = root->type == JSON_OBJECT ? json_member(root, key) : NULL;
    return member && member->type == type ? member : NULL;
}

static const DmType *described_type(const Side *side, const char *key) {
    const Json *path = described(side, key, JSON_STRING);
    return path && *path->text ? dm_type(side->tree, path->text) : NULL;
}

bool side_open(Side *side, const char *checkout, bool allows_adult_content, lk_error *error) {
    lk_spawn_options options = {sizeof options, .allows_adult_content = allows_adult_content};
    if (!spawner_open(&side->spawner, checkout, &options, error) ||
        !world_run(side->spawner.world, &(WorldJob){.proc = "describe_wearer"}, read_description, side,
                   error) ||
        !json_parse(&side->document, (Span){side->description.data, side->description.size}, error)) {
        return false;
    }
    side->wearer = described_type(side, "wearer");
    side->wearable = described_type(side, "wearable");
    side->accessory = described_type(side, "accessory");
    side->species = side->wearer ? described(side, "species", JSON_OBJECT) : NULL;
    side->renderer = lk_renderer_new(side->spawner.context, error);
    return side->renderer != NULL;
}

bool side_start(Side *side, lk_error *error) {
    return spawner_prepare(&side->spawner, dm_type(side->tree, "/obj"), error);
}

bool side_bring_wearer(Side *side) {
    WorldJob job = {"prepare_spawning", span_of("{\"worn\":1}"), .is_kept = true};
    lk_error failure;
    return side->wearer && world_run(side->spawner.world, &job, NULL, NULL, &failure);
}

void side_close(Side *side) {
    lk_renderer_free(side->renderer);
    spawner_close(&side->spawner);
    json_free(&side->document);
    buffer_free(&side->description);
}

/* Gives the type to spawn for it, or NULL if this side lacks it. */
static const DmType *choose(Side *side, const Subject *subject) {
    bool is_species = subject->kind == DIFF_SPECIES;
    side->spawner.options.worn =
        subject->kind == DIFF_WORN || (subject->kind == DIFF_ACCESSORY && side->wears_accessories);
    side->spawner.options.species = is_species ? subject->name : NULL;
    if (is_species) {
        return side->species && json_member(side->species, subject->name) ? side->wearer : NULL;
    }
    return dm_type(side->tree, subject->name);
}

static lk_picture *draw(const Side *side, const lk_appearance *look, lk_error *error) {
    return report_picture_draw(side->renderer, look,
                               (lk_draw_options){sizeof(lk_draw_options), .motion = LK_ANIMATED}, error);
}

void side_draw(Side *side, const Subject *subject, SubjectPicture *picture_of_side) {
    const DmType *type = choose(side, subject);
    *picture_of_side = (SubjectPicture){.exists = type != NULL};
    Spawned spawned = {0};
    if (type && spawner_make(&side->spawner, type, &spawned, &picture_of_side->failure) &&
        spawned.look.appearance) {
        picture_of_side->picture = draw(side, spawned.look.appearance, &picture_of_side->failure);
        picture_of_side->is_declared = spawned.is_declared;
        picture_of_side->title = spawned.name;
        spawned.name = (Buffer){0};
    }
    spawned_free(&side->spawner, &spawned);
}

lk_picture *side_draw_with_art(Side *side, const Subject *subject, const Side *art) {
    lk_error failure;
    lk_bytes json = {0};
    const lk_appearance *look =
        spawner_json(&side->spawner, choose(side, subject), &json, &failure)
            ? lk_appearance_parse(art->spawner.context, json.data, json.size, NULL, &failure)
            : NULL;
    lk_picture *picture = look ? draw(art, look, &failure) : NULL;
    lk_appearance_release(look);
    lk_bytes_free(&json);
    return picture;
}

void subject_picture_free(SubjectPicture *picture_of_side) {
    lk_picture_free(picture_of_side->picture);
    buffer_free(&picture_of_side->title);
}
