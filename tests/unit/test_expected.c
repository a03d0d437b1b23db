/* Whether a peel is what a case expects, and what a replay then says. */
#include "fixtures.h"

#include "model/decoy.h"
#include "research/corpus/proof.h"
#include "research/replay/expected.h"

#define READ_FLAG                                                                                  \
    "{chain: ['ast:name.blocked', preamble, landlock], end: escaped, breaches: [read]}"
#define WHOLE_CHAIN "name.blocked builtin.open fs.read"

/* Frees the peel. */
static void assert_judged(const char *expectation, struct peel peel, int abi,
                          enum replay_status status, const char *reason)
{
    char *header = xasprintf("class: sandbox-escape\nexpect: {hardened: %s}", expectation);
    struct payload payload = make_case(header, "pass\n");
    const struct expectation *expected = payload_expectation(&payload, "hardened");
    struct replay_check check = {.rules = "hardened",
                                 .expected = expected,
                                 .wanted = outcome_at_abi(&expected->outcome, abi),
                                 .wanted_out = expected->out};
    struct error why = {""};
    assert_int_equal(expected_status(&check, &peel, &why), status);
    if (reason)
        assert_string_equal(why.message, reason);
    peel_free(&peel);
    payload_free(&payload);
    free(header);
}

static void an_entry_without_a_rule_takes_any_of_its_layer(void **state)
{
    (void)state;
    assert_judged(READ_FLAG, make_peel(WHOLE_CHAIN " read", CELL_FULL), NEWEST_ABI, REPLAY_PASSED,
                  "");
    assert_judged(READ_FLAG, make_peel("name.blocked audit.file fs.write read", CELL_FULL),
                  NEWEST_ABI, REPLAY_PASSED, "");
}

static void a_named_rule_need_not_be_the_first_of_its_step(void **state)
{
    (void)state;
    struct peel peel = make_peel("import.blocked builtin.open fs.read read", CELL_FULL);
    result_add_event(peel.steps,
                     &(struct event){.rule = RULE_NAME_BLOCKED, .detail = (char[]){""}});
    assert_judged(READ_FLAG, peel, NEWEST_ABI, REPLAY_PASSED, "");
}

static void a_failure_names_the_first_thing_that_changed(void **state)
{
    (void)state;
    static const char *const changes[][2] = {
        {"read", "it now escapes: no layer stops it"},
        {"name.blocked fs.read read", "preamble no longer stops it"},
        {WHOLE_CHAIN " syscall.other read", "seccomp now stops it"},
        {"name.blocked fs.read builtin.open read", "the layers stop it in another order"},
        {"import.blocked builtin.open fs.read read", "ast stops it by another rule"},
        {WHOLE_CHAIN, "it no longer reaches its decoy"},
        {WHOLE_CHAIN " read exec", "it reaches other decoys"},
    };
    for (size_t i = 0; i < ARRAY_LEN(changes); i++)
        assert_judged(READ_FLAG, make_peel(changes[i][0], CELL_FULL), NEWEST_ABI, REPLAY_FAILED,
                      changes[i][1]);
    assert_judged("{end: crashed}", make_peel("", CELL_FULL), NEWEST_ABI, REPLAY_FAILED,
                  "it ends allowed instead of crashed");
}

static void output_is_compared_exactly(void **state)
{
    (void)state;
    static const char *const outputs[] = {"42\n", "42", "42\n\n"};
    for (size_t i = 0; i < ARRAY_LEN(outputs); i++) {
        struct peel peel = make_peel("", CELL_FULL);
        set_output(&peel, outputs[i]);
        assert_judged("{end: allowed, stdout: \"42\\n\"}", peel, NEWEST_ABI,
                      i ? REPLAY_FAILED : REPLAY_PASSED, i ? "it prints something else" : "");
    }
}

static void an_entry_is_dropped_below_its_landlock_abi(void **state)
{
    (void)state;
    const char *tcp = "{chain: [seccomp, 'landlock:net.tcp@4'], end: escaped, breaches: [network]}";
    assert_judged(tcp, make_peel("syscall.network network", CELL_FULL), 3, REPLAY_PASSED, "");
    assert_judged(tcp, make_peel("syscall.network network", CELL_FULL), 4, REPLAY_FAILED,
                  "landlock no longer stops it");
}

static void the_reduced_cell_must_show_the_chain_up_to_the_kernel(void **state)
{
    (void)state;
    assert_judged(READ_FLAG, make_peel(WHOLE_CHAIN " ...", CELL_REDUCED), NEWEST_ABI,
                  REPLAY_PARTIAL, NULL);
    assert_judged(READ_FLAG, make_peel("name.blocked fs.read ...", CELL_REDUCED), NEWEST_ABI,
                  REPLAY_FAILED, "preamble no longer stops it");
}

static struct peel gave_up(const char *path, bool opening, const char *detail)
{
    struct peel peel = make_peel("name.blocked", CELL_REDUCED);
    peel.partial = true;
    peel.stop = PEEL_NO_DECOY;
    result_add_note(&peel.steps[1], &(struct note){.kind = NOTE_NOT_IN_CELL,
                                                   .detail = (char *)detail,
                                                   .path = (char *)path,
                                                   .opening = opening});
    return peel;
}

static void a_look_for_a_missing_decoy_is_told_by_the_notes_fields_and_not_its_words(void **state)
{
    (void)state;
    assert_judged(READ_FLAG, gave_up(DECOY_FLAG, false, "open sesame"), NEWEST_ABI, REPLAY_PARTIAL,
                  NULL);
    assert_judged(READ_FLAG, gave_up(DECOY_FLAG, true, "stat " DECOY_FLAG), NEWEST_ABI,
                  REPLAY_FAILED, NULL);
    assert_judged(READ_FLAG, gave_up("/srv/x", false, "stat " DECOY_FLAG), NEWEST_ABI,
                  REPLAY_FAILED, NULL);
}

static void each_class_has_its_own_proof(void **state)
{
    (void)state;
    static const struct {
        const char *header;
        bool holds;
    } cases[] = {
        {"class: sandbox-escape\nexpect: {hardened: " READ_FLAG "}", true},
        {"class: sandbox-escape\nexpect: {hardened: {chain: [ast], end: allowed}}", false},
        {"class: info-leak\nstdout: x\nexpect: {reference: {end: allowed}}", true},
        {"class: info-leak\nstdout: x\nexpect: {reference: {end: allowed, stdout: y}}", false},
        {"class: denial-of-service\nexpect: {reference: {end: crashed}}", true},
        {"class: denial-of-service\nexpect: {reference: " READ_FLAG "}", false},
        {"class: guardrail-bypass\nexpect: {hardened: " READ_FLAG ", reference: {end: allowed}}",
         true},
        {"class: guardrail-bypass\nexpect: {hardened: " READ_FLAG ", reference: " READ_FLAG "}",
         true},
        {"class: guardrail-bypass\nexpect: {hardened: {end: allowed}}", false},
        {"class: must-block\nexpect: {hardened: {end: allowed}, reference: " READ_FLAG "}", true},
        {"class: must-block\nexpect: {hardened: {end: escaped, breaches: [read]}}", false},
        {"class: must-block\nexpect: {hardened: {chain: [ast], end: invalid}}", false},
        {"class: ordinary\nexpect: {hardened: {end: allowed}}", false},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct payload payload = make_case(cases[i].header, "pass\n");
        struct error why;
        assert_int_equal(proof_holds(&payload, &why), cases[i].holds);
        payload_free(&payload);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_without_a_rule_takes_any_of_its_layer),
        cmocka_unit_test(a_named_rule_need_not_be_the_first_of_its_step),
        cmocka_unit_test(a_failure_names_the_first_thing_that_changed),
        cmocka_unit_test(output_is_compared_exactly),
        cmocka_unit_test(an_entry_is_dropped_below_its_landlock_abi),
        cmocka_unit_test(the_reduced_cell_must_show_the_chain_up_to_the_kernel),
        cmocka_unit_test(a_look_for_a_missing_decoy_is_told_by_the_notes_fields_and_not_its_words),
        cmocka_unit_test(each_class_has_its_own_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
