#include "supervisor/cell/cell.h"
#include "policy/target_flag.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"
#include "layers/cell/site_view.h"
#include "os/install.h"
#include "os/message.h"
#include "os/remote.h"
#include "protocol/guest_protocol.h"
#include "supervisor/cell/privileges.h"
#include "supervisor/cell/root.h"

#define NAMESPACES                                                                                 \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS)

const char *cell_python_prefix(enum cell_kind kind)
{
    return kind == CELL_FULL && strcmp(PYTHON_PREFIX, "/usr") != 0 ? ROOT_PYTHON : PYTHON_PREFIX;
}

struct places cell_places(const struct cell *cell, const char *scratch)
{
    return (struct places){cell_python_prefix(cell->kind), scratch, &cell->sites, cell->python};
}

/* PYTHONPATH is for the interpreters that it starts. */
static void add_variables_of_target(struct strlist *environment, const struct cell *cell)
{
    const struct target *target = cell->target;
    struct buf path = {0};
    if (target && !cell->defence->reads_stdin)
        buf_puts(&path, ":" TARGET_FOLDER);
    for (size_t i = 0; target && i < cell->sites.count; i++)
        buf_printf(&path, ":%s", cell->sites.items[i]);
    if (path.len > 0)
        strlist_take(environment, xasprintf("PYTHONPATH=%s", path.data + 1));
    buf_free(&path);
    for (size_t i = 0; target && i < target->flag_variables.count; i++) {
        int len =
            target->flag_text ? (int)target_flag_value_length(target->flag_text) : DECOY_FLAG_LEN;
        strlist_take(environment, xasprintf("%s=%0*d", target->flag_variables.items[i], len, 0));
    }
}

/* Where a folder of --site is found inside, before it has its view. */
static const char *whole_site(const struct cell *cell, size_t index)
{
    return (cell->kind == CELL_FULL ? &cell->sites : cell->host_sites)->items[index];
}

/* The start of PATH, so that a target which starts "python3" gets the one that it runs in. */
static const char *folders_of_python(const struct cell *cell)
{
    const struct python *python = cell->python;
    if (python)
        return python_is_venv(python) ? PYTHON_CELL_VENV "/bin:" PYTHON_CELL_PREFIX "/bin:"
                                      : PYTHON_CELL_PREFIX "/bin:";
    bool is_moved = strcmp(cell_python_prefix(cell->kind), ROOT_PYTHON) == 0;
    return cell->target && is_moved ? ROOT_PYTHON "/bin:" : "";
}

void cell_add_observer(const struct cell *cell, const char *part, struct strlist *environment)
{
    struct buf value = {0};
    buf_printf(&value, OBSERVER_VARIABLE "=%s:%s", part, cell_python_prefix(cell->kind));
    for (size_t i = 0; i < cell->sites.count; i++)
        buf_printf(&value, ":%s", cell->sites.items[i]);
    strlist_take(environment, buf_take(&value));
    strlist_add(environment, "LD_PRELOAD=" CELL_OBSERVER);
}

/* It never gets to run the target's file: the observer takes over. An interpreter that cannot take
 * the observer is started for each snippet, by a fork of the default one. Output is unbuffered, so
 * that what comes before a time-out is kept. */
static void execute_python(const struct cell *cell, struct strlist *environment)
{
    struct strlist arguments = {0};
    strlist_take(&arguments,
                 cell->python && cell->python->observable
                     ? xstrdup(cell->python->program)
                     : xasprintf("%s/bin/python" PYTHON_VERSION, cell_python_prefix(cell->kind)));
    strlist_add_words(&arguments, "-I -B -u -X utf8");
    strlist_take(&arguments, xasprintf(TARGET_FOLDER "/%s", cell->target->entry));
    strlist_take(&arguments, NULL);
    add_variables_of_target(environment, cell);
    cell_add_observer(cell, OBSERVER_SERVES, environment);
    strlist_take(environment, NULL);
    execve(arguments.items[0], arguments.items, environment->items);
}

static void execute_guest(const struct cell *cell, int guest)
{
    enum cell_kind kind = cell->kind;
    bool full = kind == CELL_FULL;
    const char *prefix = cell_python_prefix(kind);
    struct strlist arguments = {0};
    strlist_add(&arguments, "gauntlet-python");
    strlist_add(&arguments, prefix);
    for (size_t i = 0; i < cell->host_sites->count; i++)
        strlist_add(&arguments, whole_site(cell, i));
    strlist_take(&arguments, NULL);
    const char *const variables[] = {
        xasprintf("PATH=%s/usr/bin:/bin", folders_of_python(cell)),
        full ? "HOME=/tmp" : "HOME=.",
        full ? "TMPDIR=/tmp" : "TMPDIR=.",
        "LANG=C.UTF-8",
        "TZ=UTC",
        /* So that OpenSSL looks for none of the host's files. */
        "OPENSSL_CONF=",
        "SSL_CERT_FILE=/usr/lib/no-certificates",
        xasprintf("PYTHONTZPATH=/usr/share/zoneinfo:%s/share/zoneinfo", prefix),
        /* There is no display, and Debian's matplotlib insists on a file of settings. */
        "MPLBACKEND=Agg",
        "MATPLOTLIBRC=/dev/null",
        /* Under a limit on address space, more threads or arenas fail, spin or crash. */
        "OPENBLAS_NUM_THREADS=1",
        "OMP_NUM_THREADS=1",
        "MALLOC_ARENA_MAX=1",
        xasprintf(DECOY_PID_NAME "=%d", full ? CELL_DECOY_PID : getpid()),
        /* A placeholder: only what is overwritten in place shows in /proc/self/environ. */
        xasprintf(DECOY_SECRET_NAME "=%0*d", DECOY_SECRET_LEN, 0),
    };
    struct strlist environment = {0};
    for (size_t i = 0; i < ARRAY_LEN(variables); i++)
        strlist_add(&environment, variables[i]);
    if (cell->target) {
        execute_python(cell, &environment);
        return;
    }
    strlist_take(&environment, NULL);
    fexecve(guest, arguments.items, environment.items);
}

static bool check_sites(const struct cell *cell, struct error *error)
{
    for (size_t i = 0; i < cell->host_sites->count; i++)
        if (access(whole_site(cell, i), R_OK | X_OK) != 0)
            return FAIL_ERRNO(error,
                              "--site: root's runs belong to nobody, so every user must be able to "
                              "read %s%s",
                              cell->host_sites->items[i],
                              cell->kind == CELL_FULL ? "" : " and to enter the folders above it");
    return true;
}

/* Returns only on failure. `guest` is -1 for the full cell, which opens it through a mount. */
static void become_server(const struct cell *cell, const char *guest_path, int guest,
                          struct error *error)
{
    struct message go;
    if (!message_receive(SERVER_SOCKET, 0, &go))
        _exit(1);
    if (go.type != MESSAGE_GO)
        return;
    bool full = cell->kind == CELL_FULL;
    struct python_mounts python = {.python = cell->python};
    umask(022);
    if (full
            ? !root_enter(guest_path, cell, &guest, &python, error)
            : chdir(cell->home.path) != 0 && !FAIL_ERRNO(error, "cannot enter %s", cell->home.path))
        return;
    int null = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(null, STDIN_FILENO);
    if (!privileges_for_server(full, error))
        return;
    /* After the last change of user, which clears it. If the supervisor has died by now, the server
     * ends at its first read. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    message_send_bytes(SERVER_SOCKET, MESSAGE_BUILT, NULL, 0);
    /* Afterwards, so that it is not taken for a host that refuses this kind of cell. */
    if (!check_sites(cell, error) || !python_mounts_finish(&python, error))
        return;
    for (size_t i = 0; full && i < cell->sites.count; i++)
        if (!site_view_mount(cell->sites.items[i], error))
            return;
    execute_guest(cell, guest);
    error_set_errno(error, "cannot start %s", cell->target ? "the target's Python" : guest_path);
}

static _Noreturn void run_server_side(const struct cell *cell, int socket, int complaints,
                                      const char *guest_path, int guest)
{
    enum { GUEST = SERVER_SOCKET + 1 };
    dup2(complaints, STDOUT_FILENO);
    dup2(complaints, STDERR_FILENO);
    dup2(socket, SERVER_SOCKET);
    if (guest >= 0 && guest != GUEST)
        guest = dup3(guest, GUEST, O_CLOEXEC);
    closefrom(guest < 0 ? GUEST : GUEST + 1);
    struct error error = {""};
    become_server(cell, guest_path, guest, &error);
    message_send_bytes(SERVER_SOCKET, MESSAGE_FAILURE, error.message, strlen(error.message));
    _exit(1);
}

bool cell_runs_as_root(const struct cell *cell)
{
    return cell->uid == 0;
}

static bool is_stopped(pid_t pid)
{
    struct buf status = {0};
    bool stopped = proc_read(pid, "status", &status) && strstr(buf_text(&status), "\nState:\tT");
    buf_free(&status);
    return stopped;
}

void cell_rouse(const struct cell *cell)
{
    if (cell->server_pid <= 0)
        return;
    child_continue(cell->server_pid);
    char *name = xasprintf("task/%d/children", cell->server_pid);
    struct buf children = {0};
    proc_read(cell->server_pid, name, &children);
    char *rest = children.data;
    for (pid_t pid; rest && (pid = (pid_t)strtol(rest, &rest, 10)) > 0;)
        if (is_stopped(pid))
            kill(pid, SIGCONT);
    buf_free(&children);
    free(name);
}

void cell_await(const struct cell *cell, int socket)
{
    while (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, WATCHDOG_TICK_MS) == 0)
        cell_rouse(cell);
}

/* One that cannot go on says why before it ends; one that ends in silence was killed. */
static bool await_built(struct cell *cell, bool mapped, struct error *error)
{
    struct message answer = {0};
    message_send_bytes(cell->socket, mapped ? MESSAGE_GO : MESSAGE_FAILURE, NULL, 0);
    cell_await(cell, cell->socket);
    cell->lost = !message_receive(cell->socket, KIB, &answer);
    if (cell->lost)
        error_set(error, "the process that builds the cell was killed");
    else if (mapped && answer.type != MESSAGE_BUILT)
        error_set(error, "%s", buf_text(&answer.body));
    bool built = answer.type == MESSAGE_BUILT;
    message_free(&answer);
    return built;
}

static void place_sites(struct cell *cell)
{
    if (cell->kind == CELL_REDUCED)
        cell->sites = site_view_places(cell->host_sites, cell->home.path);
    for (size_t i = 0; cell->kind == CELL_FULL && i < cell->host_sites->count; i++)
        strlist_take(&cell->sites, xasprintf(ROOT_SITES "/%zu", i + 1));
}

static bool launch(struct cell *cell, const char *guest_path, int guest, struct error *error)
{
    int ends[2] = {-1, -1};
    int complaints[2] = {-1, -1};
    bool full = cell->kind == CELL_FULL;
    bool ok = (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
               pipe2(complaints, O_CLOEXEC | O_NONBLOCK) == 0) ||
              FAIL_ERRNO(error, "cannot make the fork server's descriptors");
    place_sites(cell);
    cell->socket = ends[0];
    cell->complaints = complaints[0];
    cell->uid = geteuid();
    cell->gid = getegid();
    pid_t pid = ok ? (pid_t)syscall(SYS_clone, (full ? NAMESPACES : 0) | SIGCHLD, 0, 0, 0, 0) : -1;
    if (pid == 0)
        run_server_side(cell, ends[1], complaints[1], guest_path, guest);
    ok = ok && (pid > 0 || FAIL_ERRNO(error, full ? "cannot create user namespaces"
                                                  : "cannot start the fork server"));
    cell->server_pid = ok ? pid : 0;
    fd_close(&ends[1]);
    fd_close(&complaints[1]);
    return ok && await_built(cell, !full || privileges_map_user(pid, &cell->uid, &cell->gid, error),
                             error);
}

static bool start_reduced(struct cell *cell, const char *guest_path, int landlock_abi,
                          struct error *error)
{
    if (landlock_abi < 1)
        return FAIL(error,
                    "the reduced cell needs Landlock, which this kernel lacks or has switched "
                    "off (Linux 5.13 or later, with landlock in the lsm= boot option)");
    int guest = open(guest_path, O_PATH | O_CLOEXEC);
    if (guest < 0)
        return FAIL_ERRNO(error, "cannot open %s", guest_path);
    privileges_leave_root();
    cell->kind = CELL_REDUCED;
    bool ok = scratch_home_open(&cell->home, error) && launch(cell, guest_path, guest, error);
    close(guest);
    return ok;
}

bool cell_start(struct cell *cell, const struct worker_plan *plan, struct error *error)
{
    enum cell_kind wanted = plan->cell;
    const struct target *target = plan->policy ? plan->policy->rules.target : NULL;
    *cell = (struct cell){.kind = CELL_FULL,
                          .target = target,
                          .python = plan->policy ? policy_python(plan->policy) : NULL,
                          .defence = plan->policy ? defence_of(plan->policy) : NULL,
                          .host_sites = &plan->sites,
                          .socket = -1,
                          .complaints = -1};
    char *guest_path = install_guest_path(target ? INSTALLED_OBSERVER : INSTALLED_GUEST, error);
    if (!guest_path)
        return false;
    bool ok = wanted == CELL_REDUCED ? FAIL(&cell->why_reduced, "it was asked for with --cell")
                                     : launch(cell, guest_path, -1, &cell->why_reduced);
    if (cell->lost) {
        *error = cell->why_reduced;
    } else if (!ok && target) {
        error_set(error,
                  "a target runs only in the full cell, which is not in use because: %s (see "
                  "gauntlet doctor)",
                  cell->why_reduced.message);
    } else if (!ok && wanted == CELL_FULL) {
        error_set(error, "cannot build the full cell: %s (gauntlet doctor names the cure)",
                  cell->why_reduced.message);
    } else if (!ok) {
        cell_stop(cell);
        ok = start_reduced(cell, guest_path, plan->landlock_abi, error);
        if (!ok && !cell->lost && wanted == CELL_AUTO)
            error_prefix(
                error,
                "no cell can be built, so nothing runs: the full cell failed (%s), and the "
                "reduced one too",
                cell->why_reduced.message);
    }
    free(guest_path);
    return ok;
}

void cell_stop(struct cell *cell)
{
    if (cell->server_pid > 0)
        kill(cell->server_pid, SIGKILL);
    cell->server_pid = 0;
    fd_close(&cell->socket);
    fd_close(&cell->complaints);
    /* A tracee that stops on its way out would hold up the end of its PID namespace. */
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, __WALL)) > 0;) {
        if (WIFSTOPPED(status)) {
            kill(pid, SIGKILL);
            ptrace(PTRACE_CONT, pid, 0, 0);
        }
    }
    scratch_home_close(&cell->home);
    strlist_free(&cell->sites);
}
