#include "guest/inquiry/inquiry.h"

#include "base/json.h"
#include "base/text.h"
#include "guest/inquiry/members_answer.h"
#include "guest/observer/guard_ops.h"
#include "guest/server/program.h"

#define ERROR_LIMIT 400

static json_t *pending_exception(void)
{
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    const char *name = error ? type_name(Py_TYPE(error)) : "an unknown error";
    PyObject *words = error ? PyUnicode_FromFormat("%s: %S", name, error) : NULL;
    PyErr_Clear();
    return words ? inquiry_text(words, ERROR_LIMIT) : json_text(name);
}

json_t *inquiry_text(PyObject *text, size_t limit)
{
    PyObject *bytes = text ? PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace") : NULL;
    Py_XDECREF(text);
    if (!bytes)
        return pending_exception();
    size_t len = (size_t)Py_SIZE(bytes);
    struct buf shown = {0};
    text_escape(&shown, PyBytes_AsString(bytes),
                utf8_valid_prefix(PyBytes_AsString(bytes), len < limit ? len : limit), "\n\t");
    if (len > limit)
        buf_printf(&shown, " ... (cut at %zu of %zu bytes)", limit, len);
    json_t *json = json_text(buf_text(&shown));
    buf_free(&shown);
    Py_DECREF(bytes);
    return json;
}

PyObject *inquiry_execute(PyObject *code, struct namespace names)
{
    guard_ops.pause(false);
    PyObject *value = PyEval_EvalCode(code, names.globals, names.locals);
    guard_ops.pause(true);
    return value;
}

/* From the module's own table, since a rule set or a jail may have removed the name. */
static PyObject *compile_tree(PyObject *tree, const char *mode)
{
    PyObject *builtins = PyImport_AddModule("builtins");
    PyMethodDef *method = builtins ? PyModule_GetDef(builtins)->m_methods : NULL;
    while (method && strcmp(method->ml_name, "compile") != 0)
        method++;
    PyObject *compile = method ? PyCFunction_New(method, builtins) : NULL;
    PyObject *code =
        compile ? PyObject_CallFunction(compile, "Ossii", tree, SNIPPET_FILENAME, mode, 0, 1)
                : NULL;
    Py_XDECREF(compile);
    return code;
}

PyObject *inquiry_field(PyObject *node, const char *type, const char *field)
{
    bool is_it = node && strcmp(type_name(Py_TYPE(node)), type) == 0;
    PyObject *value = is_it ? PyObject_GetAttrString(node, field) : NULL;
    Py_XDECREF(value);
    return value;
}

PyObject *inquiry_compile_expression(PyObject *node)
{
    PyObject *holder = cpython_compile("0", SNIPPET_FILENAME, Py_eval_input, PyCF_ONLY_AST);
    PyObject *code = holder && PyObject_SetAttrString(holder, "body", node) == 0
                         ? compile_tree(holder, "eval")
                         : NULL;
    PyErr_Clear();
    Py_XDECREF(holder);
    return code;
}

PyObject *inquiry_take_last_expression(PyObject *tree)
{
    PyObject *body = inquiry_field(tree, "Module", "body");
    Py_ssize_t last = body ? Py_SIZE(body) - 1 : -1;
    PyObject *value = last < 0 ? NULL : inquiry_field(PyList_GetItem(body, last), "Expr", "value");
    PyObject *callee = inquiry_field(inquiry_field(value, "Call", "func"), "Name", "id");
    if (!value || (callee && strcmp(cpython_text(callee), "print") == 0))
        return NULL;
    PyObject *code = inquiry_compile_expression(value);
    if (code)
        PySequence_DelItem(body, last);
    PyErr_Clear();
    return code;
}

json_t *inquiry_value(PyObject *value)
{
    PyErr_Clear();
    json_t *answer = json_pack("{sb}", "finished", value != NULL);
    if (!value || value == Py_None)
        return answer;
    guard_ops.pause(false);
    PyObject *text = PyObject_Repr(value);
    json_object_set_new(answer, text ? "value" : "error", inquiry_text(text, RESULT_OUTPUT_LIMIT));
    guard_ops.pause(true);
    return answer;
}

json_t *inquiry_evaluate(PyObject *tree, PyObject *last, struct namespace names)
{
    PyObject *code = compile_tree(tree, "exec");
    PyObject *value = code ? inquiry_execute(code, names) : NULL;
    return inquiry_value(value && last ? inquiry_execute(last, names) : value);
}

static json_t *find_value(const struct run_input *input, struct namespace names)
{
    PyObject *tree = cpython_compile(input->source, SNIPPET_FILENAME, Py_file_input, PyCF_ONLY_AST);
    PyObject *last = inquiry_take_last_expression(tree);
    if (!tree || (!last && strcmp(input->question, QUESTION_RUN_ANYWAY) != 0))
        return inquiry_value(NULL);
    return inquiry_evaluate(tree, last, names);
}

char *inquiry_answer(const struct guest *guest, const struct run_settings *settings,
                     const struct run_input *input)
{
    guard_ops.pause(false);
    PyObject *globals = program_globals(NULL);
    guard_ops.pause(true);
    if (!globals)
        return NULL;
    PyGC_Enable();
    struct namespace names = {globals, globals};
    bool checks = !(settings->off & LAYER_BIT(LAYER_AST));
    json_t *answer = NULL;
    if (input->mode == MODE_VALUE) {
        answer = find_value(input, names);
    } else {
        struct members_question question = members_prepare(input);
        answer = members_answer(&question, checks ? guest->checker : NULL, names);
    }
    return json_dumps(answer, JSON_COMPACT);
}
