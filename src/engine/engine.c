/* The queue of runs, and the pool of workers that takes them. */
#include "engine/engine.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "engine/capacity.h"
#include "engine/preload.h"
#include "engine/worker.h"
#include "os/debug_log.h"
#include "protocol/result_message.h"

/* For each job: enough to keep the shipped profiles warm under both rule sets. */
#define WORKERS_A_JOB 6
#define ATTEMPTS 3
/* With no run for this long, there was time to prepare a child thoroughly. */
#define PAUSE_MS 20

struct ticket {
    struct job job;
    struct kept_request kept;
    struct result *result;
    bool queued;
    bool after_pause;
    struct worker *worker; /* that is running it; or NULL */
    int attempts;
    TAILQ_ENTRY(ticket) link;
};

struct pause {
    struct job job;
    uint64_t turn; /* the engine's, when it began */
    TAILQ_ENTRY(pause) link;
};

struct engine {
    struct worker_plan plan; /* what all workers share */
    unsigned jobs;
    unsigned crowd; /* how many may go on at once, of runs that only wait out their clock */
    double last_end_ms;
    int epoll;
    int wake;          /* makes `epoll` readable when the queue needs another look */
    double tick_at_ms; /* when the workers do; 0 if none is waited for */
    TAILQ_HEAD(, ticket) queue;
    TAILQ_HEAD(, pause) pauses;
    uint64_t turn; /* how many dispatches have begun */
    size_t pending;
    uint64_t runs_started;
    struct worker **workers;
    size_t worker_count;
    struct watchdog *dismissed;
    size_t dismissed_count;
    struct policy *default_policy;
    bool host_known;
    struct engine_host host;
};

static bool watch(struct engine *engine, int fd, struct worker *worker)
{
    struct epoll_event event = {EPOLLIN, {.ptr = worker}};
    return epoll_ctl(engine->epoll, EPOLL_CTL_ADD, fd, &event) == 0;
}

static bool open_descriptors(struct engine *engine, struct error *error)
{
    return ((engine->epoll = epoll_create1(EPOLL_CLOEXEC)) >= 0 &&
            (engine->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) >= 0 &&
            watch(engine, engine->wake, NULL)) ||
           FAIL_ERRNO(error, "cannot set up the engine's descriptors");
}

struct engine *engine_open(const struct engine_options *options, struct error *error)
{
    struct engine *engine = xcalloc(1, sizeof *engine);
    engine->plan = (struct worker_plan){
        .cell = options->cell, .sites = options->sites, .single_use = options->single_use};
    engine->jobs = options->jobs ? options->jobs : capacity_jobs(1);
    engine->crowd = options->jobs ? options->jobs : capacity_jobs(WORKERS_A_JOB);
    TAILQ_INIT(&engine->queue);
    TAILQ_INIT(&engine->pauses);
    engine->epoll = engine->wake = -1;
    if (capacity_open_files(&engine->plan.open_files, error) && open_descriptors(engine, error) &&
        capacity_landlock_abi(options->landlock_abi, &engine->plan.landlock_abi, error)) {
        debug_log("opens an engine: %u runs at once, %u open files, Landlock ABI %d", engine->jobs,
                  engine->plan.open_files, engine->plan.landlock_abi);
        return engine;
    }
    engine_close(engine);
    return NULL;
}

void request_keep(struct kept_request *kept, const struct request *request)
{
    kept->request = *request;
    kept->request.snippet = &kept->snippet;
    kept->request.question = kept->question = xstrdup_or_null(request->question);
    snippet_copy(&kept->snippet, request->snippet);
    policy_retain(request->policy);
}

void request_release(struct kept_request *kept)
{
    policy_release(kept->request.policy);
    snippet_free(&kept->snippet);
    free(kept->question);
    *kept = (struct kept_request){0};
}

static struct ticket *take_first(struct engine *engine)
{
    struct ticket *ticket = TAILQ_FIRST(&engine->queue);
    struct ticket *next = TAILQ_NEXT(ticket, link);
    TAILQ_REMOVE(&engine->queue, ticket, link);
    /* Already so, but the static analyser cannot follow the macro. */
    TAILQ_FIRST(&engine->queue) = next;
    ticket->queued = false;
    return ticket;
}

static void keep_ticking(struct engine *engine)
{
    if (!engine->tick_at_ms)
        engine->tick_at_ms = clock_ms() + WATCHDOG_TICK_MS;
}

/* However late it is, it counts as one tick: the front end may have been suspended. */
static void tick_if_due(struct engine *engine)
{
    if (engine_timeout_ms(engine) != 0)
        return;
    bool again = engine->dismissed_count > 0;
    for (size_t i = 0; i < engine->worker_count; i++)
        again |= worker_tick(engine->workers[i]);
    for (size_t i = 0; i < engine->dismissed_count; i++)
        watchdog_tick(&engine->dismissed[i]);
    engine->tick_at_ms = 0;
    if (again)
        keep_ticking(engine);
}

static void reap_dismissed(struct engine *engine)
{
    for (size_t i = engine->dismissed_count; i-- > 0;)
        if (watchdog_try_reap(&engine->dismissed[i]))
            engine->dismissed[i] = engine->dismissed[--engine->dismissed_count];
}

static void dismiss(struct engine *engine, struct worker *worker)
{
    size_t kept = 0;
    for (size_t i = 0; i < engine->worker_count; i++)
        if (engine->workers[i] != worker)
            engine->workers[kept++] = engine->workers[i];
    engine->worker_count = kept;
    epoll_ctl(engine->epoll, EPOLL_CTL_DEL, worker->process.socket, NULL);
    *ARRAY_PUSH(engine->dismissed, engine->dismissed_count) = worker_dismiss(worker);
    keep_ticking(engine);
}

static void await_dismissed(struct engine *engine)
{
    for (size_t before; (before = engine->dismissed_count) > 0;) {
        watchdog_await_end(&engine->dismissed[0]);
        reap_dismissed(engine);
        for (size_t i = 0; engine->dismissed_count == before && i < before; i++)
            watchdog_tick(&engine->dismissed[i]);
    }
}

void engine_close(struct engine *engine)
{
    if (!engine)
        return;
    while (!TAILQ_EMPTY(&engine->queue))
        job_cancel(&take_first(engine)->job);
    for (size_t i = 0; i < engine->worker_count; i++) {
        if (engine->workers[i]->ticket)
            job_cancel(&engine->workers[i]->ticket->job);
        *ARRAY_PUSH(engine->dismissed, engine->dismissed_count) =
            worker_dismiss(engine->workers[i]);
    }
    await_dismissed(engine);
    fd_close(&engine->epoll);
    fd_close(&engine->wake);
    policy_release(engine->default_policy);
    free(engine->workers);
    free(engine->dismissed);
    free(engine);
}

static struct worker *hire(struct engine *engine, const struct request *request,
                           struct error *error)
{
    struct worker *stalest = NULL;
    for (size_t i = 0; i < engine->worker_count; i++) {
        struct worker *worker = engine->workers[i];
        if (!worker->ticket && (!stalest || worker->last_used < stalest->last_used))
            stalest = worker;
    }
    if (stalest && engine->worker_count >= (size_t)engine->jobs * WORKERS_A_JOB)
        dismiss(engine, stalest);

    struct worker_plan plan = engine->plan;
    plan.policy = request->policy;
    plan.settings = request->settings;
    struct worker *worker = preload_read_scripts(plan.settings.preload, &plan.preloads, error)
                                ? worker_start(&plan, error)
                                : NULL;
    buf_free(&plan.preloads);
    if (!worker)
        return NULL;
    *ARRAY_PUSH(engine->workers, engine->worker_count) = worker;
    if (watch(engine, worker->process.socket, worker))
        return worker;
    error_set_errno(error, "cannot watch a worker");
    dismiss(engine, worker);
    return NULL;
}

/* Starts queued runs while there is room. False if the first of them can get no worker. */
static bool start_runs(struct engine *engine, struct error *error)
{
    for (struct ticket *ticket; (ticket = TAILQ_FIRST(&engine->queue));) {
        size_t busy = 0;
        bool all_wait = ticket->kept.request.outlasts_clock;
        struct worker *chosen = NULL;
        for (size_t i = 0; i < engine->worker_count; i++) {
            struct worker *worker = engine->workers[i];
            busy += worker->ticket != NULL;
            all_wait &= !worker->ticket || worker->ticket->kept.request.outlasts_clock;
            if (!worker->ticket && worker_suits(worker, &ticket->kept.request) &&
                (!chosen || chosen->cancelling))
                chosen = worker;
        }
        /* A cancelled run ends sooner than a new worker starts. */
        if (busy >= (all_wait ? engine->crowd : engine->jobs) || (chosen && chosen->cancelling))
            break;
        chosen = chosen ? chosen : hire(engine, &ticket->kept.request, error);
        if (!chosen)
            return false;
        chosen->ticket = take_first(engine);
        ticket->worker = chosen;
        ticket->attempts++;
        chosen->last_used = ++engine->runs_started;
        worker_order(chosen, &ticket->kept.request, ticket->after_pause);
        keep_ticking(engine);
    }
    return true;
}

/* For the callers that may not call back: a failure is met again in engine_dispatch. */
static void start_runs_or_wake(struct engine *engine)
{
    if (!start_runs(engine, IGNORE_ERROR))
        eventfd_write(engine->wake, 1);
}

static void withdraw(void *context)
{
    struct ticket *ticket = context;
    struct engine *engine = ticket->job.engine;
    if (ticket->worker)
        worker_cancel(ticket->worker);
    if (ticket->queued)
        TAILQ_REMOVE(&engine->queue, ticket, link);
    /* What was queued behind it starts at the next dispatch, unless it is cancelled too. */
    if (ticket->worker || ticket->queued)
        eventfd_write(engine->wake, 1);
    engine->pending--;
    engine->last_end_ms = clock_ms();
    request_release(&ticket->kept);
}

struct job *job_run(struct engine *engine, const struct request *request, struct result *result)
{
    struct ticket *ticket = job_new(engine, sizeof *ticket, withdraw);
    *result = (struct result){0};
    ticket->result = result;
    ticket->queued = true;
    ticket->after_pause =
        !engine->pending && engine->last_end_ms && clock_ms() - engine->last_end_ms >= PAUSE_MS;
    request_keep(&ticket->kept, request);
    ticket->kept.request.settings.preload = preload_for(request);
    TAILQ_INSERT_TAIL(&engine->queue, ticket, link);
    engine->pending++;
    start_runs_or_wake(engine);
    return &ticket->job;
}

static void drop_pause(void *context)
{
    struct pause *pause = context;
    TAILQ_REMOVE(&pause->job.engine->pauses, pause, link);
}

struct job *job_pause(struct engine *engine)
{
    struct pause *pause = job_new(engine, sizeof *pause, drop_pause);
    pause->turn = engine->turn;
    TAILQ_INSERT_TAIL(&engine->pauses, pause, link);
    eventfd_write(engine->wake, 1);
    return &pause->job;
}

/* One that begins during a dispatch is left for the next. */
static void end_a_pause(struct engine *engine)
{
    struct pause *pause = TAILQ_FIRST(&engine->pauses);
    if (pause && pause->turn < engine->turn)
        job_end(&pause->job, true);
    if (!TAILQ_EMPTY(&engine->pauses))
        eventfd_write(engine->wake, 1);
}

static bool take_result(struct ticket *ticket, const struct message *message)
{
    result_free(ticket->result);
    return result_unpack(&message->body, ticket->result, &ticket->job.error);
}

static void hear_from(struct engine *engine, struct worker *worker)
{
    struct message message;
    worker_hear(worker, &message);
    if (message.type == FROM_WORKER_HOST)
        engine->host_known = message_unpack(&message, &engine->host, sizeof engine->host);
    if (message.type == FROM_WORKER_INTERIM && worker->ticket &&
        take_result(worker->ticket, &message))
        job_show_progress(&worker->ticket->job, (struct job_progress){0});
    if (message.type == FROM_WORKER_HOST || message.type == FROM_WORKER_ALIVE ||
        message.type == FROM_WORKER_INTERIM) {
        message_free(&message);
        return;
    }
    struct ticket *ticket = worker->ticket;
    if (ticket)
        ticket->worker = NULL;
    worker->ticket = NULL;
    worker->cancelling = false;
    if (message.type == FROM_WORKER_LOST || message.type == FROM_WORKER_FATAL)
        dismiss(engine, worker);

    /* A run has no effect outside its cell, so one that was cut short can be made again. A piped
     * one has used up its input. */
    if (ticket && message.type == FROM_WORKER_LOST && ticket->attempts < ATTEMPTS &&
        !ticket->kept.request.piped_streams) {
        debug_log("queues the lost run again, after attempt %d of %d", ticket->attempts, ATTEMPTS);
        TAILQ_INSERT_HEAD(&engine->queue, ticket, link);
        ticket->queued = true;
    } else if (ticket) {
        /* The worker can be running the next while we deal with this one. */
        start_runs_or_wake(engine);
        struct error *error = &ticket->job.error;
        job_end(&ticket->job, message.type == FROM_WORKER_RESULT
                                  ? take_result(ticket, &message)
                                  : FAIL(error, "%s", buf_text(&message.body)));
    }
    message_free(&message);
}

static bool start_runs_or_fail_them(struct engine *engine)
{
    struct error error;
    bool all_well = true;
    while (!start_runs(engine, &error)) {
        struct job *job = &take_first(engine)->job;
        job->error = error;
        job_end(job, false);
        all_well = false;
    }
    return all_well;
}

/* For when no answer can be waited for. Only one, as its callback may change the pool. */
static void fail_a_run(struct engine *engine)
{
    for (size_t i = 0; i < engine->worker_count; i++) {
        struct worker *worker = engine->workers[i];
        struct ticket *ticket = worker->ticket;
        if (!ticket && !worker->cancelling)
            continue;
        if (ticket) {
            error_set_errno(&ticket->job.error, "cannot wait for a worker");
            ticket->worker = NULL;
        }
        dismiss(engine, worker);
        if (ticket)
            job_end(&ticket->job, false);
        return;
    }
}

void engine_dispatch(struct engine *engine, int timeout_ms)
{
    engine->turn++;
    if (!start_runs_or_fail_them(engine))
        timeout_ms = 0;
    timeout_ms = clock_sooner(timeout_ms, engine_timeout_ms(engine));
    /* One at a time: a callback may cause any other worker to be dismissed. */
    struct epoll_event event;
    for (size_t turn = 0; turn <= engine->jobs; turn++) {
        int ready = epoll_wait(engine->epoll, &event, 1, turn ? 0 : timeout_ms);
        if (ready < 0 && errno != EINTR)
            fail_a_run(engine);
        if (ready != 1)
            break;
        eventfd_t count;
        if (event.data.ptr)
            hear_from(engine, event.data.ptr);
        else
            eventfd_read(engine->wake, &count);
        start_runs_or_fail_them(engine);
    }
    reap_dismissed(engine);
    tick_if_due(engine);
    end_a_pause(engine);
}

int engine_fd(const struct engine *engine)
{
    return engine->epoll;
}

int engine_timeout_ms(const struct engine *engine)
{
    if (!engine->tick_at_ms)
        return -1;
    double left = engine->tick_at_ms - clock_ms();
    return left > 0 ? (int)left + 1 : 0;
}

size_t engine_pending(const struct engine *engine)
{
    return engine->pending;
}

size_t engine_site_count(const struct engine *engine)
{
    return engine->plan.sites.count;
}

struct policy *engine_default_policy(struct engine *engine, struct error *error)
{
    if (!engine->default_policy)
        engine->default_policy = policy_load(POLICY_DEFAULT_PROFILE, NULL, error);
    return engine->default_policy;
}

unsigned engine_jobs(const struct engine *engine)
{
    return engine->jobs;
}

static bool ask_host(struct engine *engine, struct error *error)
{
    struct worker *scout = worker_start(&engine->plan, error);
    if (!scout)
        return false;
    struct message message;
    worker_hear(scout, &message);
    if (message.type != FROM_WORKER_HOST)
        error_set(error, "%s", buf_text(&message.body));
    else
        engine->host_known = message_unpack(&message, &engine->host, sizeof engine->host);
    message_free(&message);
    dismiss(engine, scout);
    return engine->host_known;
}

bool engine_host(struct engine *engine, struct engine_host *host, struct error *error)
{
    if (!engine->host_known && !ask_host(engine, error))
        return false;
    *host = engine->host;
    return true;
}
