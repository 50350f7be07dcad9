/* What a reading makes of a project's procs, files and version. */
#include "base/util.h"
#include "dm/tree.h"
#include "support/failing_alloc.h"
#include "support/fixture.h"

typedef struct {
    DmSources sources;
    DmTree *tree;
} Project;

static bool try_project(const Fixture *fixture, Project *project, lk_error *error) {
    static const char prelude[] = "/world/parent_type = null\n/world/var/name\n/proc/sign()";
    project->tree = NULL;
    if (dm_sources_open(&project->sources, fixture->folder, error)) {
        project->tree = dm_read_with(&(DmReading){.preludes = &(DmText){"prelude", span_of(prelude)},
                                                  .prelude_count = 1,
                                                  .sources = &project->sources,
                                                  .project = "a.dme"},
                                     error);
    }
    return project->tree != NULL;
}

static void close_project(Project *project) {
    dm_free(project->tree);
    dm_sources_close(&project->sources);
}

static DmTree *open_project(Fixture *fixture, Project *project, const char *code) {
    write_text(fixture, "a.dme", code);
    assert_ok(try_project(fixture, project, &fixture->error), fixture->error);
    return project->tree;
}

static const char *global_text(DmTree *tree, const char *name) {
    DmValue value = dm_get(tree, tree->root, name);
    require(value.kind >= DM_TEXT);
    return value.text;
}

static DmProc *proc_of(const DmTree *tree, const char *path, const char *name) {
    return dm_find_proc(tree, dm_type(tree, path), dm_find_name(tree, span_of(name)));
}

static void each_definition_of_a_proc_leads_to_the_one_before(void **state) {
    Project project;
    DmTree *tree = open_project(*state, &project,
                                "/obj/a/f()\n/obj/verb/f()\n/obj/a\n\tf() { "
                                "}\n/obj/a/b\n/proc/sign()\nsign()\n/obj/proc/operator[]=(k, v)");
    const DmProc *proc = proc_of(tree, "/obj/a/b", "f");
    for (const uint32_t *line = (const uint32_t[]){4, 1, 2, 0}; *line;
         line++, proc = dm_parent_proc(tree, proc)) {
        assert_int_equal(proc->place.line, *line);
        assert_int_equal(proc->flags, *line == 2 ? DM_DECLARED | DM_VERB : 0);
    }
    assert_null(proc);
    assert_int_equal(proc_of(tree, "", "sign")->place.line, 6);
    assert_string_equal(proc_of(tree, "/obj", "operator[]=")->parameters, "(k, v)");
    require(dm_type(tree, "/world")->parent == tree->root);
    close_project(&project);
}

static void declarations_keep_their_types_and_modifiers(void **state) {
    Project project;
    DmTree *tree = open_project(
        *state, &project,
        "/obj\n\tvar\n\t\ttmp/mob\n\t\t\ta\n\t\tobj/static/b\n\t\tfinal\n\t\tc[2]\n/obj/d/a = 1");
    const DmType *type = dm_type(tree, "/obj/d");
    const DmVar *a = dm_find_declaration(tree, type, dm_find_name(tree, span_of("a")));
    assert_string_equal(a->declared_type->text.start, "/mob");
    assert_int_equal(a->flags, DM_DECLARED | DM_TMP);
    assert_int_equal(dm_var(tree, type, "a")->flags, 0);
    assert_int_equal(dm_var(tree, type, "b")->flags, DM_DECLARED | DM_STATIC);
    assert_int_equal(dm_var(tree, type, "final")->flags, DM_DECLARED);
    assert_string_equal(dm_var(tree, type, "c")->declared_type->text.start, "/list");
    require(tree->last_static == dm_var(tree, type, "b") && !dm_var(tree, type, "mob"));
    close_project(&project);
}

static void rarer_forms_are_read(void **state) {
    static const char *const cases[][2] = {
        {"/*\n// */\nvar/x = \"hidden\"\n*/\nvar/y = 1\nvar/x = \"seen\"", "seen"},
        {"var/x = (\n\t#include \"value.dm\"\n)", "included"},
        {"#define DEFINE #define\nDEFINE X \"defined\"\nvar/x = X", "defined"},
        {"#if fexists(\"value.dm\") && !fexists(\"../value.dm\")\nvar/x = \"found\"\n#endif", "found"},
        {"/datum.a.b\nvar/x = /datum/a/b.a", "/datum/a"},
        {"var/x = \"caf\xe9\"", "caf\xe9"},
        {"var/x = \"\\improper Hat\"", "\xff\x02Hat"},
    };
    write_text(*state, "value.dm", "\"included\"\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Project project;
        assert_string_equal(global_text(open_project(*state, &project, cases[i][0]), "x"), cases[i][1]);
        close_project(&project);
    }
}

static void a_condition_can_ask_what_has_been_declared(void **state) {
    static const char *const cases[][2] = {{"/obj/a", "yes"},        {"/obj/later", "no"},
                                           {"/obj/a/proc/f", "yes"}, {"/obj/a/proc/g", "no"},
                                           {"/proc/g", "yes"},       {"/obj/a/var/last", "yes"},
                                           {"/obj/a/var/f", "no"},   {"/world/var/last", "no"},
                                           {"/gone/var/last", "no"}, {"/var/NORTH", "yes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Project project;
        const char *code =
            text_of(*state,
                    "/obj/a\n/atom/verb/f()\n/proc/g()\n#define a b\n/datum/var/last\n#if defined(%s)\n"
                    "var/x = \"yes\"\n#else\nvar/x = \"no\"\n#endif\n/obj/later",
                    cases[i][0]);
        assert_string_equal(global_text(open_project(*state, &project, code), "x"), cases[i][1]);
        close_project(&project);
    }
}

static void files_are_found_in_the_tree_and_may_be_missing(void **state) {
    write_text(*state, "art/hat.dmi", "");
    write_text(*state, "code/cap.dmi", "");
    write_text(*state, "code/b.dm", "var/beside = 'cap.dmi'");
    Project project;
    DmTree *tree = open_project(
        *state, &project,
        "#define FILE_DIR .\n#define FILE_DIR \"art\"\n#include \"code/b.dm\"\n#include \"gone.dmm\"\n"
        "var/listed = 'hat.dmi'\nvar/whole = '.\\art\\hat.dmi'\nvar/missing = 'cap.dmi'");
    assert_string_equal(global_text(tree, "beside"), "code/cap.dmi");
    assert_string_equal(global_text(tree, "listed"), "art/hat.dmi");
    assert_string_equal(global_text(tree, "whole"), "art/hat.dmi");
    assert_string_equal(global_text(tree, "missing"), "cap.dmi");
    close_project(&project);
}

static void the_version_is_the_checkouts_own(void **state) {
    static const char code[] = "var/x = \"[DM_VERSION].[DM_BUILD]\"";
    Project project;
    assert_string_equal(global_text(open_project(*state, &project, code), "x"), "516.9999");
    close_project(&project);
    write_text(*state, "dependencies.sh", "export BYOND_MAJOR=515\r\nexport BYOND_MINOR=\"1637\"\r\n");
    assert_string_equal(global_text(open_project(*state, &project, code), "x"), "515.1637");
    close_project(&project);
}

static void faults_name_their_line(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"\n#error It's too old", "a.dme:2: #error It's too old"},
        {"#if 1 +\n#endif", "a.dme:1: expected a value"},
        {"/obj\n\t+ 1", "a.dme:2: expected a type, a var or a proc"},
        {"\n/proc/f() {\n\treturn", "a.dme:2: a brace in this proc is never closed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Project project;
        write_text(fixture, "a.dme", cases[i][0]);
        assert_false(try_project(fixture, &project, &fixture->error));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
        close_project(&project);
    }
}

static bool read_whole(void *fixture, lk_error *error) {
    Project project;
    bool done = try_project(fixture, &project, error);
    if (done) {
        DmValue value = dm_get(project.tree, project.tree->root, "x");
        done = dm_check(project.tree, error);
        require(!done || (value.kind == DM_TEXT && strcmp(value.text, "515 art/hat.dmi") == 0));
    }
    close_project(&project);
    return done;
}

static void every_failed_allocation_is_an_error(void **state) {
    write_text(*state, "dependencies.sh", "BYOND_MAJOR=515");
    write_text(*state, "art/hat.dmi", "");
    write_text(*state, "b.dm", "DEFINE N DM_VERSION\n/obj { var/a; proc/f() { return } }");
    write_text(*state, "a.dme",
               "#define FILE_DIR art\n#define DEFINE #define\n#include \"b.dm\"\nvar/x = (\n#if N\n\"[N] "
               "['hat.dmi']\"\n#undef N\n#endif\n)");
    assert_survives_allocation_failures(read_whole, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_definition_of_a_proc_leads_to_the_one_before),
        FIXTURE_TEST(declarations_keep_their_types_and_modifiers),
        FIXTURE_TEST(rarer_forms_are_read),
        FIXTURE_TEST(a_condition_can_ask_what_has_been_declared),
        FIXTURE_TEST(files_are_found_in_the_tree_and_may_be_missing),
        FIXTURE_TEST(the_version_is_the_checkouts_own),
        FIXTURE_TEST(faults_name_their_line),
        FIXTURE_TEST(every_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
