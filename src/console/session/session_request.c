/* The part of session.h that turns the text and the settings into requests. */
#include "console/session/session.h"

#include <string.h>
#include <sys/random.h>

#include "console/session/own_header.h"
#include "console/session/target_watch.h"
#include "model/program_input.h"
#include "research/inspect.h"

unsigned session_new_seed(void)
{
    unsigned seed = 0;
    return getrandom(&seed, sizeof seed, 0) == sizeof seed && seed ? seed : 1;
}

json_t *session_input(const struct session *session)
{
    const struct buf *typed = &session->document.input.text;
    json_t *input = NULL;
    /* The pane is within the limit, and the flags were checked against it. */
    if (typed->len)
        input_set_stdin(&input, typed->data, typed->len, IGNORE_ERROR);
    input_fall_back(&input, session->given_input, IGNORE_ERROR);
    return input;
}

bool session_snippet(const struct session *session, struct snippet *snippet, struct error *error)
{
    struct buf bytes = {0};
    document_bytes(&session->document, &bytes);
    size_t mark = question_mark(buf_text(&bytes));
    if (mark != SIZE_MAX) {
        size_t from = mark;
        while (from > 0 && bytes.data[from - 1] == '?')
            from--;
        memmove(bytes.data + from, bytes.data + mark + 1, bytes.len - mark - 1);
        buf_truncate(&bytes, bytes.len - (mark + 1 - from));
    }
    *snippet = (struct snippet){0};
    bool ok = snippet_from_text(snippet, buf_text(&bytes), bytes.len, error);
    buf_free(&bytes);
    return ok;
}

bool session_request_for(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error)
{
    struct run_settings of_header;
    target_watch_check(session);
    if (!own_header_follow(session, snippet, &of_header, error))
        return false;
    *request = session->request;
    request->snippet = snippet;
    request->settings = settings_merge(request->settings, of_header);
    return true;
}

bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error)
{
    *snippet = (struct snippet){0};
    if (document_is_blank(&session->document))
        return FAIL(error, "there is no snippet yet: type one, or :open a file");
    bool ok = session_snippet(session, snippet, error) &&
              session_request_for(session, request, snippet, error);
    if (!ok)
        snippet_free(snippet);
    return ok;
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
    asked.settings.seed = session->stateful ? session->seed : asked.settings.seed;
    /* Completion cannot wait for a run of the target for each member. */
    struct job *job = inspect_start(session->run_engine, &asked, !question->start, answer);
    snippet_free(&before);
    return job;
}
