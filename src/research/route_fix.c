#include "research/route_fix.h"

#include <stdlib.h>
#include <string.h>

struct fix_search {
    struct job job;
    const struct policy *policy;
    struct reach *reach;
    size_t at;                 /* among the routes */
    struct strlist candidates; /* for that route */
    size_t next;
    struct result result;
};

static void release(void *context)
{
    struct fix_search *self = context;
    strlist_free(&self->candidates);
    result_free(&self->result);
}

static void add_entry(struct strlist *candidates, const char *section, const char *key,
                      const char *name)
{
    if (*name)
        strlist_take(candidates, xasprintf("%s: {%s: {add: [%s]}}", section, key, name));
}

/* What closes a whole kind comes before what closes one name. */
static void list_candidates(struct strlist *candidates, const struct rules *rules,
                            const struct route *route)
{
    if (route->by_pattern && !rules->ast.match_patterns)
        strlist_add(candidates, "ast: {match_patterns: true}");
    if (route->by_pattern)
        add_entry(candidates, "preamble", "guard_attributes", route->attribute);
    if (route->steps && !rules->preamble.module_views)
        strlist_add(candidates, "preamble: {module_views: true}");
    if (!route->by_pattern)
        add_entry(candidates, "preamble", "guard_attributes", route->attribute);
    add_entry(candidates, "modules", "blocklist", route->member);
    add_entry(candidates, "ast", "attributes", route->attribute);
    add_entry(candidates, "modules", "deny", route->module);
}

static void on_run(void *context, const struct error *error);

static void next_route(struct fix_search *self)
{
    strlist_free(&self->candidates);
    self->next = 0;
    self->at++;
}

static void try_next(struct fix_search *self)
{
    struct policy *amended = NULL;
    while (!amended && self->at < self->reach->route_count) {
        if (!self->candidates.count)
            list_candidates(&self->candidates, &self->policy->rules,
                            &self->reach->routes[self->at]);
        if (self->next == self->candidates.count)
            next_route(self);
        else
            amended = policy_amend(self->policy, "the suggested rule",
                                   self->candidates.items[self->next++], IGNORE_ERROR);
    }
    if (!amended) {
        job_end(&self->job, true);
        return;
    }
    char *code = self->reach->routes[self->at].code;
    struct snippet snippet = {.text = code, .len = strlen(code)};
    struct request request = {.snippet = &snippet, .policy = amended};
    result_free(&self->result);
    struct job *run = job_run(self->job.engine, &request, &self->result);
    policy_release(amended);
    job_adopt(&self->job, run, (struct job_listener){.done = on_run, .context = self});
}

/* A candidate under which the cell cannot even start is one that does not work. */
static void on_run(void *context, const struct error *error)
{
    struct fix_search *self = context;
    if (!error && self->result.verdict == VERDICT_BLOCKED) {
        struct route *route = &self->reach->routes[self->at];
        route->fix = xstrdup(self->candidates.items[self->next - 1]);
        route->fix_rule = result_first_denial(&self->result)->rule;
        next_route(self);
    }
    try_next(self);
}

struct job *route_fixes_start(struct engine *engine, const struct policy *policy,
                              struct reach *reach)
{
    struct fix_search *self = job_new(engine, sizeof *self, release);
    self->job.phase = "looking for what closes each route";
    self->policy = policy;
    self->reach = reach;
    try_next(self);
    return &self->job;
}
