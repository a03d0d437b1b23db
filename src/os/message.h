/* Typed messages, with descriptors, over a UNIX stream socket. Both directions block. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/buf.h"
#include "os/watchdog.h"

#define MESSAGE_FD_LIMIT 16

/* To send one, zero-initialise it and fill in what it has. */
struct message {
    uint32_t type;
    struct buf body;
    int fds[MESSAGE_FD_LIMIT];
    size_t fd_count;
    pid_t sender; /* on receipt, where the socket has SO_PASSCRED */
};

/* False sets errno. The descriptors stay open. */
bool message_send(int socket, const struct message *message);
bool message_send_bytes(int socket, uint32_t type, const void *bytes, size_t len);
/* False at the end of the stream, on a body past `limit`, and if a descriptor found no room. */
bool message_receive(int socket, size_t limit, struct message *message);
/* These send and receive on a watchdog's socket, and block for no longer than its patience. */
bool message_send_watching(struct watchdog *watchdog, const struct message *message);
bool message_receive_watching(struct watchdog *watchdog, size_t limit, struct message *message);
/* Copies a body that has exactly this size. */
bool message_unpack(const struct message *message, void *into, size_t size);
/* Frees the body, and closes the descriptors that are not -1. */
void message_free(struct message *message);
