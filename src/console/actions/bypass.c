#include "console/actions/bypass.h"

#include "console/actions/files.h"
#include "console/session/editor_header.h"
#include "render/mutate/mutate_text.h"
#include "render/triage/triage_text.h"
#include "research/mutate/mutate.h"

static void offer(struct session *session, const char *title, struct buf *text,
                  struct choices *choices)
{
    if (choices->count && session->front.has_no_editor)
        style_printf(text, session->front.style, TONE_FAINT, ":take N loads one of these.\n");
    session_offer(session, title, text, true, choices);
}

bool act_take(struct invocation *call)
{
    const struct choices *choices = &call->session->page.choices;
    size_t number = 1;
    if (!argument_number(call, 0, &number))
        return false;
    if (choices->count == 0)
        return FAIL(&call->error, "the last page has nothing to take: try :reach or :mutate");
    if (number > choices->count)
        return FAIL(&call->error, "the last page has only %zu to choose from", choices->count);
    return choices->take(call->session, choices->items[number - 1].text, &call->error);
}

static bool take_route(struct session *session, const char *code, struct error *error)
{
    return files_take(session, code, "The route", error);
}

struct reaching {
    struct reach reach;
    struct policy *policy; /* that is searched, whatever the session's is by the end */
};

static void conclude_reach(struct session *session, void *context, bool done)
{
    struct reaching *state = context;
    struct buf text = {0};
    if (done) {
        struct choices choices = {.take = take_route};
        for (size_t i = 0; i < state->reach.route_count; i++) {
            struct buf lines = {0};
            text_route(&lines, session->front.style, &state->reach.routes[i]);
            choices_add(&choices, &text, session->front.style, &lines, state->reach.routes[i].code);
        }
        text_reach_summary(&text, session->front.style, state->policy, &state->reach);
        offer(session, "reach", &text, &choices);
    }
    reach_free(&state->reach);
    policy_release(state->policy);
}

bool act_reach(struct invocation *call)
{
    struct session *session = call->session;
    size_t depth = 0;
    if (!session_can_start(session, &call->error) || !argument_number(call, 0, &depth))
        return false;
    if (depth > REACH_MOST_DEPTH)
        return FAIL(&call->error, "the depth is at most %d", REACH_MOST_DEPTH);
    static const struct job_kind kind = {.name = "reach", .conclude = conclude_reach};
    struct reaching *state = xcalloc(1, sizeof *state);
    state->policy = policy_retain(session->setup.policy);
    return session_start_job(
        session, &kind, state,
        reach_start(session->engine, state->policy, (int)depth, 0, &state->reach), &call->error);
}

/* A variant lacks the header, and must run as the original did. */
static bool take_variant(struct session *session, const char *code, struct error *error)
{
    editor_header_keep(&session->setup, &session->document);
    json_t *input = json_incref(session->setup.case_input);
    bool ok = files_take(session, code, "The variant", error);
    run_setup_keep_case_input(&session->setup, input);
    json_decref(input);
    return ok;
}

static void conclude_mutate(struct session *session, void *state, bool done)
{
    struct mutation *mutation = state;
    struct style style = session->front.style;
    struct choices choices = {.take = take_variant};
    struct buf text = {0};
    if (done) {
        text_mutation_summary(&text, style, mutation);
        for (size_t i = 0; i < mutation->variant_count; i++) {
            const struct variant *variant = &mutation->variants[i];
            struct buf lines = {0};
            if (variant->decorates)
                continue;
            buf_putc(&text, '\n');
            text_variant(&lines, style, variant);
            choices_add(&choices, &text, style, &lines, variant->code);
        }
        if (choices.count < mutation->variant_count)
            buf_printf(&text, "\nand %zu more that only add to one of these\n",
                       mutation->variant_count - choices.count);
        offer(session, "mutate", &text, &choices);
    }
    mutation_free(mutation);
}

bool act_mutate(struct invocation *call)
{
    static const struct job_kind kind = {
        .name = "mutate", .conclude = conclude_mutate, .keeps_best = true};
    struct session *session = call->session;
    struct request request;
    struct snippet snippet;
    size_t budget = 0;
    size_t seed = 0;
    if (!argument_number(call, 0, &budget) || !argument_number(call, 1, &seed))
        return false;
    if (budget > MUTATE_MOST_BUDGET)
        return FAIL(&call->error, "the budget is at most %d", MUTATE_MOST_BUDGET);
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    struct mutation *mutation = xcalloc(1, sizeof *mutation);
    struct job *job =
        mutate_start(session->engine, &request,
                     (struct mutate_options){.seed = seed, .budget = budget}, mutation);
    snippet_free(&snippet);
    return session_start_job(session, &kind, mutation, job, &call->error);
}
