/* Changes to a rule set that are being tried. They are kept as wishes, not as edits, so they still
 * apply after a switch to another rule set. */
#pragma once

#include "base/buf.h"
#include "policy/policy.h"

/* The changes are a JSON object, from json_object(). These two add to it. */

/* Denies or allows one thing, of a kind that rule_changes_kinds lists. Fails if `now`, the policy
 * with the changes so far, would stay the same. */
bool rule_changes_wish(json_t *changes, const struct policy *now, bool deny, const char *kind,
                       const char *item, struct error *error);
/* Sets a switch or a number, such as rlimit.open_files. */
bool rule_changes_set(json_t *changes, const char *key, const char *value, struct error *error);

/* Appends the keys of a rule file that extends `base` with the changes; nothing if none is needed.
 */
void rule_changes_format(struct buf *out, const json_t *changes, const struct policy *base);

/* For completion. */
void rule_changes_kinds(struct strlist *names);
void rule_changes_settable_keys(struct strlist *names);
/* What could be denied, or allowed, under this policy. */
void rule_changes_items(const struct policy *now, bool deny, const char *kind,
                        struct strlist *items);
