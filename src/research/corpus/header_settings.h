/* What a case's header says about how to run it, for any snippet that may have one. */
#pragma once

#include "model/run_settings.h"
#include "model/snippet.h"

/* Zero where the header says nothing. */
struct header_settings {
    char *profile; /* as policy_load takes it */
    struct run_settings settings;
    json_t *input;
};

/* A snippet with no header gives zeroes. So does one whose header is malformed, and then this fails
 * with a warning to pass on. `path` names it, and is where a profile's path starts from. */
bool header_settings_read(struct header_settings *header, const char *path,
                          const struct snippet *snippet, struct error *warning);
/* Fails if `profile`, which may be NULL, is the path of anything but a regular file. A snippet's
 * author chose it, and a pipe or a terminal would keep us waiting. */
bool header_settings_check_profile(const char *profile, struct error *error);
void header_settings_free(struct header_settings *header);
