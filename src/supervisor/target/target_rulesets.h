/* Which of a target's Landlock rule sets a descriptor stands for. The kernel does not say, so the
 * supervisor remembers each one as it is created or copied. */
#pragma once

#include "supervisor/run.h"

/* After a call that succeeded: remembers the descriptor, if it is one for a rule set. */
void target_rulesets_note(struct run *run, const struct task *task, int result);
/* Gives a new process the descriptors that its parent has now. */
void target_rulesets_inherit(struct run *run, pid_t parent, pid_t child);
/* The masks of the rule set behind a descriptor. For one that came by a way that was not followed,
 * such as a socket, they are those of all the target's rule sets together. */
struct grants target_rulesets_find(const struct run *run, const struct task *task, int fd);
/* Adds the masks of one rule set to another's. */
void ruleset_merge(struct grants *into, const struct grants *from);
