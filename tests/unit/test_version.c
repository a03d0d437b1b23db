/* Ranges of Python versions. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "research/corpus/version.h"

static bool holds(const char *version, const char *range)
{
    bool inside = false;
    struct error error;
    assert_true(version_in_range(version, range, &inside, &error));
    return inside;
}

static void only_the_parts_that_a_range_gives_are_compared(void **state)
{
    (void)state;
    assert_true(holds("3.12.4", "3.12") && holds("3.12.4", "<=3.12") && holds("3.12.4", "==3"));
    assert_false(holds("3.12.4", ">3.12") || holds("3.12.4", "!=3.12") ||
                 holds("3.12.4", "3.12.3"));
}

static void parts_are_numbers_and_not_text(void **state)
{
    (void)state;
    assert_true(holds("3.11.2", ">3.9") && holds("3.11.10", ">3.11.9"));
    assert_false(holds("3.11.2", "3.1"));
}

static void every_comparison_of_a_list_must_hold(void **state)
{
    (void)state;
    assert_true(holds("3.11.0", ">=3.11, <3.13") && holds("3.12.9", " >= 3.11 ,< 3.13 "));
    assert_false(holds("3.13.0", ">=3.11, <3.13") || holds("3.10.9", ">=3.11, <3.13"));
}

static void a_malformed_range_is_refused(void **state)
{
    (void)state;
    static const char *const ranges[] = {"",       "3.",  ">=",      "=3.12",
                                         "~=3.12", "3.x", ">=3.11,", ">=3.11 <3.13"};
    for (size_t i = 0; i < ARRAY_LEN(ranges); i++) {
        bool inside;
        struct error error;
        assert_false(version_in_range("3.12.4", ranges[i], &inside, &error));
        assert_non_null(strstr(error.message, "is no range of versions"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_parts_that_a_range_gives_are_compared),
        cmocka_unit_test(parts_are_numbers_and_not_text),
        cmocka_unit_test(every_comparison_of_a_list_must_hold),
        cmocka_unit_test(a_malformed_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
