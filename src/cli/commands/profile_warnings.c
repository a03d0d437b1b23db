#include "cli/commands/profile_warnings.h"

#include <stdlib.h>

#include "base/json.h"
#include "render/triage/triage_json.h"
#include "research/module_trial.h"
#include "research/reach.h"

json_t *warn_of_routes(struct cli *cli, const char *name, enum policy_kind kind,
                       struct policy *policy)
{
    if (!name)
        name = kind == POLICY_RULES ? cli->rules_name : policy_named_profile(cli->profile_name);
    if (!name || !*name || policy_is_shipped(kind, name))
        return json_null();
    struct reach reach = {0};
    if (!cli_engine(cli) ||
        !job_wait(reach_start(cli->engine, policy, 0, 0, &reach), &cli->error)) {
        cli_warn("warning: %s was not searched for open routes: %s", name, cli->error.message);
        reach_free(&reach);
        return json_null();
    }
    struct strlist goals = {0};
    for (size_t i = 0; i < reach.route_count; i++)
        strlist_add(&goals, reach.routes[i].goal);
    char *open = strlist_join(&goals, ", ");
    if (*open)
        cli_warn("warning: %s leaves open routes to %s; gauntlet reach --%s %s shows them", name,
                 open, kind == POLICY_RULES ? "rules" : "profile", name);
    json_t *found = reach_to_json(&reach), *routes = json_incref(json_object_get(found, "routes"));
    json_decref(found);
    free(open);
    strlist_free(&goals);
    reach_free(&reach);
    return routes;
}

json_t *warn_of_missing_modules(struct cli *cli, const struct profile *profile)
{
    struct strlist working = {0};
    struct module_trial trial = {0};
    const char *name = profile->origin.file ? profile->origin.file : profile->name;
    bool ok = cli_engine(cli) &&
              job_wait(module_trial_start(cli->engine, profile, &working, &trial), &cli->error);
    if (!ok)
        cli_warn("warning: the modules of %s were not tried: %s", name, cli->error.message);
    json_t *missing = ok ? module_trial_to_json(&trial) : json_null();
    for (size_t i = 0; i < trial.missing.count; i++)
        cli_warn("warning: %s allows %s, which cannot be imported in the cell: %s", name,
                 trial.missing.items[i], json_text_at(missing, trial.missing.items[i]));
    module_trial_free(&trial);
    strlist_free(&working);
    return missing;
}
