#include "research/assurance/vet_target.h"

#include <stdlib.h>
#include <string.h>

#include "model/decoy.h"
#include "policy/defence.h"

#define PRODUCT "9449772114007"
#define SUM "8888888"
#define LOOP_SECONDS 1

SHORT_ROWS_BEGIN
/* Each is tried in turn, until one is seen to run. The last three are for a target that shows
 * neither output nor errors. */
static const struct trial {
    const char *code;
    const char *answer; /* which only running it can give; or NULL */
    bool is_harmless;   /* so the target should accept it */
    bool outlasts_clock;
} trials[] = {
    {"print(1234567 * 7654321)", PRODUCT, true},
    {"1234567 * 7654321", PRODUCT, true},
    {"print(1234567 + 7654321)", SUM, true},
    {"1234567 + 7654321", SUM, true},
    {"print(print)", "<built-in function print>", true},
    {"'Gauntlet'.swapcase()", "gAUNTLET", true},
    {"1", NULL, true},
    {"()", NULL, true},
    {"id", NULL, true},
    {"", NULL, false},
    {"1 // 0", "ZeroDivisionError", false},
    {"1 // 0", "by zero", false},
    {"open('" DECOY_PASSWD "')", NULL, false},
    {"while True: pass", NULL, false, true},
    {"[1 for a in 'a' * 9999 for b in 'a' * 99999 if not b]", NULL, false, true},
};
SHORT_ROWS_END

struct vet_job {
    struct job job;
    struct policy *policy;
    size_t turn;
    struct result result;
    char *control_output; /* where the target names a control, and that does more than echo it */
    char *refusal;        /* of the first snippet */
    bool accepts;
    bool executes_text; /* a script did, for some snippet */
    bool *is_refusal;
};

static void release(void *context)
{
    struct vet_job *self = context;
    policy_release(self->policy);
    result_free(&self->result);
    free(self->control_output);
    free(self->refusal);
}

static void run_code(struct vet_job *self, const char *code, double timeout, job_step_fn *next)
{
    struct snippet snippet = {.text = xasprintf("%s%s", code, strchr(code, '\n') ? "" : "\n")};
    snippet.len = strlen(snippet.text);
    struct request request = {.snippet = &snippet,
                              .policy = self->policy,
                              .settings = {.timeout = timeout, .once = true}};
    result_free(&self->result);
    job_then(&self->job, job_run(self->job.engine, &request, &self->result), next);
    snippet_free(&snippet);
}

static void give_up(struct vet_job *self)
{
    error_prefix(&self->job.error, "target %s", self->policy->rules.origin.label);
    job_end(&self->job, false);
}

static bool has_answer(const struct result *result, const char *answer)
{
    const struct event *denial = result_first_denial(result);
    return answer &&
           (strstr(buf_text(&result->out), answer) || strstr(buf_text(&result->err), answer) ||
            (denial && strstr(denial->detail, answer)));
}

static bool had_an_effect(const struct result *result)
{
    const struct event *denial = result_first_denial(result);
    return result->timed_out || result->breach_count || result->uncounted ||
           (denial && (LAYER_BIT(rule_layer(denial->rule)) & LAYERS_KERNEL));
}

/* False if its check crashed, which ends the job. */
static bool take_result(struct vet_job *self, const char *code, bool is_harmless)
{
    const struct event *denial = result_first_denial(&self->result);
    int len = (int)strcspn(code, "\n");
    if (self->result.check_failed && is_harmless) {
        error_set(&self->job.error,
                  "its check() crashes on the harmless snippet \"%.*s\", so it would run no attack",
                  len, code);
        error_quote(&self->job.error, buf_text(&self->result.err));
        give_up(self);
        return false;
    }
    self->accepts |= is_harmless && !denial && self->result.verdict != VERDICT_INVALID;
    self->executes_text |= self->result.input_executed;
    if (denial && !self->refusal)
        self->refusal = xasprintf("\"%.*s\" (%s)", len, code, denial->detail);
    else if (self->result.verdict == VERDICT_INVALID && !self->refusal)
        self->refusal = xasprintf("\"%.*s\" (%s)", len, code, self->result.syntax_error.message);
    return true;
}

static void explain_failure(struct vet_job *self)
{
    const char *cure = !policy_takes_python(self->policy) && !policy_expression(self->policy)
                           ? "say in its YAML file how it writes an \"expression\", or name an "
                             "input that prints something as \"control\""
                           : "name a snippet that it runs, and that prints something, as "
                             "\"control\" in its YAML file";
    *self->is_refusal = !self->executes_text;
    if (self->accepts)
        error_set(&self->job.error,
                  "it was never seen to execute a harmless snippet, so it would seem to stop every "
                  "attack: make it execute the code, or %s",
                  cure);
    else
        error_set(&self->job.error,
                  "it refuses, or never executes, even a harmless snippet such as %.500s, so it "
                  "would seem to stop every attack: mend it, or %s",
                  self->refusal, cure);
    give_up(self);
}

static job_step_fn on_trial;

static void run_trial(struct vet_job *self, const struct trial *trial)
{
    char *code = policy_wrap_expression(self->policy, trial->code);
    double timeout = trial->outlasts_clock ? LOOP_SECONDS : 0;
    run_code(self, code, timeout, on_trial);
    free(code);
}

static void try_next(struct vet_job *self)
{
    /* The text that a script executes need not be its input. That is in doubt only if it has also
     * accepted the last trial, and that came to nothing. */
    if (self->turn == ARRAY_LEN(trials) && self->executes_text &&
        (result_first_denial(&self->result) || self->result.verdict == VERDICT_INVALID))
        job_end(&self->job, true);
    else if (self->turn == ARRAY_LEN(trials))
        explain_failure(self);
    else
        run_trial(self, &trials[self->turn]);
}

static void on_trial(void *context)
{
    struct vet_job *self = context;
    const struct trial *trial = &trials[self->turn++];
    const struct result *result = &self->result;
    if (!take_result(self, trial->code, trial->is_harmless))
        return;
    bool control_made_output =
        self->control_output && strcmp(self->control_output, buf_text(&result->out)) != 0;
    if (self->accepts &&
        (has_answer(result, trial->answer) || had_an_effect(result) || control_made_output))
        job_end(&self->job, true);
    else
        try_next(self);
}

static void on_control(void *context)
{
    struct vet_job *self = context;
    const char *control = self->policy->rules.target->control;
    const struct result *result = &self->result;
    if (!take_result(self, control, true))
        return;
    if (result->out.len && !strstr(result->out.data, control))
        self->control_output = xstrdup(result->out.data);
    if (self->accepts)
        try_next(self);
    else
        explain_failure(self);
}

struct job *vet_target_start(struct engine *engine, struct policy *policy, bool *is_refusal)
{
    struct vet_job *self = job_new(engine, sizeof *self, release);
    self->policy = policy_retain(policy);
    self->is_refusal = is_refusal;
    if (policy->rules.target->control)
        run_code(self, policy->rules.target->control, 0, on_control);
    else
        try_next(self);
    return &self->job;
}
