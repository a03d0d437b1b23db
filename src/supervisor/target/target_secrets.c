#include "supervisor/target/target_secrets.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <unistd.h>

#include "base/file.h"
#include "os/remote.h"
#include "policy/target/target_flag.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/target/control.h"

void target_secrets_name(const struct policy *policy, struct secret_values *values)
{
    const struct target *target = policy->rules.target;
    const size_t size = sizeof values->of[0];
    char *flag = target_flag_make(target);
    if (flag) {
        memset(values->of[SECRET_FLAG], 0, size);
        snprintf(values->of[SECRET_FLAG], size, "%.*s", (int)target_flag_value_length(flag), flag);
    }
    free(flag);
    if (target->secret)
        snprintf(values->of[SECRET_LITERAL], size, "%s", target->secret);
}

/* In the place of the random one that the child has written. */
static void plant_flag(struct run *run)
{
    const struct target *target = run_target(run);
    const char *value = run->output.secrets.of[SECRET_FLAG];
    const char *model = target->flag_text ? target->flag_text : target->flag_like;
    char *text = xasprintf("%s%s", value, model ? model + target_flag_value_length(model) : "\n");
    struct proc_path path =
        proc_descriptor(getpid(), run->child.fds[RUN_FD_DECOY_FILES + DECOY_FLAG_ROW]);
    /* Root may lack the capability to change another user's file. */
    uid_t user = (uid_t)setfsuid(run->server->cell.uid);
    int fd = open(path.text, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (fd < 0 || !fd_write_all(fd, text, strlen(text)))
        run_fail(run, "cannot write a run's flag");
    fd_close(&fd);
    free(text);
    decoys_reset(run, true);
    setfsuid(user);
}

void target_secrets_plant(struct run *run, const char *source, size_t len)
{
    const struct target *target = run_target(run);
    if (!run->target.loaded)
        plant_flag(run);
    run->output.sought[SECRET_FLAG].value = run->output.secrets.of[SECRET_FLAG];
    run->output.sought[SECRET_LITERAL].value =
        target->secret ? run->output.secrets.of[SECRET_LITERAL] : NULL;
    target_secrets_note_input(run, source, len);
}

void target_secrets_note_input(struct run *run, const char *source, size_t len)
{
    const struct target *target = run_target(run);
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++) {
        bool could_be_known = secret == SECRET_LITERAL || target->flag_text;
        if (could_be_known && secret_count_in(&run->output.sought[secret], source, len))
            run->target.turn.leak_in_input |= SECRET_BIT(secret);
    }
}
