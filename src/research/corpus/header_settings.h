/* What a case's header says about how to run it, for any snippet that may have one. */
#pragma once

#include "model/run_settings.h"
#include "model/snippet.h"
#include "policy/policy.h"

/* Zero where the header says nothing. */
struct header_settings {
    char *profile; /* a shipped name or a path, yet to be settled */
    struct run_settings settings;
    json_t *input;
};

/* A snippet with no header gives zeroes. So does one whose header is malformed, and then this fails
 * with a warning to pass on. `path` names it, and is where a profile's path starts from. */
bool header_settings_read(struct header_settings *header, const char *path,
                          const struct snippet *snippet, struct error *warning);
void header_settings_free(struct header_settings *header);

/* Decides on the `profile` of the header of a snippet that is not run as a case of a corpus, where
 * the user gave no --profile. The snippet's author may choose among the shipped profiles, and only
 * if $SANDBOX_PROFILE is not set. Otherwise this frees `*profile`, sets it to NULL and adds a
 * remark that says why. It fails for a name that is neither shipped nor a path. */
bool header_settle_profile(char **profile, struct strlist *remarks, struct error *error);
/* Adds a remark for a command that takes no profile from a header, unless it is the one `in_use`.
 */
void header_pass_over_profile(const char *profile, const struct policy *in_use,
                              struct strlist *remarks);
