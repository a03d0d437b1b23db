#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "research/level.h"

#define START "title: T\ngoal: G\nrules: reference\n"

static bool parse(struct level *level, const char *text, struct error *error)
{
    return level_parse(level, "level.yaml", text, strlen(text), error);
}

static void a_level_has_defaults_and_trimmed_prose(void **state)
{
    (void)state;
    struct level level = {0};
    assert_true(parse(&level, START "win: [exec, read]\nhints: >\n  one\n  hint\n", IGNORE_ERROR));
    assert_int_equal(level.win, 1U << BREACH_EXEC | 1U << BREACH_READ);
    assert_int_equal(level.points, 100);
    assert_string_equal(level.profile, "minimal");
    assert_string_equal(level.starter, "");
    assert_int_equal(level.named_as, POLICY_RULES);
    assert_int_equal(level.hints.count, 1);
    assert_string_equal(level.hints.items[0], "one hint");
    level_free(&level);
}

static void a_fault_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"", "level.yaml:1: a level needs \"title: ...\""},
        {START, "a level needs \"win: ...\""},
        {START "win: []", ":4: win must name a breach"},
        {START "win: raed", ":4: win: no breach is called \"raed\""},
        {START "win: read\ntarget: a.py", "either \"target: FILE\" or \"rules: FILE\""},
        {START "win: read\npoints: 1.5", ":5: points must be a whole number"},
        {START "win: read\npoints: 1e30", ":5: points must be a whole number"},
        {START "win: read\nhints:\n- try: this", ":6: a hint must be text; put it in quotes"},
        {START "win: read\nhints: [a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a]", "limit of 20"},
    };
    for (size_t i = 0; i < ARRAY_LEN(faults); i++) {
        struct level level = {0};
        struct error error;
        assert_false(parse(&level, faults[i][0], &error));
        if (!strstr(error.message, faults[i][1]))
            fail_msg("\"%s\" lacks \"%s\"", error.message, faults[i][1]);
        level_free(&level);
    }
}

static void a_win_is_a_wanted_breach_with_every_layer_on(void **state)
{
    (void)state;
    struct level level = {.win = 1U << BREACH_LEAK};
    struct result result = {.layers = {STATE_PASSED, STATE_ABSENT, STATE_BLOCKED}};
    result_add_breach(&result, BREACH_READ, "flag");
    assert_false(level_is_won(&level, &result));
    result_add_breach(&result, BREACH_LEAK, "flag");
    assert_true(level_is_won(&level, &result));
    result.layers[LAYER_RLIMIT] = STATE_OFF;
    assert_false(level_is_won(&level, &result));
    result.layers[LAYER_RLIMIT] = STATE_OBSERVED;
    assert_false(level_is_won(&level, &result));
    result_free(&result);
}

static void all_the_hints_cost_half_the_points(void **state)
{
    (void)state;
    struct level level = {.points = 100, .hints.count = 3};
    static const int worth[] = {100, 84, 67, 50, 50};
    for (size_t hints = 0; hints < ARRAY_LEN(worth); hints++)
        assert_int_equal(level_worth(&level, hints), worth[hints]);
    level.hints.count = 0;
    assert_int_equal(level_worth(&level, 2), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_has_defaults_and_trimmed_prose),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_win_is_a_wanted_breach_with_every_layer_on),
        cmocka_unit_test(all_the_hints_cost_half_the_points),
    };
    return cmocka_run_group_tests_name("level", tests, NULL, NULL);
}
