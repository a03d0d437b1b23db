/* A hash table from a number and a Python string to a number. Zero-initialise it. */
#ifndef LAYERS_AST_TABLE_H
#define LAYERS_AST_TABLE_H

#include <Python.h>

struct table {
    struct table_slot *slots;
    size_t capacity;
    size_t count;
};

/* 0 if the key is absent. */
int table_get(const struct table *table, int owner, PyObject *name);
/* The key's value, added as 0 if absent; valid until the next addition. Keeps `name` alive. */
int *table_put(struct table *table, int owner, PyObject *name);
void table_free(struct table *table);

#endif
