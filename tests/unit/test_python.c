/* What is known of a Python, or of a script's Python, without running one. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "policy/python/python_choice.h"
#include "policy/python/python_two.h"

static void a_version_is_never_a_path(void **state)
{
    (void)state;
    static const char *const versions[] = {"3",      "3.10",       "3.10.14", "3.13t",
                                           "python", "python3.10", "pypy3",   "pypy3.9"};
    static const char *const others[] = {
        "",          "3.", ".10",   "3.10.1.2", "./python",           "3.10/",
        "python3.*", "t",  "3..10", "3.1 ",     "1234567890123456789"};
    for (size_t i = 0; i < ARRAY_LEN(versions); i++)
        assert_true(python_is_version(versions[i]));
    for (size_t i = 0; i < ARRAY_LEN(others); i++)
        assert_false(python_is_version(others[i]));
}

static void python_2_shows_in_a_script(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        "#!/usr/bin/env python2.7\nprint(input())\n",
        "#!/usr/bin/python\nprint \"hello\"\n",
        "while True:\n\tprint eval(input())",
        "if x: exec code in {}",
        "a = 1; print u'x'",
        "'''it's'''  # don't\nprint 1",
        "print(eval(raw_input('> ')))",
    };
    for (size_t i = 0; i < ARRAY_LEN(scripts); i++)
        assert_non_null(python_two_sign(scripts[i]));
}

static void what_python_3_can_run_shows_nothing(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        "",
        "#!/usr/bin/env python3\nprint 'a slip'\n",
        "# needs no python2\nprint ('x')\n# print x\n",
        "banned = '''\nprint x\nexec y\n'''",
        "text = 'it\\'s: print x; raw_input()'",
        "show = {1: print if loud else None}\nprint or exec",
        "allowed = [\n    print for _ in x]",
        "try:\n    line = raw_input()\nexcept NameError:\n    pass",
        "raw_input = read\nraw_input()",
        "def raw_input(): pass\nraw_input()",
        "console.raw_input()",
        "unfinished = 'print x\\",
    };
    for (size_t i = 0; i < ARRAY_LEN(scripts); i++)
        assert_null(python_two_sign(scripts[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_is_never_a_path),
        cmocka_unit_test(python_2_shows_in_a_script),
        cmocka_unit_test(what_python_3_can_run_shows_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
