#include "supervisor/interim.h"

#include <poll.h>

#include "base/clock.h"
#include "os/message.h"
#include "protocol/result_message.h"
#include "supervisor/target/control.h"
#include "supervisor/verdict.h"

/* Between two messages, so that a run cannot keep its supervisor busy with them. */
#define PAUSE_MS 50
/* Of each kind of record. A message then fits a socket that polls as writable. */
#define RECORDS_SENT 32

static size_t count_evidence(const struct run *run)
{
    const struct result *result = &run->result;
    size_t count = result->breach_count + result->note_count;
    for (size_t i = 0; i < result->event_count; i++)
        count += result->events[i].count;
    for (size_t i = 0; i < ARRAY_LEN(run->output.streams); i++)
        for (enum secret secret = 0; secret < SECRET_COUNT; secret++)
            count += secret_search_count(&run->output.streams[i].searches[secret]);
    return count;
}

/* Keeps the first few, and the first of each kind. The others move behind them. */
static void cut_breaches(struct result *result)
{
    unsigned kinds = 0;
    size_t kept = 0;
    for (size_t i = 0; i < result->breach_count; i++) {
        struct breach breach = result->breaches[i];
        if (kept < RECORDS_SENT || !(kinds & 1U << breach.kind)) {
            result->breaches[i] = result->breaches[kept];
            result->breaches[kept++] = breach;
        }
        kinds |= 1U << breach.kind;
    }
    result->breach_count = kept;
}

static void send_result(struct run *run, int engine)
{
    struct result result;
    verdict_so_far(run, &result);
    struct result first = result;
    cut_breaches(&first);
    first.event_count = first.event_count < RECORDS_SENT ? first.event_count : RECORDS_SENT;
    first.note_count = first.note_count < RECORDS_SENT ? first.note_count : RECORDS_SENT;
    struct message message = {.type = FROM_WORKER_INTERIM};
    result_pack(&message.body, &first);
    message_send(engine, &message);
    message_free(&message);
    result_free(&result);
}

int interim_report(struct interim *interim, struct run *run, int engine)
{
    if (!run || !run_has_started(run) || run->end.begun || control_is_setting_up(run) ||
        run->server->containment.is_trying)
        return -1;
    size_t evidence = count_evidence(run);
    if (interim->begun && evidence == interim->evidence)
        return -1;
    double now = clock_ms();
    if (now < interim->sent_ms + PAUSE_MS)
        return (int)(interim->sent_ms + PAUSE_MS - now) + 1;
    if (poll(&(struct pollfd){.fd = engine, .events = POLLOUT}, 1, 0) <= 0)
        return PAUSE_MS;
    send_result(run, engine);
    *interim = (struct interim){.begun = true, .evidence = evidence, .sent_ms = now};
    return -1;
}
