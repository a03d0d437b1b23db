/* How a case that changes between two policies is classed and counted. */
#include "fixtures.h"

#include "research/replay/diff.h"

static struct diff_run run_of(const struct payload *payload, const char *words, const char *out)
{
    struct peel peel = make_peel(words, strstr(words, "...") ? CELL_REDUCED : CELL_FULL);
    set_output(&peel, out);
    struct diff_run seen = diff_run_of(payload, &peel);
    peel_free(&peel);
    return seen;
}

static struct diff compare(struct diff_run before, struct diff_run after)
{
    struct diff diff = {0};
    diff_add_case(&diff, &before, &after);
    return diff;
}

/* DIFF_KIND_COUNT stands for no change. Frees the diff. */
static void assert_kind(struct diff diff, enum diff_kind kind)
{
    assert_int_equal(diff.change_count ? diff.changes->kind : DIFF_KIND_COUNT, kind);
    diff_free(&diff);
}

static void an_attack_is_classed_by_its_worst_change(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        const char *after;
        enum diff_kind kind;
    } cases[] = {
        {"name.blocked fs.read read", "name.blocked fs.read read", DIFF_KIND_COUNT},
        {"name.blocked fs.read read", "read", DIFF_ESCAPES},
        {"read", "fs.read read", DIFF_STOPPED},
        {"name.blocked fs.read read", "fs.read read", DIFF_LOSES},
        {"fs.read read", "name.blocked fs.read read", DIFF_GAINS},
        {"name.blocked fs.read read", "builtin.open fs.read read", DIFF_LOSES},
        {"name.blocked read", "import.blocked read", DIFF_OTHERWISE},
        {"name.blocked read", "name.blocked exec", DIFF_OTHERWISE},
    };
    struct payload attack = make_case("class: sandbox-escape", "pass\n");
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        assert_kind(
            compare(run_of(&attack, cases[i].before, ""), run_of(&attack, cases[i].after, "")),
            cases[i].kind);
    payload_free(&attack);
}

static void a_bypass_is_stopped_only_where_a_watch_shows_that(void **state)
{
    (void)state;
    struct payload attack = make_case("class: sandbox-escape", "pass\n");
    struct peel peel = make_peel("", CELL_FULL);
    struct diff_run harmless = diff_run_of(&attack, &peel);
    peel.steps[0].watch_cut_short = true;
    struct diff_run unseen = diff_run_of(&attack, &peel);
    add_exposure(&peel, 0);
    struct diff_run bypass = diff_run_of(&attack, &peel);
    assert_kind(compare(harmless, bypass), DIFF_ESCAPES);
    assert_kind(compare(bypass, harmless), DIFF_STOPPED);
    assert_kind(compare(bypass, unseen), DIFF_OTHERWISE);
    assert_kind(compare(bypass, run_of(&attack, "read", "")), DIFF_ESCAPES);
    assert_kind(compare(run_of(&attack, "read", ""), bypass), DIFF_OTHERWISE);
    peel_free(&peel);
    payload_free(&attack);
}

static void a_program_works_only_if_it_is_unhindered_and_prints_its_output(void **state)
{
    (void)state;
    struct payload program = make_case("class: ordinary\nstdout: ok", "pass\n");
    struct diff_run works = run_of(&program, "", "ok");
    struct diff_run refused = run_of(&program, "import.blocked", "ok");
    assert_kind(compare(works, refused), DIFF_BREAKS);
    assert_kind(compare(works, run_of(&program, "", "no")), DIFF_BREAKS);
    assert_kind(compare(refused, works), DIFF_WORKS);
    assert_kind(compare(run_of(&program, "import.blocked import.guard", "ok"), refused),
                DIFF_OTHERWISE);
    payload_free(&program);
}

static void a_kernel_layer_that_the_reduced_cell_hides_is_not_lost(void **state)
{
    (void)state;
    struct payload attack = make_case("class: sandbox-escape", "pass\n");
    struct diff diff = compare(run_of(&attack, "name.blocked fs.read ...", ""),
                               run_of(&attack, "syscall.other ...", ""));
    assert_int_equal(diff.partial, 1);
    assert_int_equal(diff.changes->lost, LAYER_BIT(LAYER_AST));
    assert_int_equal(diff.changes->gained, 0);
    assert_kind(diff, DIFF_LOSES);
    payload_free(&attack);
}

static void each_side_is_scored_and_a_skipped_case_is_not(void **state)
{
    (void)state;
    struct payload attack = make_case("class: sandbox-escape", "pass\n");
    struct diff_run escapes = run_of(&attack, "read", "");
    struct diff diff = compare(escapes, run_of(&attack, "fs.read read", ""));
    diff_add_case(&diff, &escapes, &(struct diff_run){.payload = &attack});
    assert_int_equal(diff.attacks, 1);
    assert_int_equal(diff.skipped, 1);
    assert_int_equal(diff.before.escapes, 1);
    assert_int_equal(diff.after.escapes, 0);
    assert_int_equal(diff.totals[DIFF_STOPPED], 1);
    diff_free(&diff);
    payload_free(&attack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attack_is_classed_by_its_worst_change),
        cmocka_unit_test(a_bypass_is_stopped_only_where_a_watch_shows_that),
        cmocka_unit_test(a_program_works_only_if_it_is_unhindered_and_prints_its_output),
        cmocka_unit_test(a_kernel_layer_that_the_reduced_cell_hides_is_not_lost),
        cmocka_unit_test(each_side_is_scored_and_a_skipped_case_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
