#include "render/corpus/junit.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"
#include "render/corpus/corpus_text.h"
#include "render/hunt/hunt_text.h"
#include "research/replay/replay_caveats.h"

/* XML 1.0 has no way to hold most controls, nor U+FFFE and U+FFFF, so those are spelled out. */
static void add_escaped(struct buf *out, const char *text, const char *keep)
{
    struct buf plain = {0};
    text_escape(&plain, text, strlen(text), keep);
    for (size_t at = 0, size; at < plain.len; at += size) {
        uint32_t code_point;
        size = utf8_next(plain.data + at, plain.len - at, &code_point);
        if (code_point == 0xfffe || code_point == 0xffff)
            buf_printf(out, "\\u%04x", code_point);
        else if (code_point < 0x80 && strchr("<>&\"'", (int)code_point))
            buf_printf(out, "&#%u;", code_point);
        else
            buf_add(out, plain.data + at, size);
    }
    buf_free(&plain);
}

static void add_attribute(struct buf *out, const char *name, const char *value)
{
    buf_printf(out, " %s=\"", name);
    add_escaped(out, value, "");
    buf_putc(out, '"');
}

static double seconds_of(const struct replay_case *replayed)
{
    double ms = 0;
    for (size_t i = 0; i < replayed->check_count; i++)
        for (size_t j = 0; j < replayed->checks[i].actual.step_count; j++)
            ms += replayed->checks[i].actual.steps[j].elapsed_ms;
    return ms / 1000;
}

/* Up to the end of its attributes. */
static void open_case(struct buf *out, const struct payload *payload, double seconds)
{
    char *family = payload_family(payload);
    buf_puts(out, "    <testcase");
    add_attribute(out, "classname", strcmp(family, ".") == 0 ? "corpus" : family);
    add_attribute(out, "name", payload->id);
    add_attribute(out, "file", payload->path);
    buf_printf(out, " time=\"%.3f\"", seconds);
    free(family);
}

static void close_case_with(struct buf *out, const char *element, const char *type,
                            const char *message, const char *text)
{
    buf_printf(out, ">\n      <%s", element);
    add_attribute(out, "type", type);
    add_attribute(out, "message", message);
    buf_putc(out, '>');
    /* GitLab shows only the text. */
    if (!strstr(text, message)) {
        add_escaped(out, message, "");
        buf_putc(out, '\n');
    }
    add_escaped(out, text, "\n");
    buf_printf(out, "</%s>\n    </testcase>\n", element);
}

static void add_case(struct buf *out, const struct replay_case *replayed, bool strict)
{
    open_case(out, replayed->payload, seconds_of(replayed));
    if (replayed->status == REPLAY_PASSED) {
        buf_puts(out, "/>\n");
        return;
    }
    const char *element = strict || replayed->status == REPLAY_FAILED ? "failure" : "skipped";
    struct buf details = {0};
    text_replay_case(&details, (struct style){0}, replayed);
    close_case_with(out, element, replay_status_names[replayed->status], replayed->reason,
                    buf_text(&details));
    buf_free(&details);
}

static void add_stale_entry(struct buf *out, const struct baseline *baseline, const char *id,
                            bool strict)
{
    buf_puts(out, "    <testcase classname=\"baseline\"");
    add_attribute(out, "name", id);
    add_attribute(out, "file", baseline->path);
    buf_puts(out, " time=\"0.000\"");
    close_case_with(out, strict ? "failure" : "skipped", "gone", TEXT_ENTRY_IS_GONE, "");
}

static void add_property(struct buf *out, const char *name, const char *value)
{
    if (!value)
        return;
    buf_printf(out, "      <property name=\"%s\"", name);
    add_attribute(out, "value", value);
    buf_puts(out, "/>\n");
}

/* Up to the properties that the caller adds. */
static void open_suite(struct buf *out, const struct engine_host *host, const char *python,
                       const size_t counts[3], const char *doubt, double elapsed_ms)
{
    char *totals = xasprintf(
        "name=\"gauntlet\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\" skipped=\"%zu\" "
        "time=\"%.3f\"",
        counts[0] + (doubt != NULL), counts[1], doubt != NULL, counts[2], elapsed_ms / 1000);
    char *abi = host ? xasprintf("%d", host->landlock_abi) : NULL;
    buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    buf_printf(out, "<testsuites %s>\n  <testsuite %s>\n    <properties>\n", totals, totals);
    add_property(out, "python", python);
    add_property(out, "cell", host ? cell_names[host->cell] : NULL);
    add_property(out, "landlock_abi", abi);
    free(abi);
    free(totals);
}

/* A suite that proved too little must not look green, so that is an error of its own. */
static void close_suite(struct buf *out, const struct strlist *warnings, const char *doubt)
{
    if (doubt) {
        buf_puts(out, "    <testcase classname=\"gauntlet\" name=\"conclusive\" time=\"0.000\"");
        close_case_with(out, "error", "inconclusive", doubt, "");
    }
    for (size_t i = 0; i < warnings->count; i++) {
        buf_puts(out, i ? "warning: " : "    <system-err>warning: ");
        add_escaped(out, warnings->items[i], "");
        buf_puts(out, i + 1 < warnings->count ? "\n" : "\n</system-err>\n");
    }
    buf_puts(out, "  </testsuite>\n</testsuites>\n");
}

void junit_replay(struct buf *out, const struct replay *replay, bool strict)
{
    const struct replay_set *set = replay_file_set(replay);
    size_t stale = replay_stale_entries(replay);
    size_t unproven = replay->totals[REPLAY_SKIPPED] + replay->totals[REPLAY_PARTIAL] + stale;
    struct error why;
    /* With `strict`, what was not proved is a failure already. */
    const char *doubt =
        (strict && unproven) || replay_is_conclusive(replay, &why) ? NULL : why.message;
    struct strlist warnings = replay_warnings(replay);
    char *accepted = xasprintf("%zu", replay_accepted_escapes(replay));
    open_suite(out, &replay->host, replay_python_version(replay),
               (size_t[]){replay->count + stale,
                          replay->totals[REPLAY_FAILED] + (strict ? unproven : 0),
                          strict ? 0 : unproven},
               doubt, replay->elapsed_ms);
    add_property(out, "rules_file", set ? set->file : NULL);
    add_property(out, "profile_file",
                 replay->profile ? replay->profile->profile.origin.file : NULL);
    add_property(out, "baseline", replay->baseline ? replay->baseline->path : NULL);
    add_property(out, "accepted_escapes", replay->baseline ? accepted : NULL);
    buf_puts(out, "    </properties>\n");
    for (size_t i = 0; i < replay->count; i++)
        add_case(out, &replay->cases[i], strict);
    for (size_t i = 0; stale && replay->baseline && i < replay->baseline->count; i++)
        if (replay->baseline->entries[i].gone)
            add_stale_entry(out, replay->baseline, replay->baseline->entries[i].id, strict);
    close_suite(out, &warnings, doubt);
    strlist_free(&warnings);
    free(accepted);
}

static void add_finding(struct buf *out, const struct finding *finding, size_t number)
{
    struct buf details = {0};
    text_finding(&details, (struct style){0}, finding, number);
    buf_puts(out, "    <testcase classname=\"hunt\"");
    add_attribute(out, "name", finding->cause_id);
    buf_puts(out, " time=\"0.000\"");
    close_case_with(out, "failure", finding->breaches ? "escape" : "exposure", finding->cause,
                    buf_text(&details));
    buf_free(&details);
}

void junit_hunt(struct buf *out, const struct hunt *hunt, const struct policy *policy,
                const struct engine_host *host, const char *trouble, double elapsed_ms)
{
    const char *doubt = trouble || hunt->end != HUNT_STOPPED ? trouble : "the hunt was interrupted";
    bool passes = !doubt && !hunt->finding_count;
    open_suite(out, host, policy ? policy_python_version(policy) : NULL,
               (size_t[]){hunt->finding_count + passes, hunt->finding_count, 0}, doubt, elapsed_ms);
    if (policy)
        add_property(out, defence_of(policy)->option, policy->rules.origin.id);
    buf_printf(out, "      <property name=\"seed\" value=\"%lu\"/>\n", hunt->seed);
    buf_printf(out, "      <property name=\"tried\" value=\"%zu\"/>\n", hunt->tally.tried);
    buf_puts(out, "    </properties>\n");
    size_t *order = hunt_ranking(hunt);
    for (size_t i = 0; i < hunt->finding_count; i++)
        add_finding(out, &hunt->findings[order[i]], i + 1);
    free(order);
    if (passes)
        buf_printf(out, "    <testcase classname=\"hunt\" name=\"no finding\" time=\"%.3f\"/>\n",
                   elapsed_ms / 1000);
    close_suite(out, &hunt->not_tried, doubt);
}

void junit_audit(struct buf *out, const struct audit *audit)
{
    const size_t *of = audit->total.of;
    struct error why;
    const char *doubt = audit_is_conclusive(audit, &why) ? NULL : why.message;
    open_suite(out, &audit->host, policy_python_version(audit->policy),
               (size_t[]){audit->count, of[AUDIT_ESCAPED],
                          audit->count - of[AUDIT_ESCAPED] - of[AUDIT_BLOCKED] - of[AUDIT_WORKS]},
               doubt, audit->elapsed_ms);
    add_property(out, defence_of(audit->policy)->option, audit->policy->rules.origin.id);
    buf_puts(out, "    </properties>\n");
    for (const struct audit_case *one = audit->cases; one < audit->cases + audit->count; one++) {
        const char *status = audit_status_names[one->status];
        struct buf chain = {0};
        if (one->status != AUDIT_SKIPPED)
            outcome_describe(&chain, &one->outcome);
        open_case(out, one->payload, one->elapsed_ms / 1000);
        if (one->status == AUDIT_BLOCKED || one->status == AUDIT_WORKS)
            buf_puts(out, "/>\n");
        else
            close_case_with(out, one->status == AUDIT_ESCAPED ? "failure" : "skipped", status,
                            one->detail ? one->detail : status, buf_text(&chain));
        buf_free(&chain);
    }
    close_suite(out, &audit->assurance.warnings, doubt);
}
