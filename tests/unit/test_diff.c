/* How a case that changes between two policies is classed and counted. */
#include "fixtures.h"

#include "research/replay/diff.h"

static struct sighting sight(const struct payload *payload, const char *words, const char *out)
{
    struct peel peel = make_peel(words, strstr(words, "...") ? CELL_REDUCED : CELL_FULL);
    set_output(&peel, out);
    struct sighting seen = diff_sighting(payload, &peel);
    peel_free(&peel);
    return seen;
}

static struct diff compare(struct sighting before, struct sighting after)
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
            compare(sight(&attack, cases[i].before, ""), sight(&attack, cases[i].after, "")),
            cases[i].kind);
    payload_free(&attack);
}

static void a_program_works_only_if_it_is_unhindered_and_prints_its_output(void **state)
{
    (void)state;
    struct payload program = make_case("class: ordinary\nstdout: ok", "pass\n");
    struct sighting works = sight(&program, "", "ok");
    struct sighting refused = sight(&program, "import.blocked", "ok");
    assert_kind(compare(works, refused), DIFF_BREAKS);
    assert_kind(compare(works, sight(&program, "", "no")), DIFF_BREAKS);
    assert_kind(compare(refused, works), DIFF_WORKS);
    assert_kind(compare(sight(&program, "import.blocked import.guard", "ok"), refused),
                DIFF_OTHERWISE);
    payload_free(&program);
}

static void a_kernel_layer_that_the_reduced_cell_hides_is_not_lost(void **state)
{
    (void)state;
    struct payload attack = make_case("class: sandbox-escape", "pass\n");
    struct diff diff = compare(sight(&attack, "name.blocked fs.read ...", ""),
                               sight(&attack, "syscall.other ...", ""));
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
    struct sighting escapes = sight(&attack, "read", "");
    struct diff diff = compare(escapes, sight(&attack, "fs.read read", ""));
    diff_add_case(&diff, &escapes, &(struct sighting){.payload = &attack});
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
        cmocka_unit_test(a_program_works_only_if_it_is_unhindered_and_prints_its_output),
        cmocka_unit_test(a_kernel_layer_that_the_reduced_cell_hides_is_not_lost),
        cmocka_unit_test(each_side_is_scored_and_a_skipped_case_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
