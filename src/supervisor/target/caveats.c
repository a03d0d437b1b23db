#include "supervisor/target/caveats.h"

#include "policy/target_packages.h"

/* A supervisor has one policy for all of its life. */
const char *caveats_of_packages(const struct fork_server *server)
{
    static bool has_looked;
    static char *missing;
    if (!has_looked)
        missing = target_packages_missing(server->plan->policy->rules.target, &server->plan->sites);
    has_looked = true;
    return missing;
}

void caveats_add(const struct fork_server *server, struct result *result)
{
    const struct target *target = server->plan->policy->rules.target;
    if (!target)
        return;
    const char *const caveats[] = {target->python_caveat, caveats_of_packages(server)};
    for (size_t i = 0; i < ARRAY_LEN(caveats); i++)
        if (caveats[i])
            result_add_note(result,
                            &(struct note){.kind = NOTE_DEPLOYMENT, .detail = (char *)caveats[i]});
}
