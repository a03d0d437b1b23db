/* Any bytes from a terminal, and as the text of the editor: as keys and mouse reports, as rows, and
 * as questions. */
#include "fuzz.h"

#include "console/edit/editing.h"
#include "console/edit/question.h"
#include "console/edit/wrap.h"
#include "console/screen/keys.h"

static void check_keys(const uint8_t *data, size_t size)
{
    struct keys keys = {0};
    buf_add(&keys.bytes, data, size);
    for (struct key key; keys_next(&keys, size % 2, &key);)
        REQUIRE(*key.name && is_utf8(key.text, strlen(key.text)) && !strchr(key.text, '\033'));
    keys_free(&keys);
}

static void check_question(struct question question)
{
    REQUIRE(!question.before || (is_utf8(question.before, strlen(question.before)) &&
                                 is_utf8(question.subject, strlen(question.subject))));
    question_free(&question);
}

static void check_rows(const struct editor *editor, int width)
{
    for (size_t row = 0; wrap_row_end(editor, row, width) < editor->text.len;) {
        size_t next = wrap_step(editor, row, 1, width);
        REQUIRE(next > row && wrap_step(editor, next, -1, width) == row);
        row = next;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_keys(data, size);
    struct editor editor = {0};
    char *text = xmemdup((const char *)data, utf8_valid_prefix((const char *)data, size));
    REQUIRE(editor_set(&editor, text, IGNORE_ERROR));
    check_rows(&editor, 10 + (int)(size % 70));
    check_question(question_of_word(text, editor.text.len));
    size_t mark = question_mark(text);
    if (mark != SIZE_MAX)
        check_question(question_before_mark(text, mark));
    editor_free(&editor);
    free(text);
    return 0;
}
