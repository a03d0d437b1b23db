#include "guest/survey/survey_answer.h"

#include "base/json.h"
#include "guest/ast/grammar.h"
#include "guest/survey/source_probe.h"
#include "guest/survey/submissions.h"
#include "guest/survey/test_functions.h"

struct survey_writer {
    json_t *strings;
    json_t *unread;
    json_t *by_code; /* the same strings */
    json_t *places;  /* those already written */
};

/* A test that checks a string and then runs it has submitted it once. */
static bool is_new_place(struct survey_writer *writer, const struct submitted_code *submission,
                         int line, const char *text)
{
    const char *test = submission->call->test;
    char *key = xasprintf("%s %d %s", test ? test : "", line, text);
    bool is_new = !json_object_get(writer->places, key);
    json_object_set_new_nocheck(writer->places, key, json_true());
    free(key);
    return is_new;
}

static json_t *describe(const struct submitted_code *submission, int line)
{
    return json_pack("{si so so}", "line", line, "callee",
                     json_text(submission->call->callee->text), "title",
                     json_text(submission->call->title));
}

static void add_unread(struct survey_writer *writer, const struct submitted_code *submission)
{
    const struct script_value *value = submission->code;
    int line = value->kind == VALUE_OUTSIDE ? submission->call->call.line : value->line;
    char *what = value->kind == VALUE_OUTSIDE
                     ? xasprintf("what %s holds", value->text)
                     : xstrdup(value->kind == VALUE_TEXT ? "a blank string" : value->text);
    if (is_new_place(writer, submission, line, what)) {
        json_t *entry = describe(submission, line);
        json_object_set_new(entry, "title", json_text(submission->call->test));
        json_object_set_new(entry, "what", json_text(what));
        json_array_append_new(writer->unread, entry);
    }
    free(what);
}

/* Without blank lines at either end, and ending in a newline. The caller frees it. */
static char *trimmed(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n"), *end = start + strlen(start);
    while (start > text && start[-1] != '\n')
        start--;
    while (end > start && strchr(" \t\r\n", end[-1]))
        end--;
    return xasprintf("%.*s\n", (int)(end - start), start);
}

static void add_options(json_t *entry, const struct script_value *options)
{
    const struct script_value *profile = value_get(options, "profile");
    const struct script_value *timeout = value_get(options, "timeout");
    if (profile && profile->kind == VALUE_TEXT)
        json_object_set_new(entry, "profile", json_text(profile->text));
    if (timeout && timeout->kind == VALUE_PLAIN && timeout->number > 0)
        json_object_set_new(entry, "timeout", json_real(timeout->number));
}

static void add_string(struct survey_writer *writer, struct submitted_code *submission)
{
    PyObject *tree = submission_parse(&submission->code);
    int line = submission->code->line;
    char *code = trimmed(submission->code->text);
    json_t *entry = json_object_get(writer->by_code, code);
    bool is_new = is_new_place(writer, submission, line, code);
    if (!entry) {
        entry = describe(submission, line);
        json_object_update_new(entry, json_pack("{so so si}", "code", json_text(code), "imports",
                                                probe_imports(tree), "repeats", 0));
        add_options(entry, submission->options);
        json_object_set_nocheck(writer->by_code, code, entry);
        json_array_append_new(writer->strings, entry);
    } else if (is_new) {
        json_t *repeats = json_object_get(entry, "repeats");
        json_integer_set(repeats, json_integer_value(repeats) + 1);
    }
    Py_XDECREF(tree);
    free(code);
}

/* A report's script often defines a function and leaves it to the reader to call. What such a
 * function would merely pass on is nothing that was submitted. */
static size_t walk_uncalled(struct script_walk *walk)
{
    size_t calls = walk->call_count;
    for (size_t i = 0, count = walk->function_count; i < count; i++) {
        struct script_call call = call_new(walk->functions[i]->line);
        if (!walk->functions[i]->entered)
            walk_call(walk, walk->functions[i], &call);
    }
    return calls;
}

char *survey_answer(PyObject *tree)
{
    if (!grammar_prepare())
        return NULL;
    struct script_walk walk = {0};
    struct script_scope *module = scope_open(NULL);
    walk_block(&walk, module, tree, "body");
    size_t tests = walk_tests(&walk, module), reached = walk_uncalled(&walk), count;
    struct submitted_code *found = submissions_find(&walk, &count);
    struct survey_writer writer = {json_array(), json_array(), json_object(), json_object()};
    for (size_t i = 0; i < count && !values_exhausted(); i++) {
        const struct script_value *code = found[i].code;
        if (code->kind == VALUE_TEXT && code->text[strspn(code->text, " \t\r\n")])
            add_string(&writer, &found[i]);
        else if (found[i].call < walk.calls + reached || code->kind != VALUE_OUTSIDE)
            add_unread(&writer, &found[i]);
    }
    free(found);
    json_decref(writer.by_code);
    json_decref(writer.places);
    return probe_answer(json_pack(
        "{so sI sb so so}", "imports", probe_imports(tree), "tests", (json_int_t)tests, "complete",
        !values_exhausted() && !walk.too_deep, "strings", writer.strings, "unread", writer.unread));
}
