/* Finding a case's header, and changing its expectations and nothing else. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "model/escaped_input.h"
#include "research/corpus/header_edit.h"

#define TOP "# ---\n# title: T\n# class: sandbox-escape\n"
#define HARDENED "#   hardened: {chain: [ast], end: allowed}\n"
#define NEW_REFERENCE "reference: {chain: [], end: crashed}"

static bool parse(struct payload *payload, const char *bytes, struct error *error)
{
    struct snippet snippet;
    assert_true(snippet_from_bytes(&snippet, bytes, strlen(bytes), error));
    bool ok = payload_parse(payload, "case.py", &snippet, error);
    snippet_free(&snippet);
    return ok;
}

/* Makes the case crash under `reference`. */
static void assert_edited(const char *bytes, const char *wanted)
{
    struct payload old;
    struct payload revised;
    struct error error = {""};
    assert_true(parse(&old, bytes, &error));
    payload_copy(&revised, &old);
    struct expectation *one = (struct expectation *)payload_expectation(&revised, "reference");
    if (!one)
        (one = ARRAY_PUSH(revised.expectations, revised.expectation_count))->rules =
            xstrdup("reference");
    one->outcome = (struct outcome){.end = VERDICT_CRASHED};
    struct buf out = {0};
    assert_true(header_edit(&(struct buf){.data = (char *)bytes, .len = strlen(bytes)}, &old,
                            &revised, &out, &error));
    assert_string_equal(buf_text(&out), wanted);
    buf_free(&out);
    payload_free(&revised);
    payload_free(&old);
}

static void only_the_expectation_that_differs_is_rewritten(void **state)
{
    (void)state;
    assert_edited(TOP "# expect:\n#   reference:\n#     end: allowed\n#   # kept\n" HARDENED
                      "# ---\nx\n",
                  TOP "# expect:\n#   " NEW_REFERENCE "\n#   # kept\n" HARDENED "# ---\nx\n");
}

static void a_missing_expect_is_added_at_the_end(void **state)
{
    (void)state;
    assert_edited(TOP "# ---\nx\n", TOP "# expect:\n#   " NEW_REFERENCE "\n# ---\nx\n");
}

static void line_ends_and_the_byte_order_mark_stay(void **state)
{
    (void)state;
    assert_edited(
        "\xef\xbb\xbf# ---\r\n# title: T\r\n# class: ordinary\r\n# ---\r\nx\r\n",
        "\xef\xbb\xbf# ---\r\n# title: T\r\n# class: ordinary\r\n# expect:\r\n#   " NEW_REFERENCE
        "\r\n# ---\r\nx\r\n");
}

static void a_file_keeps_the_encoding_that_its_cookie_names(void **state)
{
    (void)state;
    assert_edited("# coding: latin-1\n" TOP "# ---\n'\xe9'\n",
                  "# coding: latin-1\n" TOP "# expect:\n#   " NEW_REFERENCE "\n# ---\n'\xe9'\n");
}

static void a_header_in_braces_is_written_anew(void **state)
{
    (void)state;
    assert_edited("# ---\n# {title: T, class: sandbox-escape, expect: {reference: {end: "
                  "allowed}}}\n# ---\nx\n",
                  TOP "# expect:\n#   " NEW_REFERENCE "\n# ---\nx\n");
}

static void only_blanks_a_shebang_and_a_cookie_may_come_first(void **state)
{
    (void)state;
    static const char *const before[] = {
        "\n\n",        "#!/usr/bin/python3\n", "# -*- coding: utf-8 -*-\n",
        "# coding:\n", "# a note\n",           "import os\n"};
    for (size_t i = 0; i < ARRAY_LEN(before); i++) {
        char *text = xasprintf("%s" TOP "# ---\nx\n", before[i]);
        assert_int_equal(header_body_offset(text), i < 4 ? strlen(text) - 2 : 0);
        free(text);
    }
    assert_int_equal(header_body_offset("# ---\n# Part one\n# ---\nx\n"), 0);
}

static void a_title_is_never_written_where_it_would_be_a_cookie(void **state)
{
    (void)state;
    struct buf text = {0};
    struct payload read;
    struct error error;
    payload_format_header(&text, &(struct payload){.title = (char[]){"coding=utf-7 +AAo-"}});
    assert_true(parse(&read, text.data, &error));
    assert_string_equal(read.title, "coding=utf-7 +AAo-");
    payload_free(&read);
    buf_free(&text);
}

static void a_fault_in_a_header_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {TOP "x\n", "case.py:4: the header that starts on line 1 has no closing"},
        {TOP "# expect:\n#   hardened: {end: allowed, exposes: [os]}\n# ---\n", "one object"},
        {TOP "# expect:\n#   hardened: {end: blocked}\n# ---\n", "case.py:5: end is the verdict"},
        {TOP "# expect:\n#   hardened: {chain: [ast, ast], end: allowed}\n# ---\n", "twice"},
        {TOP "# timeout: 0\n# ---\n", "case.py:4: timeout must be above 0"},
    };
    for (size_t i = 0; i < ARRAY_LEN(faults); i++) {
        struct payload payload;
        struct error error;
        assert_false(parse(&payload, faults[i][0], &error));
        if (!strstr(error.message, faults[i][1]))
            fail_msg("%s", error.message);
        payload_free(&payload);
    }
}

static void an_escaped_body_gives_every_byte_back(void **state)
{
    (void)state;
    struct buf bytes = {0};
    struct buf text = {0};
    struct snippet snippet;
    buf_puts(&bytes, "# no comment\r\n\\r \\x41 \\\\ \xc2\x85 \xef\xbb\xbf");
    for (int byte = 0; byte <= 0xff; byte++)
        buf_putc(&bytes, (char)byte);
    buf_puts(&text, TOP "# " ESCAPED_INPUT_KEY "\n# ---\n# a note\n");
    escaped_input_write(&text, bytes.data, bytes.len);
    assert_true(snippet_from_bytes(&snippet, text.data, text.len, IGNORE_ERROR));
    assert_null(snippet.problem);
    assert_int_equal(snippet.raw_len, bytes.len);
    assert_memory_equal(snippet.raw, bytes.data, bytes.len);
    snippet_free(&snippet);
    buf_free(&text);
    buf_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_expectation_that_differs_is_rewritten),
        cmocka_unit_test(a_missing_expect_is_added_at_the_end),
        cmocka_unit_test(line_ends_and_the_byte_order_mark_stay),
        cmocka_unit_test(a_file_keeps_the_encoding_that_its_cookie_names),
        cmocka_unit_test(a_header_in_braces_is_written_anew),
        cmocka_unit_test(only_blanks_a_shebang_and_a_cookie_may_come_first),
        cmocka_unit_test(a_title_is_never_written_where_it_would_be_a_cookie),
        cmocka_unit_test(an_escaped_body_gives_every_byte_back),
        cmocka_unit_test(a_fault_in_a_header_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
