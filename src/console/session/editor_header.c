#include "console/session/editor_header.h"

#include <stdlib.h>
#include <string.h>

#include "model/program_input.h"
#include "research/corpus/header_settings.h"

static bool read_header(const struct document *document, const struct snippet *snippet,
                        struct header_settings *header, struct error *warning)
{
    return header_settings_read(header, document->path ? document->path : document_name(document),
                                snippet, warning);
}

/* `wanted` is NULL if the header names none. */
static bool follow_profile(struct run_setup *setup, const char *wanted, struct error *error)
{
    char *usual =
        xstrdup(setup->displaced_profile ? setup->displaced_profile : setup->profile_name);
    const char *name = wanted ? wanted : usual;
    bool ok = strcmp(name, setup->profile_name) == 0 ||
              run_setup_set_policy(setup, name, NULL, NULL, error);
    if (ok)
        xreplace(&setup->displaced_profile, wanted ? usual : NULL);
    else if (wanted)
        error_prefix(error, "the header's profile (:profile overrides it)");
    free(usual);
    return ok;
}

static bool settle_profile(struct run_setup *setup, const struct front *front, char **profile,
                           struct error *error)
{
    struct strlist remarks = {0};
    bool ok =
        header_settle_profile(profile, &remarks, error) && follow_profile(setup, *profile, error);
    for (size_t i = 0; i < remarks.count; i++)
        front_say(front, TONE_WARN, "Warning: %s", remarks.items[i]);
    strlist_free(&remarks);
    return ok;
}

bool editor_header_follow(struct run_setup *setup, const struct document *document,
                          const struct front *front, struct snippet *snippet,
                          struct run_settings *settings, struct error *error)
{
    struct header_settings header;
    struct error warning;
    if (!read_header(document, snippet, &header, &warning))
        front_say(front, TONE_WARN, "Warning: %s", warning.message);
    snippet->input = run_setup_input(setup, &document->input);
    bool ok =
        (setup->profile_chosen || settle_profile(setup, front, &header.profile, error)) &&
        input_fall_back(&snippet->input, header.input ? header.input : setup->case_input, error);
    *settings = header.settings;
    header_settings_free(&header);
    return ok;
}

void editor_header_keep(struct run_setup *setup, const struct document *document)
{
    const struct buf *text = &document->editor.text;
    struct header_settings header;
    read_header(document, &(struct snippet){.text = (char *)buf_text(text), .len = text->len},
                &header, IGNORE_ERROR);
    setup->settings = settings_merge(setup->settings, header.settings);
    xreplace(&setup->displaced_profile, NULL);
    if (header.input)
        run_setup_keep_case_input(setup, header.input);
    header_settings_free(&header);
}
