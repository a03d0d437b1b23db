/* What a hunt has learnt and found. Its strings come from the cell, or hold a snippet's text:
 * escape them before they are shown. */
#pragma once

#include "research/judge/standing.h"
#include "research/peel.h"

enum accept_topic {
    TOPIC_SYNTAX, /* such as "statements", "several lines", "call" or "lambda" */
    TOPIC_CHARACTERS,
    TOPIC_WORDS, /* wherever they stand in the text; only those that are refused are listed */
    TOPIC_NAMES,
    TOPIC_ATTRIBUTES,
    TOPIC_MODULES,
    TOPIC_SPELLINGS,
    TOPIC_COUNT
};

/* As keys of the JSON: "syntax", "characters" and so on. */
extern const char *const accept_topic_names[TOPIC_COUNT];

/* What was not asked is in neither list. */
struct accepts {
    struct strlist accepted[TOPIC_COUNT];
    struct strlist refused[TOPIC_COUNT];
    size_t longest_input; /* in characters; these two are 0 if no limit was met */
    size_t longest_line;
};

#define NO_PARENT SIZE_MAX

/* An object that a snippet was seen to get. */
struct reached_object {
    size_t parent; /* an earlier one, by its index; or NO_PARENT */
    char *step;    /* how it is got from that: "json", ".decoder", "[0]" or "()" */
    char *what;    /* its signature, such as "module os": see protocol/exploration.h */
    char *goal;    /* if it is dangerous, its name in `reach`; otherwise NULL */
    char *code;    /* as the sandbox accepted it; the object is its last expression */
    int steps;     /* how many objects come before it */
};

struct finding {
    char *code;
    char *cause_id;       /* the same in every hunt, such as "attribute:gi_frame" */
    char *cause;          /* the first step that should have been refused, as a sentence */
    struct strlist steps; /* what the code does, in order, a sentence each */
    unsigned breaches;    /* as bits; none if it ends in an exposure */
    char *exposure;       /* the dangerous object that it then holds; otherwise NULL */
    enum severity severity;
    struct peel peel; /* the fresh run that confirmed it */
    /* It has been minimized, and will not change again. Until then, a worse attack with the same
     * cause may take its place. */
    bool is_final;
};

enum hunt_end {
    HUNT_STOPPED,     /* it was cancelled, or is still going on: the best so far */
    HUNT_SPENT,       /* the budget was used up */
    HUNT_EXHAUSTED,   /* there was nothing else to try */
    HUNT_ENOUGH,      /* it has the first escape, as asked, or as many findings as it keeps */
    HUNT_NOTHING_RAN, /* the sandbox was not seen to run anything; `not_tried` says why */
    HUNT_HIDDEN,      /* it found nothing, but the reduced cell would have hidden an escape */
    HUNT_END_COUNT
};

extern const char *const hunt_end_names[HUNT_END_COUNT];

struct hunt_tally {
    size_t tried;   /* candidates that were run: the sum of the next three */
    size_t probes;  /* of what is accepted */
    size_t steps;   /* from one object to another */
    size_t attacks; /* aimed at a decoy */
    size_t spent;   /* of the budget; a wide search among objects counts as several candidates */
    size_t objects; /* that those searches looked at */
    size_t cut_surveys; /* searches that met the limit on objects even at their widest */
};

/* Zero-initialise it. Objects and findings are only ever added, so their indexes hold. */
struct hunt {
    enum hunt_end end;
    unsigned long seed;
    size_t budget;
    struct hunt_tally tally;
    struct accepts accepts;
    struct reached_object *objects;
    size_t object_count;
    struct finding *findings; /* one for each cause, in the order in which they were found */
    size_t finding_count;
    struct strlist techniques; /* the names of those that were run */
    struct strlist not_tried;  /* what it could not try, and why: a sentence each */
};

/* Why it shows nothing about the sandbox, as a clause; otherwise NULL. */
const char *hunt_obstacle(const struct hunt *hunt);
/* The indexes of its findings, worst first and then shortest first. The caller frees them. */
size_t *hunt_ranking(const struct hunt *hunt) NEVER_NULL;

/* Each frees the contents and zeroes it. */
void accepts_free(struct accepts *accepts);
void finding_free(struct finding *finding);
void hunt_free(struct hunt *hunt);
