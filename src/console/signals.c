#include "console/signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>

#include "base/clock.h"
#include "console/session/session.h"

static const int noted[] = {SIGINT, SIGTSTP, SIGCONT, SIGWINCH};
static const int ending[] = {SIGTERM, SIGHUP, SIGQUIT};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

static volatile sig_atomic_t arrived[NSIG];
static volatile sig_atomic_t unseen; /* something arrived that no wait has returned for */
static void (*before_crash)(void);
static int wait_failure; /* an errno */

static void note(int number)
{
    arrived[number] = unseen = 1;
}

/* The signal is blocked until its handler returns, and then does what it would have done. */
static void crash(int number)
{
    before_crash();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static void handle(const int *numbers, size_t count, void (*handler)(int))
{
    for (size_t i = 0; i < count; i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
                  NULL);
}

void signals_catch(void (*last_words)(void))
{
    before_crash = last_words;
    handle(noted, ARRAY_LEN(noted), note);
    handle(ending, ARRAY_LEN(ending), note);
    handle(crashes, ARRAY_LEN(crashes), crash);
}

bool signals_take(int number)
{
    if (!arrived[number])
        return false;
    arrived[number] = 0;
    return true;
}

int signals_ending(void)
{
    for (size_t i = 0; i < ARRAY_LEN(ending); i++)
        if (arrived[ending[i]])
            return ending[i];
    return wait_failure ? -1 : 0;
}

bool signals_check(struct error *error)
{
    errno = wait_failure;
    return !wait_failure || FAIL_ERRNO(error, "cannot wait for keys and runs");
}

/* The whole group, as the terminal would do it: the shell may be waiting for make, not for us. */
void signals_suspend(void)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    signals_take(SIGCONT);
}

bool signals_wait(struct session *session, int fd, int timeout_ms)
{
    enum { DIALOGUE = 3 };
    struct pollfd fds[DIALOGUE + DIALOGUE_FD_COUNT] = {
        {.fd = fd, .events = POLLIN},
        {.fd = engine_fd(session->run_engine), .events = POLLIN},
        {.fd = engine_fd(session->engine), .events = POLLIN}};
    timeout_ms = clock_sooner(timeout_ms, clock_sooner(engine_timeout_ms(session->run_engine),
                                                       engine_timeout_ms(session->engine)));
    timeout_ms = clock_sooner(timeout_ms, engine_timeout_ms(session->dialogue.engine));
    dialogue_await(&session->dialogue, fds + DIALOGUE);
    struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    if (!unseen && ppoll(fds, ARRAY_LEN(fds), timeout_ms < 0 ? NULL : &timeout, &usual) < 0 &&
        errno != EINTR)
        wait_failure = errno;
    unseen = 0;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    dialogue_react(&session->dialogue, fds + DIALOGUE);
    if (fds[1].revents || engine_timeout_ms(session->run_engine) == 0)
        engine_dispatch(session->run_engine, 0);
    if (fds[2].revents || engine_timeout_ms(session->engine) == 0)
        engine_dispatch(session->engine, 0);
    return fds[0].revents;
}
