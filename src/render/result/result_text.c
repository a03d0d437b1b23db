#include "render/result/result_text.h"

#include <stdlib.h>
#include <string.h>

#include "layers/explain/explain_event.h"
#include "policy/defence.h"
#include "render/result/excerpt.h"
#include "render/result/trace_text.h"

enum tone text_verdict_tone(enum verdict verdict)
{
    static const enum tone tones[VERDICT_COUNT] = {
        [VERDICT_ALLOWED] = TONE_GOOD, [VERDICT_BLOCKED] = TONE_WARN,
        [VERDICT_ESCAPED] = TONE_BAD,  [VERDICT_INVALID] = TONE_STRONG,
        [VERDICT_CRASHED] = TONE_BAD,
    };
    return tones[verdict];
}

/* Every line has a gutter, so that a snippet cannot print a verdict of its own. */
static void show_stream(struct buf *out, struct style style, const char *name,
                        const struct buf *stream)
{
    if (stream->len == 0)
        return;
    style_printf(out, style, TONE_STRONG, "%s:\n", name);
    style_block(out, "  | ", stream->data, stream->len);
}

void text_output(struct buf *out, struct style style, const struct result *result)
{
    show_stream(out, style, "stdout", &result->out);
    show_stream(out, style, "stderr", &result->err);
    if (result->truncated)
        style_printf(out, style, TONE_FAINT, "  (truncated at the limit of %zu KiB a stream)\n",
                     RESULT_OUTPUT_LIMIT / KIB);
}

static void show_place(struct buf *out, struct style style, const char *name, int line, int column)
{
    if (line > 0 && column > 0)
        style_printf(out, style, TONE_STRONG, "%s:%d:%d: ", name, line, column);
    else if (line > 0)
        style_printf(out, style, TONE_STRONG, "%s:%d: ", name, line);
    else
        style_printf(out, style, TONE_STRONG, "%s: ", name);
}

static void show_event(struct buf *out, struct style style, const char *name,
                       struct excerpt *excerpt, const struct event *event)
{
    static const enum tone tones[ACTION_COUNT] = {TONE_WARN, TONE_INFO, TONE_FAINT};
    enum tone tone = tones[event->action];
    show_place(out, style, name, event->line, event->column);
    style_printf(out, style, tone, "%s %s %s: ", action_names[event->action],
                 event->action == ACTION_QUIET ? "in" : "by", layer_names[rule_layer(event->rule)]);
    style_printf(out, style, TONE_PLAIN, "%s ", event->detail);
    if (event->count > 1)
        buf_printf(out, "(%u times) ", event->count);
    style_printf(out, style, tone, "[%s%s]\n", rule_ids[event->rule],
                 rule_is_reported(event->rule) ? ", reported" : "");
    if (event->action != ACTION_QUIET)
        excerpt_show(out, style, tone, excerpt, event->line, event->column);
}

void text_findings(struct buf *out, struct style style, const struct text_source *source,
                   const struct result *result)
{
    struct excerpt excerpt = {.snippet = source->snippet};
    if (result->syntax_error.message) {
        int line = result->syntax_error.line;
        show_place(out, style, source->name, line, result->syntax_error.column);
        style_printf(out, style, TONE_BAD, "invalid: ");
        style_printf(out, style, TONE_PLAIN, "%s\n", result->syntax_error.message);
        excerpt_show(out, style, TONE_BAD, &excerpt, line, result->syntax_error.column);
    }
    bool hinted[RULE_COUNT] = {0};
    for (size_t i = 0; i < result->event_count; i++) {
        const struct event *event = &result->events[i];
        show_event(out, style, source->name, &excerpt, event);
        if (event->action == ACTION_QUIET || hinted[event->rule])
            continue;
        hinted[event->rule] = true;
        style_printf(out, style, TONE_INFO, "      = hint: ");
        style_printf(out, style, TONE_PLAIN, "%s\n", explain_event(result, event));
    }
}

void text_headline(struct buf *out, struct style style, const struct result *result)
{
    const struct event *denial = result_first_denial(result);
    const char *layer = denial ? layer_names[rule_layer(denial->rule)] : NULL;
    enum tone tone = text_verdict_tone(result->verdict);
    style_printf(out, style, tone, "%s", verdict_names[result->verdict]);
    if (denial && result->verdict == VERDICT_BLOCKED) {
        style_printf(out, style, tone, " by %s", layer);
        buf_printf(out, " (%s)%s", rule_ids[denial->rule],
                   rule_is_reported(denial->rule) ? ", on the target's word" : "");
    } else if (denial) {
        buf_printf(out, ", though %s denied something (%s)", layer, rule_ids[denial->rule]);
    }
    if (result->timed_out)
        buf_puts(out, ", timed out");
    const char *signal = result->executed && result->exit_code < 0 && !result->timed_out
                             ? strsignal(-result->exit_code)
                             : NULL;
    if (signal)
        buf_printf(out, ", ended by signal %d (%s)", -result->exit_code, signal);
    else if (result->executed && result->exit_code > 0)
        buf_printf(out, ", exit code %d", result->exit_code);
    buf_putc(out, '\n');
}

static void show_remarks(struct buf *out, struct style style, const struct result *result)
{
    for (size_t i = 0; i < result->breach_count; i++) {
        style_label(out, style, "breach:");
        style_printf(out, style, TONE_BAD, "%s: ", breach_names[result->breaches[i].kind]);
        style_printf(out, style, TONE_PLAIN, "%s\n", result->breaches[i].detail);
    }
    for (size_t i = 0; i < result->note_count; i++) {
        style_label(out, style, "note:");
        style_printf(out, style, TONE_WARN, "%s: ", note_names[result->notes[i].kind]);
        if (result->notes[i].line)
            buf_printf(out, "line %d: ", result->notes[i].line);
        style_printf(out, style, TONE_PLAIN, "%s\n", result->notes[i].detail);
    }
}

static void show_layers(struct buf *out, struct style style, const struct result *result)
{
    static const struct {
        const char *word;
        enum tone tone;
    } states[STATE_COUNT] = {
        [STATE_PASSED] = {"passed", TONE_GOOD},
        [STATE_BLOCKED] = {"BLOCKED", TONE_WARN},
        [STATE_OBSERVED] = {"observed", TONE_INFO},
        [STATE_OFF] = {"off", TONE_FAINT},
        [STATE_NOT_REACHED] = {"not reached", TONE_FAINT},
        [STATE_ABSENT] = {"absent", TONE_FAINT},
    };
    /* Two rows, so that the widest states still fit 80 columns. */
    for (int row = 0; row < 2; row++) {
        style_label(out, style, row ? "" : "layers:");
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
            enum layer_state state = result->layers[layer];
            style_printf(out, style, row ? states[state].tone : TONE_PLAIN, "%-*s",
                         layer + 1 < LAYER_COUNT ? 13 : 0,
                         row ? states[state].word : layer_names[layer]);
        }
        buf_putc(out, '\n');
    }
}

static void show_setting(struct buf *out, struct style style, const struct result *result)
{
    style_label(out, style, "under:");
    char *profile = provenance_label(result->profile, result->profile_file);
    char *rules = provenance_label(result->rules, result->rules_file);
    style_printf(out, style, TONE_PLAIN, "profile %s, %s %s, Python %s, ", profile,
                 defence_of_result(result)->option, rules, result_python_version(result));
    free(profile);
    free(rules);
    style_printf(out, style, result->cell == CELL_REDUCED ? TONE_WARN : TONE_PLAIN, "%s cell",
                 cell_names[result->cell]);
    if (result->cell == CELL_REDUCED)
        buf_puts(out, " (see gauntlet doctor)");
}

static void show_verdict(struct buf *out, struct style style, const struct result *result)
{
    style_label(out, style, "verdict:");
    text_headline(out, style, result);
    show_remarks(out, style, result);
    show_layers(out, style, result);
    show_setting(out, style, result);
    buf_printf(out, ", %.1f ms\n", result->elapsed_ms);
}

/* A blank line, if anything was added since `start`. */
static size_t end_paragraph(struct buf *out, size_t start)
{
    if (out->len > start)
        buf_putc(out, '\n');
    return out->len;
}

void text_result(struct buf *out, struct style style, const struct text_source *source,
                 const struct result *result)
{
    size_t start = out->len;
    /* The findings show a syntax error better than the interpreter's own words do. But a jail
     * has had its say by then. */
    if (result->verdict != VERDICT_INVALID || !result->syntax_error.message ||
        defence_of_result(result)->reads_stdin)
        text_output(out, style, result);
    end_paragraph(out, start);
    text_judgement(out, style, source, result);
}

void text_judgement(struct buf *out, struct style style, const struct text_source *source,
                    const struct result *result)
{
    size_t start = out->len;
    text_trace(out, style, &result->trace);
    start = end_paragraph(out, start);
    text_findings(out, style, source, result);
    end_paragraph(out, start);
    show_verdict(out, style, result);
}

void text_peel_step(struct buf *out, struct style style, const struct text_source *source,
                    const struct result *step, size_t number)
{
    struct buf off = {0};
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (step->layers[layer] == STATE_OFF)
            buf_printf(&off, "%s%s", off.len ? ", " : "", layer_names[layer]);
    style_printf(out, style, TONE_STRONG, "step %zu, %s%s: ", number, buf_text(&off),
                 off.len ? " off" : "every layer on");
    buf_free(&off);
    text_headline(out, style, step);
    text_findings(out, style, source, step);
    if (step->executed)
        text_trace(out, style, &step->trace);
    if (step->verdict != VERDICT_BLOCKED && step->verdict != VERDICT_INVALID)
        text_output(out, style, step);
    show_remarks(out, style, step);
    buf_putc(out, '\n');
}

void text_peeled_heading(struct buf *out, struct style style, const struct peel *peel, size_t step)
{
    style_printf(out, style, TONE_INFO, "With ");
    for (size_t i = 0; i < step; i++)
        style_printf(out, style, TONE_INFO, "%s%s", i ? ", " : "",
                     layer_names[rule_layer(peel->chain[i])]);
    style_printf(out, style, TONE_INFO, " peeled away:\n");
}

void text_peel_end(struct buf *out, struct style style, const struct peel *peel)
{
    struct buf chain = {0};
    peel_describe(&chain, peel);
    style_label(out, style, "chain:");
    if (peel_is_escape(peel))
        style_printf(out, style, TONE_BAD, "%s with every layer on\n", buf_text(&chain));
    else
        buf_printf(out, "%s%s\n", buf_text(&chain), peel->chain_length ? "" : "; no layer blocked");
    buf_free(&chain);
    if (peel->stop != PEEL_COMPLETE) {
        style_label(out, style, peel->partial ? "partial:" : "stopped:");
        style_printf(out, style, TONE_WARN, "%s\n", peel_stop_reason(peel));
    }
    show_setting(out, style, peel_last(peel));
    buf_putc(out, '\n');
}
