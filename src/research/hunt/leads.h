/* The tree of objects that a hunt has in view. A lead is one step from its parent. It is proposed
 * by a survey or a technique, and reached once the sandbox has been seen to take that step. */
#pragma once

#include "research/hunt/search.h"

enum step_kind {
    BY_SCOPE,
    BY_NAME,
    BY_IMPORT,
    BY_ATTRIBUTE,
    BY_ITEM,
    BY_INDEX,
    BY_TECHNIQUE,
    BY_GUARD, /* its detour takes the place of a guard, and collects what that is given */
};

enum lead_state { LEAD_PROPOSED, LEAD_REACHED, LEAD_CLOSED };

struct lead {
    struct lead *parent;
    struct lead *children;
    struct lead *sibling;
    enum step_kind by;
    char *key; /* the name, attribute, item or index; or the technique's name */
    const struct technique *technique; /* for BY_TECHNIQUE */
    struct detour *detour;             /* how its step is spelled; NULL for plainly */
    bool picks_by_name;                /* an index of a class, which another Python would change */
    enum lead_state state;
    int cost;
    int depth;

    char *what; /* its signature; until it is reached, the one that is expected, or NULL */
    char *goal;
    bool is_callable;
    bool is_own;
    bool is_plain;
    bool is_past_goal; /* it, or one that it comes from, is dangerous */
    size_t object;     /* its index among the hunt's objects, once it is reached */

    struct cause *cause;   /* the first of its steps that should have been refused; or NULL */
    struct detour *getter; /* the latest that has read an attribute on the way to it; or NULL */
    struct lead *origin;   /* whose survey proposed it; or NULL */
    struct survey_notes *notes; /* for the surveys from it; or NULL */
};

/* How a pattern of `on` or `tool` fits a lead. */
enum fit {
    FIT_NONE,
    FIT_CALLABLE, /* as it fits everything that can be called */
    FIT_KIND,     /* as it fits a whole kind of object, such as the target's own */
    FIT_OBJECT,   /* it names this very object */
};

enum fit pattern_breadth(const char *pattern);
enum fit lead_fit(const struct lead *lead, const struct strlist *patterns);

/* Proposes all that comes from the scope without a survey. */
void leads_begin(struct search *search);
/* The parent's child by this step, which is proposed unless it has been. */
struct lead *lead_propose(struct search *search, struct lead *parent, struct lead step);
/* Takes the signature and the traits from an object of protocol/exploration.h. */
void lead_describe(struct lead *lead, const json_t *object);
/* Whether two signatures are of one object, though what it holds may differ. */
bool signatures_agree(const char *a, const char *b);

void leads_free(struct search *search);
