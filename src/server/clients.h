/* The connections that the service is waiting on, each with a deadline. libmicrohttpd's own clock
 * starts again with every byte, so a client that sends or reads a byte now and then could hold a
 * connection for ever. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

/* Past this many, the one that has waited longest is cut off, so that a new client always gets in.
 */
#define CLIENTS_WAITING_LIMIT 512

struct client {
    int fd;
    bool waiting;
    double deadline_ms;
    TAILQ_ENTRY(client) link;
};

struct clients {
    double patience_ms;
    size_t count;
    TAILQ_HEAD(, client) waiting; /* by deadline */
};

void clients_init(struct clients *clients, double patience_ms);
/* It is the client's turn: its clock starts afresh. */
void clients_await(struct clients *clients, struct client *client);
/* It is our turn, or the connection is gone: its clock stops. */
void clients_excuse(struct clients *clients, struct client *client);
/* Shuts down the sockets of those that are late or too many. Returns the milliseconds until the
 * next deadline, or -1 if there is none. */
int clients_cut_late(struct clients *clients);
