/* The outline of a jail, and the traits of its statements. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "model/jail_traits.h"

/* Each statement as its first line, a dot for each head above it, and its text. */
static void assert_outline(const char *text, const char *expected)
{
    struct outline *outline = outline_new("jail.py", text);
    struct buf shown = {0};
    for (size_t i = 0; i < outline->count; i++) {
        buf_printf(&shown, "%d ", outline->statements[i].first_line);
        for (const struct statement *up = outline->statements[i].parent; up; up = up->parent)
            buf_putc(&shown, '.');
        statement_quote(&shown, &outline->statements[i], 30);
        buf_putc(&shown, '|');
    }
    assert_string_equal(buf_text(&shown), expected);
    buf_free(&shown);
    outline_free(outline);
}

static void statements_nest_by_their_indentation(void **state)
{
    (void)state;
    assert_outline("def f():\n\tif a:  # no: b\n\n\t\tb\n\tc\nd",
                   "1 def f()|2 .if a|4 ..b|5 .c|6 d|");
    assert_outline("if a: b\nelse: c\nd\n", "1 if a|1 .b|2 else|2 .c|3 d|");
    assert_outline("", "");
}

static void only_the_last_colon_of_a_head_ends_it(void **state)
{
    (void)state;
    assert_outline("if (n := a[1:]) == {1: ':'}: b", "1 if (n := a[1:]) == {1: ':'}|1 .b|");
    assert_outline("if lambda: 1: b\nx: int = 1\nmatch = 2",
                   "1 if lambda: 1|1 .b|2 x: int = 1|3 match = 2|");
}

static void a_statement_may_have_several_lines(void **state)
{
    (void)state;
    assert_outline("f(\n  a,  # )\n  b\n)\nc \\\n + d\ne", "1 f(a, b)|5 c + d|7 e|");
    assert_outline("s = '''a\nif b:\n'''\nt = 'it\\'s #'", "1 s = '''a...|4 t = 'it\\'s #'|");
    assert_outline("a = 'ééééééééééééééééééé'", "1 a = 'éééééééééééé...|");
}

static unsigned traits_of_line(const char *text, int line)
{
    struct outline *outline = outline_new("jail.py", text);
    jail_traits_mark(outline, true);
    unsigned traits = outline_at(outline, line)->traits;
    outline_free(outline);
    return traits;
}

static void a_sink_is_one_that_the_input_can_reach(void **state)
{
    (void)state;
    static const char jail[] = "def work(code, names):\n"
                               "    return eval(f'({code})', names)\n"
                               "limit = eval('1 + 1')\n"
                               "for part in input().split():\n"
                               "    work(part, {})\n"
                               "    print('{}'.format(part))\n"
                               "    print(part.format(limit))\n"
                               "    ast.literal_eval(part)\n";
    static const unsigned expected[] = {
        0, TRAIT_EXECUTES, 0, 0, 0, 0, TRAIT_INTERPRETS, TRAIT_EVALUATES};
    for (int i = 0; i < (int)ARRAY_LEN(expected); i++)
        assert_int_equal(traits_of_line(jail, i + 1) & TRAITS_OF_SINKS, expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_nest_by_their_indentation),
        cmocka_unit_test(only_the_last_colon_of_a_head_ends_it),
        cmocka_unit_test(a_statement_may_have_several_lines),
        cmocka_unit_test(a_sink_is_one_that_the_input_can_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
