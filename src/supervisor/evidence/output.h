/* A run's stdout or stderr: the start is kept, and all of it is searched for the secret. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"
#include "model/decoy.h"

struct stream {
    struct buf kept;
    size_t limit;
    bool truncated;
    bool leaked;
    char tail[DECOY_SECRET_LEN - 1]; /* the secret may be split between two reads */
};

/* Reads once from a non-blocking pipe, and closes it at its end. False if nothing came. */
bool stream_read(struct stream *stream, int *fd, const char *secret);
/* Appends what was kept, as UTF-8. */
void stream_text(const struct stream *stream, struct buf *text);
