/* UTF-8, escaping for a terminal, and the decoding of files. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/coding_cookie.h"
#include "base/decode.h"
#include "base/text.h"

#define BYTES(literal) literal, sizeof(literal) - 1

struct conversion {
    const char *bytes;
    size_t len;
    const char *expected;
    int line;
};

static void every_character_makes_a_round_trip(void **state)
{
    (void)state;
    struct buf bytes = {0};
    for (uint32_t point = 0; point <= 0x110000; point++) {
        bool valid = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
        uint32_t back;
        buf_truncate(&bytes, 0);
        utf8_put(&bytes, point);
        assert_int_equal(utf8_next(bytes.data, bytes.len, &back), valid ? bytes.len : 1);
        assert_int_equal(back, valid ? point : TEXT_BAD_BYTE);
    }
    buf_free(&bytes);
}

static void controls_and_bad_bytes_are_spelled_out(void **state)
{
    (void)state;
    SHORT_ROWS_BEGIN
    static const struct conversion cases[] = {
        {BYTES("é\n\t\r"), "é\n\\x09\\x0d"},
        {BYTES("\x1b[2J\0\x7f"), "\\x1b[2J\\x00\\x7f"},
        {BYTES("\xc2\x9b\x9b"), "\\x9b\\x9b"},
        {BYTES("\xe2\x80\x8f\xe2\x80\xa8"), "\\u200f\\u2028"},
        {BYTES("\xc0\x9b\xe0\x80\x9b"), "\\xc0\\x9b\\xe0\\x80\\x9b"},
        {BYTES("a\xe2\x82"), "a\\xe2\\x82"},
    };
    SHORT_ROWS_END
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf out = {0};
        text_escape(&out, cases[i].bytes, cases[i].len, "\n");
        assert_string_equal(out.data, cases[i].expected);
        buf_free(&out);
    }
}

static void nearest_word_is_found(void **state)
{
    (void)state;
    static const char *const words[] = {"name", "imports", "preimport"};
    assert_string_equal(text_nearest("improts", words, 3), "imports");
    assert_null(text_nearest("", words, 3));
    assert_null(text_nearest("max_length", words, 3));
    assert_null(text_nearest("name", words, 0));
}

static void files_decode_to_clean_text(void **state)
{
    (void)state;
    SHORT_ROWS_BEGIN
    static const struct conversion cases[] = {
        {BYTES(""), ""},
        {BYTES("\xef\xbb\xbfx\r\ny\rz\r"), "x\ny\nz\n"},
        {BYTES("\xff\xfex\0\r\0\n\0\xe9\0"), "x\né"},
        {BYTES("\xfe\xff\0x"), "x"},
        {BYTES("\xff\xfe\0\0x\0\0\0"), "x"},
        {BYTES("\0\0\xfe\xff\0\0\0x"), "x"},
        {BYTES("#coding: Latin_1\n\xe9"), "#coding: Latin_1\né"},
        {BYTES("\r\n#coding=iso-8859-1-unix\n\xe9"), "\n#coding=iso-8859-1-unix\né"},
        {BYTES("#coding: iso-8859-15\n\xa4"), "#coding: iso-8859-15\n€"},
        {BYTES("#coding: shift_jis\n\\n\x82\xa0"), "#coding: shift_jis\n\\nあ"},
        {BYTES("#coding: iso2022_jp\nx\x1b(By"), "#coding: iso2022_jp\nxy"},
        {BYTES("#coding: cp1258\nx = a"), "#coding: cp1258\nx = a"},
        {BYTES("#coding: utf-7\n#+AAo-x"), "#coding: utf-7\n#\nx"},
        {BYTES("x\n#coding: latin-1\né"), "x\n#coding: latin-1\né"},
    };
    SHORT_ROWS_END
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf out = {0};
        struct error error;
        if (!decode_text(cases[i].bytes, cases[i].len, DECODE_PYTHON, &out, NULL, &error))
            fail_msg("%s: %s", cases[i].expected, error.message);
        assert_string_equal(buf_text(&out), cases[i].expected);
        buf_free(&out);
    }
}

static void what_is_not_text_is_refused_with_its_line(void **state)
{
    (void)state;
    SHORT_ROWS_BEGIN
    static const struct conversion cases[] = {
        {BYTES("x\n\0"), "NUL", 2},
        {BYTES("w\0x\0y\0z\0"), "without a byte order mark", 1},
        {BYTES("\0\0\0x\0\0\0y"), "without a byte order mark", 1},
        {BYTES("x\ry\r\n\xe9"), "0xe9", 3},
        {BYTES("\xff\xfex\0\n\0y"), "UTF-16LE", 2},
        {BYTES("\xff\xfe\0\xd8x\0"), "UTF-16LE", 1},
        {BYTES("#coding: nonsense\n"), "unknown encoding", 1},
        {BYTES("#coding: ascii\n\xe9"), "ascii", 2},
    };
    SHORT_ROWS_END
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf out = {0};
        struct error error;
        int line = 0;
        assert_false(decode_text(cases[i].bytes, cases[i].len, DECODE_PYTHON, &out, &line, &error));
        assert_non_null(strstr(error.message, cases[i].expected));
        assert_non_null(strstr(error.message, "as UTF-8"));
        assert_int_equal(line, cases[i].line);
        buf_free(&out);
    }
}

static void cookie_counts_only_in_python_files(void **state)
{
    (void)state;
    struct buf out = {0};
    struct error error;
    assert_true(decode_text(BYTES("#coding: utf-7\n+AAo-"), DECODE_TEXT, &out, NULL, &error));
    assert_true(decode_utf8(BYTES("#coding: utf-7\n+AAo-"), &out, NULL, &error));
    assert_string_equal(out.data, "#coding: utf-7\n+AAo-#coding: utf-7\n+AAo-");
    buf_free(&out);
}

static void a_cookie_is_found_only_where_python_looks(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# -*- coding: Latin-1; x -*-", "Latin-1"},
        {"#!/bin/sh\r\n  # vim: fileencoding=utf_7\n", "utf_7"},
        {"# coding:, coding=ascii", "ascii"},
        {"x = 1\n# coding: ascii", ""},
        {"\n\n# coding: ascii", ""},
        {"'coding: ascii'", ""},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct cookie cookie = {.name = ""};
        assert_int_equal(cookie_of_file(cases[i][0], strlen(cases[i][0]), &cookie),
                         *cases[i][1] != '\0');
        assert_int_equal(cookie.len, strlen(cases[i][1]));
        assert_true(!cookie.len || memcmp(cookie.name, cases[i][1], cookie.len) == 0);
    }
}

static void a_stream_decodes_the_same_a_byte_at_a_time(void **state)
{
    (void)state;
    static const struct conversion cases[] = {
        {BYTES("a\xc3\xa9"), "a\xc3\xa9", 0},
        {BYTES("\xff\xfe\x3d\xd8\x00\xde"), "\xef\xbb\xbf\xf0\x9f\x98\x80", 0},
        {BYTES("\xfe\xff\0a"),
         "\xef\xbb\xbf"
         "a",
         0},
        {BYTES("\xff\xfex\0\x00\xde"
               "b\0c"),
         "\xef\xbb\xbfx\xff"
         "b\xff",
         0},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct stream_decoder decoder = {0};
        struct buf text = {0};
        struct error error;
        for (size_t at = 0; at <= cases[i].len; at++) {
            buf_add(&decoder.raw, cases[i].bytes + at, at < cases[i].len);
            assert_true(decode_stream(&decoder, at == cases[i].len, &text, &error));
        }
        assert_string_equal(buf_text(&text), cases[i].expected);
        stream_decoder_free(&decoder);
        buf_free(&text);
    }
}

static void no_workflow_command_is_left(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"::error::x\n", "\\x3a:error::x\n"},
        {"a\n \t::b\r::c", "a\n \t\\x3a:b\r\\x3a:c"},
        {"\xc2\xa0:::", "\xc2\xa0\\x3a::"},
        {"a ###[error]", "a ###\\x5berror]"},
        {"  | ::a x[::2] #[\n:", "  | ::a x[::2] #[\n:"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct buf out = {0};
        text_defuse(&out, cases[i][0], strlen(cases[i][0]));
        assert_string_equal(buf_text(&out), cases[i][1]);
        buf_free(&out);
    }
}

static void only_whole_words_are_counted(void **state)
{
    (void)state;
    assert_int_equal(text_count_word("_a(_a, b_a, _a1, \"_a\", _a\xc3\xa9)._a", "_a"), 4);
    assert_int_equal(text_count_word("a b", ""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cookie_is_found_only_where_python_looks),
        cmocka_unit_test(a_stream_decodes_the_same_a_byte_at_a_time),
        cmocka_unit_test(every_character_makes_a_round_trip),
        cmocka_unit_test(controls_and_bad_bytes_are_spelled_out),
        cmocka_unit_test(no_workflow_command_is_left),
        cmocka_unit_test(nearest_word_is_found),
        cmocka_unit_test(only_whole_words_are_counted),
        cmocka_unit_test(files_decode_to_clean_text),
        cmocka_unit_test(what_is_not_text_is_refused_with_its_line),
        cmocka_unit_test(cookie_counts_only_in_python_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
