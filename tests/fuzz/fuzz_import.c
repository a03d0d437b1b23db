/* Any bytes as a report; and any text as a payload, which its fence and its span must hold. */
#include "fuzz.h"

#include <cmark.h>

#include "base/decode.h"
#include "render/markdown_text.h"
#include "research/import/import.h"

/* What import writes is a case that loads, with the code after its header. */
static void check_block(const struct issue *issue, const struct issue_block *block)
{
    struct buf file = {0};
    struct snippet snippet;
    struct payload payload;
    struct error error;
    REQUIRE(is_utf8(block->code, strlen(block->code)) && text_ends_with(block->code, "\n"));
    struct strlist remarks = {0};
    issue_to_payload(&payload, &remarks, issue, block);
    issue_format_payload(&file, issue, &payload);
    payload_free(&payload);
    strlist_free(&remarks);
    REQUIRE(snippet_from_bytes(&snippet, file.data, file.len, &error));
    REQUIRE(payload_parse(&payload, "imported.py", &snippet, &error));
    REQUIRE(text_ends_with(block->code, payload.snippet.text + payload.body_at));
    REQUIRE(!payload.profile || !strpbrk(payload.profile, "/."));
    payload_free(&payload);
    snippet_free(&snippet);
    buf_free(&file);
}

static void check_report(const char *text)
{
    struct issue issue;
    struct error error = {""};
    if (issue_parse(&issue, "report.md", text, &error)) {
        struct buf list = {0};
        issue_list_blocks(&list, &issue);
        REQUIRE(!strchr(buf_text(&list), '\033'));
        buf_free(&list);
        REQUIRE((issue_choose(&issue, 0, &error) != NULL) == (issue.block_count == 1));
        for (size_t i = 0; i < issue.block_count; i++)
            check_block(&issue, &issue.blocks[i]);
    } else {
        REQUIRE(*error.message);
    }
    issue_free(&issue);
}

static void check_quoting(const char *text)
{
    struct buf page = {0};
    char *code = xasprintf("%s\n", text);
    markdown_fence(&page, "python", code);
    buf_puts(&page, "Detail: ");
    markdown_span(&page, text);
    cmark_node *document = cmark_parse_document(page.data, page.len, CMARK_OPT_DEFAULT);
    cmark_node *fence = cmark_node_first_child(document), *line = cmark_node_next(fence);
    REQUIRE(strcmp(cmark_node_get_literal(fence), code) == 0);
    REQUIRE(line == cmark_node_last_child(document));
    REQUIRE(cmark_node_next(cmark_node_first_child(line)) == cmark_node_last_child(line));
    REQUIRE(cmark_node_get_type(cmark_node_last_child(line)) == CMARK_NODE_CODE);
    cmark_node_free(document);
    free(code);
    buf_free(&page);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buf text = {0};
    struct error error;
    if (decode_text((const char *)data, size, DECODE_TEXT, &text, NULL, &error)) {
        check_report(buf_text(&text));
        check_quoting(buf_text(&text));
    }
    buf_free(&text);
    return 0;
}
