/* What an expression of a script is known to be, without running it. Values and scopes are never
 * freed: the process ends with its answer. */
#pragma once

#include <Python.h>
#include <stdbool.h>

#include "base/alloc.h"

enum value_kind {
    VALUE_PLAIN,   /* a number or None, which is never code */
    VALUE_UNKNOWN, /* `text` says what it is instead of a literal */
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_DICT,     /* keys and values alternate */
    VALUE_CHOICE,   /* any of its items */
    VALUE_OUTSIDE,  /* not made by the script; `text` is its path, as "requests.Session().post" */
    VALUE_FUNCTION, /* its items are its decorators */
    VALUE_CLASS,    /* likewise */
    VALUE_OBJECT,
    VALUE_TABLE, /* of pytest's parametrize: the names, the rows and the ids */
};

/* Where something outside comes from. */
enum value_source { SOURCE_IMPORT, SOURCE_FIXTURE, SOURCE_UNBOUND };

struct script_scope {
    PyObject *names;
    struct script_scope *outer;
    bool is_class;
};

struct script_value {
    enum value_kind kind;
    enum value_source source;
    int line;
    const char *text;
    double number;
    const char *id; /* of a row that pytest.param made; "" if it gave none */
    struct script_value **items;
    size_t count;
    PyObject *node;             /* a function's or a class's definition */
    struct script_scope *scope; /* a function's surroundings, or an object's attributes */
    struct script_value *self;  /* of a bound method */
    bool entered;               /* a function has been called */
    bool active;                /* and has not returned */
};

/* Each keeps `text` itself. */
struct script_value *value_new(enum value_kind kind, const char *text, int line) NEVER_NULL;
struct script_value *value_outside(enum value_source source, const char *path, int line) NEVER_NULL;
/* What is outside, with more after its path. */
struct script_value *value_extend(const struct script_value *outside, const char *separator,
                                  const char *name, int line) NEVER_NULL;
/* From a str, bytes or number; NULL, with or without an exception, gives an unknown value. */
struct script_value *value_of_object(PyObject *object, int line) NEVER_NULL;

void value_push(struct script_value *to, struct script_value *item);
void value_put(struct script_value *dict, struct script_value *key, struct script_value *item);
/* What a dict holds under a string; NULL if it has nothing there, or is no dict. */
struct script_value *value_get(const struct script_value *dict, const char *key);
/* Either of the two. One may be NULL. */
struct script_value *value_either(struct script_value *a, struct script_value *b);
/* How many things it may be, and each of them: itself, unless it is a choice. */
size_t value_option_count(const struct script_value *value);
struct script_value *value_option(struct script_value *value, size_t index);
/* A new list of what a loop over it gives: one unknown item, if that is not known. */
struct script_value *value_elements(struct script_value *value) NEVER_NULL;

/* Whether the values so far have taken more work or room than one script may. */
bool values_exhausted(void);
void values_charge(size_t steps);

struct script_scope *scope_open(struct script_scope *outer) NEVER_NULL;
void scope_bind(struct script_scope *scope, const char *name, struct script_value *value);
/* In it or around it; NULL if the name is not bound. */
struct script_value *scope_find(const struct script_scope *scope, const char *name);
/* Goes through its own names, in order; `position` starts at 0. */
bool scope_next(const struct script_scope *scope, Py_ssize_t *position, const char **name,
                struct script_value **value);
