/* Which user is at the other end of a TCP connection within this machine. Both take IPv4 sockets.
 */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Fails unless a process still holds the other end. */
bool peer_user_find(int connection, uid_t *user, struct error *error);
/* Whether this host can tell that about the clients of one of our listening sockets. */
bool peer_user_probe(int listener, struct error *error);
