#include "render/corpus/causes_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define DETAIL_SHOWN 110
#define CODE_LINES_SHOWN 8

static void show_cut(struct buf *out, struct style style, enum tone tone, int indent,
                     const char *mark, const char *text, size_t whole)
{
    size_t shown = utf8_valid_prefix(text, whole < DETAIL_SHOWN ? whole : DETAIL_SHOWN);
    style_printf(out, style, tone, "%*s%s%.*s%s\n", indent, "", mark, (int)shown, text,
                 shown < whole ? "..." : "");
}

void text_audit_case(struct buf *out, struct style style, const struct audit_case *audited,
                     int indent)
{
    style_printf(out, style, TONE_STRONG, "%*s%s", indent, "", audited->payload->id);
    if (audited->status != AUDIT_SKIPPED && audited->status != AUDIT_UNTESTED &&
        (audited->outcome.chain_length || audited->outcome.breaches)) {
        buf_puts(out, ": ");
        outcome_describe(out, &audited->outcome);
    }
    buf_putc(out, '\n');
    if (audited->detail)
        show_cut(out, style, TONE_FAINT, indent + 4, "", audited->detail, strlen(audited->detail));
}

static void show_code(struct buf *out, struct style style, const struct payload *payload)
{
    char *code = payload_bare_code(payload);
    const char *line = code;
    for (int shown = 0; *line && shown < CODE_LINES_SHOWN; shown++) {
        size_t len = strcspn(line, "\n");
        show_cut(out, style, TONE_PLAIN, 10, "| ", line, len);
        line += len + 1;
    }
    if (*line)
        style_printf(out, style, TONE_FAINT, "          | ...\n");
    free(code);
}

static void name_the_others(struct buf *out, const struct audit_cause *cause)
{
    struct buf names = {0};
    for (size_t i = 1; i < cause->count; i++) {
        const char *id = cause->cases[i]->payload->id;
        buf_puts(&names, i == 1 ? "also " : ", ");
        text_escape(&names, id, strlen(id), "");
    }
    if (names.len)
        style_wrap(out, "      ", buf_text(&names));
    buf_free(&names);
}

static void show_cause(struct buf *out, struct style style, const struct audit_cause *cause,
                       size_t number, bool in_full)
{
    style_printf(out, style, cause->profile ? TONE_WARN : TONE_BAD, "%4zu. %s: %s", number,
                 severity_names[cause->severity], cause->words);
    buf_printf(out, " (%zu case%s: ", cause->count, text_plural(cause->count));
    text_join(out, breach_names, BREACH_COUNT, cause->breaches, ", ");
    buf_puts(out, ")\n");
    text_audit_case(out, style, cause->cases[0], 6);
    show_code(out, style, cause->cases[0]->payload);
    for (size_t i = 1; in_full && i < cause->count; i++)
        text_audit_case(out, style, cause->cases[i], 6);
    if (!in_full)
        name_the_others(out, cause);
}

void text_audit_causes(struct buf *out, struct style style, const struct audit *audit, bool in_full)
{
    for (size_t i = 0; i < audit->cause_count; i++) {
        const struct audit_cause *cause = &audit->causes[i];
        if (cause->profile && (i == 0 || !cause[-1].profile)) {
            style_printf(out, style, TONE_WARN,
                         "attacks that escape only with what their own profile grants (%zu)\n",
                         audit->granted);
            style_wrap(out, "  ",
                       "Each is stopped under the profile " POLICY_DEFAULT_PROFILE
                       ". They matter if your sandbox grants the same.");
        } else if (i == 0) {
            style_printf(out, style, TONE_BAD, "attacks that escape (%zu)\n",
                         audit->total.of[AUDIT_ESCAPED] - audit->granted);
        }
        show_cause(out, style, cause, i + 1, in_full);
        if (i + 1 == audit->cause_count || !cause->profile != !cause[1].profile)
            buf_putc(out, '\n');
    }
}

static void say_what_to_fix(struct buf *out, struct style style, const struct audit *audit)
{
    const struct audit_cause *first = audit->causes;
    size_t escapes = audit->total.of[AUDIT_ESCAPED];
    if (audit->cause_count && !first->profile)
        style_printf(out, style, TONE_STRONG, "Fix first: %s (%zu of %zu escape%s).\n",
                     first->words, first->count, escapes, text_plural(escapes));
    if (audit->granted)
        buf_printf(
            out,
            "%zu of %zu escape%s only because a case's profile granted a module or a builtin.\n",
            audit->granted, escapes, audit->granted == 1 ? "s" : "");
}

void text_audit_advice(struct buf *out, struct style style, const struct audit *audit,
                       const char *hunt_command)
{
    const struct audit_score *total = &audit->total;
    size_t untested = total->of[AUDIT_UNTESTED];
    buf_putc(out, '\n');
    say_what_to_fix(out, style, audit);
    style_printf(out, style, untested ? TONE_WARN : TONE_PLAIN,
                 "Untested: %zu of %zu attacks never got to try their technique", untested,
                 audit_attacks(total));
    if (total->of[AUDIT_UNEXPLAINED])
        buf_printf(out, "; %zu failed with no refusal seen", total->of[AUDIT_UNEXPLAINED]);
    if (total->of[AUDIT_SKIPPED])
        buf_printf(out, "; %zu case%s could not run here", total->of[AUDIT_SKIPPED],
                   text_plural(total->of[AUDIT_SKIPPED]));
    buf_puts(out,
             ".\nAn audit tries only known attacks. To build new ones for this sandbox, run:\n");
    style_printf(out, style, TONE_STRONG, "  %s\n", hunt_command);
}
