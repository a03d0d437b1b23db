#include "server/peer_user.h"

#include <errno.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"

#define LOOPBACK_INTERFACE 1

/* Asks the kernel about the socket that has the address `own`, and is connected to `other`. */
static bool look_up(const struct sockaddr_in *own, const struct sockaddr_in *other,
                    struct inet_diag_msg *found, struct error *error)
{
    const struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } question = {
        {.nlmsg_len = sizeof question,
         .nlmsg_type = SOCK_DIAG_BY_FAMILY,
         .nlmsg_flags = NLM_F_REQUEST},
        {.sdiag_family = AF_INET,
         .sdiag_protocol = IPPROTO_TCP,
         .id = {.idiag_sport = own->sin_port,
                .idiag_dport = other->sin_port,
                .idiag_src = {own->sin_addr.s_addr},
                .idiag_dst = {other->sin_addr.s_addr},
                .idiag_if = LOOPBACK_INTERFACE,
                .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}},
    };
    struct {
        struct nlmsghdr header;
        union {
            struct inet_diag_msg socket;
            struct nlmsgerr failure;
        };
    } answer = {0};
    /* The kernel has answered by the time that the question is sent. Connected to the kernel, the
     * socket takes no message from a process. */
    const struct sockaddr_nl kernel = {.nl_family = AF_NETLINK};
    int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    bool ok = fd >= 0 && connect(fd, (const struct sockaddr *)&kernel, sizeof kernel) == 0 &&
              send(fd, &question, sizeof question, 0) > 0 &&
              recv(fd, &answer, sizeof answer, 0) > 0;
    if (ok && answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
        errno = -answer.failure.error;
        ok = false;
    }
    if (!ok)
        error_set_errno(error, "the kernel's sock_diag does not say who owns the socket");
    fd_close(&fd);
    *found = answer.socket;
    return ok;
}

bool peer_user_find(int connection, uid_t *user, struct error *error)
{
    struct sockaddr_in ours = {0};
    struct sockaddr_in theirs = {0};
    struct inet_diag_msg found;
    if (getsockname(connection, (struct sockaddr *)&ours, &(socklen_t){sizeof ours}) != 0 ||
        getpeername(connection, (struct sockaddr *)&theirs, &(socklen_t){sizeof theirs}) != 0)
        return FAIL_ERRNO(error, "the connection has no address");
    if (!look_up(&theirs, &ours, &found, error))
        return false;
    /* A socket that was closed has no inode, and shows uid 0. In the place of one that is gone, the
     * kernel offers any that listens on its port. */
    if (found.idiag_inode == 0 || found.id.idiag_dport != ours.sin_port)
        return FAIL(error, "the client has closed its socket");
    *user = found.idiag_uid;
    return true;
}

/* A user namespace shows all the users that it does not map as one uid. */
static bool stands_for_unmapped_users(uid_t user)
{
    struct buf overflow = {0};
    struct buf map = {0};
    bool known = file_read("/proc/sys/kernel/overflowuid", KIB, &overflow, IGNORE_ERROR);
    bool stands = user == (known ? strtoul(buf_text(&overflow), NULL, 10) : 65534) &&
                  !(file_read("/proc/self/uid_map", MIB, &map, IGNORE_ERROR) &&
                    strstr(buf_text(&map), " 4294967295\n"));
    buf_free(&overflow);
    buf_free(&map);
    return stands;
}

bool peer_user_probe(int listener, struct error *error)
{
    struct sockaddr_in ours = {0};
    struct inet_diag_msg found;
    if (getsockname(listener, (struct sockaddr *)&ours, &(socklen_t){sizeof ours}) != 0)
        return FAIL_ERRNO(error, "the socket has no address");
    if (stands_for_unmapped_users(geteuid()))
        return FAIL(error, "in this user namespace, other users have our uid, %u", geteuid());
    return look_up(&ours, &(struct sockaddr_in){0}, &found, error);
}
