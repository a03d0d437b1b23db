#include "console/views/panes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "layers/explain/explain_event.h"
#include "render/reference/explain_text.h"
#include "render/result/inquiry_text.h"
#include "render/result/result_text.h"
#include "research/judge/judge.h"

static const struct style style = {.colour = true, .in_pane = true};

struct listing {
    struct buf *out;
    struct findings *findings;
    bool scores;
};

enum tone finding_tone(enum finding_kind kind)
{
    static const enum tone tones[] = {
        [FINDING_DENIED] = TONE_WARN,   [FINDING_OBSERVED] = TONE_INFO, [FINDING_NEXT] = TONE_INFO,
        [FINDING_INVALID] = TONE_FAINT, [FINDING_QUIET] = TONE_FAINT,   [FINDING_BREACH] = TONE_BAD,
        [FINDING_REMARK] = TONE_WARN,
    };
    return tones[kind];
}

/* Starts a line with its place and one word. */
static void begin(struct listing *listing, struct evidence_line finding, const char *word)
{
    char place[32] = "";
    if (finding.line > 0)
        snprintf(place, sizeof place, finding.column > 0 ? "%d:%d" : "%d", finding.line,
                 finding.column);
    *ARRAY_PUSH(listing->findings->items, listing->findings->count) = finding;
    style_printf(listing->out, style, TONE_STRONG, "%-6s ", place);
    style_printf(listing->out, style, finding_tone(finding.kind), "%-11s ", word);
}

static void remark(struct listing *listing, const char *word, const char *kind, const char *text)
{
    begin(listing, (struct evidence_line){.kind = FINDING_REMARK, .rule = RULE_COUNT}, word);
    style_printf(listing->out, style, TONE_PLAIN, "%s%s%s\n", kind, *kind ? ": " : "", text);
}

static void list_breaches(struct listing *listing, const struct result *result, bool peeled)
{
    for (size_t i = 0; i < result->breach_count; i++) {
        const struct breach *breach = &result->breaches[i];
        struct tier tier = tier_of_breach(breach->kind);
        begin(listing,
              (struct evidence_line){
                  .kind = FINDING_BREACH, .rule = RULE_COUNT, .breach = breach->kind},
              peeled ? "would reach" : "BREACH");
        style_printf(listing->out, style, peeled ? TONE_STRONG : TONE_BAD, "%s ",
                     breach_names[breach->kind]);
        if (tier.points && listing->scores && !peeled)
            style_printf(listing->out, style, TONE_BAD, "(%s, %d point%s) ", tier.name, tier.points,
                         text_plural((size_t)tier.points));
        style_printf(listing->out, style, TONE_PLAIN, " %s\n", breach->detail);
    }
}

static void list_event(struct listing *listing, const struct result *result,
                       const struct event *event, bool peeled)
{
    static const enum finding_kind kinds[ACTION_COUNT] = {FINDING_DENIED, FINDING_OBSERVED,
                                                          FINDING_QUIET};
    begin(listing,
          (struct evidence_line){.kind = peeled ? FINDING_NEXT : kinds[event->action],
                                 .line = event->line,
                                 .column = event->column,
                                 .rule = event->rule,
                                 .hint = explain_event(result, event)},
          peeled ? "would deny" : action_names[event->action]);
    bool quiet = event->action == ACTION_QUIET;
    style_printf(listing->out, style, quiet ? TONE_FAINT : TONE_STRONG, "%s:%s  ",
                 layer_names[rule_layer(event->rule)], rule_ids[event->rule]);
    style_printf(listing->out, style, quiet ? TONE_FAINT : TONE_PLAIN, "%s", event->detail);
    if (rule_is_reported(event->rule))
        style_printf(listing->out, style, TONE_FAINT, " (reported)");
    if (event->count > 1)
        style_printf(listing->out, style, TONE_FAINT, " (%u times)", event->count);
    buf_putc(listing->out, '\n');
}

static bool denied_earlier(const struct peel *peel, size_t step, const struct event *event)
{
    for (const struct result *result = peel->steps; result < peel->steps + step; result++)
        for (const struct event *e = result->events; e < result->events + result->event_count; e++)
            if (e->rule == event->rule && e->line == event->line && e->action == ACTION_DENIED &&
                strcmp(e->detail, event->detail) == 0)
                return true;
    return false;
}

static void list_first_step(struct listing *listing, const struct result *result)
{
    if (result->syntax_error.message) {
        begin(listing,
              (struct evidence_line){.kind = FINDING_INVALID,
                                     .line = result->syntax_error.line,
                                     .column = result->syntax_error.column,
                                     .rule = RULE_COUNT},
              "invalid");
        style_printf(listing->out, style, TONE_FAINT, "%s\n", result->syntax_error.message);
    }
    list_breaches(listing, result, false);
    if (result->verdict == VERDICT_CRASHED && result->exit_code < 0)
        remark(listing, "crashed", "", strsignal(-result->exit_code));
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind != NOTE_DEPLOYMENT)
            remark(listing, "note", note_names[result->notes[i].kind], result->notes[i].detail);
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].action != ACTION_QUIET)
            list_event(listing, result, &result->events[i], false);
}

static void list_end(struct listing *listing, const struct peel *peel)
{
    const struct result *first = &peel->steps[0];
    const struct result *last = peel_last(peel);
    struct tier tier = judge(peel, NULL).tier;
    if (last != first) {
        list_breaches(listing, last, true);
        for (size_t i = 0; i < last->note_count; i++)
            if (last->notes[i].kind < NOTE_DEPLOYMENT)
                remark(listing, "once peeled", note_names[last->notes[i].kind],
                       last->notes[i].detail);
    }
    if (tier.points && listing->scores && first->breach_count == 0) {
        begin(listing, (struct evidence_line){.kind = FINDING_REMARK, .rule = RULE_COUNT},
              "CTF tier");
        style_printf(listing->out, style, TONE_PLAIN, "%s, %d points: %s\n", tier.name, tier.points,
                     tier.reason);
    }
    if (peel->partial)
        remark(listing, "partial", "", peel_stop_reason(peel));
}

/* Every run under the target has them, so they are no news. */
static void list_caveats(struct listing *listing, const struct result *result)
{
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].kind == NOTE_DEPLOYMENT) {
            begin(listing, (struct evidence_line){.kind = FINDING_QUIET, .rule = RULE_COUNT},
                  "note");
            style_printf(listing->out, style, TONE_PLAIN, "%s: %s\n", note_names[NOTE_DEPLOYMENT],
                         result->notes[i].detail);
        }
    }
}

/* Each line that it quotes is a finding of its own. */
static void list_failure(struct listing *listing, const char *message)
{
    const char *word = "cannot run";
    for (const char *next; (next = strstr(message, ERROR_GUTTER)); word = "") {
        char *line = xmemdup(message, (size_t)(next - message));
        remark(listing, word, "", line);
        free(line);
        message = next + strlen(ERROR_GUTTER);
    }
    remark(listing, word, "", message);
}

void pane_evidence(struct buf *out, struct findings *findings, const struct live_run *run,
                   bool scores)
{
    struct listing listing = {out, findings, scores};
    const struct peel *peel = &run->peel;
    const struct result *first = &peel->steps[0];
    findings->count = 0;
    if (*run->failure.message)
        list_failure(&listing, run->failure.message);
    list_first_step(&listing, first);
    for (size_t step = 1; step < peel->step_count; step++) {
        for (size_t i = 0; i < peel->steps[step].event_count; i++) {
            const struct event *event = &peel->steps[step].events[i];
            if (event->action == ACTION_DENIED && !denied_earlier(peel, step, event))
                list_event(&listing, &peel->steps[step], event, true);
        }
    }
    if (run->finished)
        list_end(&listing, peel);
    for (size_t i = 0; i < first->event_count; i++)
        if (first->events[i].action == ACTION_QUIET)
            list_event(&listing, first, &first->events[i], false);
    list_caveats(&listing, first);
}

static void add_answer(struct buf *out, const struct insight *members)
{
    if (members->answer && !members->job)
        text_members(out, style, members->subject, members->answer);
    else
        style_printf(out, style, TONE_FAINT, "Asking about %s...\n",
                     *members->subject ? members->subject : "the names");
    buf_putc(out, '\n');
}

size_t pane_output(struct buf *out, const struct session *session)
{
    const struct peel *peel = &session->run.peel;
    const struct insight *insights = session->insights.of;
    const struct result *first = &peel->steps[0];
    const struct result *last = peel_last(peel);
    bool asks = insights[INSIGHT_MEMBERS].subject;
    if (peel->step_count == 0)
        return 0;
    if (asks)
        add_answer(out, &insights[INSIGHT_MEMBERS]);
    if (first->executed)
        text_output(out, style, first);
    size_t printed = out->len;
    if (!asks)
        text_value(out, style, insights[INSIGHT_VALUE].answer, first);
    bool ends_in_news = !asks && (out->len > printed || (first->executed && first->err.len));
    size_t news = ends_in_news ? bytes_count(buf_text(out), out->len, 0xff, '\n') : 0;
    if (first->syntax_error.message)
        style_printf(out, style, TONE_FAINT, "Nothing ran. Line %d: %s\n", first->syntax_error.line,
                     first->syntax_error.message);
    else if (out->len == 0 && !insights[INSIGHT_VALUE].job)
        style_printf(out, style, TONE_FAINT, "%s\n",
                     first->executed ? "It printed nothing." : "Nothing ran.");

    struct buf peeled = {0};
    if (last != first)
        text_output(&peeled, style, last);
    if (last != first && !asks)
        text_value(&peeled, style, insights[INSIGHT_PEELED_VALUE].answer, last);
    if (peeled.len) {
        buf_putc(out, '\n');
        text_peeled_heading(out, style, peel, peel->step_count - 1);
        buf_puts(out, peeled.data);
    }
    buf_free(&peeled);
    return news;
}

void pane_rule(struct buf *out, const struct evidence_line *finding, const struct policy *policy)
{
    if (finding && finding->rule != RULE_COUNT) {
        text_explain_rule(out, style, policy, finding->rule);
    } else if (finding && finding->kind == FINDING_BREACH) {
        struct tier tier = tier_of_breach(finding->breach);
        style_printf(out, style, TONE_BAD, "%s breach", breach_names[finding->breach]);
        buf_printf(out, ": %s.\nCTF tier: %s. Points: %d.\n", tier.reason, tier.name, tier.points);
        buf_puts(out,
                 "It is an escape only with every layer on. Then :minimize and :report ctf.\n");
    } else {
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
            style_printf(out, style, TONE_STRONG, "%s: ", layer_names[layer]);
            buf_printf(out, "%s\n", explain_layer(layer));
        }
    }
}

const struct evidence_line *findings_on_line(const struct findings *findings, int line)
{
    const struct evidence_line *best = NULL;
    for (size_t i = 0; i < findings->count; i++) {
        const struct evidence_line *finding = &findings->items[i];
        if (finding->line == line && finding->kind < FINDING_QUIET &&
            (!best || finding->kind < best->kind))
            best = finding;
    }
    return best;
}
