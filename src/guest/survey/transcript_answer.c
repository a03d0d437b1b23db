#include "guest/survey/transcript_answer.h"

#include "guest/survey/echo.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/ast/grammar.h"
#include "guest/survey/source_probe.h"
#include "model/prompt_line.h"

/* In bytes. A statement that lacks its prompts is parsed again for each line that it gains. */
#define PARSE_BUDGET (8 * MIB)

struct session_reader {
    const char *at; /* the next line */
    int line;
    size_t parsed;
    struct buf code;
    struct buf last;     /* the last statement that had a prompt */
    bool expects_output; /* that was an expression, or held one, and no code has come since */
    int traceback;       /* the line of one that no code has followed yet; or 0 */
    json_t *unprompted;
    json_t *output;
    json_t *raised;
};

static size_t line_length(const char *line)
{
    size_t len = strcspn(line, "\n");
    return len + (line[len] == '\n');
}

static void take_line(struct session_reader *reader, struct buf *out, size_t prompt)
{
    size_t len = line_length(reader->at);
    buf_add(out, reader->at + prompt, len - prompt);
    reader->at += len;
    reader->line++;
}

static const char *after_blank_lines(const char *line)
{
    while (line[strspn(line, " \t")] == '\n')
        line += line_length(line);
    return line;
}

static bool continues_block(const char *line)
{
    char *word = xmemdup(line, strcspn(line, " :*\n"));
    bool continues = *line == ' ' || *line == '\t' || text_among(word, "else elif except finally");
    free(word);
    return continues;
}

static bool ends_in_block(PyObject *tree)
{
    PyObject *last = probe_item(tree, "body", probe_count(tree, "body") - 1);
    return probe_count(last, "body") || probe_count(last, "cases");
}

/* Adds the lines without a prompt that the statement needs, and with `greedy` all of its block.
 * Returns its tree, or NULL with neither it nor the reader changed. */
static PyObject *complete(struct session_reader *reader, struct buf *statement, bool greedy)
{
    struct session_reader kept = *reader;
    size_t kept_len = statement->len;
    PyObject *tree = NULL;
    for (bool more = true; more && reader->parsed < PARSE_BUDGET;) {
        reader->parsed += statement->len;
        PyObject *longer = probe_parse(buf_text(statement), &more);
        if (longer) {
            Py_XDECREF(tree);
            tree = longer;
            kept = *reader;
            kept_len = statement->len;
            more = greedy && ends_in_block(tree) && continues_block(after_blank_lines(reader->at));
        }
        more = more && *reader->at && !prompt_opens(reader->at);
        for (const char *next = after_blank_lines(reader->at); more && reader->at < next;)
            take_line(reader, statement, 0);
        if (more && *reader->at && !prompt_opens(reader->at))
            take_line(reader, statement, 0);
    }
    reader->at = kept.at;
    reader->line = kept.line;
    buf_truncate(statement, kept_len);
    return tree;
}

static void add_lines(json_t *list, int first, int end)
{
    for (int line = first; line < end; line++)
        json_array_append_new(list, json_integer(line));
}

static void add_statement(struct session_reader *reader, const struct buf *statement)
{
    buf_puts(&reader->code, buf_text(statement));
    if (!reader->traceback || !*after_blank_lines(buf_text(statement)))
        return;
    add_lines(reader->raised, reader->traceback, reader->traceback + 1);
    reader->traceback = 0;
}

static void read_prompted(struct session_reader *reader)
{
    struct buf *statement = &reader->last;
    int first = reader->line;
    buf_truncate(statement, 0);
    take_line(reader, statement, prompt_opens(reader->at));
    for (size_t prompt; (prompt = prompt_continues(reader->at));)
        take_line(reader, statement, prompt);
    int end = reader->line;
    PyObject *tree = complete(reader, statement, end == first + 1);
    add_lines(reader->unprompted, end, reader->line);
    add_statement(reader, statement);
    reader->expects_output = !tree || echo_has_expression(tree);
    Py_XDECREF(tree);
}

/* A value often prints as a call, and a variable as NAME=value; neither as any of these. */
static bool is_unlike_output(PyObject *tree, const char *text)
{
    PyObject *first = probe_item(tree, "body", 0);
    if (probe_is(first, "Expr"))
        return text_starts_with(text, "print(");
    if (probe_is(first, "AnnAssign")) /* as "Out[1]: 42" is, to the parser */
        return probe_field(first, "value");
    return !probe_is(first, "Assign") || strstr(text, " = ");
}

static bool is_code(const struct session_reader *reader, PyObject *tree, const char *text)
{
    if (!tree || !probe_does_something(tree))
        return false;
    if (!reader->expects_output)
        return true;
    bool was_printed = memmem(reader->last.data, reader->last.len, text, strcspn(text, "\n"));
    return !was_printed && is_unlike_output(tree, text);
}

static void read_unprompted(struct session_reader *reader)
{
    const char *start = reader->at;
    int first = reader->line;
    struct buf statement = {0};
    take_line(reader, &statement, 0);
    bool is_blank = !*after_blank_lines(statement.data);
    PyObject *tree = is_blank ? NULL : complete(reader, &statement, true);
    if (is_code(reader, tree, statement.data)) {
        add_lines(reader->unprompted, first, reader->line);
        add_statement(reader, &statement);
        reader->expects_output = false;
    } else if (!is_blank) {
        add_lines(reader->output, first, reader->line);
        if (text_starts_with(start, "Traceback (most recent call last)"))
            reader->traceback = first;
    }
    Py_XDECREF(tree);
    buf_free(&statement);
}

char *transcript_answer(const char *text)
{
    struct session_reader reader = {.at = text,
                                    .line = 1,
                                    .unprompted = json_array(),
                                    .output = json_array(),
                                    .raised = json_array()};
    if (!grammar_prepare())
        return NULL;
    bool is_script = probe_parse(text, NULL);
    while (!is_script && *reader.at && reader.parsed < PARSE_BUDGET) {
        if (prompt_opens(reader.at))
            read_prompted(&reader);
        else
            read_unprompted(&reader);
    }
    if (reader.parsed >= PARSE_BUDGET) {
        PyErr_SetString(PyExc_ValueError, "too many lines of the transcript lack a prompt");
        return NULL;
    }
    size_t echoes = 0;
    char *code = is_script ? xstrdup(text) : echo_add(buf_text(&reader.code), &echoes);
    json_t *answer =
        json_pack("{so so so so sI}", "code", json_text(code), "unprompted", reader.unprompted,
                  "output", reader.output, "raised", reader.raised, "echoes", (json_int_t)echoes);
    free(code);
    buf_free(&reader.code);
    buf_free(&reader.last);
    return probe_answer(answer);
}
