/* What the front end accepts as a page of edits, and what it makes of them. */
#include "fixtures.h"

#include "research/minimize/edit.h"

#define TEXT "one \u00e9 two"

static bool add_page(struct edits *edits, const char *answer)
{
    json_t *page = json_loads(answer, 0, NULL);
    *edits = (struct edits){.text = TEXT, .len = strlen(TEXT)};
    bool ok = edits_add_page(edits, page, IGNORE_ERROR);
    json_decref(page);
    return ok;
}

static void a_page_that_leaves_the_text_or_never_ends_is_refused(void **state)
{
    (void)state;
    static const char *const answers[] = {
        "",
        "{\"edits\": 1}",
        "{\"edits\": [], \"more\": true}",
        "{\"edits\": [[0]]}",
        "{\"edits\": [[0, [[0, 11, \"\"]]]]}",
        "{\"edits\": [[0, [[-1, 1, \"\"]]]]}",
        "{\"edits\": [[0, [[2, 1, \"\"]]]]}",
        "{\"edits\": [[0, [[0, 1, null]]]]}",
    };
    for (size_t i = 0; i < ARRAY_LEN(answers); i++) {
        struct edits edits;
        assert_false(add_page(&edits, answers[i]));
        edits_free(&edits);
    }
}

static void edits_are_made_together_unless_they_overlap_or_split_a_character(void **state)
{
    (void)state;
    struct edits edits;
    assert_true(add_page(&edits, "{\"edits\": [[0, [[7, 10, \"2\"]]], [0, [[0, 4, \"\"]]],"
                                 "[0, [[6, 8, \"\"]]], [1, [[4, 5, \"\"]]]]}"));
    char *both = edit_apply(&edits, &edits.items[0], &edits.items[1]);
    assert_string_equal(both, "\u00e9 2");
    assert_null(edit_apply(&edits, &edits.items[0], &edits.items[2]));
    assert_null(edit_apply(&edits, &edits.items[0], &edits.items[3]));
    free(both);
    edits_free(&edits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_that_leaves_the_text_or_never_ends_is_refused),
        cmocka_unit_test(edits_are_made_together_unless_they_overlap_or_split_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
