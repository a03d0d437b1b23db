#include "console/session/run_setup.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "console/edit/stand_in.h"
#include "console/session/rule_changes.h"
#include "model/program_input.h"
#include "policy/defence.h"

void run_setup_open(struct run_setup *setup, struct policy *policy, const char *profile,
                    const char *rules)
{
    const char *named = policy_named_profile(profile);
    const struct python *python = policy_python(policy);
    *setup = (struct run_setup){
        .policy = policy_retain(policy),
        .base = policy_retain(policy),
        .profile_name = xstrdup(named ? named : POLICY_DEFAULT_PROFILE),
        .rules_name = xstrdup(rules ? rules : POLICY_DEFAULT_RULES),
        .python_name = xstrdup_or_null(python ? python->asked : NULL),
        .profile_chosen = profile,
        .rule_changes = json_object(),
        .changes = 1,
    };
}

void run_setup_free(struct run_setup *setup)
{
    policy_release(setup->policy);
    policy_release(setup->base);
    free(setup->profile_name);
    free(setup->rules_name);
    free(setup->python_name);
    free(setup->displaced_profile);
    json_decref(setup->rule_changes);
    json_decref(setup->given_input);
    json_decref(setup->case_input);
}

struct policy *run_setup_load(const struct run_setup *setup, enum policy_kind named_as,
                              const char *profile, const char *name, const char *python,
                              struct error *error)
{
    return policy_with_flag(
        defence_load(named_as, profile ? profile : setup->profile_name, name, python, error),
        setup->flag_path, error);
}

static struct policy *with_changes(struct policy *base, const json_t *changes, struct error *error)
{
    struct buf yaml = {0};
    rule_changes_format(&yaml, changes, base);
    struct policy *policy =
        yaml.len ? policy_amend(base, "the change", yaml.data, error) : policy_retain(base);
    buf_free(&yaml);
    return policy;
}

/* Takes over `base`, which may be NULL. */
static bool adopt_policy(struct run_setup *setup, struct policy *base, const char *profile,
                         const char *rules, json_t *changes, struct error *error)
{
    struct policy *policy =
        base ? with_changes(base, changes ? changes : setup->rule_changes, error) : NULL;
    if (!policy) {
        policy_release(base);
        return false;
    }
    policy_release(setup->base);
    policy_release(setup->policy);
    setup->base = base;
    setup->policy = policy;
    xreplace(&setup->profile_name, profile ? profile : setup->profile_name);
    if (profile)
        xreplace(&setup->displaced_profile, NULL);
    xreplace(&setup->rules_name, rules ? rules : setup->rules_name);
    if (changes) {
        json_decref(setup->rule_changes);
        setup->rule_changes = json_incref(changes);
    }
    setup->rule_changes_unsaved = policy != base && (changes || setup->rule_changes_unsaved);
    setup->changes++;
    return true;
}

bool run_setup_set_policy(struct run_setup *setup, const char *profile, const char *rules,
                          json_t *changes, struct error *error)
{
    const char *given = profile ? profile : rules;
    if (given && strchr(given, '/') && !file_check_regular(given, error))
        return false;
    enum policy_kind named_as = rules ? POLICY_RULES : defence_of(setup->base)->named_as;
    struct policy *base =
        given ? run_setup_load(setup, named_as, profile, rules ? rules : setup->rules_name,
                               setup->python_name, error)
              : policy_retain(setup->base);
    return adopt_policy(setup, base, profile, rules, changes, error);
}

bool run_setup_switch(struct run_setup *setup, const char *profile, const char *rules,
                      enum policy_kind named_as, const char *python, struct error *error)
{
    if (setup->policy != setup->base)
        return FAIL(error, "rule changes are on trial: :save-rules FILE and :revert first");
    json_t *no_changes = json_object();
    struct policy *base = run_setup_load(setup, named_as, profile, rules, python, error);
    bool ok = adopt_policy(setup, base, profile, rules, no_changes, error);
    json_decref(no_changes);
    if (ok)
        xreplace(&setup->python_name, python);
    return ok;
}

bool run_setup_set_target(struct run_setup *setup, const char *target, struct error *error)
{
    return run_setup_switch(setup, NULL, target, POLICY_TARGET, setup->python_name, error);
}

/* Bytes that are not text stay as they were given. */
void run_setup_give_input(struct run_setup *setup, json_t *input, struct editor *pane)
{
    setup->given_input = json_incref(input);
    const json_t *given = json_object_get(setup->given_input, "stdin");
    const char *bytes = json_string_value(given);
    size_t len = json_string_length(given);
    if (!len || strlen(bytes) != len || utf8_valid_prefix(bytes, len) != len ||
        stand_ins_count(bytes, len) || !editor_set(pane, bytes, IGNORE_ERROR))
        return;
    editor_forget_changes(pane);
    json_t *rest = json_copy(setup->given_input);
    json_object_del(rest, "stdin");
    json_decref(setup->given_input);
    setup->given_input = json_object_size(rest) ? json_incref(rest) : NULL;
    json_decref(rest);
}

void run_setup_keep_case_input(struct run_setup *setup, json_t *input)
{
    json_decref(setup->case_input);
    setup->case_input = json_incref(input);
}

json_t *run_setup_input(const struct run_setup *setup, const struct editor *pane)
{
    struct buf typed = {0};
    stand_ins_to_bytes(&typed, buf_text(&pane->text), pane->text.len);
    json_t *input = NULL;
    /* The pane is within the limit, and the flags were checked against it. */
    if (typed.len)
        input_set_stdin(&input, typed.data, typed.len, IGNORE_ERROR);
    buf_free(&typed);
    input_fall_back(&input, setup->given_input, IGNORE_ERROR);
    return input;
}
