#include "os/message.h"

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
    char bytes[CMSG_SPACE(MESSAGE_FD_LIMIT * sizeof(int)) + CMSG_SPACE(sizeof(struct ucred))];
};

static void skip_sent(struct msghdr *envelope, size_t sent)
{
    while (envelope->msg_iovlen > 0 && sent >= envelope->msg_iov->iov_len) {
        sent -= envelope->msg_iov->iov_len;
        envelope->msg_iov++;
        envelope->msg_iovlen--;
    }
    if (envelope->msg_iovlen > 0) {
        envelope->msg_iov->iov_base = (char *)envelope->msg_iov->iov_base + sent;
        envelope->msg_iov->iov_len -= sent;
    }
    envelope->msg_control = NULL;
    envelope->msg_controllen = 0;
}

/* After a call that failed. `watchdog` may be NULL. */
static bool may_retry(struct watchdog *watchdog)
{
    if (errno != EAGAIN || !watchdog || watchdog_gave_up(watchdog))
        return errno == EINTR;
    watchdog_tick(watchdog);
    return true;
}

static bool send_message(int socket, struct watchdog *watchdog, const struct message *message)
{
    struct header header = {message->type, (uint32_t)message->body.len};
    struct iovec parts[] = {{&header, sizeof header}, {message->body.data, message->body.len}};
    struct msghdr envelope = {.msg_iov = parts, .msg_iovlen = ARRAY_LEN(parts)};
    union control control = {.bytes = {0}};
    if (message->fd_count > 0) {
        size_t size = message->fd_count * sizeof(int);
        envelope.msg_control = &control;
        envelope.msg_controllen = CMSG_SPACE(size);
        control.aligned.cmsg_len = CMSG_LEN(size);
        control.aligned.cmsg_level = SOL_SOCKET;
        control.aligned.cmsg_type = SCM_RIGHTS;
        memcpy(control.bytes + CMSG_LEN(0), message->fds, size);
    }
    while (envelope.msg_iovlen > 0) {
        ssize_t sent = sendmsg(socket, &envelope, MSG_NOSIGNAL);
        if (sent >= 0)
            skip_sent(&envelope, (size_t)sent);
        else if (!may_retry(watchdog))
            return false;
    }
    return true;
}

bool message_send(int socket, const struct message *message)
{
    return send_message(socket, NULL, message);
}

bool message_send_watching(struct watchdog *watchdog, const struct message *message)
{
    return send_message(watchdog->socket, watchdog, message);
}

bool message_send_bytes(int socket, uint32_t type, const void *bytes, size_t len)
{
    return message_send(
        socket, &(struct message){.type = type, .body = {.data = (char *)bytes, .len = len}});
}

static void take_control(struct msghdr *envelope, struct message *message)
{
    for (struct cmsghdr *item = CMSG_FIRSTHDR(envelope); item; item = CMSG_NXTHDR(envelope, item)) {
        if (item->cmsg_type == SCM_CREDENTIALS) {
            struct ucred sender;
            memcpy(&sender, CMSG_DATA(item), sizeof sender);
            message->sender = sender.pid;
            continue;
        }
        for (size_t at = 0; at < item->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
            int fd;
            memcpy(&fd, CMSG_DATA(item) + at, sizeof fd);
            if (message->fd_count < MESSAGE_FD_LIMIT)
                message->fds[message->fd_count++] = fd;
            else
                close(fd);
        }
    }
}

static bool receive_body(int socket, struct watchdog *watchdog, struct buf *body)
{
    for (size_t done = 0; done < body->len;) {
        ssize_t got = read(socket, body->data + done, body->len - done);
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || !may_retry(watchdog))
            return false;
    }
    return true;
}

static bool receive_message(int socket, struct watchdog *watchdog, size_t limit,
                            struct message *message)
{
    *message = (struct message){0};
    struct header header;
    struct iovec part = {&header, sizeof header};
    union control control;
    struct msghdr envelope = {.msg_iov = &part,
                              .msg_iovlen = 1,
                              .msg_control = &control,
                              .msg_controllen = sizeof control};
    ssize_t got;
    do
        got = recvmsg(socket, &envelope, MSG_CMSG_CLOEXEC | MSG_WAITALL);
    while (got < 0 && may_retry(watchdog));
    if (got > 0)
        take_control(&envelope, message);
    bool ok = got == sizeof header && header.len <= limit && !(envelope.msg_flags & MSG_CTRUNC);
    if (ok) {
        message->type = header.type;
        message->body = (struct buf){xcalloc(header.len + 1, 1), header.len, header.len + 1};
        ok = receive_body(socket, watchdog, &message->body);
    }
    if (!ok)
        message_free(message);
    return ok;
}

bool message_receive(int socket, size_t limit, struct message *message)
{
    return receive_message(socket, NULL, limit, message);
}

bool message_receive_watching(struct watchdog *watchdog, size_t limit, struct message *message)
{
    return receive_message(watchdog->socket, watchdog, limit, message);
}

bool message_unpack(const struct message *message, void *into, size_t size)
{
    if (message->body.len == size)
        memcpy(into, message->body.data, size);
    return message->body.len == size;
}

void message_free(struct message *message)
{
    for (size_t i = 0; i < message->fd_count; i++)
        fd_close(&message->fds[i]);
    buf_free(&message->body);
    *message = (struct message){0};
}
