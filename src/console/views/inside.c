#include "console/views/inside.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "render/result/result_text.h"
#include "render/result/trace_text.h"

#define DEPTH_SHOWN 24

const char *const inside_names[INSIDE_COUNT] = {"trace", "tree", "bytecode"};

enum insight_kind inside_source(enum inside inside)
{
    return inside == INSIDE_TRACE ? INSIGHT_TRACE : INSIGHT_LISTING;
}

struct lines {
    struct buf *out;
    struct style style;
    struct spans *spans;
};

/* The caller then writes the line. */
static void begin(struct lines *lines, struct code_span span)
{
    *ARRAY_PUSH(lines->spans->items, lines->spans->count) = span;
}

static void remark(struct lines *lines, const char *lead, const char *text)
{
    begin(lines, (struct code_span){0});
    style_printf(lines->out, lines->style, TONE_FAINT, "%s%s\n", lead, text);
}

static void list_trace(struct lines *lines, const struct session *session)
{
    const struct insight *insight = &session->insights.of[INSIGHT_TRACE];
    const struct trace *trace = &insight->result.trace;
    if (!insight->answer) {
        bool coming = insight->job || session->run.job;
        remark(lines, "", coming ? "Tracing..." : "Nothing ran, so there is no trace.");
        return;
    }
    if (*json_text_at(insight->answer, "error")) {
        remark(lines, "There is no trace: ", json_text_at(insight->answer, "error"));
        return;
    }
    if (insight->step) {
        begin(lines, (struct code_span){0});
        text_peeled_heading(lines->out, lines->style, &session->run.peel, insight->step);
    }
    if (trace->count == 0)
        remark(lines, "", "It called nothing, and imported nothing.");
    for (size_t i = 0; i < trace->count; i++) {
        int line = trace->entries[i].line;
        begin(lines, (struct code_span){line, 0, line, INT32_MAX});
        text_trace_entry(lines->out, lines->style, &trace->entries[i]);
    }
}

/* See guest/inquiry/listing_answer.h. */
static void list_rows(struct lines *lines, const char *rows)
{
    for (const char *end; (end = strchr(rows, '\n')); rows = end + 1) {
        int numbers[5];
        for (size_t i = 0; i < ARRAY_LEN(numbers); i++) {
            numbers[i] = (int)strtol(rows, NULL, 10);
            rows += strcspn(rows, " \n");
            rows += rows < end;
        }
        begin(lines, (struct code_span){numbers[1], numbers[2], numbers[3], numbers[4]});
        int depth = numbers[0] >= 0 && numbers[0] < DEPTH_SHOWN ? numbers[0] : DEPTH_SHOWN;
        style_printf(lines->out, lines->style, TONE_FAINT, "%4.0d  ", numbers[1]);
        style_printf(lines->out, lines->style, TONE_PLAIN, "%*s%.*s\n", 2 * depth, "",
                     (int)(end - rows), rows);
    }
}

static void list_listing(struct lines *lines, const struct session *session, const char *key)
{
    const json_t *answer = session->insights.of[INSIGHT_LISTING].answer;
    const struct editor *editor = &session->document.editor;
    json_int_t from = json_integer_value(json_object_get(answer, "from"));
    json_int_t to = json_integer_value(json_object_get(answer, "to"));
    if (!answer)
        remark(lines, "", "Reading the code...");
    else if (*json_text_at(answer, "error"))
        remark(lines, "It does not compile: ", json_text_at(answer, "error"));
    else if (document_is_blank(&session->document))
        remark(lines, "", "There is no code yet.");
    else
        list_rows(lines, json_text_at(answer, key));
    if (to && (from > 1 || to < editor_line_of(editor, editor->text.len))) {
        char *range = xasprintf("%lld to %lld, about the cursor.", from, to);
        remark(lines, "These are the lines ", range);
        free(range);
    }
}

void inside_text(struct buf *out, struct spans *spans, const struct session *session,
                 enum inside inside)
{
    struct lines lines = {out, session->front.style, spans};
    spans->count = 0;
    if (inside == INSIDE_TRACE)
        list_trace(&lines, session);
    else
        list_listing(&lines, session, inside_names[inside]);
}

static int64_t position(int line, int column)
{
    return (int64_t)line << 32 | (uint32_t)column;
}

size_t spans_at_cursor(const struct spans *spans, const struct editor *editor)
{
    int line = editor_line_of(editor, editor->cursor);
    int column = (int)(editor->cursor - editor_line_start(editor, editor->cursor));
    /* Just after a word, the cursor is still on it. */
    const char *at = buf_text(&editor->text) + editor->cursor;
    column -= column > 0 &&
              (strchr(" \r\n", *at) || (text_is_word_byte(at[-1]) && !text_is_word_byte(*at)));
    int64_t cursor = position(line, column);
    size_t best = SIZE_MAX;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < spans->count; i++) {
        struct code_span span = spans->items[i];
        int64_t from = position(span.line, span.column);
        int64_t to = position(span.end_line, span.end_column);
        bool holds = span.line > 0 && from <= cursor && cursor < to;
        if (holds ? to - from < least : best == SIZE_MAX && span.line == line)
            best = i;
        least = holds && to - from < least ? to - from : least;
    }
    return best;
}

static size_t place_of(const struct editor *editor, int line, int column)
{
    size_t start = editor_place(editor, line, 1);
    size_t len = editor_line_end(editor, start) - start;
    size_t at = start + (column >= 0 && (size_t)column < len ? (size_t)column : len);
    while ((buf_text(&editor->text)[at] & 0xc0) == 0x80)
        at--;
    return at;
}

bool span_places(struct code_span span, const struct editor *editor, size_t *from, size_t *to)
{
    if (span.line <= 0)
        return false;
    *from = place_of(editor, span.line, span.column);
    *to = place_of(editor, span.end_line, span.end_column);
    return true;
}
