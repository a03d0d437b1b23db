#include "research/corpus/header_settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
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

bool header_settings_check_profile(const char *profile, struct error *error)
{
    return !profile || !strpbrk(profile, "/.") || file_check_regular(profile, error);
}

void header_settings_free(struct header_settings *header)
{
    free(header->profile);
    json_decref(header->input);
}
