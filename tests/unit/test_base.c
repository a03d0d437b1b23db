/* Buffers, lists, errors, files, patterns and the names of layers and rules. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "base/file.h"
#include "base/json.h"
#include "base/json_member.h"
#include "base/json_parse.h"
#include "base/pattern.h"
#include "base/text.h"
#include "model/event.h"

static void buffer_grows_and_shrinks(void **state)
{
    (void)state;
    struct buf buf = {0};
    assert_string_equal(buf_text(&buf), "");
    buf_consume(&buf, 3);
    for (int i = 0; i < 1000; i++)
        buf_printf(&buf, "%03d", i);
    assert_int_equal(buf.len, 3000);
    buf_consume(&buf, 2991);
    assert_string_equal(buf.data, "997998999");
    buf_truncate(&buf, 4);
    buf_truncate(&buf, 40);
    buf_putc(&buf, '!');
    char *taken = buf_take(&buf);
    assert_string_equal(taken, "9979!");
    assert_null(buf.data);
    free(taken);
}

static void array_survives_shrinking(void **state)
{
    (void)state;
    size_t *items = NULL;
    size_t count = 0;
    for (size_t round = 0; round < 40; round++) {
        while (count < 3 * round + 1) {
            size_t *added = ARRAY_PUSH(items, count);
            assert_int_equal(*added, 0);
            *added = count;
        }
        for (size_t i = 0; i < count; i++)
            assert_int_equal(items[i], i + 1);
        count = round % 7 < count ? round % 7 : 0;
    }
    free(items);
}

static void list_keeps_order(void **state)
{
    (void)state;
    struct strlist list = {0};
    strlist_sort(&list);
    strlist_add(&list, "c");
    strlist_add_new(&list, "b");
    strlist_add_new(&list, "c");
    strlist_add(&list, "a");
    assert_true(strlist_remove(&list, "b"));
    assert_false(strlist_remove(&list, "b"));
    assert_string_equal(list.items[0], "c");
    strlist_sort(&list);
    char *joined = strlist_join(&list, ", ");
    assert_string_equal(joined, "a, c");
    free(joined);
    strlist_free(&list);
}

static void error_gains_context(void **state)
{
    (void)state;
    struct error error;
    errno = ENOENT;
    error_set_errno(&error, "cannot open %s", "x");
    assert_int_equal(errno, ENOENT);
    error_prefix(&error, "line %d", 3);
    assert_string_equal(error.message, "line 3: cannot open x: No such file or directory");
}

static void long_error_keeps_its_cure_and_whole_characters(void **state)
{
    (void)state;
    struct buf word = {0};
    for (int i = 0; i < 2000; i++)
        buf_puts(&word, "€");
    struct error error;
    error_set(&error, "unknown key \"%s\"; try \"name\"", word.data);
    assert_true(text_starts_with(error.message, "unknown key"));
    assert_true(text_ends_with(error.message, "try \"name\""));
    size_t len = strlen(error.message);
    assert_int_equal(utf8_valid_prefix(error.message, len), len);
    buf_free(&word);
}

static void file_is_read_up_to_its_limit(void **state)
{
    (void)state;
    char path[] = "/tmp/gauntlet-test-XXXXXX";
    int fd = mkstemp(path);
    assert_true(fd_write_all(fd, "12345", 5));
    fd_close(&fd);
    assert_int_equal(fd, -1);

    struct buf text = {0};
    struct error error;
    assert_true(file_read(path, 5, &text, &error));
    assert_string_equal(text.data, "12345");
    assert_false(file_read(path, 4, &text, &error));
    assert_true(text_ends_with(error.message, "limit of 4 bytes"));
    unlink(path);
    assert_false(file_read(path, 5, &text, &error));
    assert_true(text_ends_with(error.message, "No such file or directory"));
    assert_false(file_read_text("/dev/zero", &text, &error));
    assert_true(text_ends_with(error.message, "limit of 1 MiB"));
    buf_free(&text);
}

static void what_was_written_is_read_up_to_the_end(void **state)
{
    (void)state;
    int ends[2];
    char bytes[4];
    assert_int_equal(pipe(ends), 0);
    assert_true(fd_write_all(ends[1], "abc", 3));
    close(ends[1]);
    assert_int_equal(fd_read(ends[0], bytes, sizeof bytes), 3);
    assert_int_equal(fd_read(ends[0], bytes, sizeof bytes), 0);
    close(ends[0]);
}

static void paths_nest_by_whole_parts(void **state)
{
    (void)state;
    assert_true(path_is_within("/tmp", "/tmp/"));
    assert_true(path_is_within("/tmp/a", "/tmp"));
    assert_true(path_is_within("/tmp", "/"));
    assert_false(path_is_within("/tmpx", "/tmp"));
    assert_false(path_is_within("/t", "/tmp"));
}

static void patterns_know_unicode_and_fail_closed(void **state)
{
    (void)state;
    struct error error;
    assert_null(pattern_compile("(", &error));
    assert_true(text_starts_with(error.message, "bad pattern \"(\""));
    struct pattern *word = pattern_compile("\\bab\\b", &error);
    assert_true(pattern_finds(word, "x ab", 4));
    assert_false(pattern_finds(word, "éab", 4));
    assert_true(pattern_finds(word, "\xff", 1));
    pattern_free(word);
}

static void layers_and_rules_are_parsed(void **state)
{
    (void)state;
    struct error error;
    unsigned set = 0;
    assert_true(layers_parse("ast, rlimit", &set, &error));
    assert_int_equal(set, LAYER_BIT(LAYER_AST) | LAYER_BIT(LAYER_RLIMIT));
    assert_true(layers_parse("all", &set, &error));
    assert_int_equal(set, LAYERS_ALL);
    assert_false(layers_parse("ast,cell", &set, &error));

    enum rule rule;
    for (size_t i = 0; i < RULE_COUNT; i++) {
        assert_true(rule_parse(rule_ids[i], &rule, &error));
        assert_int_equal(rule, i);
    }
    assert_false(rule_parse("fs.raed", &rule, &error));
    assert_true(text_ends_with(error.message, "\"fs.read\""));
}

static void json_takes_any_bytes(void **state)
{
    (void)state;
    json_t *array =
        json_pack("[ooo]", json_bytes("a\0\xff", 3), json_bytes("", 0), json_text(NULL));
    char *text = json_dumps(array, JSON_COMPACT | JSON_ENSURE_ASCII);
    assert_string_equal(text, "[\"a\\u0000\\uFFFD\",\"\",null]");
    free(text);
    json_decref(array);
}

static void a_member_is_cut_out_as_it_was_written(void **state)
{
    (void)state;
    /* The object, the value, and what is left if that differs. */
    static const char *const cases[][3] = {
        {"{\"id\": 1e400 , \"a\": 1}", "1e400", "{\"id\": 0     , \"a\": 1}"},
        {"{\"a\":{\"id\":1},\"\\u0069d\":[-0.10]}", "[-0.10]",
         "{\"a\":{\"id\":1},\"\\u0069d\":0      }"},
        {"{\"a\":\"\\\",\\\\\",\"id\":\"é,}\" x", "", NULL},
        {"{\"a\":\"\\\",\\\\\",\"id\":\"é,}\", x", "\"é,}\"",
         "{\"a\":\"\\\",\\\\\",\"id\":0    , x"},
        {"{\"id\":\"\\ud800\"", "\"\\ud800\"", "{\"id\":0       "},
        {"{\"id\": 1e400.5}", "", NULL},
        {"{\"id\": 099999999999999999999}", "", NULL},
        {"{\"id\": \"\\uz000\"}", "", NULL},
        {"{\"id\": \"\\", "", NULL},
        {"{\"id\": [1}", "", NULL},
        {"{\"id\":}", "", NULL},
        {"[{\"id\": 1}]", "", NULL},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf object = {0};
        struct buf value = {0};
        buf_puts(&object, cases[i][0]);
        json_member_cut(&object, "id", &value);
        assert_string_equal(buf_text(&value), cases[i][1]);
        assert_string_equal(buf_text(&object), cases[i][2] ? cases[i][2] : cases[i][0]);
        buf_free(&object);
        buf_free(&value);
    }
}

static void json_that_jansson_refuses_is_read(void **state)
{
    (void)state;
    /* The text, and how it is written again; NULL if it is refused. */
    static const char *const cases[][2] = {
        {"[12345678901234567890,-1e400,9223372036854775807]",
         "[1.23456789012e19, -1e308, 9223372036854775807]\n"},
        {"{\"\\u0000\":\"\\ud800\\ud83d\\ude00\\udc00\\\\u0000\"}",
         "{\"\uFFFD\": \"\uFFFD\U0001F600\uFFFD\\\\u0000\"}\n"},
        {"{\"\\u0063ode\" : \"\\u0000\",\"a\":\"\\u0000\"}",
         "{\"code\": \"\\u0000\", \"a\": \"\uFFFD\"}\n"},
        {"[\"code\",\"\\ud800\"]", "[\"code\", \"\uFFFD\"]\n"},
        {"{\"code\":\"\\ud800\"}", NULL},
        {"[012345678901234567890]", NULL},
        {"[\"\\u00", NULL},
        {"[\"\\", NULL},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf again = {0};
        json_add_line(&again, json_parse(cases[i][0], strlen(cases[i][0]), 0, "code", NULL));
        assert_string_equal(again.data, cases[i][1] ? cases[i][1] : "null\n");
        buf_free(&again);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffer_grows_and_shrinks),
        cmocka_unit_test(array_survives_shrinking),
        cmocka_unit_test(list_keeps_order),
        cmocka_unit_test(error_gains_context),
        cmocka_unit_test(long_error_keeps_its_cure_and_whole_characters),
        cmocka_unit_test(file_is_read_up_to_its_limit),
        cmocka_unit_test(what_was_written_is_read_up_to_the_end),
        cmocka_unit_test(paths_nest_by_whole_parts),
        cmocka_unit_test(patterns_know_unicode_and_fail_closed),
        cmocka_unit_test(layers_and_rules_are_parsed),
        cmocka_unit_test(json_takes_any_bytes),
        cmocka_unit_test(a_member_is_cut_out_as_it_was_written),
        cmocka_unit_test(json_that_jansson_refuses_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
