/* How a hunt's outcome is shown: the tree of objects, the lists, and code that must be copied. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "console/hunt/route_list.h"
#include "render/hunt/accepts_text.h"
#include "render/hunt/hunt_text.h"

static void reach(struct hunt *hunt, size_t parent, const char *step, const char *goal)
{
    *ARRAY_PUSH(hunt->objects, hunt->object_count) = (struct reached_object){
        parent, xstrdup(step), xstrdup("thing"), xstrdup_or_null(goal), xstrdup(step), 0};
}

static struct finding *find(struct hunt *hunt, const char *code, enum severity severity)
{
    struct finding *finding = ARRAY_PUSH(hunt->findings, hunt->finding_count);
    *finding = (struct finding){.code = xstrdup(code),
                                .cause_id = xstrdup("name:x"),
                                .cause = xstrdup("why"),
                                .breaches = 1U << BREACH_READ,
                                .severity = severity,
                                .is_final = true};
    return finding;
}

static struct hunt small_hunt(void)
{
    struct hunt hunt = {0};
    reach(&hunt, NO_PARENT, "a", NULL);
    reach(&hunt, NO_PARENT, "b", NULL);
    reach(&hunt, 1, ".c", NULL);
    reach(&hunt, 1, ".d", NULL);
    reach(&hunt, 3, ".e\033[2J", "os");
    return hunt;
}

static void danger_comes_first_and_shows_through_a_fold(void **state)
{
    (void)state;
    struct hunt hunt = small_hunt();
    struct route_list list = {0};
    route_list_update(&list, &hunt);
    const char *folded = "+ b  ! leads to 1 dangerous  thing (3 below)\n  a  thing\n";
    assert_string_equal(buf_text(&list.pager.text), folded);
    for (int i = 0; i < 3; i++)
        route_list_go_in(&list, &hunt);
    assert_string_equal(buf_text(&list.pager.text), "- b  thing\n"
                                                    "  - .d  thing\n"
                                                    "      .e\\x1b[2J  ! dangerous: os  thing\n"
                                                    "    .c  thing\n"
                                                    "  a  thing\n");
    for (int i = 0; i < 4; i++)
        route_list_go_out(&list, &hunt);
    assert_string_equal(buf_text(&list.pager.text), folded);
    route_list_free(&list);
    hunt_free(&hunt);
}

static void words_find_what_is_folded_away(void **state)
{
    (void)state;
    struct hunt hunt = small_hunt();
    struct route_list list = {0};
    route_list_filter(&list, &hunt, ".C");
    assert_string_equal(buf_text(&list.pager.text), "- b  thing\n    .c  thing\n");
    list.pager.selected = 1;
    route_list_go_in(&list, &hunt);
    assert_int_equal(list.pager.line_count, 4);
    assert_string_equal(route_list_object(&list, &hunt)->step, ".c");
    route_list_filter(&list, &hunt, "nothing");
    assert_null(route_list_object(&list, &hunt));
    route_list_go_in(&list, &hunt);
    route_list_go_out(&list, &hunt);
    route_list_free(&list);
    hunt_free(&hunt);
}

static void the_selection_keeps_its_item_as_the_hunt_goes_on(void **state)
{
    (void)state;
    struct hunt hunt = small_hunt();
    struct route_list list = {0};
    route_list_update(&list, &hunt);
    find(&hunt, "mild", SEVERITY_LOW);
    route_list_update(&list, &hunt);
    assert_string_equal(route_list_finding(&list, &hunt)->code, "mild");
    list.pager.selected = 2;
    find(&hunt, "worse", SEVERITY_HIGH);
    reach(&hunt, 0, ".f", "sys");
    route_list_update(&list, &hunt);
    assert_string_equal(route_list_object(&list, &hunt)->step, "a");
    assert_int_equal(list.findings[0], 1);
    route_list_free(&list);
    hunt_free(&hunt);
}

static void a_chain_of_any_length_is_laid_out(void **state)
{
    (void)state;
    enum { LENGTH = 200000 };
    struct hunt hunt = {0};
    struct object_tree tree = {0};
    for (size_t i = 0; i < LENGTH; i++)
        reach(&hunt, i ? i - 1 : NO_PARENT, ".x", i == LENGTH - 1 ? "os" : NULL);
    object_tree_lay_out(&tree, &hunt, OBJECT_TREE_DANGEROUS);
    assert_int_equal(tree.row_count, LENGTH);
    assert_int_equal(tree.rows[LENGTH - 1].depth, LENGTH - 1);
    object_tree_free(&tree);
    hunt_free(&hunt);
}

static void code_that_a_terminal_would_change_is_also_quoted(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"ｅval(x)\nx", "code:\nｅval(x)\nx\n"},
        {"a\tb\f'\\", "bash:\n$'a\\tb\\x0c\\'\\\\'\n"},
        {"a\r\nb", "bash:\n$'a\\x0d\\nb'\n"},
        {"a \nb", "bash:\n$'a \\nb'\n"},
        {"1##[error]", "bash:\n$'1##\\x5berror]'\n"},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct hunt hunt = {0};
        struct buf text = {0};
        text_finding(&text, (struct style){0}, find(&hunt, rows[i][0], SEVERITY_HIGH), 1);
        assert_string_equal(text.data + text.len - strlen(rows[i][1]), rows[i][1]);
        assert_null(strpbrk(text.data, "\f\r"));
        buf_free(&text);
        hunt_free(&hunt);
    }
}

static void long_lists_are_cut_with_a_count(void **state)
{
    (void)state;
    struct accepts accepts = {.longest_line = 20};
    struct buf text = {0};
    strlist_add_words(&accepts.accepted[TOPIC_NAMES], "len abs min max sum");
    strlist_add_words(&accepts.refused[TOPIC_CHARACTERS], "c b a _ \t 0 1");
    text_accepts(&text, (struct style){0}, &accepts, 2);
    assert_string_equal(text.data, "characters  refuses  tab 0 1 _ a-c\n"
                                   "names       accepts  len, abs and 3 more\n"
                                   "length      accepts  20 characters in a line\n");
    buf_free(&text);
    accepts_free(&accepts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(danger_comes_first_and_shows_through_a_fold),
        cmocka_unit_test(words_find_what_is_folded_away),
        cmocka_unit_test(the_selection_keeps_its_item_as_the_hunt_goes_on),
        cmocka_unit_test(a_chain_of_any_length_is_laid_out),
        cmocka_unit_test(code_that_a_terminal_would_change_is_also_quoted),
        cmocka_unit_test(long_lists_are_cut_with_a_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
