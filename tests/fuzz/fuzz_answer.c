/* Any bytes as JSON from outside: the answer of a process that ran a snippet, which must be safe to
 * show; a page of edits, which must stay within their text; and a line of `batch`, whose id must be
 * cut out without moving anything else. */
#include "fuzz.h"

#include "base/json_member.h"
#include "base/text.h"
#include "console/session/name_completion.h"
#include "render/result/inquiry_text.h"
#include "research/inspect.h"
#include "research/minimize/edit.h"

static void check_answer(char *text)
{
    struct result result = {.answer = text};
    json_t *answer = inspect_read_answer(&result);
    struct buf shown = {0};
    struct buf addition = {0};
    struct buf remark = {0};
    text_value(&shown, (struct style){0}, answer, &result);
    text_members(&shown, (struct style){0}, "x", answer);
    REQUIRE(is_utf8(buf_text(&shown), shown.len) && !strpbrk(buf_text(&shown), "\033\r\a\b"));
    completion_choose(answer, "a", &addition, &remark);
    REQUIRE(is_utf8(buf_text(&addition), addition.len));
    buf_free(&shown);
    buf_free(&addition);
    buf_free(&remark);
    json_decref(answer);
}

static void check_edits(const char *answer)
{
    static const char text[] = "print('\u00e9')\n";
    json_t *page = json_loads(answer, 0, NULL);
    struct edits edits = {.text = text, .len = strlen(text)};
    bool ok = edits_add_page(&edits, page, IGNORE_ERROR);
    for (size_t i = 1; ok && i < edits.count; i++) {
        char *edited = edit_apply(&edits, &edits.items[i - 1], &edits.items[i]);
        REQUIRE(!edited || is_utf8(edited, strlen(edited)));
        free(edited);
    }
    edits_free(&edits);
    json_decref(page);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buf line = {0};
    struct buf id = {0};
    buf_add(&line, data, size);
    check_answer((char *)buf_text(&line));
    check_edits(buf_text(&line));
    json_member_cut(&line, "id", &id);
    size_t id_columns = utf8_length(buf_text(&id), id.len);
    REQUIRE(line.len + id.len == size + id_columns);
    REQUIRE(utf8_length(buf_text(&line), line.len) == utf8_length((const char *)data, size));
    buf_free(&line);
    buf_free(&id);
    return 0;
}
