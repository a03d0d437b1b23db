#include "research/corpus/header_settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/header.h"
#include "research/corpus/payload.h"

/* Also one that lacks its title or its closing fence, but not just any comment under a ruler. */
static bool is_meant_as_header(const char *text)
{
    static const char *const keys[] = {
        "title:", "class:", "profile:", "timeout:", "cold:", "stdin:", "files:"};
    struct header header;
    header_find(&header, "", text, IGNORE_ERROR);
    bool meant = false;
    for (const char *line = buf_text(&header.yaml); *line; line = strchr(line, '\n') + 1)
        for (size_t i = 0; i < ARRAY_LEN(keys); i++)
            meant |= text_starts_with(line + strspn(line, " "), keys[i]);
    buf_free(&header.yaml);
    return meant || header_body_offset(text);
}

bool header_settings_read(struct header_settings *header, const char *path,
                          const struct snippet *snippet, struct error *warning)
{
    *header = (struct header_settings){0};
    if (snippet->problem || !is_meant_as_header(snippet->text))
        return true;
    struct payload payload;
    bool ok = payload_parse(&payload, path, snippet, warning) ||
              FAIL_PREFIX(warning, "the header is ignored");
    if (ok)
        *header = (struct header_settings){payload.profile ? payload_profile(&payload) : NULL,
                                           payload.settings, json_incref(payload.snippet.input)};
    payload_free(&payload);
    return ok;
}

void header_settings_free(struct header_settings *header)
{
    free(header->profile);
    json_decref(header->input);
}

static void remark_unused(struct strlist *remarks, const char *profile, const char *reason)
{
    strlist_take(remarks, xasprintf("the header's profile \"%.200s\" is not used: %s; to use it, "
                                    "give it with --profile or :profile",
                                    profile, reason));
}

static bool fail_unknown(const char *profile, struct error *error)
{
    struct strlist names = {0};
    if (policy_list_shipped(POLICY_PROFILE, &names, error)) {
        char *list = strlist_join(&names, ", ");
        error_set(error,
                  "the header's profile (--profile or :profile overrides it): no profile called "
                  "\"%.200s\": name one of %s",
                  profile, list);
        free(list);
    }
    strlist_free(&names);
    return false;
}

bool header_settle_profile(char **profile, struct strlist *remarks, struct error *error)
{
    const char *from_environment = policy_named_profile(NULL);
    if (!*profile || (!from_environment && policy_is_shipped(POLICY_PROFILE, *profile)))
        return true;
    if (!from_environment && !strpbrk(*profile, "/."))
        return fail_unknown(*profile, error);
    if (!from_environment)
        remark_unused(remarks, *profile, "outside a corpus, a header can name only a shipped one");
    else if (strcmp(from_environment, *profile) != 0)
        remark_unused(remarks, *profile, "SANDBOX_PROFILE outranks it");
    xreplace(profile, NULL);
    return true;
}

void header_pass_over_profile(const char *profile, const struct policy *in_use,
                              struct strlist *remarks)
{
    const struct provenance *origin = &in_use->profile.origin;
    if (profile && strcmp(profile, origin->file ? origin->file : origin->id) != 0)
        remark_unused(remarks, profile, "all the examples start from one profile");
}
