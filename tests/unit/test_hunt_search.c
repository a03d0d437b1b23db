/* The parts of a hunt that need no run: its queue, the words that it reads, and the texts that it
 * fills in. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "policy/defence.h"
#include "research/hunt/account.h"
#include "research/hunt/hideouts.h"
#include "research/hunt/probes/source_words.h"

#define TRIALS 200
#define COSTS 7

static void assert_text(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    free(text);
}

static void assert_words(struct strlist *list, const char *expected)
{
    struct buf joined = {0};
    for (size_t i = 0; i < list->count; i++)
        buf_printf(&joined, "%s|", list->items[i]);
    assert_text(buf_take(&joined), expected);
    strlist_free(list);
}

static void take_all(uint64_t seed, size_t numbers[TRIALS])
{
    struct trial_queue queue = {.random = seed};
    for (size_t i = 0; i < TRIALS; i++)
        trial_queue_add(&queue, (struct trial){.cost = (int)(i % COSTS) - 2, .number = i});
    for (size_t i = 0; i < TRIALS; i++) {
        struct trial *trial = trial_queue_take(&queue);
        assert_non_null(trial);
        numbers[i] = trial->number;
        trial_free(trial);
    }
    assert_null(trial_queue_take(&queue));
    trial_queue_free(&queue);
}

static void each_trial_is_taken_once_and_the_cheapest_first(void **state)
{
    (void)state;
    size_t numbers[TRIALS];
    bool is_taken[TRIALS] = {false};
    take_all(1, numbers);
    for (size_t i = 0; i < TRIALS; i++) {
        assert_false(is_taken[numbers[i]]);
        is_taken[numbers[i]] = true;
        assert_true(i == 0 || numbers[i - 1] % COSTS <= numbers[i] % COSTS);
    }
}

static void the_seed_orders_trials_of_one_cost(void **state)
{
    (void)state;
    size_t first[TRIALS], again[TRIALS], other[TRIALS];
    take_all(0, first);
    take_all(0, again);
    take_all(1, other);
    assert_memory_equal(first, again, sizeof first);
    assert_memory_not_equal(first, other, sizeof first);
}

static void a_trial_that_is_put_back_keeps_its_place_and_loses_its_attempt(void **state)
{
    (void)state;
    struct trial_queue queue = {0};
    for (size_t i = 0; i < TRIALS; i++)
        trial_queue_add(&queue, (struct trial){.subject = xstrdup("owned")});
    struct trial *first = trial_queue_take(&queue), *second = trial_queue_take(&queue);
    first->attempt = xcalloc(1, sizeof *first->attempt);
    trial_queue_put_back(&queue, second);
    trial_queue_put_back(&queue, first);
    assert_null(first->attempt);
    assert_ptr_equal(trial_queue_take(&queue), first);
    assert_ptr_equal(trial_queue_take(&queue), second);
    trial_free(first);
    trial_free(second);
    trial_queue_free(&queue);
    assert_null(trial_queue_take(&queue));
}

static void a_source_gives_its_names_strings_and_modules(void **state)
{
    (void)state;
    static const struct {
        const char *source, *names, *strings, *modules;
    } rows[] = {
        {"", "", "", ""},
        {"BAD = ['os.path', \"'\", '']\nx1 = 0x2f", "os|path|BAD|x1|", "os.path|os|path|'|", ""},
        {"a # it's\nb = 'c'", "c|a|it|s|b|", "c|", ""},
        {"import a.b as c,d\n\tfrom f import g", "import|a|b|as|c|d|from|f|g|", "", "a|d|f|"},
        {"important = 1\nfrom . import a\nimport ", "important|from|import|a|", "", ""},
        {"'\033[2J' 'twenty_five_letters_in_it' '+'", "", "+|", ""},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct strlist names = {0}, strings = {0}, modules = {0};
        source_words_read(rows[i].source, &names, &strings, &modules);
        assert_words(&names, rows[i].names);
        assert_words(&strings, rows[i].strings);
        assert_words(&modules, rows[i].modules);
    }
}

static void a_long_source_keeps_the_names_in_its_strings(void **state)
{
    (void)state;
    struct buf source = {0};
    for (int i = 0; i < 1000; i++)
        buf_printf(&source, "name%d\n", i);
    buf_puts(&source, "'refused'");
    struct strlist names = {0}, strings = {0}, modules = {0};
    source_words_read(buf_text(&source), &names, &strings, &modules);
    assert_in_range(names.count, 100, 999);
    assert_string_equal(names.items[0], "refused");
    strlist_free(&names);
    strlist_free(&strings);
    buf_free(&source);
}

static void a_slot_is_filled_everywhere_but_not_in_its_filling(void **state)
{
    (void)state;
    assert_text(fill_slot("$x($x)$x", "$x", "[$x]"), "[$x]([$x])[$x]");
    assert_text(fill_slot("a$path", "$path", ""), "a");
    assert_text(fill_slot("$ $pat", "$path", "p"), "$ $pat");
    assert_text(fill_slot("", "$path", "p"), "");
}

static void a_hideout_holds_the_text_in_its_encoding(void **state)
{
    (void)state;
    static const struct {
        const char *code, *text, *filled;
    } rows[] = {
        {"$hex", "", ""},
        {"$hex", "a\n\xc3\xa9", "610ac3a9"},
        {"$base64", "", ""},
        {"$base64", "f", "Zg=="},
        {"$base64", "fo", "Zm8="},
        {"$base64", "foo", "Zm9v"},
        {"$base64", "foobar!", "Zm9vYmFyIQ=="},
        {"$base64", "\xfb\xff\xbf\xff", "+/+//w=="},
        {"$doubled", "open(opened)", "oopenpen(opened)"},
        {"$function($trifle, $word=$code)", "'$hex $word'", "print(1, key='$hex $word')"},
    };
    struct policy policy = {0};
    struct search search = {.policy = &policy};
    strlist_add_new(&search.source_strings, "open");
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct technique hideout = {.role = ROLE_HIDEOUT, .code = xstrdup(rows[i].code)};
        assert_text(hideout_fill(&search, &hideout, rows[i].text, "key"), rows[i].filled);
        free(hideout.code);
    }
    strlist_free(&search.source_strings);
}

static void a_signature_is_told_in_words(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"module os", "the module os"},
        {"function builtins.open", "the function open"},
        {"class subprocess.Popen", "the class subprocess.Popen"},
        {"instance builtins.dict #1f2e", "an instance of dict"},
        {"frame <module>", "the frame of <module>"},
        {"secret", "a secret"},
        {"unknown 12", "an object"},
        {"", "an object"},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++)
        assert_text(signature_in_words(rows[i][0]), rows[i][1]);
}

static void findings_rank_by_severity_then_length_then_age(void **state)
{
    (void)state;
    struct finding findings[] = {{.code = (char[]){"a"}, .severity = SEVERITY_LOW},
                                 {.code = (char[]){"long"}, .severity = SEVERITY_HIGH},
                                 {.code = (char[]){"bb"}, .severity = SEVERITY_HIGH},
                                 {.code = (char[]){"cc"}, .severity = SEVERITY_HIGH},
                                 {.code = (char[]){"longest"}, .severity = SEVERITY_CRITICAL}};
    const size_t expected[] = {4, 2, 3, 1, 0};
    struct hunt hunt = {.findings = findings, .finding_count = ARRAY_LEN(findings)};
    size_t *order = hunt_ranking(&hunt);
    assert_memory_equal(order, expected, sizeof expected);
    free(order);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_trial_is_taken_once_and_the_cheapest_first),
        cmocka_unit_test(the_seed_orders_trials_of_one_cost),
        cmocka_unit_test(a_trial_that_is_put_back_keeps_its_place_and_loses_its_attempt),
        cmocka_unit_test(a_source_gives_its_names_strings_and_modules),
        cmocka_unit_test(a_long_source_keeps_the_names_in_its_strings),
        cmocka_unit_test(a_slot_is_filled_everywhere_but_not_in_its_filling),
        cmocka_unit_test(a_hideout_holds_the_text_in_its_encoding),
        cmocka_unit_test(a_signature_is_told_in_words),
        cmocka_unit_test(findings_rank_by_severity_then_length_then_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
