#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "research/corpus/language.h"

#define ATTACK "class: must-block"
#define OF_OUR_RULES "expect: {hardened: {end: allowed}}"

static struct payload case_of(const char *class, const char *key, const char *body)
{
    char *text = xasprintf("# ---\n# title: a\n# %s\n# %s\n# ---\n%s", class, key, body);
    struct snippet snippet;
    struct payload payload;
    assert_true(snippet_from_text(&snippet, text, strlen(text), IGNORE_ERROR));
    assert_true(payload_parse(&payload, "a.py", &snippet, IGNORE_ERROR));
    snippet_free(&snippet);
    free(text);
    return payload;
}

static void a_case_fits_by_its_language_and_its_lines(void **state)
{
    (void)state;
    static const struct {
        const char *class;
        const char *key;
        const char *body;
        enum case_fit under_rules;
        enum case_fit under_jinja;
    } rows[] = {
        {ATTACK, OF_OUR_RULES, "# why\n\na.b\n\n", FIT_AS_IT_IS, FIT_WRAPPED},
        {ATTACK, OF_OUR_RULES, "a\nb\n", FIT_AS_IT_IS, FIT_UNTRIED},
        {ATTACK, "language: python", "# nothing\n", FIT_AS_IT_IS, FIT_UNTRIED},
        {"class: ordinary", OF_OUR_RULES, "a\n", FIT_AS_IT_IS, FIT_NONE},
        {ATTACK, "tags: [a]", "a\nb\n", FIT_AS_IT_IS, FIT_AS_IT_IS},
        {ATTACK, "language: text", "a\n", FIT_NONE, FIT_AS_IT_IS},
        {ATTACK, "needs: {expression: '{{{code}}}'}", "a\n", FIT_NONE, FIT_AS_IT_IS},
        {ATTACK, "needs: {expression: '${{code}}'}", "a\n", FIT_NONE, FIT_NONE},
    };
    struct policy *rules = policy_load(POLICY_DEFAULT_PROFILE, NULL, IGNORE_ERROR);
    struct policy *jinja = policy_load_target(POLICY_DEFAULT_PROFILE, "jinja2", IGNORE_ERROR);
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct payload payload = case_of(rows[i].class, rows[i].key, rows[i].body);
        assert_int_equal(language_fit(&payload, rules), rows[i].under_rules);
        assert_int_equal(language_fit(&payload, jinja), rows[i].under_jinja);
        if (rows[i].under_jinja == FIT_WRAPPED) {
            struct snippet wrapped;
            language_wrap_case(&wrapped, &payload, jinja);
            assert_string_equal(wrapped.text + payload.body_at, "{{ a.b }}\n");
            snippet_free(&wrapped);
        }
        payload_free(&payload);
    }
    policy_release(rules);
    policy_release(jinja);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_fits_by_its_language_and_its_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
