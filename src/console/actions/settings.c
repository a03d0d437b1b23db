#include "console/actions/settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/session/trial.h"
#include "policy/yaml_write.h"
#include "report/text.h"

#define TIMEOUT_LIMIT 86400

bool act_run(struct call *call)
{
    return session_run(call->session, call->action->value, &call->error);
}

bool act_quit(struct call *call)
{
    if (call->screen && call->session->trial_unsaved && !call->force)
        return FAIL(&call->error,
                    "the rule changes are not saved: :save-rules FILE, or :quit! to drop them");
    call->session->quitting = true;
    return true;
}

bool act_policy(struct call *call)
{
    struct session *session = call->session;
    enum policy_kind kind = (enum policy_kind)call->action->value;
    bool is_profile = kind == POLICY_PROFILE;
    const char *name = call_word(call, 0);
    if (name && !session_set_policy(session, is_profile ? name : NULL, is_profile ? NULL : name,
                                    NULL, &call->error))
        return false;
    const struct policy *policy = session->settings.policy;
    struct strlist shipped = {0};
    bool ok = name || policy_list_shipped(kind, &shipped, &call->error);
    char *list = strlist_join(&shipped, ", ");
    session_say(session, TONE_PLAIN, "The %s is %s%s.%s%s", is_profile ? "profile" : "rule set",
                is_profile ? policy->profile.name : policy->rules.name,
                !is_profile && policy != session->base ? ", with your changes" : "",
                name ? "" : " Shipped: ", list);
    free(list);
    strlist_free(&shipped);
    return ok;
}

static bool set_layers(struct call *call, unsigned layers, enum layer_state state)
{
    struct request *settings = &call->session->settings;
    if (state == STATE_OBSERVED && layers & ~LAYERS_OBSERVABLE)
        return FAIL(&call->error, "only ast and preamble can observe; the others are on or off");
    settings->off = (settings->off & ~layers) | (state == STATE_OFF ? layers : 0);
    settings->observe = (settings->observe & ~layers) | (state == STATE_OBSERVED ? layers : 0);
    call->session->changes++;

    struct buf text = {0};
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if ((settings->off | settings->observe) & LAYER_BIT(layer))
            buf_printf(&text, "%s%s %s", text.len ? ", " : "", layer_names[layer],
                       settings->off & LAYER_BIT(layer) ? "off" : "observes");
    session_say(call->session, TONE_PLAIN, "Layers: %s.", text.len ? text.data : "all on");
    buf_free(&text);
    return true;
}

bool act_layer(struct call *call)
{
    static const char *const words[STATE_COUNT] = {
        [STATE_PASSED] = "on", [STATE_OFF] = "off", [STATE_OBSERVED] = "observe"};
    unsigned layer = LAYER_BIT(call->action->value);
    const char *word = call_word(call, 0);
    if (!word)
        return set_layers(call, layer,
                          call->session->settings.off & layer ? STATE_PASSED : STATE_OFF);
    for (enum layer_state state = 0; state < STATE_COUNT; state++)
        if (words[state] && strcmp(word, words[state]) == 0)
            return set_layers(call, layer, state);
    return call_misused(call);
}

bool act_layers(struct call *call)
{
    unsigned layers = call->words.count ? 0 : LAYERS_ALL;
    for (size_t i = 0; i < call->words.count; i++)
        if (!layers_parse(call->words.items[i], &layers, &call->error))
            return false;
    return set_layers(call, layers, (enum layer_state)call->action->value);
}

bool act_timeout(struct call *call)
{
    struct session *session = call->session;
    char *end;
    double seconds = strtod(call_word(call, 0), &end);
    if (*end || !(seconds > 0 && seconds <= TIMEOUT_LIMIT))
        return FAIL(&call->error, "the timeout is in seconds, above 0 and at most %d",
                    TIMEOUT_LIMIT);
    double most = session->settings.policy->profile.timeout_max;
    session->settings.timeout = seconds;
    session->changes++;
    session_say(session, TONE_PLAIN, "The timeout is %g s%s.", seconds < most ? seconds : most,
                seconds > most ? ", the most that the profile allows" : "");
    return true;
}

bool act_cold(struct call *call)
{
    struct session *session = call->session;
    if (!call_switch(call, &session->settings.cold))
        return false;
    session->changes++;
    session_say(session, TONE_PLAIN, "Each run starts with %s loaded.",
                session->settings.cold ? "only the profile's preimport" : "the profile's modules");
    return true;
}

bool act_explain(struct call *call)
{
    struct session *session = call->session;
    const struct event *denial = result_first_denial(&session->run.peel.steps[0]);
    const char *word = call->words.count ? call_word(call, 0)
                       : denial          ? rule_ids[denial->rule]
                                         : NULL;
    if (!word)
        return FAIL(&call->error, "nothing was blocked, so name a rule or a layer");
    int layer = text_index(word, layer_names, LAYER_COUNT);
    const char *colon = strchr(word, ':');
    enum rule rule;
    struct buf text = {0};
    if (layer >= 0)
        text_explain_layer(&text, session->front.style, session->settings.policy,
                           (enum layer)layer);
    else if (rule_parse(colon ? colon + 1 : word, &rule, &call->error))
        text_explain_rule(&text, session->front.style, session->settings.policy, rule);
    else
        return false;
    session_show(session, word, &text, false);
    return true;
}

/* Applies the trial if making it went well, and drops the reference. */
static bool try_out(struct call *call, json_t *trial, bool ok)
{
    ok = ok && session_set_policy(call->session, NULL, NULL, trial, &call->error);
    json_decref(trial);
    if (ok && call->session->settings.policy != call->session->base)
        session_say(call->session, TONE_PLAIN,
                    "On trial. :diff shows the effect on the corpus; :save-rules FILE keeps it.");
    else if (ok)
        session_say(call->session, TONE_PLAIN, "The rules are %s as it stands.",
                    call->session->base->rules.name);
    return ok;
}

bool act_wish(struct call *call)
{
    json_t *trial = json_deep_copy(call->session->trial);
    bool ok = true;
    for (size_t i = 1; ok && i < call->words.count; i++)
        ok = trial_wish(trial, call->session->settings.policy, call->action->value,
                        call_word(call, 0), call_word(call, i), &call->error);
    return try_out(call, trial, ok);
}

bool act_set(struct call *call)
{
    json_t *trial = json_deep_copy(call->session->trial);
    return try_out(call, trial,
                   trial_set(trial, call_word(call, 0), call_word(call, 1), &call->error));
}

bool act_revert(struct call *call)
{
    return try_out(call, json_object(), true);
}

/* The trial as a rule file. */
static bool format_changes(struct call *call, struct buf *out)
{
    const struct session *session = call->session;
    if (session->settings.policy == session->base)
        return FAIL(&call->error, "no rule is changed: try :deny, :allow or :set");
    const char *name = session->rules_name;
    bool shipped = session->base->rules.base && strcmp(name, session->base->rules.base) == 0;
    char *path = shipped ? NULL : realpath(name, NULL);
    json_t *head = json_pack("{ss}", "extends", path ? path : name);
    free(path);
    if (!head)
        return FAIL(&call->error, "the path of %s is not UTF-8", name);
    yaml_write(out, head, YAML_WRITE_COMPACT);
    json_decref(head);
    trial_format(out, session->trial, session->base);
    return true;
}

bool act_changes(struct call *call)
{
    struct buf text = {0};
    if (!format_changes(call, &text))
        return false;
    session_show(call->session, "rule changes", &text, false);
    return true;
}

static bool same_path(const char *left, const char *right)
{
    char *a = realpath(left, NULL);
    char *b = realpath(right, NULL);
    bool same = a && b && strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

bool act_save_rules(struct call *call)
{
    const char *path = call_word(call, 0);
    struct buf text = {0};
    bool ok = (!same_path(path, call->session->rules_name) ||
               FAIL(&call->error, "the changes extend %s, so name another file", path)) &&
              format_changes(call, &text) &&
              document_write_file(path, text.data, call->force, &call->error);
    buf_free(&text);
    if (ok) {
        call->session->trial_unsaved = false;
        session_say(call->session, TONE_GOOD, "Saved. Use it with --rules %s", path);
    }
    return ok;
}
