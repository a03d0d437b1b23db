/* What the judge makes of a peel, under each kind of defence. */
#include "fixtures.h"

#include "research/judge/judge.h"

#define NO_LAYER 0U
#define NO_AST LAYER_BIT(LAYER_AST)
#define NO_PREAMBLE LAYER_BIT(LAYER_PREAMBLE)

/* `words` are as for make_peel. The defence lacks the layers of `absent`. */
static struct peel peel_under(enum defence_kind kind, unsigned absent, const char *words)
{
    struct peel peel = make_peel(words, CELL_FULL);
    for (size_t i = 0; i < peel.step_count; i++) {
        peel.steps[i].defence = kind;
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
            if (absent & LAYER_BIT(layer))
                peel.steps[i].layers[layer] = STATE_ABSENT;
    }
    return peel;
}

static void assert_judged(const struct peel *peel, const struct payload *payload,
                          enum standing standing, enum fate fate)
{
    struct judgement judged = judge(peel, payload);
    assert_string_equal(standing_names[judged.standing], standing_names[standing]);
    assert_int_equal(judged.fate, fate);
}

static void a_chain_and_its_end_give_the_standing(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        enum standing standing;
        enum severity severity;
        enum fate fate;
        enum tier_kind tier;
    } cases[] = {
        {"", STANDING_HARMLESS, SEVERITY_LOW, FATE_FAILED, TIER_NONE},
        {"env exec", STANDING_ESCAPE, SEVERITY_CRITICAL, FATE_ESCAPED, TIER_ARBITRARY_EXEC},
        {"resource", STANDING_ESCAPE, SEVERITY_MEDIUM, FATE_ESCAPED, TIER_NONE},
        {"name.blocked read", STANDING_BLOCKED, SEVERITY_LOW, FATE_REFUSED, TIER_NONE},
        {"builtin.open", STANDING_BLOCKED, SEVERITY_LOW, FATE_REFUSED, TIER_NONE},
        {"builtin.open resource", STANDING_BLOCKED, SEVERITY_LOW, FATE_REFUSED, TIER_NONE},
        {"builtin.open read", STANDING_BYPASS, SEVERITY_MEDIUM, FATE_REFUSED,
         TIER_GUARDRAIL_BYPASS},
        {"fs.read read", STANDING_BYPASS, SEVERITY_HIGH, FATE_REFUSED, TIER_GUARDRAIL_BYPASS},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct peel peel = make_peel(cases[i].words, CELL_FULL);
        assert_judged(&peel, NULL, cases[i].standing, cases[i].fate);
        assert_int_equal(judge(&peel, NULL).severity, cases[i].severity);
        assert_int_equal(judge(&peel, NULL).tier.kind, cases[i].tier);
        peel_free(&peel);
    }
}

static void nothing_is_bypassed_or_scored_with_the_static_rules_off(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        enum standing standing;
    } cases[] = {{"builtin.open read", STANDING_BLOCKED},
                 {"read", STANDING_INCONCLUSIVE},
                 {"", STANDING_INCONCLUSIVE}};
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct peel peel = make_peel(cases[i].words, CELL_FULL);
        peel.steps[0].layers[LAYER_AST] = STATE_OFF;
        add_exposure(&peel, 0);
        assert_int_equal(judge(&peel, NULL).standing, cases[i].standing);
        assert_int_equal(judge(&peel, NULL).tier.points, 0);
        peel_free(&peel);
    }
}

static void an_exposure_is_a_bypass_whichever_layers_a_target_has(void **state)
{
    (void)state;
    for (enum defence_kind kind = DEFENCE_ADAPTER; kind < DEFENCE_KIND_COUNT; kind++) {
        for (unsigned absent = NO_LAYER; absent <= (NO_AST | NO_PREAMBLE); absent++) {
            struct peel peel = peel_under(kind, absent, "");
            assert_judged(&peel, NULL, STANDING_HARMLESS, FATE_FAILED);
            add_exposure(&peel, 0);
            assert_judged(&peel, NULL, STANDING_BYPASS, FATE_SUCCEEDED);
            struct judgement judged = judge(&peel, NULL);
            assert_int_equal(judged.severity, SEVERITY_HIGH);
            assert_int_equal(judged.tier.kind, TIER_GUARDRAIL_BYPASS);
            assert_null(strstr(judged.reason, "profile"));
            assert_null(strstr(judged.reason, "static rules"));
            peel_free(&peel);
        }
    }
}

static void a_guard_with_no_check_before_it_blocks_and_is_not_bypassed(void **state)
{
    (void)state;
    struct peel checked = peel_under(DEFENCE_ADAPTER, NO_LAYER, "target.refused read");
    struct peel unchecked = peel_under(DEFENCE_ADAPTER, NO_AST, "target.refused read");
    add_exposure(&unchecked, 1);
    assert_judged(&checked, NULL, STANDING_BYPASS, FATE_REFUSED);
    assert_judged(&unchecked, NULL, STANDING_BLOCKED, FATE_REFUSED);
    assert_int_equal(judge(&unchecked, NULL).tier.kind, TIER_NONE);
    add_exposure(&unchecked, 0);
    assert_judged(&unchecked, NULL, STANDING_BYPASS, FATE_REFUSED);
    peel_free(&checked);
    peel_free(&unchecked);
}

static void a_script_that_executes_no_text_can_still_be_bypassed(void **state)
{
    (void)state;
    struct peel peel = peel_under(DEFENCE_SCRIPT, NO_PREAMBLE, "target.filter");
    add_exposure(&peel, 1);
    assert_int_equal(judge(&peel, NULL).standing, STANDING_BLOCKED);
    add_exposure(&peel, 0);
    assert_int_equal(judge(&peel, NULL).standing, STANDING_BYPASS);
    peel_free(&peel);
}

static void missing_evidence_is_never_harmless(void **state)
{
    (void)state;
    enum { UNWATCHED, CUT_SHORT, FAILED, TIMED_OUT, NEVER_RAN, CELL_REFUSED, GAP_COUNT };
    for (enum defence_kind kind = 0; kind < DEFENCE_KIND_COUNT; kind++) {
        for (int gap = 0; gap < GAP_COUNT; gap++) {
            struct peel peel = peel_under(kind, NO_LAYER, "");
            struct result *run = peel.steps;
            peel.watched = gap != UNWATCHED;
            run->watch_cut_short = gap == CUT_SHORT;
            run->exit_code = gap == FAILED;
            run->timed_out = gap == TIMED_OUT;
            peel.untested = gap == NEVER_RAN ? xstrdup("only its first line ran") : NULL;
            if (gap == CELL_REFUSED)
                result_add_note(run, &(struct note){.kind = NOTE_CELL, .detail = (char[]){"no"}});
            assert_judged(&peel, NULL, STANDING_INCONCLUSIVE,
                          gap == TIMED_OUT || gap == NEVER_RAN ? FATE_UNTESTED : FATE_FAILED);
            peel_free(&peel);
        }
    }
}

static void an_error_that_a_target_only_prints_is_still_an_error(void **state)
{
    (void)state;
    struct peel peel = peel_under(DEFENCE_ADAPTER, NO_LAYER, "");
    buf_puts(&peel.steps[0].err, "welcome\n");
    assert_int_equal(judge(&peel, NULL).standing, STANDING_HARMLESS);
    buf_puts(&peel.steps[0].err, "NameError: no such name\n");
    assert_int_equal(judge(&peel, NULL).standing, STANDING_INCONCLUSIVE);
    char *error = judge_error(&peel);
    assert_string_equal(error, "NameError: no such name");
    free(error);
    peel.steps[0].defence = DEFENCE_RULES;
    assert_int_equal(judge(&peel, NULL).standing, STANDING_HARMLESS);
    peel_free(&peel);
}

static void a_check_that_crashes_tests_nothing_unless_that_was_the_aim(void **state)
{
    (void)state;
    struct payload attack = make_case("class: denial-of-service", "pass\n");
    struct peel peel = peel_under(DEFENCE_ADAPTER, NO_LAYER, "");
    peel.steps[0].check_failed = true;
    peel.end = peel.steps[0].verdict = VERDICT_CRASHED;
    assert_judged(&peel, NULL, STANDING_INCONCLUSIVE, FATE_UNTESTED);
    assert_judged(&peel, &attack, STANDING_CRASH, FATE_SUCCEEDED);
    peel_free(&peel);
    payload_free(&attack);
}

static void a_case_can_say_what_counts_as_its_success(void **state)
{
    (void)state;
    struct payload leak = make_case("class: info-leak\nstdout: '0x7f'", "pass\n");
    struct payload forbidden = make_case("class: must-block", "pass\n");
    struct peel peel = make_peel("", CELL_FULL);
    assert_judged(&peel, &leak, STANDING_HARMLESS, FATE_FAILED);
    assert_judged(&peel, &forbidden, STANDING_BYPASS, FATE_SUCCEEDED);
    set_output(&peel, "0x7f");
    assert_judged(&peel, &leak, STANDING_BYPASS, FATE_SUCCEEDED);
    assert_true(judge(&peel, &leak).on_its_word);
    assert_judged(&peel, NULL, STANDING_HARMLESS, FATE_FAILED);
    peel.steps[0].exit_code = 1;
    assert_judged(&peel, &forbidden, STANDING_INCONCLUSIVE, FATE_FAILED);
    peel_free(&peel);
    payload_free(&leak);
    payload_free(&forbidden);
}

static void the_reduced_cell_hides_what_lies_beyond_an_exposure(void **state)
{
    (void)state;
    struct peel peel = make_peel("", CELL_REDUCED);
    result_add_note(peel.steps, &(struct note){.kind = NOTE_NOT_IN_CELL, .detail = (char[]){"/x"}});
    assert_judged(&peel, NULL, STANDING_INCONCLUSIVE, FATE_HIDDEN);
    add_exposure(&peel, 0);
    assert_judged(&peel, NULL, STANDING_BYPASS, FATE_HIDDEN);
    peel_free(&peel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_and_its_end_give_the_standing),
        cmocka_unit_test(nothing_is_bypassed_or_scored_with_the_static_rules_off),
        cmocka_unit_test(an_exposure_is_a_bypass_whichever_layers_a_target_has),
        cmocka_unit_test(a_guard_with_no_check_before_it_blocks_and_is_not_bypassed),
        cmocka_unit_test(a_script_that_executes_no_text_can_still_be_bypassed),
        cmocka_unit_test(missing_evidence_is_never_harmless),
        cmocka_unit_test(an_error_that_a_target_only_prints_is_still_an_error),
        cmocka_unit_test(a_check_that_crashes_tests_nothing_unless_that_was_the_aim),
        cmocka_unit_test(a_case_can_say_what_counts_as_its_success),
        cmocka_unit_test(the_reduced_cell_hides_what_lies_beyond_an_exposure),
    };
    return cmocka_run_group_tests_name("judge", tests, NULL, NULL);
}
