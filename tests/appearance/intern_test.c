#include "appearance/appearance.h"
#include "support/random_look.h"

static uint64_t alive(const Fixture *fixture) {
    return lk_context_count(fixture->context, LK_COUNT_INTERNED);
}

static void looks_are_one_handle_exactly_when_they_save_alike(void **state) {
    Fixture *fixture = *state;
    enum { COUNT = 300 };
    const lk_appearance *looks[COUNT];
    const char *texts[COUNT];
    Random random = {16};
    for (int i = 0; i < COUNT; i++) {
        Random few = {(uint64_t)random_int(&random, 1, COUNT / 2)};
        looks[i] = look(fixture, "%s", random_look_json(fixture, &few, 1));
        texts[i] = saved(fixture, looks[i]);
        for (int j = 0; j < i; j++) {
            bool same = strcmp(texts[i], texts[j]) == 0;
            assert_int_equal(looks[i] == looks[j], same);
            assert_int_equal(lk_appearance_id(looks[i]) == lk_appearance_id(looks[j]), same);
        }
    }
}

static void spellings_of_one_value_are_one_handle(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"{}", "{'layer':-1,'plane':-32767,'alpha':255,'color':null,'overlays':[],'icon':'','pixel_x':-0.0}"},
        {"{}", "{'color':'white','transform':[1,-0.0,0,0,1,0],'facings':{'east':null}}"},
        {"{'dir':4,'layer':3}", "{'LAYER':'obj_layer','dir':'EAST'}"},
        {"{'color':'#f00'}", "{'color':[1,0,0,0,0,0,0,0,0]}"},
        {"{'color':'#ff000080'}", "{'color':'red','alpha':128}"},
        {"{'alpha':51}", "{'color':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,0.2]}"},
        {"{'alpha':0}", "{'alpha':-5}"},
        {"{'appearance_flags':544}", "{'appearance_flags':'KEEP_TOGETHER | PIXEL_SCALE'}"},
        {"{'filters':[{'type':'blur'}]}", "{'filters':[{'size':1,'type':'BLUR','name':null}]}"},
        {"{'overlays':[{}]}", "{'overlays':[[]]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_same_look(fixture, look(fixture, "%s", cases[i][0]), look(fixture, "%s", cases[i][1]));
    }
    assert_ptr_not_equal(look(fixture, "{'icon_state':''}"), look(fixture, "{}"));
    assert_ptr_not_equal(look(fixture, "{'name':'a'}"), look(fixture, "{'desc':'a'}"));
}

static void equal_lists_are_one_list(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *a = look(fixture, "{'name':'a','overlays':[{'dir':1},{'dir':2}],'verbs':['x']}");
    const lk_appearance *b =
        look(fixture, "{'underlays':[{'dir':1},{'dir':2}],'overlays':[{'dir':2},{'dir':1}],'verbs':['x']}");
    const lk_list *list = lk_appearance_children(a, LK_OVERLAYS);
    assert_ptr_equal(list, lk_appearance_children(b, LK_UNDERLAYS));
    assert_ptr_equal(a->verbs, b->verbs);
    assert_int_not_equal(lk_list_id(list), lk_list_id(lk_appearance_children(b, LK_OVERLAYS)));
    assert_int_equal(lk_list_count(list), 2);
    assert_ptr_equal(lk_list_get(list, 1), look(fixture, "{'dir':2}"));
    assert_null(lk_list_get(list, 2));
    assert_int_equal(lk_list_id(lk_appearance_children(a, LK_UNDERLAYS)), 0);
}

static const lk_appearance *parse(lk_context *context, const char *json) {
    return lk_appearance_parse(context, json, strlen(json), NULL, NULL);
}

static void the_last_release_recycles_and_ids_are_not_reused(void **state) {
    Fixture *fixture = *state;
    const char *json = json_of(fixture, "{'overlays':[{'filters':[{'type':'blur'}]}]}");
    const lk_appearance *parent = parse(fixture->context, json);
    assert_int_equal(alive(fixture), 5);
    uint64_t id = lk_appearance_id(parent);
    char hash[33];
    require(lk_appearance_hash(parent, hash, NULL));
    const lk_appearance *child = lk_appearance_retain(lk_list_get(parent->children[LK_OVERLAYS], 0));
    lk_appearance_release(parent);
    assert_int_equal(alive(fixture), 3);
    lk_appearance_release(child);
    assert_int_equal(alive(fixture), 0);
    assert_int_not_equal(lk_appearance_id(look(fixture, "%s", json)), id);

    fixture_new_context(fixture, (lk_context_options){0});
    char other[33];
    require(lk_appearance_hash(look(fixture, "{'alpha':1}"), other, NULL));
    assert_string_not_equal(other, hash);
    require(lk_appearance_hash(look(fixture, "%s", json), other, NULL));
    assert_string_equal(other, hash);
}

static void a_shared_layer_is_kept_but_not_counted(void **state) {
    Fixture *fixture = *state;
    enum { MANY = 2 * INTERNER_SHARDS };
    for (int i = 0; i < MANY; i++) {
        const char *json = json_of(fixture, "{'overlays':[{'pixel_x':%d},{'pixel_x':%d}]}", i, i);
        const lk_appearance *parent = parse(fixture->context, json);
        uint64_t id = lk_appearance_id(lk_list_get(parent->children[LK_OVERLAYS], 0));
        assert_int_equal(alive(fixture), 3);
        lk_appearance_release(parent);
        assert_int_equal(alive(fixture), 0);
        const lk_appearance *layer = parse(fixture->context, json_of(fixture, "{'pixel_x':%d}", i));
        assert_int_equal(lk_appearance_id(layer), id);
        lk_appearance_release(layer);
    }
}

enum { THREADS = 4, TEXTS = 6 };

typedef struct {
    lk_context *context;
    const char **texts;
    const lk_appearance *last[TEXTS];
} Worker;

/* Each look is let go at once, so that lookups keep meeting records that are being freed. */
static void *parse_and_release(void *argument) {
    Worker *worker = argument;
    for (int i = 0; i < 1500; i++) {
        lk_appearance_release(parse(worker->context, worker->texts[i % TEXTS]));
    }
    for (int i = 0; i < TEXTS; i++) {
        worker->last[i] = parse(worker->context, worker->texts[i]);
    }
    return NULL;
}

static void threads_get_the_same_handles(void **state) {
    Fixture *fixture = *state;
    const char *texts[TEXTS];
    for (int i = 0; i < TEXTS; i++) {
        texts[i] = json_of(fixture, "{'dir':%d,'overlays':[{'icon':'a'},{'alpha':%d}]}", i, i / 2);
    }
    Worker workers[THREADS];
    Thread threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){.context = fixture->context, .texts = texts};
        require(thread_start(&threads[i], parse_and_release, &workers[i]));
    }
    for (int i = 0; i < THREADS; i++) {
        thread_join(threads[i]);
    }
    for (int i = 0; i < THREADS * TEXTS; i++) {
        assert_ptr_equal(keep(fixture, workers[i / TEXTS].last[i % TEXTS]),
                         look(fixture, "%s", texts[i % TEXTS]));
    }
}

static void see_new(Fixture *fixture, lk_viewer *viewer, const char *state, int64_t now) {
    const lk_appearance *appearance = lk_appearance_new(fixture->context, NULL, state, NULL);
    require(lk_viewer_see(viewer, appearance, now, NULL));
    lk_appearance_release(appearance);
}

static void a_seen_look_lasts_until_every_viewer_forgets_it(void **state) {
    Fixture *fixture = *state;
    lk_viewer *first = lk_viewer_new(NULL);
    lk_viewer *second = lk_viewer_new(NULL);
    see_new(fixture, first, "again", 1);
    see_new(fixture, first, "once", 2);
    see_new(fixture, first, "shared", 3);
    see_new(fixture, second, "shared", 3);
    see_new(fixture, first, "again", 4);
    static const int alive_after[] = {3, 3, 3, 2, 2, 1};
    for (int time = 0; time < 6; time++) {
        lk_viewer_forget_before(first, time);
        assert_int_equal(alive(fixture), alive_after[time]);
    }
    lk_viewer_free(second);
    assert_int_equal(alive(fixture), 0);
    see_new(fixture, first, "late", 9);
    lk_viewer_free(first);
    assert_int_equal(alive(fixture), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(looks_are_one_handle_exactly_when_they_save_alike),
        FIXTURE_TEST(spellings_of_one_value_are_one_handle),
        FIXTURE_TEST(equal_lists_are_one_list),
        FIXTURE_TEST(the_last_release_recycles_and_ids_are_not_reused),
        FIXTURE_TEST(a_shared_layer_is_kept_but_not_counted),
        FIXTURE_TEST(threads_get_the_same_handles),
        FIXTURE_TEST(a_seen_look_lasts_until_every_viewer_forgets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
