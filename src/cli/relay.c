#include "cli/relay.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "engine/piped_run.h"

#define HEARD_LIMIT (64 * KIB)
#define UTF8_LONGEST 4

/* One stream. It reads only when it has written all that it read, which bounds what it holds. */
struct channel {
    int from; /* -1 after its end */
    int to;   /* -1 once it is closed */
    bool escapes;
    bool mid_line;
    struct buf unfinished; /* the start of a character that is to be escaped */
    struct buf pending;
    double waiting_since_ms;
};

struct relay {
    struct channel channels[PIPED_STREAM_COUNT];
    struct run_pipes pipes;
    struct job *job; /* NULL once it has ended */
    double patience_ms;
    struct buf *heard;
    struct error *error;
    bool failed;
};

/* The channel takes over our end of the pipe. */
static void open_channel(struct relay *self, int stream)
{
    bool inward = stream == STDIN_FILENO;
    int end = self->pipes.near[stream];
    self->channels[stream] = (struct channel){.from = inward ? stream : end,
                                              .to = inward ? end : stream,
                                              .escapes = !inward && isatty(stream)};
}

static void close_channel(struct relay *self, int stream)
{
    struct channel *channel = &self->channels[stream];
    fd_close(stream == STDIN_FILENO ? &channel->to : &channel->from);
    channel->from = channel->to = -1;
    buf_free(&channel->unfinished);
    buf_free(&channel->pending);
}

/* How many bytes at the end may be the start of a character whose rest is yet to come. */
static size_t unfinished_length(const struct buf *bytes)
{
    for (size_t back = 1; back < UTF8_LONGEST && back <= bytes->len; back++) {
        const char *start = bytes->data + bytes->len - back;
        if ((*start & 0xc0) == 0xc0)
            return utf8_valid_prefix(start, back) == 0 ? back : 0;
    }
    return 0;
}

static void queue(struct channel *channel, const char *bytes, size_t len)
{
    channel->waiting_since_ms = clock_ms();
    if (len > 0)
        channel->mid_line = bytes[len - 1] != '\n';
    buf_add(channel->escapes ? &channel->unfinished : &channel->pending, bytes, len);
    size_t whole = channel->unfinished.len - (len ? unfinished_length(&channel->unfinished) : 0);
    text_escape(&channel->pending, buf_text(&channel->unfinished), whole, "\n\t");
    buf_consume(&channel->unfinished, whole);
}

static void take(struct relay *self, int stream)
{
    struct channel *channel = &self->channels[stream];
    char bytes[PIPE_BUF];
    ssize_t got = read(channel->from, bytes, sizeof bytes);
    if (got < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    size_t len = got > 0 ? (size_t)got : 0;
    queue(channel, bytes, len);
    if (stream == STDIN_FILENO && len == 0)
        close_channel(self, stream);
    else if (stream == STDIN_FILENO && self->heard->len < HEARD_LIMIT)
        buf_add(self->heard, bytes, len);
    else if (len == 0)
        fd_close(&channel->from);
    /* The verdict is to start a line. */
    if (len == 0 && channel->mid_line && (stream == STDERR_FILENO || channel->escapes))
        buf_putc(&channel->pending, '\n');
}

/* Without standard output there is no one to play for. The other two can be done without. */
static void give_up(struct relay *self, int stream, const char *why)
{
    if (stream == STDOUT_FILENO)
        self->failed = !FAIL(self->error, "cannot write to standard output: %s", why);
    close_channel(self, stream);
}

static void give(struct relay *self, int stream)
{
    struct channel *channel = &self->channels[stream];
    size_t len = channel->pending.len < PIPE_BUF ? channel->pending.len : PIPE_BUF;
    ssize_t sent = write(channel->to, channel->pending.data, len);
    if (sent >= 0) {
        buf_consume(&channel->pending, (size_t)sent);
        channel->waiting_since_ms = clock_ms();
    } else if (errno != EINTR && errno != EAGAIN) {
        give_up(self, stream, strerror(errno));
    }
}

/* How long until we give up on a reader of our output; infinite if we are waiting for none. */
static double patience_left(const struct relay *self, int stream)
{
    const struct channel *channel = &self->channels[stream];
    return stream == STDIN_FILENO || channel->pending.len == 0
               ? INFINITY
               : fmax(0, channel->waiting_since_ms + self->patience_ms - clock_ms());
}

static void turn(struct relay *self, struct engine *engine)
{
    struct pollfd fds[PIPED_STREAM_COUNT + 1];
    for (int i = 0; i < PIPED_STREAM_COUNT; i++) {
        const struct channel *channel = &self->channels[i];
        fds[i] = channel->pending.len ? (struct pollfd){.fd = channel->to, .events = POLLOUT}
                                      : (struct pollfd){.fd = channel->from, .events = POLLIN};
    }
    /* A supervisor with the last of the output waits for us, so the engine must not take it for
     * stuck while we wait for a reader. */
    double patience = fmin(patience_left(self, STDOUT_FILENO), patience_left(self, STDERR_FILENO));
    bool dispatches = self->job && isinf(patience);
    fds[PIPED_STREAM_COUNT] =
        (struct pollfd){.fd = dispatches ? engine_fd(engine) : -1, .events = POLLIN};
    int timeout = dispatches ? engine_timeout_ms(engine) : isinf(patience) ? -1 : (int)patience + 1;
    if (poll(fds, ARRAY_LEN(fds), timeout) < 0) {
        self->failed = errno != EINTR && !FAIL_ERRNO(self->error, "cannot wait for the run");
        return;
    }
    for (int i = 0; i < PIPED_STREAM_COUNT; i++) {
        if (fds[i].revents) {
            (fds[i].events == POLLOUT ? give : take)(self, i);
        } else if (patience_left(self, i) == 0) {
            give_up(self, i, "it timed out, with nothing read for as long as a run may take");
        }
    }
    if (dispatches)
        engine_dispatch(engine, 0);
}

static void hear_end(void *context, const struct error *error)
{
    struct relay *self = context;
    self->job = NULL;
    close_channel(self, STDIN_FILENO);
    run_pipes_close(self->pipes.far);
    if (error)
        *self->error = *error;
    self->failed |= error != NULL;
}

static bool has_output(const struct relay *self, int stream)
{
    return self->channels[stream].from >= 0 || self->channels[stream].pending.len > 0;
}

bool relay_run(struct engine *engine, const struct request *request, struct result *result,
               struct buf *heard, struct error *error)
{
    struct relay self = {
        .patience_ms = 1000 * request->settings.timeout, .heard = heard, .error = error};
    self.failed = !run_pipes_open(&self.pipes, error);
    for (int i = 0; i < PIPED_STREAM_COUNT; i++)
        open_channel(&self, i);
    *result = (struct result){0};
    if (!self.failed) {
        self.job = piped_run_start(engine, request, &self.pipes, result);
        job_listen(self.job, (struct job_listener){.done = hear_end, .context = &self});
    }
    while (!self.failed &&
           (self.job || has_output(&self, STDOUT_FILENO) || has_output(&self, STDERR_FILENO)))
        turn(&self, engine);
    for (int i = 0; i < PIPED_STREAM_COUNT; i++)
        close_channel(&self, i);
    job_cancel(self.job);
    run_pipes_close(self.pipes.far);
    return !self.failed;
}
