#include "support/sheets.h"

char *try_sheet(Fixture *fixture, const char *sprites, lk_sheet_options options) {
    lk_sheet_maker *maker = lk_sheet_maker_new(fixture->context, NULL, &fixture->error);
    assert_ok(maker, fixture->error);
    lk_bytes reply;
    options.size = sizeof options;
    bool done = lk_sheet_generate(maker, sprites, strlen(sprites), path_of(fixture, "out"), "s", &options,
                                  &reply, &fixture->error);
    lk_sheet_maker_free(maker);
    return done ? keep_bytes(fixture, &reply) : NULL;
}

char *icon_json(Fixture *fixture, const char *file, const char *state, const char *transforms) {
    return json_of(fixture, "{'icon_file':'%s','icon_state':'%s','dir':null,'frame':null,'transform':[%s]}",
                   file, state, transforms);
}

lk_icon *read_icon(Fixture *fixture, const char *name) {
    lk_icon *icon = lk_icon_read(path_of(fixture, name), &fixture->error);
    assert_ok(icon, fixture->error);
    return icon;
}

Pixel icon_pixel(const lk_icon *icon, size_t state, int image, int x, int y) {
    require(state < icon->info.state_count);
    const IconState *found = &icon->states[state];
    require(image < found->facts.dirs * found->facts.frames);
    Image pixels = icon_image(icon, found, image % found->facts.dirs, image / found->facts.dirs);
    return image_get(&pixels, x, y);
}

Pixel file_pixel(Fixture *fixture, const char *name, int x, int y) {
    lk_icon *icon = read_icon(fixture, name);
    Pixel pixel = icon_pixel(icon, 0, 0, x, y);
    lk_icon_free(icon);
    return pixel;
}
