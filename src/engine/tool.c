#include "engine/tool.h"

#include <stdlib.h>
#include <string.h>

/* Ten times what the longest text takes, since a busy host must not change an answer. */
#define TOOL_SECONDS 30

struct tool_job {
    struct job job;
    struct result result;
    struct tool_answer *answer;
};

static void release(void *context)
{
    struct tool_job *self = context;
    result_free(&self->result);
}

static void on_answered(void *context)
{
    struct tool_job *self = context;
    const struct result *result = &self->result;
    *self->answer =
        (struct tool_answer){.json = result->answer ? json_loads(result->answer, 0, NULL) : NULL,
                             .is_invalid = result->verdict == VERDICT_INVALID,
                             .line = result->syntax_error.line};
    job_end(&self->job, true);
}

struct job *tool_start(struct engine *engine, const char *name, const struct snippet *text,
                       json_t *options, struct tool_answer *answer)
{
    struct tool_job *self = job_new(engine, sizeof *self, release);
    tool_answer_free(answer);
    self->answer = answer;
    json_t *asked = json_pack("[so]", name, options ? options : json_object());
    char *question = json_dumps(asked, JSON_COMPACT);
    struct policy *policy = engine_default_policy(engine, &self->job.error);
    struct request request = {.snippet = text,
                              .policy = policy,
                              .mode = MODE_TOOL,
                              .question = question,
                              .settings = {.timeout = TOOL_SECONDS, .tools = true}};
    job_then(&self->job, policy ? job_run(engine, &request, &self->result) : NULL, on_answered);
    free(question);
    json_decref(asked);
    return &self->job;
}

struct job *tool_start_with_json(struct engine *engine, const char *name, json_t *request,
                                 json_t *options, struct tool_answer *answer)
{
    struct snippet text = {.text = json_dumps(request, JSON_COMPACT)};
    text.len = strlen(text.text);
    struct job *job = tool_start(engine, name, &text, options, answer);
    snippet_free(&text);
    json_decref(request);
    return job;
}

void tool_answer_free(struct tool_answer *answer)
{
    json_decref(answer->json);
    *answer = (struct tool_answer){0};
}
