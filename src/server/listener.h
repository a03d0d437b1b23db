/* The listening socket. */
#pragma once

#include <sys/socket.h>

#include "base/error.h"

#define ADDRESS_TEXT_SIZE 80

struct listener {
    int fd; /* does not block; -1 if there is none */
    bool loopback;
    char address[ADDRESS_TEXT_SIZE];
};

/* `host` is an address or a name; port 0 takes any free one. */
bool listener_open(struct listener *listener, const char *host, unsigned port, struct error *error);

/* Such as "127.0.0.1:8000" or "[::1]:8000". */
void address_to_text(const struct sockaddr *address, char text[ADDRESS_TEXT_SIZE]);
