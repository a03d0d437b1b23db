#include "model/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/text.h"

#define HEADS "if elif else for while try except finally with def class async match case"
#define ASSIGNMENTS "= += -= *= /= %= |= &= ^="
#define ADDING_METHODS "append extend add insert update write"

struct outline_reader {
    struct outline *outline;
    const char *at;
    const char *line_start;
    int line;
    int depth;
    int lambdas;  /* whose colon is still to come */
    bool is_open; /* the last statement takes more tokens */
    bool is_inline;
};

static const char *past_string(const char *quote)
{
    size_t len = quote[1] == *quote && quote[2] == *quote ? 3 : 1;
    const char *at = quote + len;
    while (*at && strncmp(at, quote, len) != 0 && (len == 3 || *at != '\n'))
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at == *quote ? at + len : at;
}

static const char *past_token(const char *start, enum token_kind *kind)
{
    const char *at = start;
    while (text_is_word_byte(*at))
        at++;
    bool is_prefix = at - start <= 2 && strspn(start, "rRbBuUfFtT") >= (size_t)(at - start);
    if (is_prefix && (*at == '"' || *at == '\'')) {
        *kind = TOKEN_STRING;
        return past_string(at);
    }
    *kind = at == start ? TOKEN_SIGN : isdigit((unsigned char)*start) ? TOKEN_NUMBER : TOKEN_NAME;
    return at > start ? at : at + 1 + (at[1] == '=' && strchr("=!<>:+-*/%|&^", *at));
}

static struct statement *open_statement(struct outline_reader *reader)
{
    struct outline *outline = reader->outline;
    if (reader->is_open)
        return &outline->statements[outline->count - 1];
    struct statement *statement = ARRAY_PUSH(outline->statements, outline->count);
    *statement = (struct statement){.outline = outline,
                                    .first_line = reader->line,
                                    .indent = (int)(reader->at - reader->line_start),
                                    .is_inline = reader->is_inline};
    reader->is_open = true;
    reader->lambdas = 0;
    return statement;
}

static bool ends_head(struct outline_reader *reader, const struct statement *statement)
{
    if (*reader->at != ':' || reader->at[1] == '=' || reader->depth || !statement->token_count)
        return false;
    return reader->lambdas-- <= 0 && !statement->is_inline &&
           statement_starts_with(statement, HEADS);
}

static void read_token(struct outline_reader *reader)
{
    struct statement *statement = open_statement(reader);
    const char *start = reader->at;
    statement->last_line = reader->line;
    if (ends_head(reader, statement)) {
        statement->is_head = reader->is_inline = true;
        reader->is_open = false;
        reader->at++;
        return;
    }
    struct outline_token *token = ARRAY_PUSH(statement->tokens, statement->token_count);
    reader->at = past_token(start, &token->kind);
    size_t len = (size_t)(reader->at - start);
    reader->depth -= reader->depth > 0 && strchr(")]}", *start);
    token->text = xmemdup(start, len);
    token->depth = reader->depth;
    token->follows_space = statement->token_count > 1 && isspace((unsigned char)start[-1]);
    reader->depth += strchr("([{", *start) != NULL;
    reader->lambdas += !reader->depth && strcmp(token->text, "lambda") == 0;
    statement->last_line = reader->line += (int)bytes_count(start, len, UINT8_MAX, '\n');
}

static void read_statements(struct outline_reader *reader)
{
    while (*reader->at) {
        bool is_joined = reader->at[0] == '\\' && reader->at[1] == '\n';
        if (is_joined || *reader->at == '\n') {
            reader->line_start = reader->at += 1 + is_joined;
            reader->line++;
            if (!is_joined && !reader->depth)
                reader->is_open = reader->is_inline = false;
        } else if (*reader->at == '#') {
            reader->at += strcspn(reader->at, "\n");
        } else if (isspace((unsigned char)*reader->at)) {
            reader->at++;
        } else {
            read_token(reader);
        }
    }
}

static void nest(struct outline *outline)
{
    struct statement *all = outline->statements;
    for (size_t i = 0; i < outline->count; i++) {
        const struct statement *parent = i ? &all[i - 1] : NULL;
        while (parent && !all[i].is_inline && (!parent->is_head || parent->indent >= all[i].indent))
            parent = parent->parent;
        all[i].parent = parent;
        all[i].end = &all[i + 1];
    }
    for (size_t i = outline->count; i-- > 0;)
        if (all[i].parent && all[i].parent->end < all[i].end)
            all[all[i].parent - all].end = all[i].end;
}

struct outline *outline_new(const char *name, const char *text)
{
    struct outline *outline = xcalloc(1, sizeof *outline);
    outline->name = xstrdup(name);
    if (strlen(text) <= OUTLINE_TEXT_LIMIT)
        read_statements(&(struct outline_reader){
            .outline = outline, .at = text, .line_start = text, .line = 1});
    nest(outline);
    return outline;
}

struct outline *outline_of_bytes(const char *name, const struct buf *bytes)
{
    struct buf text = {0};
    decode_text(buf_text(bytes), bytes->len, DECODE_PYTHON, &text, NULL, IGNORE_ERROR);
    struct outline *outline = outline_new(name, buf_text(&text));
    buf_free(&text);
    return outline;
}

void outline_free(struct outline *outline)
{
    if (!outline)
        return;
    for (size_t i = 0; i < outline->count; i++) {
        for (size_t j = 0; j < outline->statements[i].token_count; j++)
            free(outline->statements[i].tokens[j].text);
        free(outline->statements[i].tokens);
    }
    free(outline->statements);
    free(outline->name);
    free(outline);
}

const struct statement *outline_at(const struct outline *outline, int line)
{
    for (size_t i = 0; outline && i < outline->count; i++)
        if (outline->statements[i].first_line <= line && line <= outline->statements[i].last_line)
            return &outline->statements[i];
    return NULL;
}

const struct statement *statement_inline_body(const struct statement *statement)
{
    return statement + 1 < statement->end && statement[1].is_inline ? statement + 1 : NULL;
}

const struct statement *statement_next(const struct statement *statement)
{
    const struct outline *outline = statement->outline;
    const struct statement *next = statement->end;
    return next < outline->statements + outline->count && next->parent == statement->parent ? next
                                                                                            : NULL;
}

const struct statement *statement_previous(const struct statement *statement)
{
    const struct statement *before =
        statement == statement->outline->statements ? NULL : statement - 1;
    while (before && before->parent != statement->parent)
        before = before->parent;
    return before;
}

const struct statement *statement_function(const struct statement *statement)
{
    const struct statement *outer = statement->parent;
    while (outer && !statement_starts_with(outer, "def"))
        outer = outer->parent;
    return outer;
}

bool statement_token_is(const struct statement *statement, size_t at, const char *words)
{
    return at < statement->token_count && statement->tokens[at].kind != TOKEN_STRING &&
           text_among(statement->tokens[at].text, words);
}

bool statement_starts_with(const struct statement *statement, const char *words)
{
    return statement_token_is(statement, statement_token_is(statement, 0, "async"), words);
}

bool statement_mentions(const struct statement *statement, const char *name)
{
    for (size_t i = 0; i < statement->token_count; i++) {
        const char *text = statement->tokens[i].text;
        bool is_formatted = statement->tokens[i].kind == TOKEN_STRING &&
                            strcspn(text, "fF") < strcspn(text, "\"'") && strchr(text, '{');
        if (is_formatted ? text_count_word(strchr(text, '{'), name) : strcmp(text, name) == 0)
            return true;
    }
    return false;
}

static bool is_loop_variable(const struct statement *statement, size_t at)
{
    while (at > 0 && (statement_token_is(statement, at - 1, ", (") ||
                      (statement->tokens[at - 1].kind == TOKEN_NAME &&
                       !statement_token_is(statement, at - 1, "for in"))))
        at--;
    return at > 0 && statement_token_is(statement, at - 1, "for");
}

static bool is_assigned(const struct statement *statement, size_t at)
{
    if (statement->is_head || statement->tokens[at].depth ||
        statement_token_is(statement, at + 1, "."))
        return false;
    for (size_t i = at + 1; i < statement->token_count; i++)
        if (!statement->tokens[i].depth && statement_token_is(statement, i, ASSIGNMENTS))
            return true;
    return false;
}

bool statement_sets(const struct statement *statement, size_t at)
{
    if (statement->tokens[at].kind != TOKEN_NAME || statement_token_is(statement, at, "in"))
        return false;
    return statement_token_is(statement, at + 1, ":=") ||
           (at > 0 && statement_token_is(statement, at - 1, "as")) ||
           (statement_token_is(statement, at + 1, ".") &&
            statement_token_is(statement, at + 2, ADDING_METHODS)) ||
           is_loop_variable(statement, at) || is_assigned(statement, at);
}

void statement_quote(struct buf *out, const struct statement *statement, size_t limit)
{
    struct buf text = {0};
    for (size_t i = 0; i < statement->token_count && text.len <= limit; i++) {
        const struct outline_token *token = &statement->tokens[i];
        bool is_spaced = token->follows_space && !statement_token_is(statement, i - 1, "( [ {") &&
                         !statement_token_is(statement, i, ") ] }");
        buf_printf(&text, "%s%s", is_spaced ? " " : "", token->text);
    }
    size_t len = strcspn(buf_text(&text), "\n");
    len = utf8_valid_prefix(buf_text(&text), len < limit ? len : limit);
    buf_add(out, buf_text(&text), len);
    buf_puts(out, len < text.len ? "..." : "");
    buf_free(&text);
}
