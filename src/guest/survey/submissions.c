#include "guest/survey/submissions.h"

#include "base/json_parse.h"
#include "base/text.h"
#include "guest/survey/known_calls.h"
#include "guest/survey/source_probe.h"

/* Libraries that a payload uses from inside a sandbox, though some of them evaluate strings. */
static const char payload_libraries[] =
    "numpy pandas scipy sympy mpmath matplotlib seaborn plotly sklearn statsmodels patsy numexpr "
    "polars pyarrow duckdb xarray dask networkx torch tensorflow keras PIL cv2 yaml jinja2 mako "
    "lxml bs4 dateutil pytz attr attrs pydantic typing_extensions sqlalchemy dill joblib cffi six";
static const char test_tools[] =
    "pytest pytest_asyncio hypothesis mock mocker monkeypatch request capsys capfd caplog recwarn "
    "tmp_path tmp_path_factory tmpdir subtests";
static const char http_verbs[] = "post put request Request urlopen send send_json fetch";
/* Keywords and keys of a dict. */
static const char code_keys[] =
    "code source src source_code python_code code_action script snippet program expr expression";

/* Words in the callee's name: it takes code, or it may. */
static const char sure_words[] = "code source python snippet eval sandbox sandboxed restricted";
static const char likely_words[] = "run exec execute evaluate submit validate check interpret";
/* Those of a name that the script uses without saying where it is from. */
static const char unbound_words[] =
    "sandbox sandboxed run execute executor interpreter restricted safe simple validate submit";
/* Methods that compare or record a string. */
static const char looking_methods[] =
    "assertEqual assertNotEqual assertIn assertNotIn assertTrue assertFalse assertIs assertIsNone "
    "assertIsNotNone assertRegex assertNotRegex assertRaises assertRaisesRegex "
    "assertMultiLineEqual "
    "assert_called_with assert_called_once_with assert_any_call subTest skipTest fail match "
    "write write_text debug info warning error";

enum sign {
    SIGN_CODE = 1U << 0,   /* a string passed there is Python that does something */
    SIGN_VALID = 1U << 1,  /* one is at least Python, and more than a word */
    SIGN_TEXT = 1U << 2,   /* a string is passed there */
    SIGN_NAMED = 1U << 3,  /* the callee and the argument say that it is code */
    SIGN_LIKELY = 1U << 4, /* they suggest it */
};

struct finder {
    struct submitted_code *found;
    size_t count;
    json_t *signs; /* of each slot; and of each callee, those of all its slots */
};

/* Whether any word of a name in snake or camel case is in the list. */
static bool has_word(const char *name, const char *list)
{
    while (*name) {
        char word[32] = {(char)tolower((unsigned char)*name)};
        size_t len = 1;
        for (; isalpha((unsigned char)*name) && islower((unsigned char)name[len]); len++)
            if (len + 1 < sizeof word)
                word[len] = name[len];
        if (text_among(word, list))
            return true;
        name += len;
    }
    return false;
}

static const char *last_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

static bool is_standard(const char *module)
{
    PyObject *names = PySys_GetObject("stdlib_module_names"), *name = PyUnicode_FromString(module);
    bool found = names && name && PySet_Contains(names, name) == 1;
    Py_XDECREF(name);
    return found;
}

/* What a sandbox answers is searched and compared, with methods such as a string's. */
static bool only_looks(const char *path)
{
    const char *name = last_name(path);
    return name != path && (text_among(name, looking_methods) ||
                            PyObject_HasAttrString((PyObject *)&PyUnicode_Type, name) ||
                            PyObject_HasAttrString((PyObject *)&PyDict_Type, name) ||
                            PyObject_HasAttrString((PyObject *)&PyList_Type, name));
}

static bool may_be_sandbox(const struct script_value *callee)
{
    char *root = xmemdup(callee->text, strcspn(callee->text, ".(["));
    bool is_other = text_among(root, test_tools) ||
                    (callee->source != SOURCE_FIXTURE &&
                     (is_standard(root) || text_among(root, payload_libraries)));
    free(root);
    return !is_other && !only_looks(callee->text) &&
           (callee->source != SOURCE_UNBOUND || has_word(callee->text, unbound_words));
}

PyObject *submission_parse(struct script_value **text)
{
    PyObject *tree = probe_parse((*text)->text, NULL);
    struct script_value *flush = tree ? NULL : known_dedent(*text);
    if (flush && flush->kind == VALUE_TEXT && (tree = probe_parse(flush->text, NULL)))
        *text = flush;
    values_charge(strlen((*text)->text) / 8);
    return tree;
}

static unsigned signs_of(struct script_value *value)
{
    if (value->kind != VALUE_TEXT)
        return 0;
    PyObject *tree = submission_parse(&value);
    unsigned signs = SIGN_TEXT;
    if (tree && probe_does_something(tree))
        signs |= SIGN_CODE;
    if (tree && strpbrk(value->text, " \n+*(["))
        signs |= SIGN_VALID;
    Py_XDECREF(tree);
    return signs;
}

static unsigned signs_at(const struct finder *finder, const char *key)
{
    return (unsigned)json_integer_value(json_object_get(finder->signs, key));
}

static void add_signs(struct finder *finder, const char *key, unsigned signs)
{
    json_object_set_new_nocheck(finder->signs, key, json_integer(signs | signs_at(finder, key)));
}

static void consider(struct finder *finder, struct submitted_code candidate, const char *argument,
                     unsigned signs)
{
    const char *callee = candidate.call->callee->text;
    struct script_value *passed = candidate.code;
    for (size_t i = 0; i < value_option_count(passed) && !values_exhausted(); i++) {
        candidate.code = value_option(passed, i);
        enum value_kind kind = candidate.code->kind;
        if (kind != VALUE_TEXT && kind != VALUE_UNKNOWN && kind != VALUE_OUTSIDE)
            continue;
        unsigned all = signs | signs_of(candidate.code);
        candidate.slot = xasprintf("%s %s", callee, argument);
        add_signs(finder, candidate.slot, all);
        add_signs(finder, callee, all);
        *ARRAY_PUSH(finder->found, finder->count) = candidate;
    }
}

static void consider_keys(struct finder *finder, const struct outside_call *call,
                          const struct script_value *dict, unsigned signs)
{
    for (size_t at = 0; dict->kind == VALUE_DICT && at < dict->count; at += 2) {
        const struct script_value *key = dict->items[at];
        if (key->kind != VALUE_TEXT || !text_among(key->text, code_keys))
            continue;
        bool is_vague = signs == SIGN_NAMED && !strstr(key->text, "code");
        consider(finder, (struct submitted_code){call, dict->items[at + 1], dict, NULL}, key->text,
                 is_vague ? SIGN_LIKELY : signs);
    }
}

/* A body that is written as JSON, as the dict that it stands for; otherwise the value itself. */
static struct script_value *decoded(struct script_value *body)
{
    json_t *json = body->kind == VALUE_TEXT
                       ? json_parse(body->text, strlen(body->text), 0, code_keys, NULL)
                       : NULL;
    json_t *member;
    struct script_value *dict = json ? value_new(VALUE_DICT, "", body->line) : body;
    const char *key;
    json_object_foreach(json, key, member)
    {
        if (json_is_string(member) &&
            strlen(json_string_value(member)) == json_string_length(member))
            value_put(dict, value_new(VALUE_TEXT, key, body->line),
                      value_new(VALUE_TEXT, json_string_value(member), body->line));
    }
    return dict;
}

static void consider_dicts(struct finder *finder, const struct outside_call *call,
                           const struct script_value *among, unsigned signs)
{
    for (size_t at = 0; at < among->count; at++)
        for (size_t i = 0; i < value_option_count(among->items[at]); i++)
            consider_keys(finder, call, decoded(value_option(among->items[at], i)), signs);
}

static void consider_call(struct finder *finder, const struct outside_call *call)
{
    const struct script_value *arguments = call->call.arguments, *keywords = call->call.keywords;
    const char *name = last_name(call->callee->text);
    bool is_http = text_among(name, http_verbs);
    if (!is_http && !may_be_sandbox(call->callee))
        return;
    unsigned signs = is_http || has_word(name, sure_words) ? SIGN_NAMED
                     : has_word(name, likely_words)        ? SIGN_LIKELY
                                                           : 0;
    consider_keys(finder, call, keywords, signs);
    consider_dicts(finder, call, arguments, signs);
    consider_dicts(finder, call, keywords, signs);
    struct script_value *body = is_http ? value_get(keywords, "json") : NULL;
    if (body && (body->kind == VALUE_UNKNOWN || body->kind == VALUE_OUTSIDE))
        consider(finder, (struct submitted_code){call, body, body, NULL}, "code", 0);
    for (size_t i = 0; !is_http && i < arguments->count; i++) {
        char position[24];
        snprintf(position, sizeof position, "%zu", i);
        consider(finder, (struct submitted_code){call, arguments->items[i], keywords, NULL},
                 position, signs);
        /* The name speaks for the first argument that could be a string. */
        if (arguments->items[i]->kind != VALUE_OUTSIDE)
            signs = 0;
    }
}

/* One string that is plainly code shows what the argument is for, in every call. */
static bool takes_code(const struct finder *finder, const struct submitted_code *candidate)
{
    unsigned signs = signs_at(finder, candidate->slot);
    unsigned of_callee = signs_at(finder, candidate->call->callee->text);
    bool is_position = isdigit((unsigned char)strrchr(candidate->slot, ' ')[1]);
    if (signs & SIGN_CODE)
        return true;
    if (is_position && !(signs & SIGN_TEXT) && (of_callee & SIGN_CODE))
        return candidate->code->kind == VALUE_UNKNOWN && (signs & (SIGN_NAMED | SIGN_LIKELY));
    if ((signs & SIGN_NAMED) && (candidate->call->test || !is_position))
        return true;
    return (signs & (SIGN_NAMED | SIGN_LIKELY)) && ((signs & SIGN_VALID) || !(signs & SIGN_TEXT));
}

struct submitted_code *submissions_find(const struct script_walk *walk, size_t *count)
{
    struct finder finder = {.signs = json_object()};
    for (size_t i = 0; i < walk->call_count && !values_exhausted(); i++)
        consider_call(&finder, &walk->calls[i]);
    *count = 0;
    for (size_t i = 0; i < finder.count; i++)
        if (takes_code(&finder, &finder.found[i]))
            finder.found[(*count)++] = finder.found[i];
    json_decref(finder.signs);
    return finder.found;
}
