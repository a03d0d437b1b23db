/* Changes to a rule set that are being tried. They are kept as wishes, not as edits, so they still
 * apply after a switch to another rule set. */
#ifndef CONSOLE_SESSION_TRIAL_H
#define CONSOLE_SESSION_TRIAL_H

#include "base/buf.h"
#include "policy/policy.h"

/* A trial is a JSON object, from json_object(). These two change it. */

/* Denies or allows one thing, of a kind that trial_kinds lists. Fails if `now`, the policy with the
 * trial so far, would not change. */
bool trial_wish(json_t *trial, const struct policy *now, bool deny, const char *kind,
                const char *item, struct error *error);
/* Sets a switch or a number, such as rlimit.open_files. */
bool trial_set(json_t *trial, const char *key, const char *value, struct error *error);

/* Appends the keys of a rule file that extends `base` with the trial; nothing if none is needed. */
void trial_format(struct buf *out, const json_t *trial, const struct policy *base);

/* For completion. */
void trial_kinds(struct strlist *names);
void trial_settable_keys(struct strlist *names);
/* What could be denied, or allowed, under this policy. */
void trial_items(const struct policy *now, bool deny, const char *kind, struct strlist *items);

#endif
