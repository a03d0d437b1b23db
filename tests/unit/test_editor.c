#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/file.h"
#include "base/strlist.h"
#include "base/text.h"
#include "console/edit/editing.h"
#include "console/edit/glyph.h"
#include "console/edit/stand_in.h"
#include "console/edit/syntax.h"
#include "console/edit/wrap.h"

#define WIDE "\xe6\x97\xa5"
#define ACCENT "\xcc\x81"

static struct error error;

/* A newline is the Enter key, and \b is Backspace. */
static void type(struct editor *editor, const char *keys)
{
    for (; *keys; keys++) {
        if (*keys == '\n' || *keys == '\b')
            assert_true(
                editing_apply(editor, *keys == '\n' ? EDIT_NEWLINE : EDIT_BACKSPACE, &error));
        else
            assert_true(editing_type(editor, (char[]){*keys, 0}, &error));
    }
}

static uint32_t next_random(uint64_t *seed, size_t below)
{
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)((*seed >> 33) % below);
}

static void act_at_random(struct editor *editor, uint64_t *seed)
{
    static const char *const characters[] = {"a", "_", " ", ":", "(", "#", "\"", WIDE, ACCENT};
    static const char *const pastes[] = {"if x:\r\n\treturn\r\n", "    y = '" WIDE "'\n", "\xff\r"};
    const char *paste = pastes[next_random(seed, ARRAY_LEN(pastes))];
    uint32_t kind = next_random(seed, 10);
    if (kind < 3)
        editing_type(editor, characters[next_random(seed, ARRAY_LEN(characters))], &error);
    else if (kind < 5)
        editing_move(editor, next_random(seed, MOTION_COUNT), 3, 80);
    else if (kind < 9)
        editing_apply(editor, next_random(seed, EDIT_COUNT), &error);
    else
        editing_paste(editor, paste, strlen(paste), &error);
}

static void assert_sound(const struct editor *editor)
{
    const char *text = buf_text(&editor->text);
    assert_int_equal(strlen(text), editor->text.len);
    assert_int_equal(utf8_valid_prefix(text, editor->text.len), editor->text.len);
    assert_in_range(editor->cursor, 0, editor->text.len);
    assert_int_not_equal(text[editor->cursor] & 0xc0, 0x80);
}

static void undo_restores_the_text_whatever_was_done(void **state)
{
    (void)state;
    const char *original = "def f(" WIDE "):\n    return 'e" ACCENT "'  # note\n";
    size_t steps = 0;
    for (uint64_t first_seed = 1; first_seed <= 300; first_seed++) {
        uint64_t seed = first_seed;
        struct editor editor = {0};
        struct strlist seen = {0};
        assert_true(editor_set(&editor, original, &error));
        editor_forget_changes(&editor);
        strlist_add(&seen, original);
        for (int i = 0; i < 200; i++) {
            act_at_random(&editor, &seed);
            assert_sound(&editor);
            strlist_add(&seen, buf_text(&editor.text));
        }
        size_t undone = 0;
        for (; editor_undo(&editor); undone++) {
            assert_sound(&editor);
            assert_true(strlist_has(&seen, buf_text(&editor.text)));
        }
        assert_string_equal(buf_text(&editor.text), original);
        for (size_t i = 0; i < undone; i++)
            assert_true(editor_redo(&editor));
        assert_string_equal(buf_text(&editor.text), seen.items[seen.count - 1]);
        steps += undone;
        strlist_free(&seen);
        editor_free(&editor);
    }
    assert_true(steps > 10000);
}

static void undo_takes_back_a_word_at_a_time(void **state)
{
    (void)state;
    struct editor editor = {0};
    type(&editor, "import json\b\b");
    static const char *const earlier[] = {"import json", "import ", ""};
    for (size_t i = 0; i < ARRAY_LEN(earlier); i++) {
        assert_true(editor_undo(&editor));
        assert_string_equal(buf_text(&editor.text), earlier[i]);
    }
    assert_false(editor_undo(&editor));
    editor_free(&editor);
}

static void indentation_follows_the_code(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"if x:  # why\ny\n\bz", "if x:  # why\n    y\nz"},
        {"def f():\nreturn 1\nf()", "def f():\n    return 1\nf()"},
        {"if x:\n\ny", "if x:\n\n    y"},
        {"x = [\n1", "x = [\n    1"},
        {"x = 1  # note:\ny", "x = 1  # note:\ny"},
        {"s = '''a:\nb", "s = '''a:\nb"},
        {"if x:\npassed = 1\ny", "if x:\n    passed = 1\n    y"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct editor editor = {0};
        type(&editor, cases[i][0]);
        assert_string_equal(buf_text(&editor.text), cases[i][1]);
        editor_free(&editor);
    }
}

static void the_cursor_keeps_its_column_over_wide_characters(void **state)
{
    (void)state;
    struct editor editor = {0};
    assert_true(editor_set(&editor, "abcd\n\n" WIDE WIDE "e" ACCENT "f", &error));
    editing_move(&editor, MOTION_END, 1, 80);
    editing_move(&editor, MOTION_DOWN, 1, 80);
    editing_move(&editor, MOTION_DOWN, 1, 80);
    assert_string_equal(editor.text.data + editor.cursor, "e" ACCENT "f");
    editing_move(&editor, MOTION_RIGHT, 1, 80);
    type(&editor, "\b\b");
    assert_string_equal(editor.text.data, "abcd\n\n" WIDE "f");
    assert_int_equal(editor_place(&editor, 3, 2), editor.cursor);
    editor_free(&editor);
}

static void cuts_in_a_row_are_yanked_together(void **state)
{
    (void)state;
    struct editor editor = {0};
    assert_true(editor_set(&editor, "one\ntwo\n", &error));
    assert_true(editing_apply(&editor, EDIT_CUT_TO_END, &error));
    assert_true(editing_apply(&editor, EDIT_CUT_TO_END, &error));
    editing_move(&editor, MOTION_BOTTOM, 1, 80);
    assert_true(editing_apply(&editor, EDIT_YANK, &error));
    assert_string_equal(editor.text.data, "two\none\n");
    editor_free(&editor);
}

static void text_past_the_limit_is_refused_whole(void **state)
{
    (void)state;
    struct editor editor = {0};
    char *large = memset(xcalloc(FILE_INPUT_LIMIT, 1), 'x', FILE_INPUT_LIMIT);
    type(&editor, "a");
    assert_false(editing_paste(&editor, large, FILE_INPUT_LIMIT, &error));
    assert_non_null(strstr(error.message, "1 MiB"));
    assert_string_equal(editor.text.data, "a");
    free(large);
    editor_free(&editor);
}

static void controls_and_invisible_characters_are_spelled_out(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\033", "\\x1b"}, {"\xe2\x80\x8b", "\\u200b"}, {ACCENT, "\\u0301"},
        {"\xff", "\\xff"}, {"e" ACCENT, "e" ACCENT},    {WIDE, WIDE},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        struct glyph glyph = glyph_at(cases[i][0], strlen(cases[i][0]), 0);
        assert_string_equal(glyph.shown, cases[i][1]);
    }
    assert_int_equal(glyph_width(WIDE "\ta", 5), 9);
}

static void each_byte_gets_its_colour(void **state)
{
    (void)state;
    const char *code = "if x.open: open(rb'#\\'', 12) # a\n'''b\n'''c";
    const char *want = "kk.........bbbb.sssssss..nn..ccc.ssssssss.";
    unsigned char kinds[64];
    char got[64] = "";
    syntax_scan(&(struct syntax){0}, code, strlen(code), kinds);
    for (size_t i = 0; code[i]; i++)
        got[i] = ".kbsnc"[kinds[i]];
    assert_string_equal(got, want);
}

static bool is_whole(const char *text)
{
    struct syntax_entry entry = {0};
    for (size_t len;; text += len + 1) {
        len = strcspn(text, "\n");
        bool whole = syntax_entry_add(&entry, text, len);
        if (!text[len])
            return whole;
        assert_false(whole);
    }
}

static void an_entry_is_whole_when_nothing_is_open(void **state)
{
    (void)state;
    static const char *const whole[] = {"x = 1",   "if x:\n  y\n", "f(\n1)",     "x = {1:\n2}",
                                        "'broken", "x  # a:",      "if x: pass", "x  # \\"};
    static const char *const open[] = {"if x:",  "if x:\n  y", "f(",     "'''a\n",
                                       "x = \\", "@wraps",     "f(\n\n", "try: x"};
    for (size_t i = 0; i < ARRAY_LEN(whole); i++)
        assert_true(is_whole(whole[i]));
    for (size_t i = 0; i < ARRAY_LEN(open); i++)
        assert_false(is_whole(open[i]));
}

static void rows_cover_the_text_and_each_place_is_in_its_own(void **state)
{
    (void)state;
    static const char *const pieces[] = {"word ", WIDE, "e" ACCENT, "\t", "\n", "\r", "\r\n"};
    for (uint64_t first_seed = 1; first_seed <= 12; first_seed++) {
        uint64_t seed = first_seed;
        struct editor editor = {0};
        /* The first is one line that is wrapped in several parts. */
        while (editor.text.len < (first_seed == 1 ? 40 * KIB : 400))
            buf_puts(&editor.text,
                     pieces[next_random(&seed, first_seed == 1 ? 2 : ARRAY_LEN(pieces))]);
        int width = first_seed == 1 ? 200 : 8 + (int)first_seed;
        for (size_t row = 0, end; (end = wrap_row_end(&editor, row, width)) < editor.text.len;) {
            size_t next = wrap_step(&editor, row, 1, width);
            assert_in_range(glyph_width(editor.text.data + row, end - row), 0, width);
            assert_int_equal(next, end + editor_break_length(&editor, end));
            assert_int_equal(wrap_step(&editor, next, -1, width), row);
            assert_int_equal(wrap_row_start(&editor, wrap_place(&editor, row, 999, width), width),
                             row);
            row = next;
        }
        editor_free(&editor);
    }
}

static void any_bytes_come_back_as_they_were(void **state)
{
    (void)state;
    /* With a stand-in's own bytes among them, whole and cut short. */
    static const char *const pieces[] = {
        "a", "\r", "\n", "", "\xff", "\x80", WIDE, "\xf4\x8f\xb8\x8d", "\xf4\x8f"};
    for (uint64_t round = 0, seed = 1; round < 2000; round++) {
        struct buf bytes = {0};
        struct buf back = {0};
        struct editor editor = {0};
        for (int i = 0; i < 8; i++) {
            const char *piece = pieces[next_random(&seed, ARRAY_LEN(pieces))];
            buf_add(&bytes, piece, *piece ? strlen(piece) : 1);
        }
        assert_true(editing_insert_bytes(&editor, bytes.data, bytes.len, round % 2, &error));
        assert_sound(&editor);
        assert_true(round % 2 || !strchr(editor.text.data, '\r'));
        stand_ins_to_bytes(&back, editor.text.data, editor.text.len);
        assert_int_equal(back.len, bytes.len);
        assert_memory_equal(back.data, bytes.data, bytes.len);
        editor_free(&editor);
        buf_free(&back);
        buf_free(&bytes);
    }
}

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_restores_the_text_whatever_was_done),
        cmocka_unit_test(undo_takes_back_a_word_at_a_time),
        cmocka_unit_test(indentation_follows_the_code),
        cmocka_unit_test(the_cursor_keeps_its_column_over_wide_characters),
        cmocka_unit_test(rows_cover_the_text_and_each_place_is_in_its_own),
        cmocka_unit_test(cuts_in_a_row_are_yanked_together),
        cmocka_unit_test(text_past_the_limit_is_refused_whole),
        cmocka_unit_test(controls_and_invisible_characters_are_spelled_out),
        cmocka_unit_test(any_bytes_come_back_as_they_were),
        cmocka_unit_test(each_byte_gets_its_colour),
        cmocka_unit_test(an_entry_is_whole_when_nothing_is_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
