#include "research/hunt/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "policy/defence.h"
#include "protocol/exploration.h"

size_t search_count(struct search *search, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *key = xvasprintf(format, args);
    va_end(args);
    json_int_t before = json_integer_value(json_object_get(search->done, key));
    json_object_set_new_nocheck(search->done, key, json_integer(before + 1));
    free(key);
    return (size_t)before;
}

bool search_has(const struct search *search, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *key = xvasprintf(format, args);
    va_end(args);
    bool has = json_object_get(search->done, key);
    free(key);
    return has;
}

char *fill_slot(const char *code, const char *slot, const char *text)
{
    struct buf out = {0};
    for (const char *at; (at = strstr(code, slot)); code = at + strlen(slot)) {
        buf_add(&out, code, (size_t)(at - code));
        buf_puts(&out, text);
    }
    buf_puts(&out, code);
    return buf_take(&out);
}

void search_add_part(const struct search *search, json_t *parts, const char *code, json_t *pin)
{
    char *filled = fill_slot(code, "$path", policy_flag_path(search->policy));
    json_array_append_new(parts, json_pack("[oo?]", json_text(filled), pin));
    free(filled);
}

void search_set_program(const struct search *search, struct hunt_attempt *attempt, const char *code,
                        const char *pin)
{
    attempt->parts = json_array();
    search_add_part(search, attempt->parts, code, pin ? json_string(pin) : NULL);
}

void search_ask_value(const struct search *search, struct hunt_attempt *attempt)
{
    if (search->sees_values)
        attempt->question = xstrdup("{\"from\":\"" EXPLORE_FROM_VALUE "\",\"depth\":0}");
}

bool search_got_value(const struct search *search, const struct trial *trial)
{
    return search->sees_values ? attempt_value(trial->attempt) != NULL
                               : attempt_went_well(trial->attempt);
}
