#include "server/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

void address_to_text(const struct sockaddr *address, char text[ADDRESS_TEXT_SIZE])
{
    bool v6 = address->sa_family == AF_INET6;
    char host[64] = "?";
    char port[8] = "?";
    getnameinfo(address, v6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), host,
                sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ADDRESS_TEXT_SIZE, v6 ? "[%s]:%s" : "%s:%s", host, port);
}

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> IN_CLASSA_NSHIFT ==
               IN_LOOPBACKNET;
    const struct in6_addr *v6 = &((const struct sockaddr_in6 *)address)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(v6) ||
           (IN6_IS_ADDR_V4MAPPED(v6) && v6->s6_addr[12] == IN_LOOPBACKNET);
}

static bool listen_at(struct listener *listener, const struct addrinfo *at, struct error *error)
{
    const int on = 1;
    struct sockaddr_storage bound = {0};
    socklen_t len = sizeof bound;
    address_to_text(at->ai_addr, listener->address);
    int fd = socket(at->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(fd, at->ai_addr, at->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&bound, &len) != 0) {
        error_set(error, "cannot listen on %s: %s; choose another %s", listener->address,
                  strerror(errno), errno == EADDRINUSE || errno == EACCES ? "--port" : "--host");
        fd_close(&fd);
        return false;
    }
    listener->fd = fd;
    listener->loopback = is_loopback(at->ai_addr);
    address_to_text((struct sockaddr *)&bound, listener->address);
    return true;
}

bool listener_open(struct listener *listener, const char *host, unsigned port, struct error *error)
{
    *listener = (struct listener){.fd = -1};
    size_t len = strlen(host);
    char *name = len > 2 && host[0] == '[' && host[len - 1] == ']' ? xmemdup(host + 1, len - 2)
                                                                   : xstrdup(host);
    char *service = xasprintf("%u", port);
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    int problem = getaddrinfo(name, service, &hints, &found);
    free(service);
    free(name);
    if (problem)
        return FAIL(error, "cannot listen on \"%s\": %s", host, gai_strerror(problem));
    for (const struct addrinfo *at = found; at && !listen_at(listener, at, error);)
        at = at->ai_next;
    freeaddrinfo(found);
    return listener->fd >= 0;
}
