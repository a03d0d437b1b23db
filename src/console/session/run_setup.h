/* What a session's snippet runs under: the policy, the run settings and the input, with a record of
 * who chose each. */
#pragma once

#include "console/edit/editor.h"
#include "model/run_settings.h"
#include "policy/policy.h"

struct run_setup {
    struct policy *policy; /* `base` with `rule_changes` applied */
    struct policy *base;
    char *profile_name;      /* these two as they were given: a shipped name or a path */
    char *rules_name;        /* a target's, if `base` has one */
    char *python_name;       /* as --python or :python gave it, for any target; or NULL */
    const char *flag_path;   /* of --flag-file, for any target that has a flag; or NULL */
    bool profile_chosen;     /* by a flag or a command, so that no header changes it */
    char *displaced_profile; /* the name to go back to, while a header gives the profile */
    json_t *rule_changes;
    bool rule_changes_unsaved;

    struct run_settings settings;
    bool stateful;       /* the REPL adds each entry to the snippet */
    unsigned seed;       /* of every run, while it does */
    json_t *given_input; /* by the flags, but for what the input pane holds */
    json_t *case_input;  /* by a header that is no longer in the text */

    uint64_t changes; /* so far; whoever changes the policy or the settings adds one */
};

/* `profile` and `rules` are the names that gave the policy, and are NULL for a default. */
void run_setup_open(struct run_setup *setup, struct policy *policy, const char *profile,
                    const char *rules);
void run_setup_free(struct run_setup *setup);

/* As defence_load, with the session's flag, and with its profile if `profile` is NULL. */
struct policy *run_setup_load(const struct run_setup *setup, enum policy_kind named_as,
                              const char *profile, const char *name, const char *python,
                              struct error *error);
/* Loads and applies these; NULL keeps what is there. On failure nothing has changed. */
bool run_setup_set_policy(struct run_setup *setup, const char *profile, const char *rules,
                          json_t *changes, struct error *error);
/* Loads a rule set or a target, and this profile unless that is NULL. `python` becomes
 * `python_name`. Fails while rule changes are on trial. */
bool run_setup_switch(struct run_setup *setup, const char *profile, const char *rules,
                      enum policy_kind named_as, const char *python, struct error *error);
/* Loads a target in the place of the rule set, and keeps the profile and the choice of Python. */
bool run_setup_set_target(struct run_setup *setup, const char *target, struct error *error);

/* Takes the input that the flags gave. Its stdin goes into the input pane, if it is text. */
void run_setup_give_input(struct run_setup *setup, json_t *input, struct editor *pane);
/* Takes on the input of a header that is not in the text; NULL drops it. */
void run_setup_keep_case_input(struct run_setup *setup, json_t *input);
/* What the flags and the input pane give a snippet to read. The caller drops the reference. */
json_t *run_setup_input(const struct run_setup *setup, const struct editor *pane);
