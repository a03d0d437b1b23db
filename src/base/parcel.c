#include "base/parcel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"

struct header {
    uint32_t type;
    uint32_t len;
};

union control {
    struct cmsghdr aligned;
    char bytes[CMSG_SPACE(PARCEL_FD_LIMIT * sizeof(int)) + CMSG_SPACE(sizeof(struct ucred))];
};

static void skip_sent(struct msghdr *message, size_t sent)
{
    while (message->msg_iovlen > 0 && sent >= message->msg_iov->iov_len) {
        sent -= message->msg_iov->iov_len;
        message->msg_iov++;
        message->msg_iovlen--;
    }
    if (message->msg_iovlen > 0) {
        message->msg_iov->iov_base = (char *)message->msg_iov->iov_base + sent;
        message->msg_iov->iov_len -= sent;
    }
    message->msg_control = NULL;
    message->msg_controllen = 0;
}

bool parcel_send(int socket, const struct parcel *parcel)
{
    struct header header = {parcel->type, (uint32_t)parcel->body.len};
    struct iovec parts[] = {{&header, sizeof header}, {parcel->body.data, parcel->body.len}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = ARRAY_LEN(parts)};
    union control control = {.bytes = {0}};
    if (parcel->fd_count > 0) {
        size_t size = parcel->fd_count * sizeof(int);
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(size);
        control.aligned.cmsg_len = CMSG_LEN(size);
        control.aligned.cmsg_level = SOL_SOCKET;
        control.aligned.cmsg_type = SCM_RIGHTS;
        memcpy(control.bytes + CMSG_LEN(0), parcel->fds, size);
    }
    while (message.msg_iovlen > 0) {
        ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        skip_sent(&message, (size_t)sent);
    }
    return true;
}

bool parcel_send_bytes(int socket, uint32_t type, const void *bytes, size_t len)
{
    return parcel_send(socket, &(struct parcel){type, {(char *)bytes, len}});
}

static void take_control(struct msghdr *message, struct parcel *parcel)
{
    for (struct cmsghdr *item = CMSG_FIRSTHDR(message); item; item = CMSG_NXTHDR(message, item)) {
        if (item->cmsg_type == SCM_CREDENTIALS) {
            struct ucred sender;
            memcpy(&sender, CMSG_DATA(item), sizeof sender);
            parcel->sender = sender.pid;
            continue;
        }
        for (size_t at = 0; at < item->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
            int fd;
            memcpy(&fd, CMSG_DATA(item) + at, sizeof fd);
            if (parcel->fd_count < PARCEL_FD_LIMIT)
                parcel->fds[parcel->fd_count++] = fd;
            else
                close(fd);
        }
    }
}

bool parcel_receive(int socket, size_t limit, struct parcel *parcel)
{
    *parcel = (struct parcel){0};
    struct header header;
    struct iovec part = {&header, sizeof header};
    union control control;
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    ssize_t got = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC | MSG_WAITALL));
    if (got > 0)
        take_control(&message, parcel);
    bool ok = got == sizeof header && header.len <= limit;
    if (ok) {
        parcel->type = header.type;
        parcel->body = (struct buf){xcalloc(header.len + 1, 1), header.len, header.len + 1};
        ok = fd_read_all(socket, parcel->body.data, header.len);
    }
    if (!ok)
        parcel_free(parcel);
    return ok;
}

bool parcel_unpack(const struct parcel *parcel, void *into, size_t size)
{
    if (parcel->body.len == size)
        memcpy(into, parcel->body.data, size);
    return parcel->body.len == size;
}

void parcel_free(struct parcel *parcel)
{
    for (size_t i = 0; i < parcel->fd_count; i++)
        fd_close(&parcel->fds[i]);
    buf_free(&parcel->body);
    *parcel = (struct parcel){0};
}
