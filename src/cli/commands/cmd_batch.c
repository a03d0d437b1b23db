/* Reads ahead far enough to keep the engine busy, and no further: each line has a slot in a ring,
 * and answers leave from the ring's head, so in order. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/json_member.h"
#include "base/json_parse.h"
#include "cli/commands/batch_line.h"
#include "os/line_reader.h"
#include "render/result/result_json.h"

#define SLOTS 4096
/* Snippets that wait for a worker, and answers that wait for an earlier one. */
#define HELD_LIMIT (32 * MIB)
#define QUEUED_PER_JOB 4
/* JSON may spell each byte of a snippet with six. */
#define LINE_LIMIT (8 * FILE_INPUT_LIMIT)

struct slot {
    struct batch *batch;
    size_t line;
    struct buf id;         /* as it was sent; empty if there is none */
    size_t held;           /* its share of the batch's */
    struct result *result; /* on the heap, since few of the slots are in use at once */
    struct buf answer;     /* empty until it is ready */
};

struct batch {
    struct cli *cli;
    struct line_reader input;
    struct policy_cache policies;
    struct slot slots[SLOTS];
    size_t first; /* these two count up for ever */
    size_t next;
    size_t held;
    size_t bad_lines;
};

static void hold(struct slot *slot, size_t bytes)
{
    slot->batch->held = slot->batch->held - slot->held + bytes;
    slot->held = bytes;
}

static void answer(void *context, const struct error *error)
{
    struct slot *slot = context;
    json_t *json = error ? json_object() : result_to_json(slot->result);
    if (error) {
        json_object_set_new(json, "line", json_integer((json_int_t)slot->line));
        json_object_set_new(json, "error", json_text(error->message));
        slot->batch->bad_lines++;
    }
    result_free(slot->result);
    buf_puts(&slot->answer, slot->id.len ? "{\"id\": " : "{\"id\": null");
    json_add_text(&slot->answer, buf_text(&slot->id), slot->id.len);
    buf_free(&slot->id);
    buf_putc(&slot->answer, ',');
    /* The other members follow without their opening brace. */
    size_t brace = slot->answer.len;
    json_add_line(&slot->answer, json);
    slot->answer.data[brace] = ' ';
    hold(slot, slot->answer.len);
}

static bool submit(struct slot *slot, const char *text, size_t len, struct error *error)
{
    struct batch *batch = slot->batch;
    json_error_t problem;
    struct buf rest = {0};
    buf_add(&rest, text, len);
    json_member_cut(&rest, "id", &slot->id);
    json_t *line =
        json_parse(rest.data, rest.len, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL, &problem);
    buf_free(&rest);
    if (!line)
        return FAIL(error, "not valid JSON at column %d: %s", problem.column, problem.text);

    struct request request;
    struct snippet snippet;
    bool ok = batch_line_request(batch->cli, &batch->policies, line, &request, &snippet, error);
    if (ok) {
        hold(slot, len);
        job_listen(job_run(batch->cli->engine, &request, slot->result),
                   (struct job_listener){.done = answer, .context = slot});
    }
    snippet_free(&snippet);
    json_decref(line);
    return ok;
}

static bool has_room(const struct batch *batch)
{
    const struct engine *engine = batch->cli->engine;
    return batch->next - batch->first < SLOTS && batch->held < HELD_LIMIT &&
           engine_pending(engine) < (size_t)engine_jobs(engine) * QUEUED_PER_JOB;
}

static bool check_line(enum line_status status, const char *text, size_t len, struct error *error)
{
    if (status == LINE_TOO_LONG)
        return FAIL(error, "the line is longer than the limit of %zu MiB", LINE_LIMIT / MIB);
    return !memchr(text, '\0', len) || FAIL(error, "the line has a NUL byte: " DECODE_NUL_CURE);
}

/* Starts the lines that have been read. True if it ran out of them, not of room. */
static bool feed(struct batch *batch)
{
    while (has_room(batch)) {
        const char *text;
        size_t len;
        enum line_status status = line_reader_next(&batch->input, &text, &len);
        if (status == LINE_NONE)
            return true;
        if (status == LINE_READY && strspn(text, " \t") >= len)
            continue;
        struct slot *slot = &batch->slots[batch->next++ % SLOTS];
        *slot = (struct slot){.batch = batch, .line = batch->input.number};
        slot->result = xcalloc(1, sizeof *slot->result);
        struct error error;
        if (!check_line(status, text, len, &error) || !submit(slot, text, len, &error))
            answer(slot, &error);
    }
    return false;
}

static void release_first(struct batch *batch)
{
    struct slot *slot = &batch->slots[batch->first++ % SLOTS];
    hold(slot, 0);
    buf_free(&slot->id);
    free(slot->result);
    buf_free(&slot->answer);
}

static bool print_ready(struct batch *batch)
{
    while (batch->first < batch->next && batch->slots[batch->first % SLOTS].answer.len) {
        const struct buf *text = &batch->slots[batch->first % SLOTS].answer;
        buf_add(cli_output(), text->data, text->len);
        release_first(batch);
    }
    return cli_output()->len == 0 || cli_flush();
}

static bool wait_for_work(struct batch *batch, bool wants_input)
{
    struct cli *cli = batch->cli;
    if (!wants_input) {
        engine_dispatch(cli->engine, -1);
        return true;
    }
    struct pollfd fds[] = {{.fd = batch->input.fd, .events = POLLIN},
                           {.fd = engine_fd(cli->engine), .events = POLLIN}};
    if (poll(fds, ARRAY_LEN(fds), engine_timeout_ms(cli->engine)) < 0)
        return errno == EINTR || FAIL_ERRNO(&cli->error, "cannot wait for input");
    if (fds[1].revents || engine_timeout_ms(cli->engine) == 0)
        engine_dispatch(cli->engine, 0);
    return !fds[0].revents || line_reader_fill(&batch->input, &cli->error);
}

static int pump(struct batch *batch)
{
    for (;;) {
        bool starved = feed(batch);
        if (!print_ready(batch))
            return STATUS_TROUBLE;
        if (starved && batch->input.ended && batch->first == batch->next)
            break;
        if ((starved || !has_room(batch)) && !wait_for_work(batch, starved && !batch->input.ended))
            return cli_fail(batch->cli);
    }
    if (batch->bad_lines)
        return cli_failf("%zu of %zu lines could not be run: their answers have an \"error\"",
                         batch->bad_lines, batch->next);
    return 0;
}

static int run(struct cli *cli)
{
    if (!cli_policy(cli) || !cli_engine(cli))
        return cli_fail(cli);
    const char *path = cli->arguments.count ? cli->arguments.items[0] : "-";
    bool is_named = strcmp(path, "-") != 0;
    int fd = is_named ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY) : STDIN_FILENO;
    if (fd < 0)
        return cli_failf("cannot open %s: %s", path, strerror(errno));

    struct batch *batch = xcalloc(1, sizeof *batch);
    batch->cli = cli;
    batch->input = (struct line_reader){.fd = fd, .limit = LINE_LIMIT};
    int status = pump(batch);
    /* Runs that are left point to the slots. */
    engine_close(cli->engine);
    cli->engine = NULL;
    while (batch->first < batch->next)
        release_first(batch);
    policy_cache_free(&batch->policies);
    line_reader_free(&batch->input);
    free(batch);
    if (is_named)
        close(fd);
    return status;
}

const struct command cmd_batch = {
    .name = "batch",
    .arguments = "[FILE]",
    .summary = "run many snippets: JSON Lines in, one result a line out",
    .details =
        "Reads FILE or standard input. Each line is an object with \"code\" and, if wanted,\n"
        "\"id\", \"profile\", \"rules\", \"off\", \"observe\", \"timeout\", \"cold\", \"trace\",\n"
        "\"stdin\" and \"files\", which take the place of the flags. Results come in order,\n"
        "each with its \"id\", as soon as they are ready. A bad line gets an \"error\", the\n"
        "rest go on, and the exit status is 2 instead of 0.\n",
    .most_arguments = 1,
    .shared = FLAG_TARGET | FLAGS_INPUT | FLAGS_RUN | FLAG_TRACE | FLAG_JOBS | FLAG_JSON,
    .run = run,
};
