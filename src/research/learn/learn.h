/* Finds the smallest additions to a policy under which some programs run, and what they cost. */
#pragma once

#include "research/learn/addition.h"
#include "research/replay/diff.h"

struct example {
    char *name;
    struct snippet snippet;
    struct run_settings settings;
    char *refusal; /* why nothing can be learnt from it, as a clause; or NULL */
};

/* Zero-initialise it, and give it a base and its examples. */
struct learning {
    struct policy *base;
    struct example *examples;
    size_t example_count;

    bool refused; /* an example says why, and the rest means nothing */
    struct additions additions;
    struct policy *learnt; /* under which every example ran */
    struct diff cost;      /* empty if there are no additions */
};

/* Copies the name and the snippet. */
void learning_add_example(struct learning *learning, const char *name,
                          const struct request *request);
/* The corpus must outlive the job and the cost. */
struct job *learn_start(struct engine *engine, const struct corpus *corpus,
                        struct learning *learning);
void learning_free(struct learning *learning);
