#include "console/session/name_completion.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "console/edit/question.h"
#include "console/session/session.h"

#define SHOWN_LIMIT 30

void completion_cancel(struct completion *completion)
{
    job_cancel(completion->job);
    json_decref(completion->answer);
    free(completion->start);
    *completion = (struct completion){0};
}

static void add_names(struct buf *remark, const char *lead, const struct strlist *names)
{
    for (size_t i = 0; i < names->count && i < SHOWN_LIMIT; i++)
        buf_printf(remark, "%s%s%s", remark->len ? " " : "", i ? "" : lead, names->items[i]);
    if (names->count > SHOWN_LIMIT)
        buf_printf(remark, " (and %zu more)", names->count - SHOWN_LIMIT);
}

void completion_choose(const json_t *answer, const char *start, struct buf *addition,
                       struct buf *remark)
{
    const json_t *members = json_object_get(answer, "members");
    struct strlist open = {0};
    struct strlist withheld = {0};
    const char *first = NULL;
    const char *rule = NULL;
    size_t shared = 0;
    for (size_t i = 0; i < json_array_size(members); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(members, i), 0));
        if (!name || !text_starts_with(name, start) || (*name == '_' && !*start))
            continue;
        if (!first)
            shared = strlen(first = name);
        while (strncmp(first, name, shared) != 0)
            shared--;
        rule = json_string_value(json_array_get(json_array_get(members, i), 1));
        strlist_add(rule && *rule ? &withheld : &open, name);
    }
    if (first)
        buf_add(addition, first + strlen(start), utf8_valid_prefix(first, shared) - strlen(start));
    if (*json_text_at(answer, "error")) {
        buf_printf(remark, "Nothing to complete: %s", json_text_at(answer, "error"));
    } else if (!first) {
        buf_printf(remark, *start ? "No name starts with %s here." : "It has only names in _.%s",
                   start);
    } else if (open.count + withheld.count > 1) {
        add_names(remark, "", &open);
        add_names(remark, open.count ? "| withheld: " : "withheld: ", &withheld);
    } else if (withheld.count) {
        buf_printf(remark, "%s is withheld by %s.", first, rule);
    }
    strlist_free(&open);
    strlist_free(&withheld);
}

static void on_done(void *context, const struct error *error)
{
    struct completion *completion = context;
    struct completion ended = *completion;
    struct buf addition = {0};
    struct buf remark = {0};
    *completion = (struct completion){0};
    ended.job = NULL;
    if (error)
        buf_puts(&remark, error->message);
    else
        completion_choose(ended.answer, ended.start, &addition, &remark);
    ended.done(ended.context, buf_text(&addition), buf_text(&remark));
    completion_cancel(&ended);
    buf_free(&addition);
    buf_free(&remark);
}

static json_t *allowed_modules(const struct policy *policy)
{
    const struct strlist *modules = &policy->profile.imports;
    json_t *members = json_array();
    for (size_t i = 0; i < modules->count; i++)
        json_array_append_new(members, json_pack("[os]", json_text(modules->items[i]), ""));
    return json_pack("{so}", "members", members);
}

bool completion_start(struct session *session, const char *text, size_t at, completion_fn *done,
                      void *context)
{
    struct completion *completion = &session->completion;
    if (session->document.is_text)
        return false;
    struct question question = question_of_word(text, at);
    if (!question.before)
        return false;
    completion_cancel(completion);
    *completion =
        (struct completion){.start = xstrdup(question.start), .done = done, .context = context};
    struct request request;
    struct snippet snippet = {0};
    struct error error;
    if (!snippet_from_text(&snippet, text, at, &error) ||
        !session_request_for(session, &request, &snippet, &error)) {
        on_done(completion, &error);
    } else if (question.of_module) {
        completion->answer = allowed_modules(request.policy);
        on_done(completion, NULL);
    } else {
        completion->job = session_inspect(session, &request, &question, &completion->answer);
        job_listen(completion->job, (struct job_listener){.done = on_done, .context = completion});
    }
    snippet_free(&snippet);
    question_free(&question);
    return true;
}
