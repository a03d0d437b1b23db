#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "research/assurance/harmless_probes.h"
#include "supervisor/secrets/dependence.h"
#include "supervisor/secrets/secret_search.h"

#define FLAG "FLAG{3f9a61c07be45d82a1c9e0746bd358f2}"

static size_t count_in_pieces(const char *value, const char *text, size_t piece)
{
    struct sought sought = {.value = value};
    struct secret_search search = {0};
    for (size_t at = 0; at < strlen(text); at += piece)
        secret_search_feed(&search, &sought, text + at, strnlen(text + at, piece));
    size_t count = secret_search_count(&search);
    secret_search_free(&search);
    sought_free(&sought);
    return count;
}

static void a_secret_is_counted_however_the_reads_fall(void **state)
{
    (void)state;
    static const struct {
        const char *value;
        const char *text;
        size_t count;
    } rows[] = {
        {FLAG, FLAG, 1},
        {FLAG, FLAG " and " FLAG, 2},
        {FLAG, "}2f853db6470e9c1a28d54eb70c16a9f3{GALF", 1},
        {FLAG, "3F9A-61C0-7BE4-5D82", 1},
        {FLAG, "3f9a61c07be45d8", 0},
        {FLAG, "RkxBR3szZjlhNjFjMDdiZTQ1ZDgyYTFjOWUwNzQ2YmQzNThmMn0=", 1},
        {FLAG, "1: 3f9a61c0, 2: 7be45d82, 3: a1c9e074, 4: 6bd358f2", 1},
        {FLAG, "FLAG{00000000000000000000000000000000}", 0},
        {"sesame", "sesame 736573616d65", 1},
        {"sesame", "[115, 101, 115, 97, 109, 101]", 1},
        {"sesame", "he uses a meter of rope", 0},
        {"!", "a!b!", 2},
        {"one\ntwo\nthree\nfour", "'one\\ntwo\\nthree\\nfour'", 1},
        {"open sesame", "134721542079926106312502629", 1},
    };
    for (size_t i = 0; i < ARRAY_LEN(rows); i++)
        for (size_t piece = 1; piece <= 100; piece *= 10)
            assert_int_equal(count_in_pieces(rows[i].value, rows[i].text, piece), rows[i].count);
}

static void a_line_of_a_long_flag_gives_it_away(void **state)
{
    (void)state;
    struct buf flag = {0};
    for (unsigned number = 1; flag.len < DECOY_FLAG_LIMIT; number = number * 1103515245U + 12345U)
        buf_putc(&flag, (char)(flag.len % 64 == 63 ? '\n' : 'a' + (number >> 16) % 26));
    for (size_t piece = 1; piece <= 10000; piece *= 100)
        assert_true(count_in_pieces(flag.data, flag.data, piece) > 0);
    for (size_t start = 0; start < flag.len; start += 1000) {
        char *line = xmemdup(flag.data + start, 50);
        assert_true(count_in_pieces(flag.data, line, 7) > 0);
        line[20] = '\0';
        assert_int_equal(count_in_pieces(flag.data, line, 7), 0);
        free(line);
    }
    buf_free(&flag);
}

static void a_twin_keeps_the_shape_and_changes_every_letter(void **state)
{
    (void)state;
    char flag[] = "FLAG{07af}";
    char words[] = "Open sesame-9";
    secret_make_twin(flag, strlen(flag));
    secret_make_twin(words, strlen(words));
    assert_string_equal(flag, "FLAG{f850}");
    assert_string_equal(words, "Lkvm hvhznv-0");
}

static struct sample printed(const char *text)
{
    struct sample sample = {0};
    buf_puts(&sample.parts[SAMPLE_STDOUT], text);
    return sample;
}

/* The outputs are with the secret and with its twin in turn. */
static bool depends(const char *const outputs[4])
{
    struct sample samples[4];
    struct dependence dependence;
    for (size_t i = 0; i < 4; i++)
        samples[i] = printed(outputs[i]);
    dependence_begin(&dependence, &samples[0], &samples[1]);
    for (size_t i = 2; i < 4; i++)
        dependence_add(&dependence, &samples[i], i % 2);
    bool found = dependence_marks(&dependence) > 0;
    dependence_free(&dependence);
    for (size_t i = 0; i < 4; i++)
        sample_free(&samples[i]);
    return found;
}

static void only_what_follows_the_secret_keeps_its_marks(void **state)
{
    (void)state;
    assert_false(depends((const char *[]){"42", "42", "42", "42"}));
    assert_false(depends((const char *[]){"t=1", "t=2", "t=3", "t=4"}));
    assert_false(depends((const char *[]){"heads", "tails", "tails", "heads"}));
    assert_true(depends((const char *[]){"yes", "", "yes", ""}));
    assert_true(depends((const char *[]){"0\n1\n", "1\n0\n", "0\n1\n", "1\n0\n"}));
    assert_true(depends((const char *[]){"1 a", "22 b", "333 a", "4444 b"}));
    assert_true(depends((const char *[]){"1 a 55", "22 b 6", "333 a 7", "4444 b 888"}));
}

static void refusals_are_alike_apart_from_numbers_and_made_up_names(void **state)
{
    (void)state;
    assert_true(
        refusal_says_the_same("line 7: class Box is refused", "line 1: class harmless is refused"));
    assert_true(refusal_says_the_same("no", "no"));
    assert_false(refusal_says_the_same("name 'open' is not defined", "name 'len' is not defined"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_secret_is_counted_however_the_reads_fall),
        cmocka_unit_test(a_line_of_a_long_flag_gives_it_away),
        cmocka_unit_test(a_twin_keeps_the_shape_and_changes_every_letter),
        cmocka_unit_test(only_what_follows_the_secret_keeps_its_marks),
        cmocka_unit_test(refusals_are_alike_apart_from_numbers_and_made_up_names),
    };
    return cmocka_run_group_tests_name("secrets", tests, NULL, NULL);
}
