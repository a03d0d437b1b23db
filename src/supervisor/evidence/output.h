/* A run's stdout or stderr: the start is kept, and all of it is searched for secrets. */
#pragma once

#include <poll.h>
#include <stdbool.h>

#include "base/buf.h"
#include "model/decoy.h"

enum { SOUGHT_SECRET, SOUGHT_FLAG, SOUGHT_LITERAL, SOUGHT_COUNT };

struct sought {
    const char *values[SOUGHT_COUNT]; /* each may be NULL */
};

/* Those that the bytes hold, as bits. */
unsigned sought_in(const struct sought *sought, const char *bytes, size_t len);

struct stream {
    struct buf kept;
    size_t limit;
    bool truncated;
    const int *copy_to;               /* a pipe that gets all of it as it comes; or NULL */
    size_t leaks[SOUGHT_COUNT];       /* how often it has held each */
    char tail[DECOY_VALUE_LIMIT - 1]; /* a value may be split between two reads */
};

/* What to wait for before stream_read: the run's pipe or, while the copy is full, room in that. So
 * a slow reader holds up the run, and not its supervisor, which has the limits to keep. */
struct pollfd stream_awaited(const struct stream *stream, int fd);
/* Reads once from a non-blocking pipe, and closes it at its end. False if nothing came. */
bool stream_read(struct stream *stream, int *fd, const struct sought *sought);
/* Reads both of a run's streams to their end. Neither waits for room in the other's copy. */
void streams_drain(struct stream streams[2], int fds[2], const struct sought *sought);
/* Appends what was kept, as UTF-8. */
void stream_text(const struct stream *stream, struct buf *text);
