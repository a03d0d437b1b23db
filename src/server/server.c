#include "server/server.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "server/listener.h"
#include "server/peer_user.h"
#include "server/service.h"

#define DESCRIPTORS_PER_WORKER 2
#define OTHER_DESCRIPTORS 32

static volatile sig_atomic_t stop_requests;

static void on_stop_signal(int number)
{
    (void)number;
    stop_requests++;
}

static sigset_t stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

static void catch_stop_signals(void)
{
    struct sigaction action = {
        .sa_handler = on_stop_signal, .sa_mask = stop_signals(), .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

static bool reserve_descriptors(const struct service *service, struct error *error)
{
    rlim_t needed = service_connection_limit(service) + OTHER_DESCRIPTORS +
                    (rlim_t)engine_jobs(service->engine) * DESCRIPTORS_PER_WORKER;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return true;
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           FAIL(error,
                "the service needs %lu open files and may have %lu: raise `ulimit -n`, or "
                "lower --queue",
                (unsigned long)needed, (unsigned long)limit.rlim_max);
}

static bool can_tell_users_apart(const struct server_options *options,
                                 const struct listener *listener, struct error *error)
{
    struct error why;
    return !options->is_private || peer_user_probe(listener->fd, &why) ||
           FAIL(error,
                "cannot keep other users out: %s; give --token-file FILE, or --host %s to admit "
                "every user of this machine",
                why.message, options->host);
}

/* One run on each worker, so that a host that cannot apply a layer is refused now, not at the first
 * request. */
static bool warm_up(const struct service *service, struct error *error)
{
    char text[] = "pass";
    struct request request = service->options->request;
    request.snippet = &(struct snippet){.text = text, .len = sizeof text - 1};
    size_t count = engine_jobs(service->engine);
    struct {
        struct job *job;
        struct result result;
    } *runs = xcalloc(count, sizeof *runs);
    for (size_t i = 0; i < count; i++)
        runs[i].job = job_run(service->engine, &request, &runs[i].result);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok =
            job_wait_watching(runs[i].job, NULL, NULL, &stop_requests, ok ? error : IGNORE_ERROR) &&
            ok;
        result_free(&runs[i].result);
    }
    free(runs);
    return ok;
}

static bool announce(const struct service *service, const struct listener *listener,
                     struct error *error)
{
    const struct server_options *options = service->options;
    const struct policy *policy = options->request.policy;
    struct engine_host host;
    if (!engine_host(service->engine, &host, error))
        return false;
    if (*host.why_reduced.message)
        options->say("using the reduced cell: %s", host.why_reduced.message);
    if (host.runs_as_root)
        options->say("snippets run as uid 0: see gauntlet doctor");
    for (size_t i = 0; i < LAYER_COUNT; i++)
        if ((options->request.settings.off | options->request.settings.observe) & LAYER_BIT(i))
            options->say("the %s layer stops nothing, for every request", layer_names[i]);
    if (!service->control.is_private && !service->control.token)
        options->say("there is no token, so %s can run code: see --token-file",
                     listener->loopback ? "every user of this machine"
                                        : "whoever can reach this address");
    options->say("listening on http://%s (profile %s, rules %s, %s cell, workers: %u)",
                 listener->address, policy->profile.origin.label, policy->rules.origin.label,
                 cell_names[host.cell], engine_jobs(service->engine));
    return true;
}

/* Returns when there is work, or more stop signals than `seen` have come. The signals are blocked
 * only here, so that no worker is forked with them blocked. */
static bool wait_for_work(struct service *service, struct MHD_Daemon *daemon, int seen,
                          struct error *error)
{
    int timeout_ms =
        clock_sooner(clients_cut_late(&service->clients), engine_timeout_ms(service->engine));
    MHD_UNSIGNED_LONG_LONG http_ms;
    if (mhd.get_timeout(daemon, &http_ms) == MHD_YES)
        timeout_ms = clock_sooner(timeout_ms, http_ms < 1000 ? (int)http_ms : 1000);
    struct pollfd fds[] = {
        {.fd = mhd.get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, .events = POLLIN},
        {.fd = engine_fd(service->engine), .events = POLLIN},
        {.fd = findings_log_is_behind(&service->findings) ? service->findings.fd : -1,
         .events = POLLOUT},
    };
    struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
    sigset_t signals = stop_signals();
    sigset_t usual;
    sigprocmask(SIG_BLOCK, &signals, &usual);
    bool ok = stop_requests != seen ||
              ppoll(fds, ARRAY_LEN(fds), timeout_ms < 0 ? NULL : &timeout, &usual) >= 0 ||
              errno == EINTR || FAIL_ERRNO(error, "cannot wait for requests");
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return ok;
}

static void stop_listening(struct service *service, struct MHD_Daemon *daemon)
{
    service->stopping = true;
    int listener = mhd.quiesce_daemon(daemon);
    fd_close(&listener);
    service->options->say("stopping; runs to finish first: %zu", engine_pending(service->engine));
}

/* Gives the log's reader as long as any client. */
static bool finish_log(struct service *service, struct error *error)
{
    struct findings_log *findings = &service->findings;
    double deadline = clock_ms() + service->clients.patience_ms;
    for (double left; findings_log_is_behind(findings) && stop_requests < 2 &&
                      (left = deadline - clock_ms()) > 0;) {
        poll(&(struct pollfd){.fd = findings->fd, .events = POLLOUT}, 1, (int)left + 1);
        findings_log_flush(findings);
    }
    if (*findings->failure.message)
        return FAIL(error, "%s", findings->failure.message);
    return !findings_log_is_behind(findings) ||
           FAIL(error, "the log is not being read: its last %zu bytes are lost",
                findings->backlog.len - findings->written);
}

static bool serve(struct service *service, struct MHD_Daemon *daemon, struct error *error)
{
    for (int seen; (seen = stop_requests) < 2;) {
        engine_dispatch(service->engine, 0);
        mhd.run(daemon);
        findings_log_flush(&service->findings);
        if (!service->stopping && (seen || *service->findings.failure.message))
            stop_listening(service, daemon);
        if (service->stopping && LIST_EMPTY(&service->exchanges))
            return finish_log(service, error);
        if (!wait_for_work(service, daemon, seen, error))
            return false;
    }
    return FAIL(error, "stopped by a second signal; runs cut short: %zu",
                engine_pending(service->engine));
}

bool server_run(struct engine *engine, const struct server_options *options, struct error *error)
{
    char *token = options->token_path ? access_read_token(options->token_path, error) : NULL;
    if (options->token_path && !token)
        return false;
    struct service service = {.options = options,
                              .engine = engine,
                              .control = {.names = &options->host_names,
                                          .token = token,
                                          .is_private = options->is_private,
                                          .user = geteuid()},
                              .capacity = engine_jobs(engine) + options->queue};
    struct listener listener = {.fd = -1};
    catch_stop_signals();
    bool ok = mhd_load(error) &&
              findings_log_open(&service.findings, options->log_path, options->log_class, error) &&
              reserve_descriptors(&service, error) &&
              listener_open(&listener, options->host, options->port, error) &&
              can_tell_users_apart(options, &listener, error) && warm_up(&service, error);
    bool starts = ok && !stop_requests;
    service.control.loopback = listener.loopback;
    struct MHD_Daemon *daemon = starts && announce(&service, &listener, error)
                                    ? service_start(&service, listener.fd, error)
                                    : NULL;
    ok = starts ? daemon && serve(&service, daemon, error) : ok;
    if (daemon)
        service_stop(&service, daemon);
    else
        fd_close(&listener.fd);
    findings_log_close(&service.findings);
    free(token);
    return ok;
}
