#include "guest/inquiry/members_answer.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/inquiry/withheld.h"
#include "guest/observer/guard_ops.h"

#define MEMBER_LIMIT 2000
#define NAME_LIMIT 200
#define VALUE_LIMIT 600
#define DOC_LIMIT 400
/* How many lines are taken off a snippet that does not compile, before all of it is. */
#define LINES_TRIED 40
#define TRIPWIRE_PREFIX "_removed_"

struct members_question members_prepare(const struct run_input *input)
{
    struct members_question question = {.source = xstrdup(input->source), .text = input->question};
    for (int tries = 1; !question.code; tries++) {
        question.code = cpython_compile(question.source, SNIPPET_FILENAME, Py_file_input, 0);
        PyErr_Clear();
        char *last_line = tries < LINES_TRIED ? strrchr(question.source, '\n') : NULL;
        if (!question.code && !*question.source)
            break;
        if (!question.code)
            *(last_line ? last_line : question.source) = '\0';
    }
    if (*question.text)
        question.subject = cpython_compile(question.text, SNIPPET_FILENAME, Py_eval_input, 0);
    if (*question.text && !question.subject)
        question.invalid = inquiry_text(NULL, 0);
    return question;
}

/* Takes the reference. A name that the preamble has removed is listed as itself. */
static void add_names(struct strlist *names, PyObject *iterable)
{
    PyObject *list = iterable ? PySequence_List(iterable) : NULL;
    for (Py_ssize_t i = 0; list && i < Py_SIZE(list); i++) {
        PyObject *name = PyList_GetItem(list, i);
        const char *text = cpython_text(name);
        if (!PyUnicode_Check(name) || PyUnicode_IsIdentifier(name) != 1 ||
            strlen(text) > NAME_LIMIT)
            continue;
        bool removed = !PyUnicode_CheckExact(name) && text_starts_with(text, TRIPWIRE_PREFIX);
        strlist_add(names, text + (removed ? strlen(TRIPWIRE_PREFIX) : 0));
    }
    PyErr_Clear();
    Py_XDECREF(list);
    Py_XDECREF(iterable);
}

static void add_names_in_scope(struct strlist *found, struct namespace names)
{
    PyObject *builtins = PyDict_GetItemString(names.globals, "__builtins__");
    if (builtins && PyModule_Check(builtins))
        builtins = PyModule_GetDict(builtins);
    add_names(found, Py_XNewRef(builtins));
    add_names(found, Py_NewRef(names.globals));
    add_names(found, Py_NewRef(names.locals));
}

/* dir() leaves out what a module's view withholds, and what a class has from its own class. */
static void add_members(struct strlist *found, PyObject *object)
{
    guard_ops.pause(false);
    add_names(found, PyObject_Dir(object));
    guard_ops.pause(true);
    if (PyType_Check(object))
        add_names(found, PyObject_Dir((PyObject *)Py_TYPE(object)));
    if (!PyModule_Check(object) || !guard_ops.is_view(object))
        return;
    PyObject *name = PyDict_GetItemString(PyModule_GetDict(object), "__name__");
    PyObject *module = name ? PyDict_GetItem(PyImport_GetModuleDict(), name) : NULL;
    add_names(found, module ? PyObject_Dir(module) : NULL);
}

static void describe(json_t *answer, PyObject *object)
{
    guard_ops.pause(false);
    json_object_set_new(answer, "type", json_text(type_name(Py_TYPE(object))));
    json_object_set_new(answer, "value", inquiry_text(PyObject_Repr(object), VALUE_LIMIT));
    bool has_doc = PyCallable_Check(object) || PyModule_Check(object);
    PyObject *doc = has_doc ? PyObject_GetAttrString(object, "__doc__") : NULL;
    PyErr_Clear();
    guard_ops.pause(true);
    if (!doc || !PyUnicode_Check(doc))
        return;
    const char *text = cpython_text(doc) + strspn(cpython_text(doc), " \n");
    const char *end = strstr(text, "\n\n");
    Py_ssize_t len = end ? end - text : (Py_ssize_t)strlen(text);
    json_object_set_new(answer, "doc",
                        inquiry_text(PyUnicode_FromStringAndSize(text, len), DOC_LIMIT));
}

static void list_members(json_t *answer, struct withheld_test *test, struct strlist *found)
{
    json_t *members = json_array();
    size_t left_out = 0;
    strlist_sort(found);
    for (size_t i = 0; i < found->count; i++) {
        const char *name = found->items[i];
        if (i > 0 && strcmp(name, found->items[i - 1]) == 0)
            continue;
        if (json_array_size(members) == MEMBER_LIMIT)
            left_out++;
        else
            json_array_append_new(members,
                                  json_pack("[ss]", name, guard_ops.withheld_by(test, name)));
    }
    json_object_set_new(answer, "members", members);
    json_object_set_new(answer, "left_out", json_integer((json_int_t)left_out));
}

json_t *members_answer(const struct members_question *question, struct ast_checker *checker,
                       struct namespace names)
{
    json_t *answer = json_object();
    if (question->invalid)
        return json_pack("{so}", "error", question->invalid);
    if (!question->code || !inquiry_execute(question->code, names))
        json_object_set_new(answer, "before", inquiry_text(NULL, 0));
    struct withheld_test test = {.names = names, .expression = question->text, .checker = checker};
    guard_ops.withheld_prepare(&test, question->source);
    test.object = question->subject ? inquiry_execute(question->subject, names) : NULL;
    if (question->subject && !test.object)
        json_object_set_new(answer, "error", inquiry_text(NULL, 0));
    json_object_set_new(answer, "refused", json_text(guard_ops.withheld_subject(&test)));
    if (question->subject && !test.object)
        return answer;

    struct strlist found = {0};
    if (test.object) {
        describe(answer, test.object);
        add_members(&found, test.object);
    } else {
        add_names_in_scope(&found, names);
    }
    list_members(answer, &test, &found);
    strlist_free(&found);
    return answer;
}
