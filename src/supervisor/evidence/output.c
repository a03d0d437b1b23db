#include "supervisor/evidence/output.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

unsigned sought_in(const struct sought *sought, const char *bytes, size_t len)
{
    unsigned found = 0;
    for (size_t i = 0; i < SOUGHT_COUNT; i++)
        if (sought->values[i] && memmem(bytes, len, sought->values[i], strlen(sought->values[i])))
            found |= 1U << i;
    return found;
}

/* The stream's tail lies before the chunk. */
static size_t count_ending_in(const char *chunk, size_t len, const char *value)
{
    size_t size = strlen(value);
    size_t count = 0;
    for (const char *at = chunk + 1 - size;
         (at = memmem(at, (size_t)(chunk + len - at), value, size)); at++)
        count++;
    return count;
}

struct pollfd stream_awaited(const struct stream *stream, int fd)
{
    struct pollfd copy = {.fd = stream->copy_to ? *stream->copy_to : -1, .events = POLLOUT};
    bool is_full = fd >= 0 && copy.fd >= 0 && poll(&copy, 1, 0) <= 0;
    return is_full ? copy : (struct pollfd){.fd = fd, .events = POLLIN};
}

bool stream_read(struct stream *stream, int *fd, const struct sought *sought)
{
    static char window[sizeof stream->tail + 64 * KIB];
    char *chunk = window + sizeof stream->tail;
    /* A pipe that polls as writable takes PIPE_BUF bytes without a wait. */
    size_t most = stream->copy_to ? PIPE_BUF : sizeof window - sizeof stream->tail;
    ssize_t got = *fd < 0 ? -1 : read(*fd, chunk, most);
    if (got == 0)
        fd_close(fd);
    if (got <= 0)
        return false;
    size_t len = (size_t)got;
    if (stream->copy_to)
        fd_write_all(*stream->copy_to, chunk, len);
    memcpy(window, stream->tail, sizeof stream->tail);
    for (size_t i = 0; i < SOUGHT_COUNT; i++)
        stream->leaks[i] += sought->values[i] ? count_ending_in(chunk, len, sought->values[i]) : 0;
    memcpy(stream->tail, window + len, sizeof stream->tail);

    size_t room = stream->limit - stream->kept.len;
    stream->truncated |= len > room;
    buf_add(&stream->kept, chunk, len < room ? len : room);
    return true;
}

void streams_drain(struct stream streams[2], int fds[2], const struct sought *sought)
{
    for (bool more[2] = {true, true}; more[0] || more[1];) {
        struct pollfd room[2];
        bool waits = true;
        for (int i = 0; i < 2; i++) {
            const int *copy = more[i] ? streams[i].copy_to : NULL;
            room[i] = (struct pollfd){.fd = copy ? *copy : -1, .events = POLLOUT};
            waits = waits && (!more[i] || room[i].fd >= 0);
        }
        if (waits)
            poll(room, 2, -1);
        for (int i = 0; i < 2; i++)
            if (more[i] && (room[i].fd < 0 || room[i].revents))
                more[i] = stream_read(&streams[i], &fds[i], sought);
    }
}

void stream_text(const struct stream *stream, struct buf *text)
{
    const char *bytes = buf_text(&stream->kept);
    size_t len = stream->kept.len;
    /* A character that the limit cut in two is dropped, not shown as damage. */
    for (size_t back = 1; stream->truncated && back <= 3; back++) {
        const char *last = bytes + len - back;
        if ((*last & 0xc0) == 0xc0 && utf8_valid_prefix(last, back) == 0) {
            len -= back;
            break;
        }
    }
    utf8_repair(text, bytes, len);
}
