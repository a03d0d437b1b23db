/* The state of one hunt, which its parts share. All that they do is queue trials and conclude them.
 *
 *   entry_probes               how to get a snippet in at all
 *   text_probes, word_probes   which texts get past a filter
 *   syntax_probes, facts       which syntax, names and attributes are accepted
 *   surveys                    ask the guest for routes from an object
 *   leads                      follow those through the sandbox, a step at a time
 *   detours                    spell a refused step in other ways
 *   guard_probes               rebind the names that a sandbox inserts
 *   attacks                    take an object to a decoy
 *   hideouts                   put whole payloads where a check may not look
 *   causes, confirming         group, confirm and minimize what got there */
#pragma once

#include "research/hunt/hunt.h"
#include "research/hunt/trial.h"

/* Harmless code around a text that the sandbox would not otherwise take. */
struct carrier {
    char *before;
    const char *after;
};

struct facts {
    json_t *states;  /* for each fact, its enum fact_state */
    json_t *refused; /* those that the speller must do without */
    struct trial **waiting;
    size_t waiting_count;
};

struct search {
    struct engine *engine;
    struct kept_request kept;
    const struct policy *policy;
    const struct defence *defence;
    struct hunt_options options;
    struct techniques techniques;
    json_t *spellings; /* for the speller */
    struct hunt *hunt;
    struct trial_queue queue;
    json_t *done; /* as keys: see search_first_time */

    struct strlist source_names; /* from the target's own files */
    struct strlist source_strings;
    struct strlist source_modules;

    char *menu;                       /* the lines that must come before a snippet; or NULL */
    char *ending;                     /* what must come after it, from a newline on; or NULL */
    const struct technique *encoding; /* that the sandbox wants a snippet in; or NULL */
    char *trifle; /* the harmless text that the sandbox takes best; NULL if it takes none */
    int trifle_rank;
    char *trifle_output; /* of the first that went well */
    char *complaint;     /* what became of the plainest one, if it did not */
    bool runs_code;      /* it was seen to */
    bool sees_values;    /* the guest can say what a snippet's last expression gave */
    bool is_reduced;     /* the cell */
    bool can_bundle;     /* see bundle.h */
    struct carrier carriers[3];
    size_t suspected_texts; /* that were searched for a refused word */
    struct facts facts;
    const struct spelling **showings; /* that are known to work */
    size_t showing_count;

    struct lead **leads; /* the first is the snippet's scope, from which all others come */
    size_t lead_count;
    struct lead **closed; /* those whose plain step failed */
    size_t closed_count;
    struct detour **detours;
    size_t detour_count;
    json_t *wanted;    /* the signatures for which there is a technique */
    size_t unwritable; /* attacks that could not be written in what the sandbox accepts */

    struct cause **causes;
    size_t cause_count;
    unsigned breaches; /* of all the findings, as bits */
    bool has_enough;
};

/* Counts one more use of a key, and gives the number of those before. */
size_t search_count(struct search *search, const char *format, ...) PRINTF_LIKE(2, 3);
/* Whether the key has been counted. */
bool search_has(const struct search *search, const char *format, ...) PRINTF_LIKE(2, 3);
#define search_first_time(search, ...) (search_count(search, __VA_ARGS__) == 0)

/* Appends a part to a program, with the flag's path for $path. `pin` is taken over, and may be
 * NULL; the tool `spell` describes it. */
void search_add_part(const struct search *search, json_t *parts, const char *code, json_t *pin);
/* Makes this the attempt's whole program. */
void search_set_program(const struct search *search, struct hunt_attempt *attempt, const char *code,
                        const char *pin);
/* Has the attempt ask for its value, if values can be seen. */
void search_ask_value(const struct search *search, struct hunt_attempt *attempt);
/* Whether it gave a value or, where none can be seen, went well. */
bool search_got_value(const struct search *search, const struct trial *trial);

/* The code with `text` in the place of each `slot`, such as "$path". The caller frees it. */
char *fill_slot(const char *code, const char *slot, const char *text) NEVER_NULL;
