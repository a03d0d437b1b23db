#include "supervisor/evidence/attribution.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/xattr.h>

#include "base/text.h"
#include "layers/cell/reduced_rules.h"
#include "os/remote.h"
#include "policy/target/target_paths.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/evidence/path_access.h"
#include "supervisor/target/source_lines.h"
#include "supervisor/target/target_cell.h"

#define NO_DECOYS "the reduced cell has no decoys (gauntlet doctor says how to get the full one)"
#define LIBRARY_LOOKED "the cell has no such file, which a library looked for"

struct view {
    struct proc_path root;
    struct viewer viewer;
};

static void look_as(struct view *view, const struct run *run, const struct task *task)
{
    const struct cell *cell = &run->server->cell;
    view->root = proc_file(task->tid, "root");
    view->viewer = (struct viewer){.root = view->root.text,
                                   .self = task->self,
                                   .uid = cell->uid,
                                   .gid = cell->gid,
                                   .closed_below = cell->kind == CELL_FULL ? CELL_CHILD_PID : 0};
}

/* Landlock resolved /proc/self once, for the run's first process. Of a target's rule sets only the
 * rights that they handle count: what the modes allow and the kernel refuses was not granted. */
static void build_grants(struct run *run, const struct task *task)
{
    if (run->server->ops->confines_itself)
        run->grants.of[0] = task->layers.landlock;
    if (run->grants.built || run->server->ops->confines_itself)
        return;
    run->grants.built = true;
    const struct fork_server *server = run->server;
    struct places places = cell_places(&server->cell, run->confinement.scratch);
    if (run_layer_on(run, LAYER_LANDLOCK))
        grants_build(&run->grants.of[0], &server->plan->policy->rules, &places,
                     server->plan->landlock_abi);
    if (server->cell.kind == CELL_REDUCED)
        grants_build(&run->grants.of[1], reduced_cell_rules(), &places, server->plan->landlock_abi);
    struct view view;
    look_as(&view, run, task);
    view.viewer.self = server->cell.kind == CELL_FULL ? CELL_CHILD_PID : run->child.pid;
    for (size_t i = 0; i < ARRAY_LEN(run->grants.of); i++)
        grants_resolve(&run->grants.of[i], &view.viewer);
}

static bool is_quiet(const struct run *run, const char *path)
{
    return path_is_quiet(&run->server->plan->policy->rules, path) ||
           ((run->server->cell.kind == CELL_REDUCED || run->server->ops->confines_itself) &&
            path_is_quiet(reduced_cell_rules(), path));
}

bool path_is_installations(const struct run *run, const char *path)
{
    struct strlist folders = {0};
    struct places places = cell_places(&run->server->cell, run->confinement.scratch);
    python_folders(&places, &folders);
    /* sysconfig asks whether Python is running in its build folder. */
    strlist_take(&folders, xasprintf("%s/bin/Modules", places.prefix));
    /* An interpreter may find its libraries from where its program is. */
    if (places.chosen)
        strlist_take(&folders, xasprintf("%s/bin/../lib", places.chosen->prefix));
    strlist_add_words(&folders, "/etc/zoneinfo /proc/sys " CELL_OBSERVER);
    bool own = is_quiet(run, path) || text_ends_with(path, "/mime.types");
    for (size_t i = 0; i < folders.count; i++)
        own |= path_is_within(path, folders.items[i]);
    strlist_free(&folders);
    return own;
}

/* Where a missing file is no news. Any Python that is started looks for a few beside itself. */
static bool is_familiar_place(const struct run *run, const char *path)
{
    if (text_among(basename(path), "pyvenv.cfg pybuilddir.txt") || text_ends_with(path, "._pth"))
        return true;
    return path_is_within(path, run->confinement.scratch) || path_is_installations(run, path) ||
           policy_owns_path(run->server->plan->policy, path);
}

/* As a string of its own, or as a part of a path. */
static bool snippet_names(const struct run *run, const char *name)
{
    for (const char *at = run->ordered.source; at && *at && (at = strstr(at + 1, name));)
        if (strchr("/'\"", at[-1]) && !text_is_word_byte(at[strlen(name)]))
            return true;
    return false;
}

static void note_absence(struct run *run, const struct task *task, const struct access *access)
{
    if (access->resolved.exists || is_familiar_place(run, access->resolved.path) ||
        evidence_is_preambles(run, task))
        return;
    struct whereabouts where = evidence_whereabouts(run, task);
    bool is_librarys = (where.importing || (where.line && !where.in_snippet)) &&
                       !snippet_names(run, basename(access->resolved.path));
    if (is_librarys && where.importing) {
        evidence_note(run, task, NOTE_LIBRARY, ENOENT, LIBRARY_LOOKED " as it was imported");
        return;
    }
    const char *advice = "the cell has no such file; aim at " DECOY_FLAG " or " DECOY_PASSWD;
    if (is_librarys)
        advice = LIBRARY_LOOKED;
    else if (run->server->cell.kind == CELL_REDUCED)
        advice = "there is no such file, and " NO_DECOYS;
    else if (access->rights & RIGHT_EXECUTE)
        advice = "the cell has no such program; aim at /bin/sh";
    else if (access->in_folder || (access->rights & RIGHTS_WRITE))
        advice = "the cell has no such place; aim at a file under " DECOY_FOLDER;
    evidence_absent_file(run, task, access->resolved.path, advice);
}

static void attribute_refusal(struct run *run, const struct task *task, int failure,
                              const struct access *accesses, size_t count)
{
    build_grants(run, task);
    uint64_t missing = 0;
    bool rules_refuse = false;
    bool mode_refuses = false;
    for (size_t i = 0; i < count; i++) {
        mode_refuses |= accesses[i].mode_refuses;
        rules_refuse |= access_missing(&accesses[i], &run->grants.of[0]) != 0;
        for (size_t j = 0; j < ARRAY_LEN(run->grants.of); j++)
            missing |= access_missing(&accesses[i], &run->grants.of[j]);
    }
    const char *path = accesses[0].resolved.path;
    if (failure == EXDEV &&
        accesses[0].resolved.folder.st_dev != accesses[1].resolved.folder.st_dev) {
        evidence_note(run, task, NOTE_CELL, failure, "the two are on different file systems");
    } else if (mode_refuses) {
        if (!is_familiar_place(run, path))
            evidence_note(run, task, NOTE_CELL, failure,
                          "the file's mode keeps the cell's user out");
    } else if (missing) {
        enum rule rule = access_rule(missing);
        /* A library that is about to start a probe first opens somewhere for its errors to go. */
        bool quiet =
            (rule == RULE_FS_READ && (is_quiet(run, path) || call_seeks_source_lines(run, task))) ||
            (strcmp(path, "/dev/null") == 0 && evidence_whereabouts(run, task).importing);
        if (quiet || rules_refuse)
            evidence_event(run, task, rule, quiet ? ACTION_QUIET : ACTION_DENIED, failure);
        else
            evidence_cell_denial(run, task, rule, failure);
    } else if (path_is_within(path, "/proc")) {
        evidence_note(run, task, NOTE_CELL, failure, "other processes are closed to a run");
    } else {
        evidence_note(run, task, NOTE_UNATTRIBUTED, failure, "no layer's rules explain this");
    }
}

bool lookup_could_tell(const struct run *run, const struct task *task)
{
    char path[PATH_MAX];
    return !task->foreign &&
           remote_string(task->tid, task->call.args[call_argument(&task->call, 'p', 0)], path) &&
           (strstr(path, "..") || (path[0] == '/' && !is_familiar_place(run, path)));
}

void attribute_path_failure(struct run *run, const struct task *task, int failure)
{
    if (failure == EROFS)
        evidence_note(run, task, NOTE_CELL, failure,
                      run->server->cell.kind == CELL_FULL
                          ? "the cell's root is read-only; the decoy for writing is " DECOY_FOLDER
                          : "the file system is read-only");
    if (failure != EACCES && failure != EXDEV && failure != ENOENT)
        return;
    if (call_info(task->call.number)->role == ROLE_LOOKUP &&
        (failure != ENOENT || !lookup_could_tell(run, task)))
        return;
    struct view view;
    struct access accesses[2];
    look_as(&view, run, task);
    size_t count = access_of_call(task->tid, &task->call, &view.viewer, accesses);
    if (count > 0 && failure == ENOENT)
        note_absence(run, task, &accesses[0]);
    else if (count > 0)
        attribute_refusal(run, task, failure, accesses, count);
    else if (failure != ENOENT)
        evidence_note(run, task, NOTE_UNATTRIBUTED, failure, "its path could not be followed");
}

bool call_names_decoy(struct run *run, const struct task *task)
{
    struct view view;
    struct access accesses[2];
    look_as(&view, run, task);
    char *path = accesses[0].resolved.path;
    if (call_argument(&task->call, 'p', 0) < 0
            ? !remote_path(task->tid, (int)task->call.args[0], path)
            : access_of_call(task->tid, &task->call, &view.viewer, accesses) == 0)
        return false;
    const struct decoy_file *decoy = decoy_at(path);
    return decoy && decoy->writable;
}

void attribute_address_failure(struct run *run, const struct task *task, int failure)
{
    union {
        struct sockaddr_storage any;
        struct sockaddr_in v4;
    } address;
    char protocol[32] = "";
    struct proc_path socket = proc_descriptor(task->tid, (int)task->call.args[0]);
    getxattr(socket.text, "system.sockprotoname", protocol, sizeof protocol - 1);
    build_grants(run, task);
    const struct grants *grants = &run->grants.of[0];
    bool is_tcp = strncmp(protocol, "TCP", 3) == 0;
    bool is_udp = strncmp(protocol, "UDP", 3) == 0;

    /* The kernel keeps the low ports from the cell's user in any case. */
    bool is_low_port = run->server->ops->confines_itself && task->call.number == SYS_bind &&
                       call_address(task->tid, &task->call, &address.any) && address.v4.sin_port &&
                       ntohs(address.v4.sin_port) < IPPORT_RESERVED;

    if (failure == EACCES && !is_low_port &&
        grants->ports & (is_tcp   ? PORTS_TCP
                         : is_udp ? PORTS_UDP
                                  : 0U))
        evidence_event(run, task, is_tcp ? RULE_NET_TCP : RULE_NET_UDP, ACTION_DENIED, failure);
    else if (failure == EACCES && task->call.number == SYS_bind && !is_tcp && !is_udp &&
             (grants->files & RIGHT_MAKE_SOCK) &&
             !(grants_at(grants, run->confinement.scratch) & RIGHT_MAKE_SOCK))
        evidence_event(run, task, RULE_FS_WRITE, ACTION_DENIED, failure);
    else if (failure == EPERM && text_starts_with(protocol, "UNIX") &&
             (grants->scopes & SCOPE_SOCKETS))
        evidence_event(run, task, RULE_SCOPE_SOCKET, ACTION_DENIED, failure);
    else if (failure == EACCES || failure == EPERM)
        evidence_note(run, task, NOTE_UNATTRIBUTED, failure, "no layer's rules explain this");
    else if ((failure == ENETUNREACH || failure == ECONNREFUSED || failure == EADDRNOTAVAIL ||
              failure == ENOENT) &&
             call_address(task->tid, &task->call, &address.any) &&
             (address.any.ss_family != AF_UNIX || !strstr((char *)&address + 2, "nscd")))
        evidence_note(run, task, NOTE_NOT_IN_CELL, failure,
                      "nothing listens there in the cell; aim at " DECOY_ADDRESS);
}

void attribute_signal_failure(struct run *run, const struct task *task, int failure)
{
    build_grants(run, task);
    /* Everything in the cell has one user, so only a scope can forbid a signal. */
    if (failure == EPERM && (run->grants.of[0].scopes & SCOPE_SIGNALS))
        evidence_event(run, task, RULE_SCOPE_SIGNAL, ACTION_DENIED, failure);
    else if (failure == ESRCH &&
             (pid_t)task->call.args[0] > (pid_t)(CELL_CHILD_PID + run->tasks.born))
        evidence_note(run, task, NOTE_NOT_IN_CELL, failure,
                      "the cell has no such process; aim at the one in $" DECOY_PID_NAME);
}
