#include "research/triage/triage_load.h"

#include <string.h>

#include "base/text.h"

/* Leaves the source with either a payload or an issue. */
static bool adopt(struct triage_source *source, const char *name, const struct snippet *snippet,
                  struct error *error)
{
    bool has_header = header_body_offset(snippet->text);
    if (!has_header && snippet->text[strspn(snippet->text, " \t\n")]) {
        issue_of_code(&source->issue, name, snippet->text);
        return true;
    }
    struct payload *payload = &ARRAY_PUSH(source->imported.items, source->imported.count)->payload;
    if (has_header)
        return payload_parse(payload, name, snippet, error);
    payload->path = xstrdup(name);
    snippet_copy(&payload->snippet, snippet);
    return true;
}

static bool read_file(struct triage_source *source, const char *path, struct error *error)
{
    if (!text_ends_with(path, ".py"))
        return issue_load(&source->issue, path, error);
    struct snippet snippet = {0};
    bool ok = snippet_from_file(&snippet, path, error) && adopt(source, path, &snippet, error);
    snippet_free(&snippet);
    return ok;
}

struct job *triage_load_start(struct engine *engine, const char *path,
                              const struct snippet *snippet, size_t block,
                              const struct import_options *options, struct triage_source *source)
{
    struct job *job = job_new(engine, sizeof *job, NULL);
    bool ok =
        snippet ? adopt(source, path, snippet, &job->error) : read_file(source, path, &job->error);
    if (!ok || source->imported.count) {
        job_end(job, ok);
        return job;
    }
    const struct issue *issue = &source->issue;
    const struct issue_block *chosen =
        issue_choose(issue, text_ends_with(path, ".py") ? 0 : block, &job->error);
    job_then(job, chosen ? import_start(engine, issue, chosen, options, &source->imported) : NULL,
             NULL);
    return job;
}

void triage_take(struct triage *triage, struct triage_source *source, size_t index)
{
    struct imported_payload *item = &source->imported.items[index];
    triage->payload = item->payload;
    item->payload = (struct payload){0};
    imported_remarks(&triage->remarks, &source->imported, index);
    triage->has_siblings = source->imported.count > 1;
    if (triage->has_siblings)
        triage->payload.path = xasprintf("%s:%d", source->issue.name, item->line);
    else if (!triage->payload.path)
        triage->payload.path = xstrdup(source->issue.name);
}

void triage_source_free(struct triage_source *source)
{
    issue_free(&source->issue);
    imported_free(&source->imported);
}
