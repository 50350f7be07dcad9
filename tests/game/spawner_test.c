#include "game/spawner.h"
#include "support/outpost.h"

static bool nearly_fill(void *state, Vm *vm, Value result, lk_error *error) {
    (void)state, (void)result, (void)error;
    vm->options.most_bytes = vm->bytes / 4 * 5;
    return true;
}

static void a_nearly_full_world_takes_only_types_that_it_has_met(void **state) {
    Fixture *fixture = outpost(state);
    lk_error *error = &fixture->error;
    Spawner spawner;
    assert_ok(spawner_open(&spawner, fixture->folder, NULL, error), *error);
    const DmType *lamp = spawner_find(&spawner, "/obj/lamp", error);
    assert_ok(lamp && spawner_prepare(&spawner, lamp, error), *error);
    lk_appearance_release(spawner_look(&spawner, lamp, error));
    assert_ok(world_run(spawner.world, &(WorldJob){.proc = "spawnable_types"}, nearly_fill, NULL, error),
              *error);
    assert_ptr_equal(spawner_find(&spawner, "/obj/lamp", error), lamp);
    assert_null(spawner_find(&spawner, "/obj/item/lighter", error));
    assert_error(*error, LK_ERROR_LIMIT, "no room");
    spawner_close(&spawner);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_nearly_full_world_takes_only_types_that_it_has_met)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
