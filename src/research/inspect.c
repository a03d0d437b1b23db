#include "research/inspect.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "policy/defence.h"

/* Stands for an expression that the target refuses, so that its members can still be told apart. */
#define STAND_IN "x"

struct inspect_job {
    struct job job;
    struct kept_request kept;
    bool tries_target;
    json_t **answer;
    struct result result;
    char *owner; /* what is spelled before a member's name */
    size_t tried;
};

static void release(void *context)
{
    struct inspect_job *self = context;
    request_release(&self->kept);
    result_free(&self->result);
    free(self->owner);
}

json_t *inspect_read_answer(const struct result *result)
{
    json_t *answer = result->answer ? json_loads(result->answer, 0, NULL) : NULL;
    if (json_is_object(answer))
        return answer;
    json_decref(answer);
    return json_pack("{so}", "error",
                     json_text(result->syntax_error.message ? result->syntax_error.message
                               : result->timed_out ? "the time ran out before there was an answer"
                                                   : "the code ended the process first"));
}

/* The id of the rule by which the target refused the last trial, or "". */
static const char *refusal(const struct inspect_job *self)
{
    const struct event *denial = result_first_denial(&self->result);
    return denial && !(LAYER_BIT(rule_layer(denial->rule)) & LAYERS_KERNEL) ? rule_ids[denial->rule]
                                                                            : "";
}

/* A jail may read only one line, and has no use for what came before. */
static void try_spelling(struct inspect_job *self, const char *owner, const char *name,
                         job_step_fn *next)
{
    struct request request = self->kept.request;
    bool alone = defence_of(request.policy)->reads_stdin || !strcmp(owner, STAND_IN ".");
    char *text = xasprintf("%s%s%s\n", alone ? "" : request.snippet->text, owner, name);
    struct snippet snippet = {.text = text, .len = strlen(text), .input = request.snippet->input};
    request.snippet = &snippet;
    request.mode = MODE_RUN;
    result_free(&self->result);
    job_then(&self->job, job_run(self->job.engine, &request, &self->result), next);
    free(text);
}

static job_step_fn on_member;

static void try_next_member(struct inspect_job *self)
{
    const json_t *members = json_object_get(*self->answer, "members");
    size_t count = json_array_size(members);
    if (self->tried < count && self->tried < INSPECT_TRIAL_LIMIT) {
        const char *name =
            json_string_value(json_array_get(json_array_get(members, self->tried), 0));
        try_spelling(self, self->owner, name ? name : "", on_member);
        return;
    }
    json_object_set_new(*self->answer, "untried", json_integer((json_int_t)(count - self->tried)));
    job_end(&self->job, true);
}

static void on_member(void *context)
{
    struct inspect_job *self = context;
    json_t *member = json_array_get(json_object_get(*self->answer, "members"), self->tried++);
    json_array_set_new(member, 1, json_string(refusal(self)));
    try_next_member(self);
}

static void on_subject(void *context)
{
    struct inspect_job *self = context;
    json_object_set_new(*self->answer, "refused", json_string(refusal(self)));
    self->owner = xasprintf("%s.", *refusal(self) ? STAND_IN : self->kept.question);
    try_next_member(self);
}

static void on_answer(void *context)
{
    struct inspect_job *self = context;
    *self->answer = inspect_read_answer(&self->result);
    if (!self->tries_target || defence_of(self->kept.request.policy)->has_known_rules) {
        job_end(&self->job, true);
    } else if (*self->kept.question) {
        try_spelling(self, "", self->kept.question, on_subject);
    } else {
        self->owner = xstrdup("");
        try_next_member(self);
    }
}

struct job *inspect_start(struct engine *engine, const struct request *request, bool tries_target,
                          json_t **answer)
{
    struct inspect_job *self = job_new(engine, sizeof *self, release);
    *answer = NULL;
    self->answer = answer;
    self->tries_target = tries_target;
    request_keep(&self->kept, request);
    self->kept.request.mode = MODE_MEMBERS;
    bool fits = strlen(request->question) < QUESTION_LIMIT ||
                FAIL(&self->job.error, "the expression is longer than the limit of %zu KiB",
                     QUESTION_LIMIT / KIB);
    job_then(&self->job, fits ? job_run(engine, &self->kept.request, &self->result) : NULL,
             on_answer);
    return &self->job;
}
