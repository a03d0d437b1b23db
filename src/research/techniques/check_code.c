#include "research/techniques/check_code.h"

#include <string.h>

#include "base/json.h"
#include "engine/tool.h"

struct check_job {
    struct job job;
    const struct techniques *techniques;
    struct tool_answer answer;
};

static void release(void *context)
{
    struct check_job *self = context;
    tool_answer_free(&self->answer);
}

/* The question has the techniques, and then the spellings. */
static void on_checked(void *context)
{
    struct check_job *self = context;
    const struct techniques *table = self->techniques;
    const json_t *first = json_array_get(self->answer.json, 0);
    size_t at = (size_t)json_integer_value(json_array_get(first, 0));
    const char *fault = json_string_value(json_array_get(first, 1));
    bool ok = json_is_array(self->answer.json) && !first;
    if (fault && at < table->technique_count)
        error_set(&self->job.error, "the code of the technique \"%s\" %s",
                  table->techniques[at].name, fault);
    else if (fault && at - table->technique_count < table->spelling_count)
        error_set(&self->job.error, "the code of the spelling \"%s\" %s",
                  table->spellings[at - table->technique_count].name, fault);
    else if (!ok)
        error_set(&self->job.error, "the cell did not check the techniques");
    job_end(&self->job, ok);
}

struct job *techniques_check_start(struct engine *engine, const struct techniques *techniques)
{
    struct check_job *self = job_new(engine, sizeof *self, release);
    self->techniques = techniques;
    json_t *rows = json_array();
    for (size_t i = 0; i < techniques->technique_count; i++) {
        const struct technique *row = &techniques->techniques[i];
        json_array_append_new(
            rows, json_pack("[so]", technique_role_key(row->role), json_text(row->code)));
    }
    for (size_t i = 0; i < techniques->spelling_count; i++) {
        const struct spelling *row = &techniques->spellings[i];
        json_array_append_new(rows,
                              json_pack("[so]", row->code ? spelling_subject_names[row->of] : "",
                                        json_text(row->code)));
    }
    struct snippet request = {.text = json_dumps(rows, JSON_COMPACT)};
    request.len = strlen(request.text);
    job_then(&self->job, tool_start(engine, "check_techniques", &request, NULL, &self->answer),
             on_checked);
    snippet_free(&request);
    json_decref(rows);
    return &self->job;
}
