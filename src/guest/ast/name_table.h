/* A hash table from a number and a Python string to a number. Zero-initialise it. */
#pragma once

#include <Python.h>

struct name_table {
    struct table_slot *slots;
    size_t capacity;
    size_t count;
};

/* 0 if the key is absent. */
int name_table_get(const struct name_table *table, int owner, PyObject *name);
/* The key's value, added as 0 if absent; valid until the next addition. Keeps `name` alive. */
int *name_table_put(struct name_table *table, int owner, PyObject *name);
void name_table_free(struct name_table *table);
