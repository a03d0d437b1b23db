/* Finding a snippet in the text that a target compiles. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buf.h"
#include "model/snippet_lines.h"

/* The snippet's number for each line of the text, as a digit; "?" if it is not found. */
static void assert_numbers(const char *text, const char *snippet, int resume, const char *expected)
{
    struct snippet_lines lines = snippet_lines_find(text, snippet, resume);
    struct buf numbers = {0};
    int line = 1;
    for (const char *at = text; lines.count && *at; at++)
        if (at == text || at[-1] == '\n')
            buf_printf(&numbers, "%d", snippet_lines_number(&lines, line++));
    assert_string_equal(lines.count ? buf_text(&numbers) : "?", expected);
    buf_free(&numbers);
}

static void a_whole_snippet_is_found_among_the_targets_lines(void **state)
{
    (void)state;
    assert_numbers("a\n\nb", "a\n\nb\n", 0, "123");
    assert_numbers("a\nb", "\n\n a\r\nb\r\n", 0, "34");
    assert_numbers("import os\na\nb\nend()", "a\nb", 0, "0120");
    assert_numbers("def f():\n    a\n\n    b\nf()", "a\n\nb", 0, "01230");
    assert_numbers("print(1 + 1)", "1 + 1", 0, "1");
    assert_numbers("x = 1\ny\nx = 1", "x = 1", 0, "001");
}

static void a_short_snippet_is_not_found_by_chance(void **state)
{
    (void)state;
    assert_numbers("import os\nos.nice(1)", "1", 0, "?");
    assert_numbers("import os\nos.nice(1)\n1", "1", 0, "001");
    assert_numbers("x = 2", "y = 3", 0, "?");
    assert_numbers("", "x", 0, "?");
    assert_numbers("x", " \n", 0, "?");
}

static void a_part_is_the_next_that_fits(void **state)
{
    (void)state;
    assert_numbers("x", "x\ny\nx", 0, "1");
    assert_numbers("x", "x\ny\nx", 2, "3");
    assert_numbers("x", "x\ny\nx", 4, "1");
    assert_numbers("x", "xx\nx", 0, "2");
    assert_numbers("print(second)", "1st\nsecond", 0, "2");
    assert_numbers("b\nc", "a\nb\nc\nd", 0, "23");
}

static void only_the_targets_lines_are_not_covered(void **state)
{
    (void)state;
    struct snippet_lines wrapped = snippet_lines_find("import os\nx", "x", 0);
    struct snippet_lines unknown = snippet_lines_find("decoded", "656e636f", 0);
    assert_false(snippet_lines_cover(&wrapped, 1));
    assert_true(snippet_lines_cover(&wrapped, 2));
    assert_true(snippet_lines_cover(&unknown, 1));
    assert_int_equal(snippet_lines_number(&unknown, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_snippet_is_found_among_the_targets_lines),
        cmocka_unit_test(a_short_snippet_is_not_found_by_chance),
        cmocka_unit_test(a_part_is_the_next_that_fits),
        cmocka_unit_test(only_the_targets_lines_are_not_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
