/* A system call in words, as strace would show it. */
#pragma once

#include <sys/socket.h>

#include "base/buf.h"
#include "layers/seccomp/calls.h"

/* Such as: openat("/etc/passwd", O_RDONLY) = EACCES. `tid` is stopped in the call. A `failure` of 0
 * leaves the ending out. The caller frees it. */
char *call_describe(pid_t tid, const struct call *call, int failure);
/* Describes a call for a trace: with a program's arguments and the start of what is written. */
char *call_describe_fully(pid_t tid, const struct call *call);
/* Appends such as " = 3" or " = EACCES". */
void call_describe_result(struct buf *out, const struct call *call, int64_t result);

/* The socket address that the call names, if any. */
bool call_address(pid_t tid, const struct call *call, struct sockaddr_storage *address);
