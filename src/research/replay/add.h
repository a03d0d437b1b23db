/* Saves a snippet as a new case, with what it does under each rule set. */
#pragma once

#include "engine/engine.h"
#include "research/corpus/payload.h"

/* Zero is the default for all but the first three. */
struct add_request {
    const struct snippet *snippet; /* a header of its own gives the defaults for the rest */
    const char *folder;            /* made if it is missing */
    const char *name;              /* such as "frames/generator"; ".py" is added */
    const char *origin;            /* the snippet's file, from which its header names a profile */
    const char *title;             /* by default made from the name */
    enum payload_class class;
    bool class_given; /* false: a header's own class wins over CLASS_SANDBOX_ESCAPE */
    enum severity severity;
    const char *profile;          /* a shipped name or a file's path */
    struct policy *rules;         /* a file's or an adapter is recorded too; any other alone */
    struct run_settings settings; /* of which settings_for_case is kept */
    const struct strlist *tags;
    const char *link;
    const char *credit;
    const char *known_gap;
    bool keeps_end;      /* no line end is added to code that lacks one */
    bool rules_alone;    /* the shipped sets are not recorded beside `rules` */
    bool keeps_comments; /* those that a script's input starts with are input too, and no notes */
};

/* Free `saved`. */
struct added {
    struct payload saved;
    /* The job failed because it proves nothing for its class, or escapes hardened and is no known
     * gap; not because the name is bad or taken, or running or writing failed. */
    bool refused;
};

/* A case is never overwritten. The request is copied. */
struct job *add_start(struct engine *engine, const struct add_request *request,
                      struct added *added);
