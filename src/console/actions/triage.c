#include "console/actions/triage.h"

#include <stdlib.h>
#include <string.h>

#include "base/install.h"
#include "report/triage_text.h"

struct batch {
    struct session *session;
    struct strlist files; /* none means the snippet */
    size_t next;
    int width; /* of the longest name */
    char *profile;
    char *save_in;
    struct corpus corpus; /* its own, since it grows as the reports come in */
    struct triage_job *job;
    struct buf table;
    struct buf details;
};

static void batch_free(void *handle)
{
    struct batch *batch = handle;
    triage_cancel(batch->job);
    /* Cases may have been saved. */
    if (batch->save_in)
        session_forget_corpus(batch->session);
    strlist_free(&batch->files);
    free(batch->profile);
    free(batch->save_in);
    corpus_free(&batch->corpus);
    buf_free(&batch->table);
    buf_free(&batch->details);
    free(batch);
}

static triage_done_fn on_triaged;

/* Frees the payload. */
static bool start(struct batch *batch, struct payload *payload, bool loaded, struct error *error)
{
    struct triage_options options = {.profile = batch->profile,
                                     .timeout = batch->session->settings.timeout,
                                     .corpus = &batch->corpus,
                                     .save_in = batch->save_in,
                                     .context = batch};
    if (loaded)
        batch->job = triage_start(batch->session->engine, payload, &options, on_triaged, error);
    payload_free(payload);
    return batch->job;
}

static void note_failure(struct batch *batch, const struct error *error)
{
    text_triage_failure(&batch->table, batch->session->front.style, batch->width,
                        batch->next ? batch->files.items[batch->next - 1] : "snippet", error);
}

/* Starts the next report that can be read or, if none is left, shows what they came to. */
static void advance(struct batch *batch)
{
    struct session *session = batch->session;
    while (!batch->job && batch->next < batch->files.count) {
        session->job.fraction = (double)batch->next / (double)batch->files.count;
        const char *path = batch->files.items[batch->next++];
        struct payload payload = {0};
        struct error error;
        bool loaded =
            document_check_readable(path, &error) && triage_load(&payload, path, 0, &error);
        if (!start(batch, &payload, loaded, &error))
            note_failure(batch, &error);
        buf_truncate(&session->job.progress, 0);
        buf_printf(&session->job.progress, "%zu of %zu", batch->next, batch->files.count);
    }
    if (batch->job)
        return;
    struct buf text = {0};
    if (batch->files.count > 1)
        text_triage_heading(&text, session->front.style, batch->width);
    buf_printf(&text, "%s%s", buf_text(&batch->table), buf_text(&batch->details));
    batch_free(batch);
    session_end_job(session, NULL);
    session_show(session, "triage", &text, true);
}

static void on_triaged(void *context, struct triage *triage, const struct error *error)
{
    struct batch *batch = context;
    struct style style = batch->session->front.style;
    batch->job = NULL;
    if (!triage)
        note_failure(batch, error);
    if (triage && batch->files.count > 1) {
        text_triage_row(&batch->table, style, batch->width, triage);
        buf_putc(&batch->details, '\n');
    }
    if (triage) {
        text_triage(&batch->details, style, triage);
        triage_remember(&batch->corpus, triage);
    }
    advance(batch);
}

static bool start_on_snippet(struct batch *batch, struct error *error)
{
    struct session *session = batch->session;
    struct request request;
    struct snippet snippet;
    struct payload payload = {0};
    bool loaded = session_request(session, &request, &snippet, error) &&
                  triage_adopt(&payload, document_name(&session->document), &snippet, error);
    snippet_free(&snippet);
    batch->profile = xstrdup(session->profile_name);
    return start(batch, &payload, loaded, error);
}

bool act_triage(struct call *call)
{
    struct session *session = call->session;
    if (!session_can_start(session, &call->error))
        return false;
    struct batch *batch = xcalloc(1, sizeof *batch);
    batch->session = session;
    bool saves = false;
    for (size_t i = 0; i < call->words.count; i++) {
        const char *word = call_word(call, i);
        if (strcmp(word, "--save") == 0)
            saves = true;
        else
            strlist_add(&batch->files, word);
        if ((int)strlen(word) > batch->width)
            batch->width = (int)strlen(word);
    }
    /* A folder of the user's may have no case yet. */
    struct strlist folder = {&session->corpus_folder, session->corpus_folder ? 1 : 0};
    struct error ignored;
    if (!corpus_load(&batch->corpus, &folder, &ignored))
        corpus_free(&batch->corpus);
    if (saves)
        batch->save_in = session->corpus_folder
                             ? xstrdup(session->corpus_folder)
                             : install_data_path("payloads/reported", &call->error);
    if ((saves && !batch->save_in) ||
        (batch->files.count == 0 && !start_on_snippet(batch, &call->error))) {
        batch_free(batch);
        return false;
    }
    session_start_job(session, (struct job){"triage", batch, batch_free});
    advance(batch);
    return true;
}
