/* Jansson is handed the text a token at a time, so that the cost goes by how much it reads. Each
 * token keeps its length, so that an error's position is the original's. */
#include "base/json_parse.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define ESCAPE_LEN 6
#define NO_ESCAPE (-1)

struct tokens {
    const char *at;
    const char *end;
    const char *exact;
    bool in_exact_member;
    struct buf token;
    size_t sent; /* of the token */
};

static const char *skip_any_of(const char *at, const char *end, const char *bytes)
{
    while (at < end && *at && strchr(bytes, *at))
        at++;
    return at;
}

static const char *end_of_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"';)
        at += 1 + (*at == '\\' && at + 1 < end);
    return at + (at < end);
}

/* The value of the \uXXXX that starts here. */
static long escape_at(const char *at)
{
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u')
        return NO_ESCAPE;
    for (size_t i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = at[2 + i])))
            return NO_ESCAPE;
    return strtol(digits, NULL, 16);
}

static bool is_surrogate(long unit, long first)
{
    return unit >= first && unit < first + 0x400;
}

static void replace_escapes(char *at)
{
    while ((at = strchr(at, '\\')) && at[1]) {
        long unit = escape_at(at);
        if (is_surrogate(unit, 0xd800) && is_surrogate(escape_at(at + ESCAPE_LEN), 0xdc00))
            at += ESCAPE_LEN;
        else if (unit == 0 || is_surrogate(unit, 0xd800) || is_surrogate(unit, 0xdc00))
            memcpy(at, "\\ufffd", ESCAPE_LEN); // NOLINT(bugprone-not-null-terminated-result)
        at += 2;
    }
}

static void mend_string(struct tokens *tokens)
{
    struct buf *token = &tokens->token;
    const char *next = skip_any_of(tokens->at, tokens->end, " \t\r\n");
    bool is_key = next < tokens->end && *next == ':';
    if (is_key || !tokens->in_exact_member)
        replace_escapes(token->data);
    json_t *key = is_key ? json_loadb(token->data, token->len, JSON_DECODE_ANY, NULL) : NULL;
    tokens->in_exact_member = key && text_among(json_string_value(key), tokens->exact);
    json_decref(key);
}

static void mend_number(struct buf *token)
{
    json_error_t problem;
    json_t *number = json_loadb(token->data, token->len, JSON_DECODE_ANY, &problem);
    bool overflows = !number && json_error_code(&problem) == json_error_numeric_overflow &&
                     (size_t)problem.position == token->len;
    json_decref(number);
    if (!overflows)
        return;
    /* No token that overflows is shorter than what takes its place. */
    double value = strtod(token->data, NULL);
    char *near = fabs(value) > 1e308 ? xasprintf("%s1e308", value < 0 ? "-" : "")
                                     : xasprintf("%.11e", value);
    snprintf(token->data, token->len + 1, "%-*s", (int)token->len, near);
    free(near);
}

static void take_token(struct tokens *tokens)
{
    const char *start = tokens->at;
    bool is_number = *start == '-' || isdigit((unsigned char)*start);
    tokens->at = *start == '"' ? end_of_string(start, tokens->end)
                 : is_number   ? skip_any_of(start, tokens->end, "0123456789+-.eE")
                               : skip_any_of(start + 1, tokens->end, " \t\r\n");
    tokens->sent = 0;
    buf_truncate(&tokens->token, 0);
    buf_add(&tokens->token, start, (size_t)(tokens->at - start));
    if (is_number)
        mend_number(&tokens->token);
    else if (*start == '"' && tokens->exact)
        mend_string(tokens);
}

static size_t supply(void *into, size_t room, void *context)
{
    struct tokens *tokens = context;
    if (tokens->sent == tokens->token.len && tokens->at < tokens->end)
        take_token(tokens);
    size_t left = tokens->token.len - tokens->sent;
    size_t len = left < room ? left : room;
    memcpy(into, buf_text(&tokens->token) + tokens->sent, len);
    tokens->sent += len;
    return len;
}

json_t *json_parse(const char *text, size_t len, size_t flags, const char *exact,
                   json_error_t *problem)
{
    struct tokens tokens = {.at = text, .end = text + len, .exact = exact};
    json_t *json = json_load_callback(supply, &tokens, flags | JSON_ALLOW_NUL, problem);
    buf_free(&tokens.token);
    return json;
}
