/* Typed messages, with descriptors, over a UNIX stream socket. Both directions block. */
#ifndef BASE_PARCEL_H
#define BASE_PARCEL_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/buf.h"

#define PARCEL_FD_LIMIT 10

/* To send one, zero-initialise it and fill in what it has. */
struct parcel {
    uint32_t type;
    struct buf body;
    int fds[PARCEL_FD_LIMIT];
    size_t fd_count;
    pid_t sender; /* on receipt, where the socket has SO_PASSCRED */
};

/* False sets errno. The descriptors stay open. */
bool parcel_send(int socket, const struct parcel *parcel);
bool parcel_send_bytes(int socket, uint32_t type, const void *bytes, size_t len);
/* False at the end of the stream, and on a body past `limit`. */
bool parcel_receive(int socket, size_t limit, struct parcel *parcel);
/* Copies a body that has exactly this size. */
bool parcel_unpack(const struct parcel *parcel, void *into, size_t size);
/* Frees the body, and closes the descriptors that are not -1. */
void parcel_free(struct parcel *parcel);

#endif
