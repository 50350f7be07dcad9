#include "icon/library.h"
#include "pixel/picture.h"
#include "support/failing_alloc.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

#include <likeness/render.h>
#include <unistd.h>

/* The icon's first pixel, or 0 on an error. */
static Pixel load(lk_context *context, const char *name, lk_error *error) {
    CacheEntry *entry = library_acquire(context, name, error);
    if (!entry) {
        return 0;
    }
    const lk_icon *icon = cache_value(entry);
    Image image = icon_image(icon, icon->states, 0, 0);
    Pixel pixel = image_get(&image, 0, 0);
    cache_unpin(entry);
    return pixel;
}

static Pixel find(Fixture *fixture, const char *name) {
    return load(fixture->context, name, &fixture->error);
}

static void use_roots(Fixture *fixture, const char *first, const char *second) {
    const char *roots[] = {path_of(fixture, first), path_of(fixture, second)};
    fixture_new_context(fixture, (lk_context_options){.roots = roots, .root_count = 2});
}

static void roots_are_searched_in_order(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "mod/a.dmi", RGB(1, 0, 0));
    write_pixel_icon(fixture, "game/a.dmi", RGB(2, 0, 0));
    write_pixel_icon(fixture, "game/b.dmi", RGB(3, 0, 0));
    use_roots(fixture, "mod", "game/");
    assert_int_equal(find(fixture, "a.dmi"), RGB(1, 0, 0));
    assert_int_equal(find(fixture, "b.dmi"), RGB(3, 0, 0));
    assert_false(find(fixture, "c.dmi"));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "c.dmi: no such file in any root");
    write_pixel_icon(fixture, "game/c.dmi", RGB(4, 0, 0));
    assert_int_equal(find(fixture, "c.dmi"), RGB(4, 0, 0));
}

static void a_root_must_be_a_folder(void **state) {
    Fixture *fixture = *state;
    const char *root = path_of(fixture, "file");
    lk_context_options options = {.size = sizeof options, .roots = &root, .root_count = 1};
    assert_null(lk_context_new(&options, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "file: cannot use it as a root");
    write_text(fixture, "file", "");
    assert_null(lk_context_new(&options, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "must be a folder");
}

static void windows_spellings_resolve(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "icons/Mob/hat.dmi", RGB(1, 0, 0));
    write_pixel_icon(fixture, "Icons/other.dmi", RGB(2, 0, 0));
    static const char *const same[] = {"icons/Mob/hat.dmi", "icons\\Mob\\hat.dmi",
                                       ".\\icons//x/../Mob/./hat.dmi"};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_int_equal(find(fixture, same[i]), RGB(1, 0, 0));
    }
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), 1);
    assert_int_equal(find(fixture, "Icons\\MOB\\Hat.DMI"), RGB(1, 0, 0));
    assert_int_equal(find(fixture, "icons/other.dmi"), RGB(2, 0, 0));

    write_pixel_icon(fixture, "icons/Mob/HAT.dmi", RGB(3, 0, 0));
    assert_int_equal(find(fixture, "icons/Mob/HAT.dmi"), RGB(3, 0, 0));
    assert_false(find(fixture, "icons/Mob/Hat.dmi"));
    assert_error(fixture->error, LK_ERROR_INPUT, "ambiguous: 2 files");
}

static void no_path_leaves_the_roots(void **state) {
    Fixture *fixture = *state;
    const char *outside = write_pixel_icon(fixture, "game2/outside.dmi", RGB(1, 0, 0));
    write_pixel_icon(fixture, "game/a/inside.dmi", RGB(2, 0, 0));
    write_text(fixture, "mod/empty", "");
    require(symlink(outside, path_of(fixture, "game/file.dmi")) == 0);
    require(symlink("../game2", path_of(fixture, "game/folder")) == 0);
    require(symlink("../game/a", path_of(fixture, "mod/shared")) == 0);
    use_roots(fixture, "game", "mod");
    const char *const cases[][2] = {{"../game2/outside.dmi", "outside its root"},
                                    {"a\\..\\..\\game2\\outside.dmi", "outside its root"},
                                    {outside, "absolute"},
                                    {"C:\\a.dmi", "absolute"},
                                    {"\\a.dmi", "absolute"},
                                    {"file.dmi", "a link leads outside"},
                                    {"FILE.dmi", "a link leads outside"},
                                    {"folder/outside.dmi", "a link leads outside"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(find(fixture, cases[i][0]));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
    assert_int_equal(find(fixture, "shared/inside.dmi"), RGB(2, 0, 0));
    assert_false(find(fixture, "a"));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no such file");
    assert_false(find(fixture, text_of(fixture, "%05000d", 0)));
    assert_error(fixture->error, LK_ERROR_LIMIT, "4095 bytes");
}

static char *inline_icon(Fixture *fixture, Pixel color) {
    size_t size = 0;
    write_pixel_icon(fixture, "a.dmi", color);
    const char *file = read_bytes(fixture, "a.dmi", &size);
    lk_bytes url;
    require(lk_icon_inline(file, size, &url, NULL));
    return keep_bytes(fixture, &url);
}

static void an_inline_icon_is_decoded_once(void **state) {
    Fixture *fixture = *state;
    assert_int_equal(find(fixture, inline_icon(fixture, RGB(9, 0, 0))), RGB(9, 0, 0));
    assert_int_equal(find(fixture, inline_icon(fixture, RGB(9, 0, 0))), RGB(9, 0, 0));
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), 1);
    assert_false(find(fixture, "data:image/png;base64,AAAA"));
    assert_error(fixture->error, LK_ERROR_INPUT, "an inline icon: not a PNG");
}

/* Each has 16 KiB of pixels, so the budget holds two or three. */
enum { ICONS = 8, BUDGET = 64 * 1024, THREADS = 4 };

static void write_icons(Fixture *fixture, size_t budget) {
    for (int i = 0; i < ICONS; i++) {
        write_filled_icon(fixture, text_of(fixture, "%d", i), 64, 64, RGB(i, 0, 0));
    }
    fixture_new_context(fixture, (lk_context_options){.memory_budget = budget});
}

static void icons_stay_within_the_budget_unless_in_use(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture, BUDGET);
    CacheEntry *pinned = library_acquire(fixture->context, "0", NULL);
    for (int i = 1; i < ICONS; i++) {
        assert_int_equal(find(fixture, text_of(fixture, "%d", i)), RGB(i, 0, 0));
        assert_in_range(lk_context_count(fixture->context, LK_COUNT_CACHE_BYTES), 2 * 64 * 64 * 4, BUDGET);
    }
    assert_true(find(fixture, "0") && find(fixture, "7"));
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), ICONS);
    assert_int_equal(find(fixture, "1"), RGB(1, 0, 0));
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), ICONS + 1);
    cache_unpin(pinned);
}

typedef struct {
    lk_context *context;
    Random random;
    int wrong;
} Loader;

static void *load_at_random(void *argument) {
    Loader *loader = argument;
    for (int i = 0; i < 100; i++) {
        int number = random_int(&loader->random, 0, ICONS - 1);
        loader->wrong += load(loader->context, (char[2]){(char)('0' + number)}, NULL) != RGB(number, 0, 0);
    }
    return NULL;
}

static void load_on_threads(lk_context *context) {
    Loader loaders[THREADS];
    Thread threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        loaders[i] = (Loader){context, {i / 2}, 0};
        require(thread_start(&threads[i], load_at_random, &loaders[i]));
    }
    int wrong = 0;
    for (size_t i = 0; i < THREADS; i++) {
        thread_join(threads[i]);
        wrong += loaders[i].wrong;
    }
    assert_int_equal(wrong, 0);
}

static void threads_share_loads_and_survive_eviction(void **state) {
    Fixture *fixture = *state;
    write_icons(fixture, 0);
    load_on_threads(fixture->context);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), ICONS);
    write_icons(fixture, BUDGET);
    load_on_threads(fixture->context);
    assert_in_range(lk_context_count(fixture->context, LK_COUNT_CACHE_BYTES), 1, BUDGET);
}

static bool load_in_new_context(void *folder_and_url, lk_error *error) {
    const char *const *texts = folder_and_url;
    lk_context_options options = {.size = sizeof options, .roots = texts, .root_count = 1};
    lk_context *context = lk_context_new(&options, error);
    bool done = context && load(context, "A.dmi", error) && load(context, texts[1], error);
    lk_context_free(context);
    return done;
}

/* The picture's bottom left pixel, or 0 on an error. */
static Pixel drawn(lk_renderer *renderer, const lk_appearance *subject) {
    lk_picture *picture = lk_draw(renderer, subject, NULL, NULL);
    Pixel pixel = picture ? image_get(&picture->sheet, 0, TILE - 1) : 0;
    lk_picture_free(picture);
    return pixel;
}

static void a_warm_renderer_sees_an_icon_come_change_and_go(void **state) {
    Fixture *fixture = *state;
    lk_renderer *renderer = lk_renderer_new(fixture->context, NULL);
    const lk_appearance *hat = look(fixture, "{'icon': 'a.dmi'}");
    assert_int_equal(drawn(renderer, hat), 0);
    write_pixel_icon(fixture, "a.dmi", RGB(1, 0, 0));
    assert_int_equal(drawn(renderer, hat), RGB(1, 0, 0));
    write_pixel_icon(fixture, "a.dmi", RGB(2, 0, 0));
    assert_int_equal(drawn(renderer, hat), RGB(1, 0, 0));
    lk_context_forget_icon(fixture->context, "a.dmi");
    assert_int_equal(drawn(renderer, hat), RGB(2, 0, 0));
    cache_set_budget(&fixture->context->cache, 1);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_BYTES), 0);
    lk_renderer_free(renderer);
}

static void a_forgotten_icon_is_read_again_but_its_users_keep_it(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RGB(1, 0, 0));
    CacheEntry *in_use = library_acquire(fixture->context, "a.dmi", NULL);
    write_pixel_icon(fixture, "a.dmi", RGB(2, 0, 0));
    lk_context_forget_icon(fixture->context, "./a.dmi");
    assert_int_equal(find(fixture, "a.dmi"), RGB(2, 0, 0));
    assert_int_equal(((const lk_icon *)cache_value(in_use))->pixels[0], RGB(1, 0, 0));
    cache_unpin(in_use);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_ENTRIES), 1);
}

static void a_saved_file_is_forgotten_alone(void **state) {
    Fixture *fixture = *state;
    for (int red = 1; red <= 2; red++) {
        write_pixel_icon(fixture, "a.dmi", RGB(red, 0, 0));
        write_pixel_icon(fixture, "b.dmi", RGB(red, 0, 0));
        lk_context_forget_icon(fixture->context, "a.dmi");
        assert_int_equal(find(fixture, "a.dmi"), RGB(red, 0, 0));
        assert_int_equal(find(fixture, "b.dmi"), RGB(1, 0, 0));
    }
}

static void facts_are_read_without_the_pixels(void **state) {
    Fixture *fixture = *state;
    for (int side = 64; side <= 65; side++) {
        write_filled_icon(fixture, "a.dmi", side, side, RGB(1, 2, 3));
        lk_context_forget_icon(fixture->context, "a.dmi");
        CacheEntry *entry = library_acquire_facts(fixture->context, "a.dmi", NULL);
        const lk_icon *icon = cache_value(entry);
        assert_true(icon->info.width == side && icon_find_state(icon, "", false) && !icon->pixels);
        cache_unpin(entry);
    }
    assert_int_equal(find(fixture, "a.dmi"), RGB(1, 2, 3));
}

static void loading_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    const char *texts[] = {fixture->folder, inline_icon(fixture, RGB(1, 2, 3))};
    assert_survives_allocation_failures(load_in_new_context, texts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(roots_are_searched_in_order),
        FIXTURE_TEST(a_root_must_be_a_folder),
        FIXTURE_TEST(windows_spellings_resolve),
        FIXTURE_TEST(no_path_leaves_the_roots),
        FIXTURE_TEST(an_inline_icon_is_decoded_once),
        FIXTURE_TEST(icons_stay_within_the_budget_unless_in_use),
        FIXTURE_TEST(threads_share_loads_and_survive_eviction),
        FIXTURE_TEST(a_warm_renderer_sees_an_icon_come_change_and_go),
        FIXTURE_TEST(a_forgotten_icon_is_read_again_but_its_users_keep_it),
        FIXTURE_TEST(a_saved_file_is_forgotten_alone),
        FIXTURE_TEST(facts_are_read_without_the_pixels),
        FIXTURE_TEST(loading_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
