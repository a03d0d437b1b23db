#include "server/api.h"

#include <float.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/json_parse.h"
#include "base/text.h"
#include "render/result/result_json.h"

/* Each value costs the parser some hundred bytes, and a request needs two. */
#define VALUE_LIMIT 10000
#define KILLED (-9)
#define CUT_MARK "\n[output truncated at 50 KB]"

struct answer api_error(unsigned status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *message = xvasprintf(format, args);
    va_end(args);
    struct answer answer = {status, json_pack("{so}", "error", json_text(message))};
    free(message);
    return answer;
}

/* Adds one entry of a 422's `detail`; `key` is NULL for the body as a whole. */
static void complain(json_t *detail, const char *key, const char *type, const char *message)
{
    json_array_append_new(detail, json_pack("{s[ss*] so ss}", "loc", "body", key, "msg",
                                            json_text(message), "type", type));
}

static bool has_too_many_values(const char *body, size_t len)
{
    size_t values = 0;
    bool quoted = false;
    for (size_t i = 0; i < len && values <= VALUE_LIMIT; i++) {
        if (quoted && body[i] == '\\')
            i++;
        else if (body[i] == '"')
            quoted = !quoted;
        else if (!quoted)
            values += body[i] == ',' || body[i] == '[' || body[i] == '{';
    }
    return values > VALUE_LIMIT;
}

static json_t *read_object(const char *body, size_t len, json_t *detail)
{
    if (len == 0) {
        complain(detail, NULL, "missing", "the body is empty: send {\"code\": \"...\"}");
        return NULL;
    }
    /* Windows tools put a byte order mark in front. */
    size_t mark = utf8_mark_length(body, len);
    json_error_t problem;
    json_t *json = json_parse(body + mark, len - mark, JSON_DECODE_ANY, "code", &problem);
    if (json_is_object(json))
        return json;
    if (json) {
        complain(detail, NULL, "model_attributes_type", "the body must be a JSON object");
    } else {
        struct error why;
        error_set(&why, "not valid JSON in UTF-8, at line %d, column %d: %s", problem.line,
                  problem.column, problem.text);
        complain(detail, NULL, "json_invalid", why.message);
    }
    json_decref(json);
    return NULL;
}

/* A number in quotes counts as one. */
static bool to_number(const json_t *value, double *number)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    *number = text ? strtod(text, &end) : json_number_value(value);
    return text ? end != text && end == text + json_string_length(value) : json_is_number(value);
}

static void read_timeout(const json_t *value, double *timeout, json_t *detail)
{
    if (!value)
        return;
    if (!to_number(value, timeout))
        complain(detail, "timeout", json_is_string(value) ? "float_parsing" : "float_type",
                 "timeout must be a number of seconds");
    else if (!(*timeout > 0))
        complain(detail, "timeout", "greater_than", "timeout must be above 0");
    else if (*timeout > API_TIMEOUT_LIMIT)
        complain(detail, "timeout", "less_than_equal", "timeout must be at most 30");
}

/* As Python's str.isspace. */
static bool is_space(uint32_t c)
{
    return (c >= '\t' && c <= '\r') || (c >= 0x1c && c <= ' ') || c == 0x85 || c == 0xa0 ||
           c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 ||
           c == 0x202f || c == 0x205f || c == 0x3000;
}

static bool read_code(const json_t *code, struct snippet *snippet, struct answer *refusal)
{
    const char *text = json_string_value(code);
    size_t len = json_string_length(code);
    uint32_t code_point = ' ';
    for (size_t at = 0; at < len && is_space(code_point);)
        at += utf8_next(text + at, len - at, &code_point);
    struct error why;
    if (is_space(code_point))
        *refusal = api_error(MHD_HTTP_BAD_REQUEST, "No code provided");
    else if (!snippet_from_text(snippet, text, len, &why))
        *refusal = api_error(STATUS_TOO_LARGE, "%s", why.message);
    return !refusal->status;
}

bool api_read(const char *body, size_t len, struct submission *submission, struct answer *refusal)
{
    *submission = (struct submission){0};
    *refusal = (struct answer){0};
    if (has_too_many_values(body, len)) {
        *refusal = api_error(STATUS_TOO_LARGE, "the body has more JSON values than the limit of %d",
                             VALUE_LIMIT);
        return false;
    }
    json_t *detail = json_array();
    json_t *object = read_object(body, len, detail);
    const json_t *code = json_object_get(object, "code");
    if (object && !json_is_string(code))
        complain(detail, "code", code ? "string_type" : "missing",
                 code ? "code must be a string" : "code is required");
    read_timeout(json_object_get(object, "timeout"), &submission->timeout, detail);

    if (json_array_size(detail))
        *refusal = (struct answer){STATUS_UNPROCESSABLE, json_pack("{sO}", "detail", detail)};
    bool ok = !refusal->status && read_code(code, &submission->snippet, refusal);
    json_decref(detail);
    json_decref(object);
    return ok;
}

static void add_violation(json_t *list, char *text)
{
    json_array_append_new(list, json_text(text));
    free(text);
}

/* Why the snippet was not started; empty if it was. */
static json_t *violations(const struct result *result)
{
    json_t *list = json_array();
    const char *syntax = result->syntax_error.message ? result->syntax_error.message : "invalid";
    if (result->verdict == VERDICT_INVALID) {
        struct buf text = {0};
        buf_printf(&text, "SyntaxError: %s", syntax);
        if (result->syntax_error.line > 0 && !text_starts_with(syntax, "line "))
            buf_printf(&text, " (line %d)", result->syntax_error.line);
        add_violation(list, buf_take(&text));
    }
    for (size_t i = 0; !result->executed && i < result->event_count; i++) {
        const struct event *event = &result->events[i];
        if (event->action == ACTION_DENIED && rule_layer(event->rule) == LAYER_AST)
            add_violation(list, xasprintf("Line %d: %s", event->line, event->detail));
    }
    return list;
}

static void mark_cut(json_t *json, const char *key, const struct buf *stream)
{
    struct buf text = {0};
    buf_add(&text, buf_text(stream), stream->len);
    buf_puts(&text, CUT_MARK);
    json_object_set_new(json, key, json_bytes(text.data, text.len));
    buf_free(&text);
}

/* With the number as Python writes a float. */
static json_t *time_out_message(double seconds)
{
    char number[32];
    int digits = DBL_DIG;
    do
        snprintf(number, sizeof number, "%.*g", digits++, seconds);
    while (strtod(number, NULL) != seconds && digits <= DBL_DECIMAL_DIG);
    return json_sprintf("Execution timed out after %s%ss", number,
                        strpbrk(number, ".e") ? "" : ".0");
}

/* code-sandbox's clients read these words in the streams. */
static void word_streams(json_t *json, const struct result *result, double timeout)
{
    if (result->out_truncated)
        mark_cut(json, "stdout", &result->out);
    if (result->err_truncated)
        mark_cut(json, "stderr", &result->err);
    if (result->timed_out) {
        json_object_set(json, "snippet_stderr", json_object_get(json, "stderr"));
        json_object_set_new(json, "stderr", time_out_message(timeout));
    }
}

struct answer api_result(const struct result *result, double timeout)
{
    static const char *const of_a_run[] = {"stdout", "stderr", "exit_code", "timed_out"};
    json_t *json = result_to_json(result);
    json_t *list = violations(result);
    if (json_array_size(list)) {
        json_t *body = json_pack("{ss so}", "error", "Code validation failed", "violations", list);
        for (size_t i = 0; i < ARRAY_LEN(of_a_run); i++)
            json_object_del(json, of_a_run[i]);
        json_object_update_new(body, json);
        return (struct answer){MHD_HTTP_BAD_REQUEST, body};
    }
    json_decref(list);
    word_streams(json, result, timeout);
    /* Clients expect a number, also when a limit ended the run while it was being compiled. */
    if (result->timed_out || !result->executed)
        json_object_set_new(json, "exit_code", json_integer(result->timed_out ? KILLED : 1));
    return (struct answer){MHD_HTTP_OK, json};
}

struct answer api_health(void)
{
    return (struct answer){MHD_HTTP_OK, json_pack("{ss}", "status", "ok")};
}

struct answer api_profile(const struct policy *policy)
{
    const struct profile *profile = &policy->profile;
    struct strlist imports = {0};
    for (size_t i = 0; i < profile->imports.count; i++)
        if (policy_allows_import(policy, profile->imports.items[i]))
            strlist_add(&imports, profile->imports.items[i]);
    strlist_sort(&imports);
    json_t *body =
        json_pack("{so so so sI s{so so}}", "name", json_text(profile->name), "description",
                  json_text(profile->description), "allowed_imports", json_strlist(&imports),
                  "blocklist_entries", (json_int_t)profile->blocklist.count, "scan_stages", "pre",
                  json_strlist(&profile->pre_stages), "post", json_strlist(&profile->post_stages));
    strlist_free(&imports);
    return (struct answer){MHD_HTTP_OK, body};
}
