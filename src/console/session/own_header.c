#include "console/session/own_header.h"

#include <stdlib.h>
#include <string.h>

#include "model/program_input.h"
#include "research/corpus/header_settings.h"

static bool read_header(const struct session *session, const struct snippet *snippet,
                        struct header_settings *header, struct error *warning)
{
    const struct document *document = &session->document;
    return header_settings_read(header, document->path ? document->path : document_name(document),
                                snippet, warning);
}

/* `wanted` is NULL if the header names none. */
static bool follow_profile(struct session *session, const char *wanted, struct error *error)
{
    char *own =
        xstrdup(session->displaced_profile ? session->displaced_profile : session->profile_name);
    const char *name = wanted ? wanted : own;
    bool ok = strcmp(name, session->profile_name) == 0 ||
              session_set_policy(session, name, NULL, NULL, error);
    if (ok)
        xreplace(&session->displaced_profile, wanted ? own : NULL);
    else if (wanted)
        error_prefix(error, "the header's profile (:profile overrides it)");
    free(own);
    return ok;
}

static bool settle_profile(struct session *session, char **profile, struct error *error)
{
    struct strlist remarks = {0};
    bool ok =
        header_settle_profile(profile, &remarks, error) && follow_profile(session, *profile, error);
    for (size_t i = 0; i < remarks.count; i++)
        session_say(session, TONE_WARN, "Warning: %s", remarks.items[i]);
    strlist_free(&remarks);
    return ok;
}

bool own_header_follow(struct session *session, struct snippet *snippet,
                       struct run_settings *settings, struct error *error)
{
    struct header_settings header;
    struct error warning;
    if (!read_header(session, snippet, &header, &warning))
        session_say(session, TONE_WARN, "Warning: %s", warning.message);
    snippet->input = session_input(session);
    bool ok =
        (session->profile_chosen || settle_profile(session, &header.profile, error)) &&
        input_fall_back(&snippet->input, header.input ? header.input : session->case_input, error);
    *settings = header.settings;
    header_settings_free(&header);
    return ok;
}

void own_header_keep(struct session *session)
{
    const struct buf *text = &session->document.editor.text;
    struct header_settings header;
    read_header(session, &(struct snippet){.text = (char *)buf_text(text), .len = text->len},
                &header, IGNORE_ERROR);
    session->request.settings = settings_merge(session->request.settings, header.settings);
    xreplace(&session->displaced_profile, NULL);
    if (header.input)
        own_header_keep_input(session, header.input);
    header_settings_free(&header);
}

void own_header_keep_input(struct session *session, json_t *input)
{
    json_decref(session->case_input);
    session->case_input = json_incref(input);
}
