#include "server/clients.h"

#include <sys/socket.h>

#include "base/clock.h"

void clients_init(struct clients *clients, double patience_ms)
{
    *clients = (struct clients){.patience_ms = patience_ms};
    TAILQ_INIT(&clients->waiting);
}

void clients_await(struct clients *clients, struct client *client)
{
    clients_excuse(clients, client);
    client->waiting = true;
    client->deadline_ms = clock_ms() + clients->patience_ms;
    TAILQ_INSERT_TAIL(&clients->waiting, client, link);
    clients->count++;
}

void clients_excuse(struct clients *clients, struct client *client)
{
    if (!client->waiting)
        return;
    client->waiting = false;
    TAILQ_REMOVE(&clients->waiting, client, link);
    clients->count--;
}

int clients_cut_late(struct clients *clients)
{
    double now = clock_ms();
    for (struct client *first; (first = TAILQ_FIRST(&clients->waiting));) {
        if (first->deadline_ms > now && clients->count <= CLIENTS_WAITING_LIMIT)
            return (int)(first->deadline_ms - now) + 1;
        /* libmicrohttpd owns the descriptor, and closes it on seeing this. */
        shutdown(first->fd, SHUT_RDWR);
        clients_excuse(clients, first);
    }
    return -1;
}
