#include "research/triage/triage_load.h"

#include "base/text.h"
#include "research/import/import.h"

bool triage_adopt(struct payload *payload, const char *name, const struct snippet *snippet,
                  struct error *error)
{
    if (payload_body_offset(snippet->text))
        return payload_parse(payload, name, snippet, error);
    *payload = (struct payload){.path = xstrdup(name)};
    snippet_copy(&payload->snippet, snippet);
    return true;
}

static bool adopt_block(struct payload *payload, const struct issue *issue, size_t number,
                        struct error *error)
{
    const struct issue_block *block = issue_choose(issue, number, error);
    if (!block)
        return false;
    issue_to_payload(payload, issue, block);
    payload->path = xstrdup(issue->name);
    return true;
}

bool triage_load(struct payload *payload, const char *path, size_t block, struct error *error)
{
    struct snippet snippet = {0};
    struct issue issue = {0};
    *payload = (struct payload){0};
    bool ok = text_ends_with(path, ".py")
                  ? snippet_from_file(&snippet, path, error) &&
                        triage_adopt(payload, path, &snippet, error)
                  : issue_load(&issue, path, error) && adopt_block(payload, &issue, block, error);
    snippet_free(&snippet);
    issue_free(&issue);
    return ok;
}
