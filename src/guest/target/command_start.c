#include "guest/target/command_start.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

#include "base/text.h"
#include "guest/target/await_snippet.h"
#include "guest/target/grammar_check.h"
#include "guest/target/script.h"
#include "guest/target/target_source.h"
#include "policy/target/target_command.h"
#include "protocol/notice.h"

/* As a shell has it. */
#define STATUS_NOT_STARTED 127

static _Noreturn void give_up(const struct error *error)
{
    dprintf(STDERR_FILENO, "%s\n", error->message);
    _exit(STATUS_NOT_STARTED);
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* NULL if there is none. The caller frees it. */
static char *search_path(const char *name)
{
    for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
        size_t len = strcspn(rest, ":");
        char *path = xasprintf("%.*s/%s", (int)len, rest, name);
        if (is_program(path))
            return path;
        free(path);
        rest += len;
    }
    return NULL;
}

static char *find_program(const char *word, struct error *error)
{
    char *path = !strchr(word, '/') ? search_path(word) : is_program(word) ? xstrdup(word) : NULL;
    if (path)
        return path;
    if (is_program(word))
        error_set(error, "%s is not on the cell's PATH: write ./%s", word, word);
    else if (access(word, F_OK) == 0)
        error_set(error, "%s is not executable: use chmod +x, or name its interpreter first", word);
    else
        error_set(error,
                  "the cell has no program %s: it has those of /usr/bin, the target's Python, "
                  "and what the target lists under \"files\"",
                  word);
    return NULL;
}

/* Its time of last access is zero, so that the supervisor can tell whether it was read. */
static bool write_snippet(const char *path, const struct run_input *input, struct error *error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    bool ok = (fd >= 0 && fd_write_all(fd, input->source, input->len) &&
               futimens(fd, (struct timespec[]){{0}, {.tv_nsec = UTIME_OMIT}}) == 0) ||
              FAIL_ERRNO(error, "cannot write the snippet to %s", path);
    fd_close(&fd);
    return ok;
}

static void add_word(struct strlist *arguments, const char *word, const char *file)
{
    struct buf whole = {0};
    for (const char *mark; (mark = strstr(word, TARGET_FILE_MARK));
         word = mark + strlen(TARGET_FILE_MARK))
        buf_printf(&whole, "%.*s%s", (int)(mark - word), word, file);
    strlist_take(arguments, xasprintf("%s%s", buf_text(&whole), word));
    buf_free(&whole);
}

static void deliver(const struct guest *guest, const struct confinement *confinement,
                    struct run_input *input)
{
    (void)confinement;
    const struct target *target = guest->policy->rules.target;
    const char *file = target_command_file(target);
    struct error error = {.message = "cannot prepare the command's environment"};
    notice_use_breakpoint();
    char *program = grammar_check_prepare() && target_set_variables(target, input)
                        ? find_program(target->command.items[0], &error)
                        : NULL;
    if (!program)
        give_up(&error);
    struct strlist arguments = {0};
    for (size_t i = 0; i < target->command.count; i++)
        add_word(&arguments, target->command.items[i], file);
    strlist_take(&arguments, NULL);
    await_snippet(guest, input, false);

    grammar_check(target, input->source);
    if (!file)
        script_rewind_input(input);
    else if (!write_snippet(file, input, &error))
        give_up(&error);
    /* Python ignores these, and a program would inherit that. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    notice_send(NOTICE_EXECUTING, NULL, NULL);
    execv(program, arguments.items);
    error_set_errno(&error, "cannot start %s%s", program,
                    errno == ENOENT ? ", whose interpreter or loader the cell lacks" : "");
    give_up(&error);
}

const struct guest_defence command_defence = {.furnish = script_furnish, .deliver = deliver};
