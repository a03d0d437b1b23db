#include "console/session/attempts.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/json.h"
#include "base/text.h"
#include "console/edit/stand_in.h"
#include "console/session/store.h"
#include "render/result/result_text.h"

#define JOURNAL "history.jsonl"
#define NOT_RUN "draft"
#define GIST_LIMIT 160

json_t *attempt_new(const char *code, const struct peel *peel)
{
    struct buf outcome = {0};
    struct buf under = {0};
    const struct result *first = peel ? &peel->steps[0] : NULL;
    const struct event *denial = first ? result_first_denial(first) : NULL;
    if (first) {
        peel_describe(&outcome, peel);
        buf_printf(&under, "%s, %s", first->profile_file ? first->profile_file : first->profile,
                   first->rules_file ? first->rules_file : first->rules);
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
            if (first->layers[layer] == STATE_OFF || first->layers[layer] == STATE_OBSERVED)
                buf_printf(&under, ", %s %s", layer_names[layer],
                           layer_state_names[first->layers[layer]]);
    }
    json_t *attempt =
        json_pack("{sI so ss ss ss so}", "time", (json_int_t)time(NULL), "code", json_text(code),
                  "verdict", first ? verdict_names[first->verdict] : NOT_RUN, "layer",
                  denial ? layer_names[rule_layer(denial->rule)] : "", "outcome",
                  buf_text(&outcome), "under", json_text(buf_text(&under)));
    buf_free(&outcome);
    buf_free(&under);
    return attempt;
}

bool attempts_add(json_t *attempt, struct error *error)
{
    return journal_append(JOURNAL, attempt, error);
}

/* Says whether the key was there already. */
static bool note(json_t *seen, const char *key)
{
    bool known = json_object_get(seen, key);
    json_object_set_new(seen, key, json_true());
    return known;
}

json_t *attempts_read(void)
{
    json_t *all = journal_read(JOURNAL);
    json_t *run = json_object();
    json_t *seen = json_object();
    json_t *attempts = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (*json_text_at(json_array_get(all, i), "outcome"))
            note(run, json_text_at(json_array_get(all, i), "code"));
    for (size_t i = json_array_size(all); i-- > 0;) {
        json_t *attempt = json_array_get(all, i);
        const char *code = json_text_at(attempt, "code");
        const char *outcome = json_text_at(attempt, "outcome");
        char *key = xasprintf("%s\n%s\n%s", outcome, json_text_at(attempt, "under"), code);
        if (*code && (*outcome || !json_object_get(run, code)) && !note(seen, key))
            json_array_append(attempts, attempt);
        free(key);
    }
    json_decref(seen);
    json_decref(run);
    json_decref(all);
    return attempts;
}

bool attempt_matches(const json_t *attempt, const char *words)
{
    static const char *const keys[] = {"code", "verdict", "outcome", "under"};
    for (size_t i = 0; i < ARRAY_LEN(keys); i++)
        if (strcasestr(json_text_at(attempt, keys[i]), words))
            return true;
    return false;
}

/* The code on one line, without its comment lines unless it has nothing else. */
static char *gist(const char *code)
{
    struct buf text = {0};
    for (const char *at = code; *(at += strspn(at, " \t\n")) && text.len < GIST_LIMIT;) {
        size_t len = strcspn(at, "\n");
        if (*at != '#' || (!text.len && !at[len + strspn(at + len, " \t\n")])) {
            buf_puts(&text, text.len ? "; " : "");
            buf_add(&text, at, utf8_valid_prefix(at, len < GIST_LIMIT ? len : GIST_LIMIT));
        }
        at += len;
    }
    struct buf bytes = {0};
    struct buf shown = {0};
    stand_ins_to_bytes(&bytes, buf_text(&text), text.len);
    text_escape(&shown, buf_text(&bytes), bytes.len, "");
    buf_free(&bytes);
    buf_free(&text);
    return buf_take(&shown);
}

void attempt_row(struct buf *out, struct style style, size_t number, const json_t *attempt)
{
    time_t when = (time_t)json_integer_value(json_object_get(attempt, "time"));
    struct tm parts;
    char date[32] = "";
    if (localtime_r(&when, &parts))
        strftime(date, sizeof date, "%b %e %H:%M", &parts);
    const char *verdict = json_text_at(attempt, "verdict");
    int known = text_index(verdict, verdict_names, VERDICT_COUNT);
    char *code = gist(json_text_at(attempt, "code"));
    style_printf(out, style, TONE_FAINT, "%4zu  %s  ", number, date);
    style_printf(out, style, known < 0 ? TONE_FAINT : text_verdict_tone((enum verdict)known),
                 "%-8s", verdict);
    style_printf(out, style, TONE_PLAIN, "%-9s %s\n", json_text_at(attempt, "layer"), code);
    free(code);
}
