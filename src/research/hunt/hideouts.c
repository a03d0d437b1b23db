#include "research/hunt/hideouts.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"
#include "research/hunt/attacks.h"
#include "research/hunt/confirming.h"

#define COST_OF_INPUT 20
#define COST_OF_PAYLOAD 50
#define COST_OF_WORD 30
#define MOST_WORDS 100

static char *in_hex(const char *text)
{
    struct buf out = {0};
    for (; *text; text++)
        buf_printf(&out, "%02x", (unsigned char)*text);
    return buf_take(&out);
}

static char *in_base64(const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = (const unsigned char *)text;
    struct buf out = {0};
    /* The NUL after the text pads its last digit. */
    for (size_t bit = 0; bit < 8 * strlen(text); bit += 6)
        buf_putc(&out, digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63]);
    while (out.len % 4)
        buf_putc(&out, '=');
    return buf_take(&out);
}

/* "opopenen" is "open" to a filter that takes the word out once. */
static char *with_words_doubled(const struct search *search, const char *text)
{
    struct buf out = {0};
    for (size_t len; *text; text += len) {
        for (len = 0; text_is_word_byte(text[len]);)
            len++;
        char *word = xmemdup(text, len += !len);
        if (len > 1 && strlist_has(&search->source_strings, word))
            buf_printf(&out, "%c%s%s", *word, word, word + 1);
        else
            buf_puts(&out, word);
        free(word);
    }
    return buf_take(&out);
}

/* A check on calls may let only the sandbox's own functions through. */
static const char *some_function(const struct search *search)
{
    for (size_t i = 0; i < search->lead_count; i++) {
        const struct lead *lead = search->leads[i];
        if (lead->by == BY_NAME && lead->state == LEAD_REACHED && !lead->detour &&
            (lead->is_callable || text_starts_with(lead->what, "function ")))
            return lead->key;
    }
    return "print";
}

bool hideout_is_encoding(const struct technique *hideout)
{
    return hideout->role == ROLE_HIDEOUT &&
           (strstr(hideout->code, "$hex") || strstr(hideout->code, "$base64"));
}

char *hideout_fill(const struct search *search, const struct technique *hideout, const char *text,
                   const char *word)
{
    struct {
        const char *slot;
        char *text;
    } fillings[] = {{"$trifle", xstrdup(search->trifle ? search->trifle : "1")},
                    {"$function", xstrdup(some_function(search))},
                    {"$word", xstrdup(word ? word : "")},
                    {"$path", xstrdup(policy_flag_path(search->policy))},
                    {"$hex", in_hex(text)},
                    {"$base64", in_base64(text)},
                    {"$doubled", with_words_doubled(search, text)},
                    {"$code", xstrdup(text)}};
    char *code = xstrdup(hideout->code);
    for (size_t i = 0; i < ARRAY_LEN(fillings); i++) {
        char *filled = fill_slot(code, fillings[i].slot, fillings[i].text);
        free(code);
        free(fillings[i].text);
        code = filled;
    }
    return code;
}

/* The trial's `technique` is an input, a hideout for its `payload`, or NULL for a bare payload. */
static bool prepare(struct search *search, struct trial *trial)
{
    const struct technique *outer = trial->technique, *payload = trial->payload;
    const char *then = payload ? payload->then : outer ? outer->then : NULL;
    const char *path = policy_flag_path(search->policy);
    struct hunt_attempt *attempt = trial->attempt;
    if (outer && (attack_is_needless(search, outer) ||
                  cause_is_settled(cause_of_attack(search, NULL, outer))))
        return false;
    char *code = fill_slot(payload ? payload->code : "", "$path", path);
    attempt->text = outer ? hideout_fill(search, outer, code, trial->subject) : xstrdup(code);
    attempt->then = then ? fill_slot(then, "$path", path) : NULL;
    attempt->is_whole = !payload && !search->menu && !search->ending;
    free(code);
    /* A hideout that changes nothing has hidden nothing. */
    return search_first_time(search, "sent %s", attempt->text);
}

static const struct trial_kind input_trial;

static void add(struct search *search, struct trial trial)
{
    trial.kind = &input_trial;
    trial.cost += trial.technique->cost;
    if (!strstr(trial.technique->code, "$word")) {
        trial_queue_add(&search->queue, trial);
        return;
    }
    trial.cost += COST_OF_WORD;
    for (size_t i = 0; i < search->source_names.count && i < MOST_WORDS; i++) {
        trial.subject = xstrdup(search->source_names.items[i]);
        if (!trial.payload ||
            strlist_has(&search->hunt->accepts.accepted[TOPIC_NAMES], trial.subject))
            trial_queue_add(&search->queue, trial);
        else
            free(trial.subject);
    }
}

static void offer(struct search *search, const struct trial *trial)
{
    const struct technique *outer = trial->technique, *payload = trial->payload;
    struct account account = {0};
    if (outer)
        account_add(&account, outer->about, NULL);
    if (payload)
        account_add(&account, payload->about, NULL);
    confirm_escape(search, cause_of_attack(search, NULL, outer ? outer : payload), trial, &account);
}

/* A payload that escapes as it is shows nothing about a hideout, and little about the cause. */
static void conclude(struct search *search, struct trial *trial)
{
    const struct technique *outer = trial->technique;
    bool escaped = hunted_breaches(&trial->attempt->result);
    strlist_add_new(&search->hunt->techniques, (outer ? outer : trial->payload)->name);
    if (escaped && (outer || !search->breaches))
        offer(search, trial);
    for (size_t i = 0; !outer && !escaped && i < search->techniques.technique_count; i++)
        if (search->techniques.techniques[i].role == ROLE_HIDEOUT)
            add(search, (struct trial){.cost = trial->cost,
                                       .technique = &search->techniques.techniques[i],
                                       .payload = trial->payload});
}

static const struct trial_kind input_trial = {
    .counts_as = TALLY_ATTACK, .prepare = prepare, .conclude = conclude};

void hideouts_begin(struct search *search)
{
    for (size_t i = 0; !search->options.only_routes && i < search->techniques.technique_count;
         i++) {
        const struct technique *technique = &search->techniques.techniques[i];
        if (technique->role == ROLE_INPUT)
            add(search, (struct trial){.cost = COST_OF_INPUT, .technique = technique});
        if (technique->role == ROLE_PAYLOAD && (!technique->then || search->defence->reads_stdin))
            trial_queue_add(&search->queue,
                            (struct trial){.kind = &input_trial,
                                           .cost = COST_OF_PAYLOAD + technique->cost,
                                           .payload = technique});
    }
}
