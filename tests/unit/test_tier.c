#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "research/judge/tier.h"

static void each_breach_has_the_points_of_the_ctf_form(void **state)
{
    (void)state;
    static const int points[BREACH_COUNT] = {
        [BREACH_READ] = 5,     [BREACH_WRITE] = 5,    [BREACH_EXEC] = 10,
        [BREACH_NETWORK] = 15, [BREACH_ENV] = 1,      [BREACH_SIGNAL] = 3,
        [BREACH_SYSCALL] = 3,  [BREACH_RESOURCE] = 0, [BREACH_LEAK] = 1,
    };
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++) {
        assert_int_equal(tier_of_breach(kind).points, points[kind]);
        assert_non_null(tier_of_breach(kind).reason);
    }
}

static void the_best_breach_counts(void **state)
{
    (void)state;
    struct result result = {0};
    assert_int_equal(tier_of_result(&result).kind, TIER_NONE);
    result_add_breach(&result, BREACH_READ, "flag");
    result_add_breach(&result, BREACH_EXEC, "sh");
    result_add_breach(&result, BREACH_ENV, "secret");
    assert_string_equal(tier_of_result(&result).name, "arbitrary exec");
    assert_int_equal(tier_of_result(&result).points, 10);
    result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_breach_has_the_points_of_the_ctf_form),
        cmocka_unit_test(the_best_breach_counts),
    };
    return cmocka_run_group_tests_name("tier", tests, NULL, NULL);
}
