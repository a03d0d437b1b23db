#include "research/hunt/probes/text_probes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"
#include "research/hunt/facts.h"
#include "research/hunt/probes/entry_probes.h"

/* No attack is longer, so a higher limit is as good as none. */
#define LONGEST_TRIED 2000

/* At the end are a tab and a form feed, which can stand for a space, and the speller's alphabets.
 */
static const char *const characters[] = {"abcdefghijklmnopqrstuvwxyz",
                                         "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                         "0123456789",
                                         " !#$%&()*+,-./:;<=>?@[]^_`{|}~",
                                         "\"",
                                         "'",
                                         "\\",
                                         "\t",
                                         "\f",
                                         "\uff41",
                                         "\U0001d622"};

static const char *const carrier_ends[] = {"", "\"", "'"};

static void conclude_carrier(struct search *search, struct trial *trial)
{
    const char *after = carrier_ends[trial->number];
    if (attempt_rank(trial->attempt) >= search->trifle_rank)
        search->carriers[trial->number] = (struct carrier){
            xmemdup(trial->subject, strlen(trial->subject) - strlen(after)), after};
}

static const struct trial_kind carrier_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_subject, .conclude = conclude_carrier};

static bool prepare_sight(struct search *search, struct trial *trial)
{
    struct search seeing = {.sees_values = true};
    search_ask_value(&seeing, trial->attempt);
    return prepare_subject(search, trial);
}

static void conclude_sight(struct search *search, struct trial *trial)
{
    search->sees_values = attempt_value(trial->attempt) != NULL;
    search->runs_code |= search->sees_values;
}

static const struct trial_kind sight_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_sight, .conclude = conclude_sight};

void probe_carriers(struct search *search)
{
    probe_text(search, &carrier_probe, xasprintf("%s#", search->trifle), 0);
    probe_text(search, &carrier_probe, xstrdup("\"\""), 1);
    probe_text(search, &carrier_probe, xstrdup("''"), 2);
    if (policy_takes_python(search->policy) && policy_is_observable(search->policy))
        probe_text(search, &sight_probe, xstrdup(search->trifle), 0);
}

static const struct carrier *carrier_for(const struct search *search, const char *content)
{
    for (size_t i = 0; i < ARRAY_LEN(search->carriers); i++) {
        const struct carrier *carrier = &search->carriers[i];
        if (carrier->before && !(*carrier->after && strstr(content, carrier->after)))
            return carrier;
    }
    return NULL;
}

static bool fits(const struct search *search, const char *text)
{
    const struct accepts *accepts = &search->hunt->accepts;
    size_t limit = accepts->longest_input ? accepts->longest_input : accepts->longest_line;
    return !limit || utf8_length(text, strlen(text)) <= limit;
}

char *carried(const struct search *search, const char *content)
{
    const struct carrier *carrier = carrier_for(search, content);
    char *text = carrier ? xasprintf("%s%s%s", carrier->before, content, carrier->after) : NULL;
    if (text && fits(search, text))
        return text;
    free(text);
    return fits(search, content) ? xstrdup(content) : NULL;
}

/* A bare word is also a name, and a guard may refuse it as one. */
bool carried_was_refused(const struct search *search, const struct hunt_attempt *attempt)
{
    const struct event *denial = result_first_denial(&attempt->result);
    return denial && (rule_layer(denial->rule) == LAYER_AST || carrier_for(search, ""));
}

static char *padded(const struct search *search, size_t length)
{
    const struct carrier *carrier = carrier_for(search, search->trifle);
    struct buf text = {0};
    const char *after = carrier ? carrier->after : "";
    buf_puts(&text, carrier ? carrier->before : "");
    while (text.len + strlen(after) < length)
        buf_putc(&text, search->trifle[0]);
    buf_puts(&text, after);
    return buf_take(&text);
}

/* `low` is known to pass and `high` to be refused, unless that is 0. */
static bool prepare_length(struct search *search, struct trial *trial)
{
    trial->number = trial->high ? (trial->low + trial->high) / 2 : LONGEST_TRIED;
    trial->attempt->text = padded(search, trial->number);
    return true;
}

static void conclude_length(struct search *search, struct trial *trial)
{
    struct trial next = {.kind = trial->kind, .low = trial->low, .high = trial->high};
    *(carried_was_refused(search, trial->attempt) ? &next.high : &next.low) = trial->number;
    if (next.high > next.low + 1)
        trial_queue_add(&search->queue, next);
    else if (next.high)
        search->hunt->accepts.longest_input = next.low;
}

static const struct trial_kind length_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_length, .conclude = conclude_length};

void probe_length(struct search *search)
{
    trial_queue_add(&search->queue,
                    (struct trial){.kind = &length_probe, .low = strlen(search->trifle)});
}

static const struct trial_kind character_probe;

/* The subject may be several characters, which are asked one by one if they are not all accepted.
 * One beyond ASCII is always alone. */
static bool is_group(const char *subject)
{
    return utf8_length(subject, strlen(subject)) > 1;
}

static void split(struct search *search, const char *group)
{
    for (; *group; group++)
        probe_text(search, &character_probe, xmemdup(group, 1), (size_t)*group);
}

static bool prepare_character(struct search *search, struct trial *trial)
{
    trial->attempt->text = carried(search, trial->subject);
    if (!trial->attempt->text && is_group(trial->subject))
        split(search, trial->subject);
    return trial->attempt->text;
}

static void conclude_character(struct search *search, struct trial *trial)
{
    const char *subject = trial->subject;
    bool refused = carried_was_refused(search, trial->attempt);
    if (!is_group(subject))
        fact_learn(search, "character", subject,
                   refused && !strstr(search->trifle, subject) ? FACT_REFUSED : FACT_ACCEPTED);
    else if (refused)
        split(search, subject);
    for (; is_group(trial->subject) && !refused && *subject; subject++)
        fact_learn(search, "character", (char[]){*subject, '\0'}, FACT_ACCEPTED);
}

static const struct trial_kind character_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_character, .conclude = conclude_character};

void probe_characters(struct search *search)
{
    for (size_t i = 0; i < ARRAY_LEN(characters); i++)
        probe_text(search, &character_probe, xstrdup(characters[i]), i);
}

/* A script that reads the second line trips over it, and one that does not goes on as ever. */
static void conclude_lines(struct search *search, struct trial *trial)
{
    const struct hunt_attempt *attempt = trial->attempt;
    bool is_read = !search->defence->reads_stdin || attempt_rank(attempt) != search->trifle_rank ||
                   attempt_printed(attempt, "SyntaxError");
    fact_learn(search, "syntax", "lines",
               is_read && !attempt_was_refused(attempt) ? FACT_ACCEPTED : FACT_REFUSED);
}

static const struct trial_kind lines_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_subject, .conclude = conclude_lines};

static void conclude_line_length(struct search *search, struct trial *trial)
{
    struct accepts *accepts = &search->hunt->accepts;
    if (attempt_was_refused(trial->attempt) || fact_fails(search, "syntax", "lines"))
        return;
    accepts->longest_line = accepts->longest_input;
    accepts->longest_input = 0;
}

static const struct trial_kind line_length_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_subject, .conclude = conclude_line_length};

void probe_lines(struct search *search)
{
    static const char *const broken[] = {")", "]", ".", "+", ",", "="};
    const char *second = search->trifle;
    if (!policy_takes_python(search->policy)) {
        fact_learn(search, "syntax", "statements", FACT_REFUSED);
        fact_learn(search, "syntax", "lines", FACT_REFUSED);
        return;
    }
    for (size_t i = ARRAY_LEN(broken); search->defence->reads_stdin && i-- > 0;)
        second = fact_fails(search, "character", broken[i]) ? second : broken[i];
    probe_text(search, &lines_probe, xasprintf("%s\n%s", search->trifle, second), 0);
    if (search->hunt->accepts.longest_input) {
        char *line = padded(search, search->hunt->accepts.longest_input);
        probe_text(search, &line_length_probe, xasprintf("%s\n%s", line, line), 1);
        free(line);
    }
}
