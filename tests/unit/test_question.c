#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "console/edit/question.h"
#include "console/session/session.h"
#include "console/transcript.h"

static void a_question_is_about_the_expression_before_its_mark(void **state)
{
    (void)state;
    static const char *const rows[][3] = {
        {"a.b?", "", "a.b"},
        {"x = 1\ny = f(x == 2, k=3)??\nz", "x = 1\n", "f(x == 2, k=3)"},
        {"if x:\n    return a[1].b?", "if x:\n    pass\n", "a[1].b"},
        {"x = 1; ?", "x = 1; pass\n", ""},
        {"import json?", "import json\n", "json"},
        {"'a?\\\n'.upper ?", "", "'a?\\\n'.upper"},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct question question = question_before_mark(rows[i][0], question_mark(rows[i][0]));
        assert_string_equal(question.before, rows[i][1]);
        assert_string_equal(question.subject, rows[i][2]);
        question_free(&question);
    }
    assert_int_equal(question_mark("'"
                                   "''why?\n'"
                                   "'' # so?\na ? b"),
                     SIZE_MAX);
}

static void completion_is_about_what_the_dot_follows(void **state)
{
    (void)state;
    static const char *const rows[][3] = {
        {"pri", "", "pri"},
        {"print(1 + a.b(2).c", "a.b(2)", "c"},
        {"x = 'a b'.", "'a b'", ""},
        {"from json import du", "json", "du"},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct question question = question_of_word(rows[i][0], strlen(rows[i][0]));
        assert_string_equal(question.subject, rows[i][1]);
        assert_string_equal(question.start, rows[i][2]);
        question_free(&question);
    }
    static const char *const none[] = {"", "x = ", "'abc", "# abc", "12", "."};
    for (size_t i = 0; i < ARRAY_LEN(none); i++)
        assert_null(question_of_word(none[i], strlen(none[i])).before);
}

static void completion_adds_what_all_the_names_share(void **state)
{
    (void)state;
    static const char *const rows[][3] = {
        {"d", "ump", "dump | withheld: dumps"},
        {"dumps", "", "dumps is withheld by rule."},
        {"_", "own", ""},
        {"", "dump", "dump | withheld: dumps"},
        {"z", "", "No name starts with z here."},
    };
    json_t *answer =
        json_pack("{s[[ss][ss][ss][]i]}", "members", "_own", "", "dump", "", "dumps", "rule", 7);
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct buf addition = {0};
        struct buf remark = {0};
        completion_choose(answer, rows[i][0], &addition, &remark);
        assert_string_equal(buf_text(&addition), rows[i][1]);
        assert_string_equal(buf_text(&remark), rows[i][2]);
        buf_free(&addition);
        buf_free(&remark);
    }
    json_decref(answer);
}

static void only_what_a_transcript_had_not_printed_is_news(void **state)
{
    (void)state;
    static const char *const rows[][3] = {
        {"a\nb", "a\nbc\n", "c\n"}, {"12:00\n", "12:01\nnew\n", "new\n"}, {"a\nb\n", "x", "x"}};
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct transcript transcript = {0};
        struct result result = {0};
        buf_puts(&transcript.printed[0], rows[i][0]);
        buf_puts(&result.out, rows[i][1]);
        assert_string_equal(transcript_news(&transcript, &result).out.data, rows[i][2]);
        result_free(&result);
        transcript_free(&transcript);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_question_is_about_the_expression_before_its_mark),
        cmocka_unit_test(completion_is_about_what_the_dot_follows),
        cmocka_unit_test(completion_adds_what_all_the_names_share),
        cmocka_unit_test(only_what_a_transcript_had_not_printed_is_news),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
