/* Users and capabilities. Root leaves its uid wherever it can: even without capabilities, uid 0
 * owns the system's files and is exempt from RLIMIT_NPROC. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Maps the one user of a new user namespace: to nobody if we are root and can, else to ourselves.
 * `uid` and `gid` come in as ours and go out as what was mapped. */
bool privileges_map_user(pid_t pid, uid_t *uid, gid_t *gid, struct error *error);
/* Inside that namespace: becomes its user, keeping the capabilities. */
bool privileges_become_user(struct error *error);

/* Root becomes nobody, if it has CAP_SETUID and there is such a user; anyone else stays who they
 * are. */
void privileges_leave_root(void);

/* Before the exec of the fork server: sets no_new_privs, and drops every capability but those that
 * the full cell needs, inside its own namespaces, to make new ones for each run. */
bool privileges_for_server(bool full, struct error *error);
