#include "guest/survey/script_value.h"

#include "guest/ast/tree.h"

/* A step is a node, an item or a few bytes of text. This many take about a second. */
#define STEP_LIMIT 2000000
#define BYTES_A_STEP 32
#define PATH_LIMIT 200

static size_t steps_taken;

bool values_exhausted(void)
{
    return steps_taken > STEP_LIMIT;
}

void values_charge(size_t steps)
{
    steps_taken += steps;
}

struct script_value *value_new(enum value_kind kind, const char *text, int line)
{
    struct script_value *value = xcalloc(1, sizeof *value);
    *value = (struct script_value){.kind = kind, .text = text, .line = line};
    values_charge(1 + (kind == VALUE_TEXT ? strlen(text) / BYTES_A_STEP : 0));
    return value;
}

struct script_value *value_outside(enum value_source source, const char *path, int line)
{
    struct script_value *value = value_new(VALUE_OUTSIDE, path, line);
    value->source = source;
    return value;
}

struct script_value *value_extend(const struct script_value *outside, const char *separator,
                                  const char *name, int line)
{
    if (strlen(outside->text) + strlen(name) > PATH_LIMIT)
        return value_new(VALUE_UNKNOWN, "what a library gives", line);
    return value_outside(outside->source, xasprintf("%s%s%s", outside->text, separator, name),
                         line);
}

struct script_value *value_of_object(PyObject *object, int line)
{
    if (object && !PyBytes_Check(object) && !PyUnicode_Check(object)) {
        struct script_value *plain = value_new(VALUE_PLAIN, "", line);
        plain->number = PyFloat_AsDouble(object);
        PyErr_Clear();
        return plain;
    }
    if (object && PyBytes_Check(object))
        object = PyUnicode_FromEncodedObject(object, "utf-8", NULL);
    Py_ssize_t len = 0;
    const char *text = object ? PyUnicode_AsUTF8AndSize(object, &len) : NULL;
    PyErr_Clear();
    if (!text || strlen(text) != (size_t)len)
        return value_new(VALUE_UNKNOWN, "a string that no Python file can hold", line);
    return value_new(VALUE_TEXT, text, line);
}

void value_push(struct script_value *to, struct script_value *item)
{
    values_charge(1);
    *ARRAY_PUSH(to->items, to->count) = item;
}

/* The place of the key's value, or 0. */
static size_t place_of(const struct script_value *dict, const char *key)
{
    values_charge(dict->count / BYTES_A_STEP);
    for (size_t at = 0; dict->kind == VALUE_DICT && at < dict->count; at += 2)
        if (dict->items[at]->kind == VALUE_TEXT && strcmp(dict->items[at]->text, key) == 0)
            return at + 1;
    return 0;
}

void value_put(struct script_value *dict, struct script_value *key, struct script_value *item)
{
    size_t place = key->kind == VALUE_TEXT ? place_of(dict, key->text) : 0;
    if (place) {
        dict->items[place] = item;
    } else {
        value_push(dict, key);
        value_push(dict, item);
    }
}

struct script_value *value_get(const struct script_value *dict, const char *key)
{
    size_t place = place_of(dict, key);
    return place ? dict->items[place] : NULL;
}

size_t value_option_count(const struct script_value *value)
{
    return value->kind == VALUE_CHOICE ? value->count : 1;
}

struct script_value *value_option(struct script_value *value, size_t index)
{
    return value->kind == VALUE_CHOICE ? value->items[index] : value;
}

static void add_option(struct script_value *choice, struct script_value *option)
{
    values_charge(choice->count / BYTES_A_STEP);
    for (size_t i = 0; i < choice->count; i++)
        if (choice->items[i] == option ||
            (option->kind == VALUE_UNKNOWN && choice->items[i]->kind == VALUE_UNKNOWN))
            return;
    value_push(choice, option);
}

struct script_value *value_either(struct script_value *a, struct script_value *b)
{
    if (!a || (b && a->kind == VALUE_PLAIN))
        return b;
    if (!b || a == b || b->kind == VALUE_PLAIN || values_exhausted())
        return a;
    struct script_value *choice = value_new(VALUE_CHOICE, "", a->line);
    for (size_t i = 0; i < value_option_count(a); i++)
        value_push(choice, value_option(a, i));
    for (size_t i = 0; i < value_option_count(b); i++)
        add_option(choice, value_option(b, i));
    return choice->count == 1 ? choice->items[0] : choice;
}

struct script_value *value_elements(struct script_value *value)
{
    struct script_value *list = value_new(VALUE_LIST, "", value->line);
    for (size_t i = 0; i < value_option_count(value) && !values_exhausted(); i++) {
        const struct script_value *option = value_option(value, i);
        if (option->kind != VALUE_LIST && option->kind != VALUE_DICT)
            value_push(list, value_new(VALUE_UNKNOWN, "an item of a list that is not written out",
                                       option->line));
        else
            for (size_t at = 0; at < option->count; at += option->kind == VALUE_DICT ? 2 : 1)
                value_push(list, option->items[at]);
    }
    return list;
}

struct script_scope *scope_open(struct script_scope *outer)
{
    struct script_scope *scope = xcalloc(1, sizeof *scope);
    *scope = (struct script_scope){.names = PyDict_New(), .outer = outer};
    values_charge(2);
    return scope;
}

void scope_bind(struct script_scope *scope, const char *name, struct script_value *value)
{
    PyObject *address = PyLong_FromVoidPtr(value);
    if (address)
        PyDict_SetItemString(scope->names, name, address);
    Py_XDECREF(address);
}

struct script_value *scope_find(const struct script_scope *scope, const char *name)
{
    for (; scope; scope = scope->outer) {
        PyObject *address = PyDict_GetItemString(scope->names, name);
        if (address)
            return PyLong_AsVoidPtr(address);
    }
    return NULL;
}

bool scope_next(const struct script_scope *scope, Py_ssize_t *position, const char **name,
                struct script_value **value)
{
    PyObject *key, *address;
    if (!PyDict_Next(scope->names, position, &key, &address))
        return false;
    values_charge(1);
    *name = name_text(key);
    *value = PyLong_AsVoidPtr(address);
    return true;
}
