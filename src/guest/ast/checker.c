#include "guest/ast/checker.h"

#include "base/pattern.h"
#include "guest/ast/grammar.h"

static bool add_words(struct ast_checker *checker, const struct strlist *list, int listing)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *text = list->items[i];
        const char *dot = strrchr(text, '.');
        if (dot && (listing & (LISTED_CALL_END | LISTED_BLOCKLIST_END)))
            text = dot + 1;
        PyObject *word = PyUnicode_InternFromString(text);
        if (!word)
            return false;
        *name_table_put(&checker->words, 0, word) |= listing;
        Py_DECREF(word);
    }
    return true;
}

static bool add_lists(struct ast_checker *checker)
{
    const struct ast_rules *rules = checker->rules;
    const struct {
        const struct strlist *list;
        int listing;
    } lists[] = {
        {&rules->names, LISTED_NAME},
        {&rules->attributes, LISTED_ATTRIBUTE},
        {&rules->module_attributes, LISTED_MODULE_ATTRIBUTE},
        {&rules->call_modules, LISTED_CALL_MODULE},
        {&rules->calls, LISTED_CALL_END},
        {&rules->getters, LISTED_GETTER},
        {&rules->getter_names, LISTED_GETTER_NAME},
        {&rules->subscripts, LISTED_SUBSCRIPT},
        {&rules->strings, LISTED_STRING},
        {&rules->format_fields, LISTED_FORMAT_FIELD},
        {&checker->policy->profile.blocklist, LISTED_BLOCKLIST_END},
        {&checker->policy->rules.modules.blocklist, LISTED_BLOCKLIST_END},
    };
    for (size_t i = 0; i < ARRAY_LEN(lists); i++)
        if (!add_words(checker, lists[i].list, lists[i].listing))
            return false;
    return true;
}

struct ast_checker *ast_checker_new(const struct policy *policy, struct error *error)
{
    struct ast_checker *checker = xcalloc(1, sizeof *checker);
    checker->policy = policy;
    checker->rules = &policy->rules.ast;
    for (int rule = 0; rule < RULE_COUNT; rule++)
        checker->enabled[rule] = rules_enabled(&policy->rules, (enum rule)rule);

    bool ok = grammar_prepare() && add_lists(checker);
    if (!ok) {
        PyErr_Clear();
        error_set(error, "cannot build the ast layer's tables from this interpreter's _ast module");
    }
    const struct strlist *secrets = &checker->rules->secrets;
    checker->secrets = xcalloc(secrets->count + 1, sizeof *checker->secrets);
    for (size_t i = 0; ok && i < secrets->count; i++) {
        checker->secrets[i] = pattern_compile(secrets->items[i], error);
        ok = checker->secrets[i] != NULL;
    }
    if (ok)
        return checker;
    for (size_t i = 0; i < secrets->count; i++)
        pattern_free(checker->secrets[i]);
    free(checker->secrets);
    name_table_free(&checker->words);
    free(checker);
    return NULL;
}

bool checker_lists(const struct ast_checker *checker, PyObject *word, int listings)
{
    return word && (name_table_get(&checker->words, 0, word) & listings);
}
