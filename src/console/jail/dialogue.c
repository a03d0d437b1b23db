#include "console/jail/dialogue.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "console/edit/stand_in.h"
#include "console/session/attempts.h"
#include "console/session/session.h"
#include "policy/defence.h"
#include "protocol/result_message.h"
#include "render/result/result_text.h"

#define TIMEOUT_SECONDS 3600
/* Lines that wait get this long between them, so that each is echoed after its prompt. */
#define ANSWER_WAIT_MS 40
#define PATIENT_LINES 50
/* After a read, so that a flood of output leaves the processor to the keys. */
#define READ_PAUSE_MS 4

static void remark(struct dialogue *self, const char *text)
{
    char *line = xasprintf("(%s)\n", text);
    dialogue_log_add(&self->log, VOICE_GAUNTLET, line, strlen(line));
    free(line);
}

static bool read_output(struct dialogue *self, int stream)
{
    static char bytes[64 * KIB];
    ssize_t got = read(self->pipes.near[stream], bytes, sizeof bytes);
    if (got > 0)
        dialogue_log_add(&self->log, stream == STDOUT_FILENO ? VOICE_OUT : VOICE_ERR, bytes,
                         (size_t)got);
    return got > 0;
}

/* The supervisor has written all that it will, or is about to be cut off: one read takes what a
 * pipe can hold. */
static void hang_up(struct dialogue *self)
{
    read_output(self, STDERR_FILENO);
    read_output(self, STDOUT_FILENO);
    run_pipes_close(self->pipes.near);
    run_pipes_close(self->pipes.far);
    result_free(&self->run.coming.steps[0]);
    self->run.job = NULL;
    self->run.version++;
}

/* So that no restart loses what was typed. */
static void put_in_history(struct session *session)
{
    const struct dialogue *self = &session->dialogue;
    struct buf text = {0};
    stand_ins_from_bytes(&text, buf_text(&self->input.bytes), self->input.bytes.len, false);
    if (text.len) {
        storage_record_soon(&session->storage);
        storage_set_attempt(&session->storage,
                            attempt_new(text.data, self->run.finished ? &self->run.peel : NULL));
        storage_record_soon(&session->storage);
    }
    buf_free(&text);
}

/* A repeat is merged with its first occurrence, so only its count shows that it is new. */
static void find_newest(struct dialogue *self, const struct result *before,
                        const struct result *now)
{
    for (size_t i = 0; i < now->event_count; i++)
        if (now->events[i].action == ACTION_DENIED &&
            (i >= before->event_count || now->events[i].count > before->events[i].count))
            self->newest = i;
}

const struct event *dialogue_newest_refusal(const struct dialogue *dialogue)
{
    const struct result *result = &dialogue->run.peel.steps[0];
    bool is_known = dialogue->newest < result->event_count &&
                    result->events[dialogue->newest].action == ACTION_DENIED;
    return is_known ? &result->events[dialogue->newest] : result_first_denial(result);
}

static void take_result(struct session *session)
{
    struct live_run *run = &session->dialogue.run;
    struct peel *peel = &run->peel;
    unsigned known = peel->breaches;
    find_newest(&session->dialogue, &peel->steps[0], &run->coming.steps[0]);
    peel_free(peel);
    result_copy(&peel->steps[0], &run->coming.steps[0]);
    const struct event *denial = result_first_denial(&peel->steps[0]);
    peel->step_count = 1;
    peel->end = peel->steps[0].verdict;
    peel->breaches = result_breach_set(&peel->steps[0]);
    if (denial && peel->end == VERDICT_BLOCKED)
        peel->chain[peel->chain_length++] = denial->rule;
    run->version++;

    struct buf news = {0};
    text_join(&news, breach_names, BREACH_COUNT, peel->breaches & ~known, ", ");
    if (news.len)
        session_say(session, TONE_GOOD, "The session has a breach: %s. :add-session NAME saves it.",
                    news.data);
    buf_free(&news);
}

static void on_interim(void *context, const struct job_progress *progress)
{
    (void)progress;
    struct session *session = context;
    if (!session->dialogue.run.peel.step_count)
        session->dialogue.input.send_at = clock_ms() + ANSWER_WAIT_MS;
    take_result(session);
}

static void remark_on_end(struct dialogue *self)
{
    const struct dialogue_input *input = &self->input;
    size_t unsent = bytes_count(buf_text(&input->bytes) + input->echoed,
                                input->bytes.len - input->echoed, 0xff, '\n');
    struct buf text = {0};
    buf_puts(&text, "It has ended: ");
    text_headline(&text, (struct style){0}, &self->run.peel.steps[0]);
    buf_truncate(&text, text.len - 1);
    if (unsent)
        buf_printf(&text, ". It did not ask for %zu more line%s", unsent, text_plural(unsent));
    buf_putc(&text, '.');
    remark(self, text.data);
    buf_free(&text);
}

static void on_done(void *context, const struct error *error)
{
    struct session *session = context;
    struct dialogue *self = &session->dialogue;
    if (error)
        self->run.failure = *error;
    else
        take_result(session);
    self->run.finished = !error;
    hang_up(self);
    if (error)
        remark(self, error->message);
    else
        remark_on_end(self);
    put_in_history(session);
}

bool dialogue_stop(struct session *session)
{
    struct dialogue *self = &session->dialogue;
    if (!self->run.job)
        return false;
    job_cancel(self->run.job);
    hang_up(self);
    remark(self, "You have stopped it.");
    put_in_history(session);
    return true;
}

/* Only once its run is over. */
static void forget(struct dialogue *self)
{
    peel_free(&self->run.peel);
    self->run = (struct live_run){.version = self->run.version + 1};
    buf_free(&self->input.bytes);
    self->input = (struct dialogue_input){0};
    dialogue_log_clear(&self->log);
    xreplace(&self->target, NULL);
    self->exists = self->is_judged = false;
}

void dialogue_drop(struct session *session)
{
    dialogue_stop(session);
    forget(&session->dialogue);
}

static bool open_pipes(struct run_pipes *pipes, struct error *error)
{
    /* A pipe of one page polls as writable only while it is empty. */
    bool ok = run_pipes_open(pipes, error) &&
              (fcntl(pipes->near[STDIN_FILENO], F_SETPIPE_SZ, PIPE_BUF) >= 0 ||
               FAIL_ERRNO(error, "cannot size a pipe for the run"));
    if (!ok) {
        run_pipes_close(pipes->near);
        run_pipes_close(pipes->far);
    }
    return ok;
}

bool dialogue_start(struct session *session, struct error *error)
{
    struct dialogue *self = &session->dialogue;
    const struct run_setup *setup = &session->setup;
    target_watch_check(&session->target_watch);
    if (!defence_of(setup->policy)->reads_stdin)
        return FAIL(error, "a session needs a :target that reads its own input, and this is %s",
                    defence_of(setup->policy)->description);
    dialogue_drop(session);
    if (!open_pipes(&self->pipes, error))
        return false;
    struct request request = {.snippet = &(struct snippet){.input = setup->given_input},
                              .policy = setup->policy,
                              .settings = setup->settings,
                              .wants_interim = true};
    request.settings.timeout = TIMEOUT_SECONDS;
    self->exists = true;
    self->target = xstrdup(setup->rules_name);
    self->run.stamp = setup->changes;
    self->run.job =
        piped_run_start(self->engine, &request, &self->pipes, &self->run.coming.steps[0]);
    job_listen(self->run.job, (struct job_listener){on_done, on_interim, session});
    return true;
}

bool dialogue_is_stale(const struct session *session)
{
    return session->dialogue.exists && session->dialogue.run.stamp != session->setup.changes;
}

bool dialogue_send(struct dialogue *dialogue, const char *bytes, size_t len, struct error *error)
{
    struct dialogue_input *input = &dialogue->input;
    if (input->ends)
        return FAIL(error, "the session's input has been ended: :restart starts another");
    if (input->bytes.len + len > FILE_INPUT_LIMIT)
        return FAIL(error, "that would take the session's input past its limit of %zu MiB",
                    FILE_INPUT_LIMIT / MIB);
    buf_add(&input->bytes, bytes, len);
    return true;
}

/* A long line goes in several parts. */
static void send_part(struct dialogue *self)
{
    struct dialogue_input *input = &self->input;
    const char *next = input->bytes.data + input->sent;
    if (input->sent == input->echoed) {
        const char *end = memchr(next, '\n', input->bytes.len - input->sent);
        input->echoed = end ? (size_t)(end + 1 - input->bytes.data) : input->bytes.len;
        dialogue_log_add(&self->log, VOICE_USER, next, input->echoed - input->sent);
    }
    size_t len = input->echoed - input->sent;
    ssize_t sent = write(self->pipes.near[STDIN_FILENO], next, len < PIPE_BUF ? len : PIPE_BUF);
    input->sent += sent > 0 ? (size_t)sent : 0;
    input->is_unread = true;
}

static double send_what_is_due(struct dialogue *self, double now)
{
    struct dialogue_input *input = &self->input;
    bool has_more = input->sent < input->bytes.len;
    if (!self->run.peel.step_count || input->is_unread || self->pipes.near[STDIN_FILENO] < 0 ||
        !(has_more || input->ends))
        return 0;
    if (now < input->send_at)
        return input->send_at;
    if (has_more) {
        send_part(self);
    } else {
        fd_close(&self->pipes.near[STDIN_FILENO]);
        remark(self, "End of input.");
    }
    return 0;
}

double dialogue_tick(struct session *session, double now)
{
    struct dialogue *self = &session->dialogue;
    if (self->exists && strcmp(self->target, session->setup.rules_name) != 0)
        dialogue_drop(session);
    if (!self->run.job)
        return 0;
    self->read_at = self->read_at > now ? self->read_at : 0;
    double send_at = send_what_is_due(self, now);
    return self->read_at && (!send_at || self->read_at < send_at) ? self->read_at : send_at;
}

void dialogue_await(const struct dialogue *dialogue, struct pollfd fds[DIALOGUE_FD_COUNT])
{
    for (int stream = 0; stream < PIPED_STREAM_COUNT; stream++) {
        bool inward = stream == STDIN_FILENO;
        bool waits = dialogue->run.job && (inward ? dialogue->input.is_unread : !dialogue->read_at);
        fds[stream] = (struct pollfd){.fd = waits ? dialogue->pipes.near[stream] : -1,
                                      .events = inward ? POLLOUT : POLLIN};
    }
    fds[PIPED_STREAM_COUNT] = (struct pollfd){.fd = engine_fd(dialogue->engine), .events = POLLIN};
}

static bool has_many_lines_waiting(const struct dialogue_input *input)
{
    const char *at = input->bytes.data + input->sent;
    const char *end = input->bytes.data + input->bytes.len;
    for (int lines = 0; at && lines < PATIENT_LINES; lines++)
        at = (at = memchr(at, '\n', (size_t)(end - at))) ? at + 1 : NULL;
    return at;
}

void dialogue_react(struct dialogue *dialogue, const struct pollfd fds[DIALOGUE_FD_COUNT])
{
    struct dialogue_input *input = &dialogue->input;
    if (fds[STDIN_FILENO].revents) {
        bool hurries = input->sent < input->echoed || has_many_lines_waiting(input);
        input->is_unread = false;
        input->send_at = hurries ? 0 : clock_ms() + ANSWER_WAIT_MS;
    }
    for (int stream = STDERR_FILENO; stream >= STDOUT_FILENO; stream--)
        if (fds[stream].revents && read_output(dialogue, stream))
            dialogue->read_at = clock_ms() + READ_PAUSE_MS;
    if (fds[PIPED_STREAM_COUNT].revents || engine_timeout_ms(dialogue->engine) == 0)
        engine_dispatch(dialogue->engine, 0);
}

void dialogue_free(struct dialogue *dialogue)
{
    if (dialogue->run.job) {
        job_cancel(dialogue->run.job);
        hang_up(dialogue);
    }
    forget(dialogue);
    editor_free(&dialogue->line);
    strlist_free(&dialogue->typed);
}
