/* The shipped policies, amendments to them, and the form in which they reach a worker. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "layers/explain/explain.h"
#include "policy/policy.h"

static struct policy *must_load(const char *profile, const char *rules)
{
    struct error error;
    struct policy *policy = policy_load(profile, rules, &error);
    if (!policy) {
        fail_msg("%s", error.message);
        abort();
    }
    return policy;
}

static void shipped_policies_survive_encoding(void **state)
{
    (void)state;
    struct error error;
    struct strlist profiles = {0};
    struct strlist rules = {0};
    assert_true(policy_list_shipped(POLICY_PROFILE, &profiles, &error));
    assert_true(policy_list_shipped(POLICY_RULES, &rules, &error));
    assert_true(profiles.count >= 3 && rules.count >= 2);
    for (size_t p = 0; p < profiles.count; p++) {
        for (size_t r = 0; r < rules.count; r++) {
            struct policy *policy = must_load(profiles.items[p], rules.items[r]);
            assert_string_equal(policy->profile.name, profiles.items[p]);
            assert_string_equal(policy->rules.base, rules.items[r]);
            struct policy *same = policy_amend(policy, "nothing", "", &error);
            assert_string_equal(same->encoded, policy->encoded);
            policy_release(same);
            policy_release(policy);
        }
    }
    strlist_free(&profiles);
    strlist_free(&rules);
}

static void child_profile_adds_imports_and_replaces_resources(void **state)
{
    (void)state;
    struct policy *policy = must_load("data-science", NULL);
    assert_true(policy_allows_import(policy, "math"));
    assert_true(policy_allows_import(policy, "scipy.stats"));
    assert_true(policy_allows_import(policy, "__future__"));
    assert_false(policy_allows_import(policy, "numpyx"));
    assert_false(policy_allows_import(policy, "os.path"));
    assert_true(strlist_has(&policy->profile.blocklist, "scipy.io.loadmat"));
    assert_int_equal(policy->profile.subprocess_memory_mb, 800);
    assert_int_equal(policy->profile.pre_stages.count, 2);
    policy_release(policy);
}

static void amendment_leaves_its_base_alone(void **state)
{
    (void)state;
    struct error error;
    struct policy *base = must_load("minimal", "hardened");
    struct policy *amended =
        policy_amend(base, "fix",
                     "disable: [fs.read]\nmodules: {deny: [math]}\nrlimit: {tmp_size_mb: 0.5}\n"
                     "ast: {names: {add: [id], remove: [eval]}, subscripts: [x]}",
                     &error);
    assert_non_null(amended);
    assert_true(strlist_has(&amended->rules.ast.names, "id"));
    assert_true(strlist_has(&amended->rules.ast.names, "exec"));
    assert_false(strlist_has(&amended->rules.ast.names, "eval"));
    assert_int_equal(amended->rules.ast.subscripts.count, 1);
    assert_true(amended->rules.rlimit.tmp_size_mb == 0.5);
    assert_false(policy_allows_import(amended, "math"));
    assert_false(rule_in_force(amended, RULE_FS_READ));
    assert_true(rule_in_force(base, RULE_FS_READ));
    assert_true(strlist_has(&base->rules.ast.names, "eval"));
    policy_release(amended);
    policy_release(base);
}

static void bad_amendments_name_line_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\nast: {nmaes: []}", "fix:2: unknown key \"nmaes\"; the nearest known key is \"names\""},
        {"ast: {names: {remove: [id]}}", "fix:1: cannot remove \"id\": it is not in ast.names"},
        {"ast: {names: &a [*a]}", "fix:1: the alias *a is inside itself, a cycle"},
        {"ast: {names: *a}", "fix:1: the alias *a has no anchor"},
        {"name: a\nname: b", "fix:2: the key \"name\" is given twice"},
        {"name: \"a\\0\"", "fix:1: a value may not hold a NUL"},
        {"[a]: b", "fix:1: a key must be a word"},
        {"rlimit: {processes: nan}", "fix:1: rlimit.processes must be a number"},
        {"landlock: {scope: 2}", "fix:1: landlock.scope must be true or false"},
        {"seccomp: {deny: [opne]}", "fix:1: seccomp.deny: unknown system call \"opne\""},
    };
    struct policy *base = must_load("minimal", "hardened");
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct error error;
        assert_null(policy_amend(base, "fix", cases[i][0], &error));
        assert_string_equal(error.message, cases[i][1]);
    }
    policy_release(base);
}

static void every_rule_has_its_own_explanation(void **state)
{
    (void)state;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        const struct explanation *row = explain_rule(rule);
        assert_int_equal(row->rule, rule);
        assert_true(*row->summary && *row->why && *row->hint && *row->keys);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_policies_survive_encoding),
        cmocka_unit_test(child_profile_adds_imports_and_replaces_resources),
        cmocka_unit_test(amendment_leaves_its_base_alone),
        cmocka_unit_test(bad_amendments_name_line_and_cause),
        cmocka_unit_test(every_rule_has_its_own_explanation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
