/* The part of session.h that turns the text and the settings into requests. */
#include "console/session/session.h"

#include <string.h>
#include <sys/random.h>

#include "console/session/editor_header.h"
#include "research/inspect.h"

unsigned session_new_seed(void)
{
    unsigned seed = 0;
    return getrandom(&seed, sizeof seed, 0) == sizeof seed && seed ? seed : 1;
}

bool session_request_for(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error)
{
    struct run_settings of_header;
    target_watch_check(&session->target_watch);
    if (!editor_header_follow(&session->setup, &session->document, &session->front, snippet,
                              &of_header, error))
        return false;
    *request = (struct request){.snippet = snippet,
                                .policy = session->setup.policy,
                                .settings = settings_merge(session->setup.settings, of_header)};
    return true;
}

bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error)
{
    *snippet = (struct snippet){0};
    if (document_is_blank(&session->document))
        return FAIL(error, "there is no snippet yet: type one, or :open a file");
    bool ok = document_snippet(&session->document, snippet, error) &&
              session_request_for(session, request, snippet, error);
    if (!ok)
        snippet_free(snippet);
    return ok;
}

bool session_job_request(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error)
{
    return session_can_start(session, error) && session_request(session, request, snippet, error);
}

struct job *session_inspect(struct session *session, const struct request *request,
                            const struct question *question, json_t **answer)
{
    struct snippet before = {0};
    snippet_from_text(&before, question->before, strlen(question->before), IGNORE_ERROR);
    struct snippet lent = before;
    lent.text = before.text ? before.text : (char[]){""};
    lent.input = request->snippet->input;
    struct request asked = *request;
    asked.snippet = &lent;
    asked.question = question->subject;
    asked.settings.seed = session->setup.stateful ? session->setup.seed : asked.settings.seed;
    /* Completion cannot wait for a run of the target for each member. */
    struct job *job = inspect_start(session->run_engine, &asked, !question->start, answer);
    snippet_free(&before);
    return job;
}
