/* Which profile a report means. It is only ever a shipped one: a stranger's report must not make us
 * read a file. */
#pragma once

#include "base/strlist.h"

/* Sets `*profile`, unless it is set, to the shipped one that `written` names in any spelling, such
 * as "Data Science". If that leaves `written` without effect it returns a remark, which the caller
 * frees; otherwise NULL. `written` may be NULL. */
char *profile_take(char **profile, const char *written);
/* What follows the next label in the text, from `at` on, such as "Profile:" or a table's cell of
 * that word; NULL if there is none. */
const char *profile_next_label(const char *text, const char *at);
/* What a comment such as "# Profile: standard" above the code says, which the caller frees; or
 * NULL. */
char *profile_in_comment(const char *code);

/* The smallest shipped profile that allows the most of these modules, with a remark that says so.
 * NULL, and no remark, if that is the default. The caller frees it. */
char *profile_fit(const struct strlist *modules, struct strlist *remarks);
