#include "console/repl_intake.h"

#include <stdlib.h>
#include <string.h>

#include "console/repl_entry.h"
#include "research/inspect.h"

struct asking {
    struct result result;
    json_t **answer;
};

static void take_answer(struct session *session, void *context, bool done)
{
    (void)session;
    struct asking *state = context;
    *state->answer = done ? inspect_read_answer(&state->result) : NULL;
    result_free(&state->result);
}

/* NULL if the run was stopped or failed, which the session has then said. A request that cannot be
 * made gets an empty answer, since the entry's own run will say why. */
static json_t *ask(struct session *session, const char *code)
{
    static const struct job_kind kind = {.name = "the run", .conclude = take_answer};
    struct snippet snippet = {0};
    struct request request;
    json_t *answer = NULL;
    bool ok = snippet_from_text(&snippet, code, strlen(code), IGNORE_ERROR) &&
              session_request_for(session, &request, &snippet, IGNORE_ERROR);
    if (ok) {
        struct asking *state = xcalloc(1, sizeof *state);
        state->answer = &answer;
        request.mode = MODE_VALUE;
        request.question = QUESTION_INTAKE;
        request.settings.seed = session->setup.seed;
        struct job *job = job_run(session->run_engine, &request, &state->result);
        ok = session_start_job(session, &kind, state, job, IGNORE_ERROR);
    }
    snippet_free(&snippet);
    entry_runner_wait(session);
    /* A signal that ends the session ends the wait, and `answer` must outlive the job. */
    if (session->job.kind == &kind)
        session_stop(session);
    return ok ? answer : json_object();
}

static json_int_t number_at(const json_t *answer, const char *key)
{
    return json_integer_value(json_object_get(answer, key));
}

/* What is left unread says nothing of a script that closes its input or reads it in a way of its
 * own, and what is compiled says nothing of one that hands the code to another process. */
enum intake repl_intake(struct session *session, const char *kept, const char *entry)
{
    char *code = xasprintf("%s%s", kept, entry);
    json_t *before = ask(session, kept);
    json_t *after = before ? ask(session, code) : NULL;
    free(code);
    json_int_t compiled = number_at(after, "compiled");
    enum intake intake = !after ? INTAKE_STOPPED
                         : number_at(after, "unread") > number_at(before, "unread") ||
                                 (compiled && compiled == number_at(before, "compiled"))
                             ? INTAKE_PASSED_OVER
                             : INTAKE_TAKEN;
    json_decref(before);
    json_decref(after);
    return intake;
}
