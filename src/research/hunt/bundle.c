#include "research/hunt/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "protocol/exploration.h"
#include "research/hunt/facts.h"

/* The last line shows this sum, to prove that the sandbox did not stop half way. */
#define SUM "7000600 + 50004"
#define SUM_SHOWN "7050604"

/* The other ways to show a value end in an error. */
static const struct spelling *quiet_showing(const struct search *search)
{
    for (size_t i = 0; i < search->showing_count; i++)
        if (strcmp(search->showings[i]->code, "$x") == 0 ||
            strcmp(search->showings[i]->code, "print($x)") == 0)
            return search->showings[i];
    return NULL;
}

bool bundles_are_possible(const struct search *search)
{
    static const char *const needed[] = {"lines", "Try", "Assign", "List", "Add"};
    const struct accepts *accepts = &search->hunt->accepts;
    for (size_t i = 0; i < ARRAY_LEN(needed); i++)
        if (fact_state(search, "syntax", needed[i]) != FACT_ACCEPTED)
            return false;
    return search->sees_values && quiet_showing(search) && !accepts->longest_input &&
           !accepts->longest_line && !accepts->refused[TOPIC_CHARACTERS].count;
}

/* The speller writes no string of several lines, and a program's last line is its value. */
static void add_member(struct buf *out, const char *text, size_t number)
{
    buf_puts(out, "try:\n");
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        buf_printf(out, "    %.*s\n", (int)(end - text), text);
    buf_printf(out, "    v%zu = %s\nexcept:\n    v%zu = 0\n", number, text, number);
}

void bundle_write(const struct search *search, struct bundle *bundle)
{
    struct buf text = {0};
    for (size_t i = 0; i < bundle->count; i++)
        add_member(&text, bundle->members[i]->text, i);
    if (bundle->members[0]->question) {
        for (size_t i = 0; i < bundle->count; i++)
            buf_printf(&text, "%sv%zu", i ? ", " : "[", i);
        buf_putc(&text, ']');
        bundle->whole.question = xstrdup("{\"from\":\"" EXPLORE_FROM_VALUE "\",\"depth\":1,"
                                         "\"objects\":100,\"wanted\":[\"*\"],"
                                         "\"avoid\":{\"attributes\":[\"*\"]}}");
    } else {
        char *last = fill_slot(quiet_showing(search)->code, "$x", SUM);
        buf_puts(&text, last);
        free(last);
    }
    bundle->whole.text = buf_take(&text);
}

/* Of several objects with one signature, only the first has a route. */
static json_t *value_of(const json_t *answer, size_t member)
{
    const json_t *routes = json_object_get(answer, "routes");
    for (size_t i = 0; i < json_array_size(routes); i++) {
        json_t *step = json_array_get(json_array_get(routes, i), 0);
        const json_t *key = json_object_get(step, "key");
        if (json_is_integer(key) && json_integer_value(key) == (json_int_t)member)
            return step;
    }
    return NULL;
}

bool bundle_settles(const struct bundle *bundle, size_t member)
{
    const struct hunt_attempt *whole = &bundle->whole;
    struct hunt_attempt *attempt = bundle->members[member];
    if (!whole->question)
        return whole->result.verdict != VERDICT_ESCAPED && !whole->result.truncated &&
               attempt_printed(whole, SUM_SHOWN);
    json_t *value = value_of(whole->answer, member);
    /* A plain value may be the 0 that stands for an error. */
    if (value && !json_is_true(json_object_get(value, "plain")))
        attempt->answer = json_pack("{sO}", "value", value);
    return attempt_value(whole) && (attempt->answer || attempt->is_long_shot);
}
