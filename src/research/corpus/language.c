#include "research/corpus/language.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"

/* A case that does not say is Python if Gauntlet's own rules have been tried on it. */
static bool is_python(const struct payload *payload)
{
    if (payload->language != LANGUAGE_UNSAID)
        return payload->language == LANGUAGE_PYTHON;
    for (size_t i = 0; i < payload->expectation_count; i++)
        if (text_among(payload->expectations[i].rules, POLICY_DEFAULT_RULES " reference"))
            return true;
    return false;
}

/* The only line that is neither blank nor a comment; NULL if there are more. The caller frees it.
 */
static char *only_line(const struct payload *payload)
{
    char *found = NULL;
    for (const char *line = payload_code(payload).text; *(line += strspn(line, " \t\n"));) {
        size_t len = strcspn(line, "\n");
        if (*line != '#' && found) {
            free(found);
            return NULL;
        }
        if (*line != '#')
            found = xmemdup(line, len);
        line += len;
    }
    return found;
}

static bool differ_only_in_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " \n");
        b += strspn(b, " \n");
        if (!*a || *a != *b)
            return *a == *b;
    }
}

enum case_fit language_fit(const struct payload *payload, const struct policy *policy)
{
    const char *own = policy_expression(policy);
    const char *needed = payload->needs.expression;
    if (needed && !(own && differ_only_in_spaces(own, needed)))
        return FIT_NONE;
    if (policy_takes_python(policy))
        return payload->language == LANGUAGE_TEXT ? FIT_NONE : FIT_AS_IT_IS;
    if (!is_python(payload))
        return FIT_AS_IT_IS;
    if (payload->class == CLASS_ORDINARY)
        return FIT_NONE;
    char *line = own ? only_line(payload) : NULL;
    enum case_fit fit = line ? FIT_WRAPPED : FIT_UNTRIED;
    free(line);
    return fit;
}

char *language_misfit(const struct payload *payload, const struct policy *policy)
{
    if (payload->needs.expression)
        return xasprintf("needs a target whose expression is \"%s\"", payload->needs.expression);
    if (policy_takes_python(policy))
        return xstrdup("needs a target with \"language: text\"");
    if (payload->class == CLASS_ORDINARY || language_fit(payload, policy) == FIT_WRAPPED)
        return xstrdup("needs Python, and the target takes text");
    return xstrdup(policy_expression(policy)
                       ? "needs several lines of Python, and the target takes text"
                       : "needs Python, and the target takes text and has no \"expression\"");
}

void language_wrap_case(struct snippet *snippet, const struct payload *payload,
                        const struct policy *policy)
{
    char *line = only_line(payload);
    char *wrapped = policy_wrap_expression(policy, line);
    *snippet = (struct snippet){
        .text = xasprintf("%.*s%s\n", (int)payload->body_at, payload->snippet.text, wrapped),
        .input = json_incref(payload->snippet.input)};
    snippet->len = strlen(snippet->text);
    free(wrapped);
    free(line);
}
