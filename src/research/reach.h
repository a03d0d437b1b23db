/* Audits a policy: routes from its allowed modules to dangerous objects that the rules leave open.
 * The search is made inside the cell, and each route is then confirmed by an ordinary run.
 * Where the rules are not known, the routes start from all that the sandbox hands out. */
#pragma once

#include "engine/engine.h"

#define REACH_DEFAULT_DEPTH 6
#define REACH_MOST_DEPTH 32

struct route {
    char *goal; /* such as "os", "builtins.eval" or "frame" */
    char *code; /* gets the object, and calls nothing of it */
    bool binds; /* the code binds it to the name "target"; otherwise it is the code's value */
    int steps;  /* after the module or the name that it starts from */

    /* What it is made of; "" where it has no such part. */
    char *module;    /* the package that it starts from */
    char *member;    /* the last that it takes from an allowed module, as "module.name" */
    char *attribute; /* the last that it reads after that */
    bool by_pattern;

    char *fix;          /* a line of a rule file under which the code is blocked; or NULL */
    enum rule fix_rule; /* that then refuses it */
};

/* Zero-initialise it. Its strings come from the cell: escape them before they are shown. */
struct reach {
    struct route *routes; /* the shortest for each goal, shortest first */
    size_t route_count;
    int depth;                  /* every route of up to this many steps was tried */
    int wanted_depth;           /* more than `depth` if time or memory ran out first */
    bool has_gaps;              /* a hunt has left some routes untried, of any length */
    size_t objects;             /* that were seen */
    struct strlist unconfirmed; /* goals that the search reached but no run did */
    struct strlist missing;     /* allowed modules that could not be imported, so not searched */
};

/* `depth` and the search's `timeout` may be 0, for the default and the profile's timeout_max. */
struct job *reach_start(struct engine *engine, struct policy *policy, int depth, double timeout,
                        struct reach *reach);
/* Finds the routes, and does not search for what closes each. */
struct job *reach_routes_start(struct engine *engine, struct policy *policy, int depth,
                               struct reach *reach);

/* Frees the contents and zeroes it. */
void reach_free(struct reach *reach);
