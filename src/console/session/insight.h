/* What is learnt about the snippet beside its verdict. Each insight comes from a run of its own, so
 * that looking changes no layer's decision. */
#pragma once

#include "console/edit/editor.h"
#include "engine/engine.h"

enum insight_kind {
    INSIGHT_MEMBERS,      /* the answer to the snippet's `expr?` */
    INSIGHT_VALUE,        /* of its last expression */
    INSIGHT_PEELED_VALUE, /* that value in the last step of its peel */
    INSIGHT_TRACE,        /* of the first step that executed it */
    INSIGHT_LISTING,      /* its tree and bytecode; this one follows the text, not the run */
    INSIGHT_COUNT
};

#define INSIGHT_BIT(kind) (1U << (kind))

struct session;

struct insight {
    struct insights *owner;
    bool asked;
    struct job *job;      /* while it goes on */
    size_t step;          /* of the peel, that it repeats */
    struct result result; /* of its run */
    json_t *answer;       /* NULL until it has come; {"error"} if there is none to be had */
    char *subject;        /* of INSIGHT_MEMBERS */
};

/* Zero-initialise it. */
struct insights {
    struct insight of[INSIGHT_COUNT];
    unsigned wanted;  /* by the front, as bits */
    uint64_t version; /* grows whenever an answer comes or goes */

    struct policy *plain; /* for the listing, which no rule has a say in */
    uint64_t listed;      /* the editor's revision that the listing is of */
    size_t cursor;        /* that was last seen to be within it */
};

/* Starts what is wanted and can be asked now. */
void insights_tick(struct session *session);
bool insights_are_busy(const struct insights *insights);
/* What has not come yet about the run never will. */
void insights_cancel(struct insights *insights);
/* Drops those that are about the run. */
void insights_forget(struct insights *insights);
void insights_free(struct insights *insights);

/* NULL unless the listing has come, and is of the text as it stands. */
const json_t *insights_listing(const struct insights *insights, const struct editor *editor);
