/* What learn tries for a refusal, in which order, and how it writes that. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/text.h"
#include "research/learn/proposals.h"

/* Checks all that is proposed while the same refusal keeps coming back. */
static void expect_proposals(const char *profile, enum rule rule, const char *detail,
                             const char *expected)
{
    struct error error;
    struct policy *base = policy_load(profile, NULL, &error), *policy = policy_retain(base);
    struct event event = {.rule = rule, .detail = xstrdup(detail)};
    char code[] = "pass";
    struct snippet snippet = {.text = code, .len = sizeof code - 1};
    struct additions list = {0};
    struct buf seen = {0};
    for (struct addition *next; (next = propose(&list, list.count, policy, &event));) {
        addition_blame(next, "a.py", &snippet, &event);
        if (next->entry)
            buf_printf(&seen, "%s=%s ", next->key, next->entry);
        else
            buf_printf(&seen, "%s=%g ", next->key, next->number);
        policy_release(policy);
        policy = additions_apply(&list, NULL, base, &error);
        assert_non_null(policy);
    }
    assert_string_equal(buf_text(&seen), expected);
    buf_free(&seen);
    additions_free(&list);
    free(event.detail);
    policy_release(policy);
    policy_release(base);
}

static void a_submodule_comes_before_its_package(void **state)
{
    (void)state;
    expect_proposals("minimal", RULE_IMPORT_GUARD, "import of html.parser",
                     "imports.additional=html.parser imports.additional=html ");
    expect_proposals("minimal", RULE_IMPORT_GUARD, "import of os",
                     "imports.additional=os.path imports.additional=os ");
}

static void a_whole_rule_is_given_up_last(void **state)
{
    (void)state;
    expect_proposals("minimal", RULE_NAME_BLOCKED, "the name 'eval' is blocked",
                     "ast.names.remove=eval disable.add=name.blocked ");
}

static void a_kernel_rule_is_never_given_up(void **state)
{
    (void)state;
    expect_proposals("minimal", RULE_FS_READ, "openat(\"/usr/bin/env\", O_RDONLY) = EACCES",
                     "landlock.read.add=/usr/bin/env ");
    expect_proposals("minimal", RULE_FS_WRITE, "mkdir(\"/opt/a\") = EACCES", "");
}

static void a_limit_is_doubled_three_times(void **state)
{
    (void)state;
    expect_proposals("minimal", RULE_LIMIT_FILE_SIZE, "",
                     "rlimit.file_size_mb=16 rlimit.file_size_mb=32 rlimit.file_size_mb=64 ");
}

static void a_profiles_blocklist_stays(void **state)
{
    (void)state;
    expect_proposals("standard", RULE_MODULE_WITHHELD, "io.FileIO is withheld", "");
}

static void a_word_that_yaml_would_misread_is_quoted(void **state)
{
    (void)state;
    static const char *const words[][2] = {
        {"os.path", "os.path"}, {"null", "\"null\""}, {"a: b", "\"a: b\""}, {"", "\"\""}};
    for (size_t i = 0; i < ARRAY_LEN(words); i++) {
        struct buf out = {0};
        yaml_add_word(&out, words[i][0]);
        assert_string_equal(out.data, words[i][1]);
        buf_free(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_submodule_comes_before_its_package),
        cmocka_unit_test(a_whole_rule_is_given_up_last),
        cmocka_unit_test(a_kernel_rule_is_never_given_up),
        cmocka_unit_test(a_limit_is_doubled_three_times),
        cmocka_unit_test(a_profiles_blocklist_stays),
        cmocka_unit_test(a_word_that_yaml_would_misread_is_quoted),
    };
    return cmocka_run_group_tests_name("learn", tests, NULL, NULL);
}
