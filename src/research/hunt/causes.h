/* A cause is the first step of an attack that should have been refused. A hunt reports one finding
 * for each, and then looks for the ways that would be left if that one were closed. */
#pragma once

#include "research/hunt/account.h"

#define CAUSE_BY_ATTRIBUTE "attribute:"
#define CAUSE_BY_ANY_SPECIAL CAUSE_BY_ATTRIBUTE "__*__"
#define CAUSE_BY_ANY_PRIVATE CAUSE_BY_ATTRIBUTE "_*"
#define CAUSE_BY_MEMBER "member:"

struct cause {
    char *id;
    char *sentence;
    size_t finding;         /* its place among the hunt's, counted from 1; or 0 */
    struct account account; /* these two are of that finding */
    int worth;
    int exposures;   /* how many have been tried */
    bool is_settled; /* its finding is being minimized, or has been */
};

/* For a lead whose step has just been taken: its parent's cause, or its own step if that is one.
 * NULL if none of its steps is out of the ordinary. */
struct cause *cause_on_reaching(struct search *search, const struct lead *lead);
/* For a lead that has a cause of its own: the earliest step that leads to nothing but that cause.
 */
const struct lead *cause_first_step(const struct lead *lead) NEVER_NULL;
/* For an attack that starts from this lead. If no step was a cause, the last one is. */
struct cause *cause_of_attack(struct search *search, const struct lead *lead,
                              const struct technique *technique) NEVER_NULL;
struct cause *cause_of_detour(struct search *search, const struct detour *detour) NEVER_NULL;
struct cause *cause_of_spelling(struct search *search, const struct spelling *spelling) NEVER_NULL;
/* However a BaseException was got, the fault is that it is let out. */
struct cause *cause_of_host_breach(struct search *search) NEVER_NULL;

/* False for NULL. */
bool cause_is_settled(const struct cause *cause);
void causes_free(struct search *search);
