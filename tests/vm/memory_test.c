/* Counting references, `del`, and rolling back. */
#include "support/failing_alloc.h"
#include "support/program.h"
#include "vm/checkpoint.h"

#define NOTED                                                                                                \
    "var/list/gone = list()\n/datum/a\n\tvar/name\n\tvar/held\n\tNew(n)\n\t\tname = n\n\tDel()\n\t\tgone "   \
    "+= name\n\t\t..()\n"

static void an_object_goes_with_its_last_reference(void **state) {
    assert_gives(*state,
                 NOTED MAIN
                 "var/datum/a/outer = new(1)\nouter.held = list(new /datum/a(2))\nnew /datum/a(3)\n"
                 "ASSERT(refcount(outer) == 1)\ngone += \"now\"\nouter = null\nreturn gone.Copy()",
                 "[3,\"now\",1,2]");
}

static void del_clears_every_reference_and_ends_its_procs(void **state) {
    assert_gives(
        *state,
        NOTED "var/kept\n/datum/a/proc/linger()\n\tset waitfor = FALSE\n\tsleep(1)\n\tgone += \"woke\"\n" MAIN
              "var/datum/a/thing = new(1)\nvar/datum/a/other = new(2)\nkept = other.held = thing\n"
              "var/list/items = list(thing, \"key\" = thing)\nitems[thing] = 5\nthing.linger()\ndel thing\n"
              "sleep(2)\nreturn list(kept, other.held, items[1], items[\"key\"], items[null], gone.Copy())",
        "[null,null,null,null,null,[1]]");
}

static void a_long_chain_is_freed_without_recursion(void **state) {
    assert_gives(*state,
                 "var/chain\nfor(var/i in 1 to 200000)\n\tchain = list(chain)\nchain = null\nreturn 1", "1");
}

/* shake() makes random changes of every kind to what the world holds, and describe() gives all of that. */
static const char shaken[] =
    "/datum/node\n\tvar/a\n\tvar/b\n\tvar/static/shared\n\tvar/list/items = list(1, \"x\" = 2)\n"
    "var/list/nodes = list(new /datum/node, new /datum/node, new /datum/node)\nvar/alist/table = alist(1 = "
    "2)\nvar/ticks = 0\n"
    "/world/New()\n\tspawn\n\t\tfor(var/i = 1, TRUE, i++)\n\t\t\tticks = i\n\t\t\tsleep(1)\n"
    "/proc/any()\n\treturn pick(null, rand(1, 9), \"t[rand(1, 9)]\", list(rand(1, 9)), new /datum/node, "
    "pick(nodes))\n"
    "/proc/change(datum/node/node)\n\tvar/list/items = node.items\n\tvar/at = rand(1, max(items.len, 1))\n"
    "\tswitch(rand(1, items.len ? 16 : 9))\n"
    "\t\tif(1) node.a = any()\n\t\tif(2) node.b = node.a\n\t\tif(3) node.shared = any()\n"
    "\t\tif(4) items += list(any(), any())\n\t\tif(5) items[\"k[rand(1, 5)]\"] = any()\n"
    "\t\tif(6) table[any()] = any()\n\t\tif(7) nodes += new /datum/node\n\t\tif(8) sleep(1)\n"
    "\t\tif(9)\n\t\t\tnode.tag = \"n[at]\"\n\t\t\ttext2file(at, \"log.txt\")\n"
    "\t\tif(10) items.Cut(at, min(at + 2, items.len + 1))\n\t\tif(11) items.Insert(at, list(any(), any()))\n"
    "\t\tif(12) items.Swap(1, at)\n\t\tif(13) items[at] = any()\n\t\tif(14) items.Splice(at, 0, 7)\n"
    "\t\tif(15) table -= pick(table + 1)\n\t\tif(16) del(node.a)\n"
    "/proc/shake()\n\tfor(var/i in 1 to 150)\n\t\tvar/node = "
    "pick(nodes)\n\t\tif(node)\n\t\t\tchange(node)\n\treturn describe()\n"
    "/proc/shown(value)\n\tif(!islist(value))\n\t\treturn istype(value, /datum) ? ref(value) : value\n\t. = "
    "list()\n"
    "\tfor(var/key, held in value)\n\t\t. += list(shown(key), shown(held))\n"
    "/proc/describe()\n\t. = list(shown(table), ticks, world.time, rand(), file2text(\"log.txt\"))\n"
    "\tfor(var/datum/node/node in nodes)\n\t\t. += shown(list(node, node.a, node.b, node.shared, "
    "node.items))\n"
    "\treturn md5(json_encode(.))\n" MAIN "return shake()";

static void a_rollback_leaves_no_trace(void **state) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Program program;
        require(program_start(&program, *state, shaken, (RuntimeOptions){.seed = seed}));
        Vm *vm = runtime_vm(program.runtime);
        /* Each mark keeps what the round before it did. */
        for (int round = 0; round < 3; round++) {
            require(vm_mark(vm));
            const char *before = program_call(&program, "describe");
            vm_roll_back(vm);
            const char *after = program_call(&program, "shake");
            assert_string_equal(program.errors.text, "");
            assert_string_not_equal(after, before);
            vm_roll_back(vm);
            size_t bytes = vm->bytes;
            assert_string_equal(program_call(&program, "describe"), before);
            vm_roll_back(vm);
            assert_string_equal(program_call(&program, "shake"), after);
            vm_roll_back(vm);
            assert_int_equal(vm->bytes, bytes);
            program_call(&program, "shake");
        }
        program_free(&program);
    }
}

typedef struct {
    Checkpoint *checkpoint;
    const char *described, *shaken;
} Kept;

static const char *call_and_roll_back(Program *program, const char *proc) {
    const char *result = program_call(program, proc);
    vm_roll_back(runtime_vm(program->runtime));
    return result;
}

static Kept note_world(Program *program, Checkpoint *checkpoint) {
    const char *described = call_and_roll_back(program, "describe");
    return (Kept){checkpoint, described, call_and_roll_back(program, "shake")};
}

static Kept shake_and_keep(Program *program, int shakes) {
    while (shakes-- > 0) {
        program_call(program, "shake");
    }
    Checkpoint *checkpoint = checkpoint_new(runtime_vm(program->runtime));
    require(checkpoint);
    return note_world(program, checkpoint);
}

static void assert_world_is(Program *program, Kept kept) {
    Kept now = note_world(program, NULL);
    assert_string_equal(now.described, kept.described);
    assert_string_equal(now.shaken, kept.shaken);
}

static void a_checkpoint_is_the_same_whichever_came_between(void **state) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Program program;
        require(program_start(&program, *state, shaken, (RuntimeOptions){.seed = seed}));
        Vm *vm = runtime_vm(program.runtime);
        require(vm_mark(vm));
        Kept marked = note_world(&program, NULL);
        Kept outer = shake_and_keep(&program, 1);
        Kept inner[2];
        for (int i = 0; i < 2; i++) {
            inner[i] = shake_and_keep(&program, i + 1);
            checkpoint_leave(vm, inner[i].checkpoint);
        }
        assert_string_not_equal(inner[0].described, inner[1].described);
        for (int i = 0; i < 2; i++) {
            checkpoint_leave(vm, outer.checkpoint);
            assert_world_is(&program, marked);
            require(checkpoint_enter(vm, outer.checkpoint) && checkpoint_enter(vm, inner[i].checkpoint));
            assert_world_is(&program, inner[i]);
            checkpoint_leave(vm, inner[i].checkpoint);
            size_t bytes = vm->bytes;
            checkpoint_free(vm, inner[i].checkpoint);
            require(vm->bytes < bytes);
            assert_world_is(&program, outer);
        }
        checkpoint_leave(vm, outer.checkpoint);
        checkpoint_free(vm, outer.checkpoint);
        assert_world_is(&program, marked);
        assert_string_equal(program.errors.text, "");
        program_free(&program);
    }
}

static void a_mark_just_after_a_rollback_keeps_sleeping_procs(void **state) {
    Program program;
    require(program_start(&program, *state,
                          "var/woke\n/world/New()\n\tspawn(1)\n\t\twoke = 1\n" MAIN "sleep(2)\nreturn woke",
                          (RuntimeOptions){0}));
    Vm *vm = runtime_vm(program.runtime);
    require(vm_mark(vm));
    vm_roll_back(vm);
    require(vm_mark(vm));
    assert_string_equal(program_call(&program, "main"), "1");
    program_free(&program);
}

static void deleting_the_world_ends_every_proc(void **state) {
    assert_gives(*state,
                 NOTED "/world/Del()\n\tgone += 1\n" MAIN
                       ". = gone\nspawn\n\tgone += 2\nshutdown()\nsleep(1)\ngone += 3",
                 "[1]");
    assert_gives(*state, "spawn(5)\n\tdel world\nfor()\n\tsleep(1)", "null");
}

static void a_rollback_costs_what_changed(void **state) {
    Program program;
    require(program_start(&program, *state,
                          "var/list/big[100000]\nvar/count = 0\n" MAIN
                          "big[5] = 1\nbig += 2\nfor(var/i in 1 to 10000)\n\tcount++",
                          (RuntimeOptions){0}));
    require(vm_mark(runtime_vm(program.runtime)));
    require(program_call(&program, "main"));
    assert_int_equal(runtime_vm(program.runtime)->change_count, 3);
    program_free(&program);
}

static void a_call_survives_every_failed_allocation(void **state) {
    char *source = text_of(*state, "%s", shaken);
    /* Fewer changes, since each allocation is failed in turn. */
    *strstr(source, "150") = '0';
    assert_call_survives_allocation_failures(*state, source);
}

static bool open_and_run(void *state, lk_error *error) {
    const Fixture *fixture = state;
    Buffer json = {0};
    Runtime *runtime = runtime_open(
        &(RuntimeOptions){.folder = fixture->folder, .project = "main.dm", .context = fixture->context},
        error);
    bool done = runtime && runtime_start(runtime, true, error) && runtime_call(runtime, "main", &json, error);
    buffer_free(&json);
    runtime_free(runtime);
    return done;
}

static void starting_survives_every_failed_allocation(void **state) {
    write_text(*state, "main.dm",
               NOTED MAIN "\tvar/static/datum/a/kept = new(1)\n\treturn list(\"[kept]\" = gone)\n");
    assert_survives_allocation_failures(open_and_run, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(an_object_goes_with_its_last_reference),
                                       FIXTURE_TEST(del_clears_every_reference_and_ends_its_procs),
                                       FIXTURE_TEST(a_long_chain_is_freed_without_recursion),
                                       FIXTURE_TEST(a_rollback_leaves_no_trace),
                                       FIXTURE_TEST(a_checkpoint_is_the_same_whichever_came_between),
                                       FIXTURE_TEST(a_mark_just_after_a_rollback_keeps_sleeping_procs),
                                       FIXTURE_TEST(deleting_the_world_ends_every_proc),
                                       FIXTURE_TEST(a_rollback_costs_what_changed),
                                       FIXTURE_TEST(a_call_survives_every_failed_allocation),
                                       FIXTURE_TEST(starting_survives_every_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
