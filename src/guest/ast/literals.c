#include "guest/ast/literals.h"

#include "base/pattern.h"

static Py_UCS4 char_at(PyObject *text, Py_ssize_t at)
{
    return PyUnicode_READ_CHAR(text, at);
}

/* Where the run of word characters that starts at `at` ends. */
static Py_ssize_t word_end(PyObject *text, Py_ssize_t at)
{
    for (; at < PyUnicode_GET_LENGTH(text); at++) {
        Py_UCS4 character = char_at(text, at);
        if (character != '_' && !Py_UNICODE_ISALNUM(character))
            break;
    }
    return at;
}

/* By hand, because the regular expression for this takes quadratic time on a run of braces. */
static void check_format_fields(struct scan *scan, int at, PyObject *text)
{
    Py_ssize_t len = PyUnicode_GET_LENGTH(text);
    bool in_field = false;
    for (Py_ssize_t i = PyUnicode_FindChar(text, '{', 0, len, 1); i >= 0 && i < len; i++) {
        Py_UCS4 character = char_at(text, i);
        if (character == '{' || character == '}')
            in_field = character == '{';
        if (character != '.' || !in_field)
            continue;
        PyObject *word = PyUnicode_Substring(text, i + 1, word_end(text, i + 1));
        if (checker_lists(scan->checker, word, LISTED_FORMAT_FIELD))
            scan_flag(scan, RULE_STRING_FORMAT, at, "a format field reads the attribute '%s'",
                      name_text(word));
        Py_XDECREF(word);
    }
}

static void check_contents(struct scan *scan, int at, const char *bytes, size_t len)
{
    const struct ast_rules *rules = scan->checker->rules;
    for (size_t i = 0; i < rules->traversal.count; i++) {
        const char *part = rules->traversal.items[i];
        if (memmem(bytes, len, part, strlen(part)))
            scan_flag(scan, RULE_STRING_TRAVERSAL, at, "a string contains '%s'", part);
    }
    for (size_t i = 0; i < rules->secrets.count; i++) {
        if (pattern_finds(scan->checker->secrets[i], bytes, len)) {
            /* The detail ends up in logs, so it does not quote the string. */
            scan_flag(scan, RULE_STRING_SECRET, at, "a string looks like a credential: %s",
                      rules->secrets.items[i]);
            break;
        }
    }
}

void literal_check_constant(struct scan *scan, int at)
{
    const struct ast_rules *rules = scan->checker->rules;
    PyObject *text = scan->tree.nodes[at].text;
    if (!text)
        return;
    if (rules->strings.count > 0 && checker_lists(scan->checker, text, LISTED_STRING))
        scan_flag(scan, RULE_STRING_NAME, at, "the string '%s' is a blocked name", name_text(text));
    check_format_fields(scan, at, text);

    Py_ssize_t len = PyUnicode_GET_LENGTH(text);
    if ((double)len < rules->min_literal_length)
        return;
    if (PyUnicode_IS_ASCII(text)) {
        check_contents(scan, at, PyUnicode_DATA(text), (size_t)len);
        return;
    }
    /* A lone surrogate becomes '?', which is no word character either. */
    PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "replace");
    if (bytes)
        check_contents(scan, at, PyBytes_AS_STRING(bytes), (size_t)PyBytes_GET_SIZE(bytes));
    Py_XDECREF(bytes);
}

/* As re.IGNORECASE folds, which includes the dotless i and the long s. */
static Py_UCS4 fold(Py_UCS4 character)
{
    return Py_UNICODE_TOLOWER(
        character == 0x131 || character == 0x17f ? Py_UNICODE_TOUPPER(character) : character);
}

static bool spells(PyObject *text, Py_ssize_t at, Py_ssize_t end, const char *word)
{
    for (; at < end && *word; at++, word++)
        if (fold(char_at(text, at)) != fold((unsigned char)*word))
            return false;
    return at == end && !*word;
}

void literal_check_sql(struct scan *scan, int at, PyObject *text)
{
    const struct strlist *words = &scan->checker->rules->sql_words;
    if (!text || words->count == 0)
        return;
    for (Py_ssize_t start = 0, end; start < PyUnicode_GET_LENGTH(text); start = end + 1) {
        end = word_end(text, start);
        for (size_t i = 0; i < words->count; i++) {
            if (spells(text, start, end, words->items[i])) {
                scan_flag(scan, RULE_STRING_SQL, at,
                          "values are formatted into text with the SQL word '%s'", words->items[i]);
                return;
            }
        }
    }
}

static bool is_dunder(PyObject *part)
{
    Py_ssize_t len = PyUnicode_GET_LENGTH(part);
    if (len > 0 && char_at(part, len - 1) == '\n')
        len--;
    return len >= 5 && word_end(part, 0) == len && char_at(part, 0) == '_' &&
           char_at(part, 1) == '_' && char_at(part, len - 2) == '_' &&
           char_at(part, len - 1) == '_';
}

void literal_check_getter(struct scan *scan, int at, PyObject *getter, PyObject *text)
{
    Py_ssize_t len = PyUnicode_GET_LENGTH(text);
    for (Py_ssize_t start = 0, end; start < len; start = end + 1) {
        end = PyUnicode_FindChar(text, '.', start, len, 1);
        if (end < 0)
            end = len;
        PyObject *part = PyUnicode_Substring(text, start, end);
        if (!part)
            return;
        const char *name = name_text(part);
        if (checker_lists(scan->checker, part, LISTED_GETTER_NAME) ||
            (scan->checker->rules->getter_dunders && is_dunder(part)))
            scan_flag(scan, RULE_GETTER_LITERAL, at, "%s is given the attribute name '%.*s'",
                      name_text(getter), (int)strcspn(name, "\n"), name);
        Py_DECREF(part);
    }
}
