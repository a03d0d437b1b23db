#include "cli/commands/route_warning.h"

#include <stdlib.h>

#include "render/triage_json.h"
#include "research/reach.h"

json_t *warn_of_routes(struct cli *cli, const char *name, enum policy_kind kind,
                       struct policy *policy)
{
    if (!name)
        name = kind == POLICY_RULES ? cli->rules_name : policy_named_profile(cli->profile_name);
    if (!name || !*name || policy_is_shipped(kind, name))
        return json_null();
    struct reach reach = {0};
    cli->engine_options.jobs = 1;
    if (!cli_engine(cli) ||
        !job_wait(reach_start(cli->engine, policy, 0, 0, &reach), &cli->error)) {
        cli_warn("warning: %s was not searched for open routes: %s", name, cli->error.message);
        reach_free(&reach);
        return json_null();
    }
    struct strlist targets = {0};
    for (size_t i = 0; i < reach.route_count; i++)
        strlist_add(&targets, reach.routes[i].target);
    char *open = strlist_join(&targets, ", "), *missing = strlist_join(&reach.missing, ", ");
    if (*open)
        cli_warn("warning: %s leaves open routes to %s; gauntlet reach --%s %s shows them", name,
                 open, kind == POLICY_RULES ? "rules" : "profile", name);
    if (*missing)
        cli_warn("warning: %s allows %s, which cannot be imported here", name, missing);
    json_t *found = reach_to_json(&reach), *routes = json_incref(json_object_get(found, "routes"));
    json_decref(found);
    free(open);
    free(missing);
    strlist_free(&targets);
    reach_free(&reach);
    return routes;
}
