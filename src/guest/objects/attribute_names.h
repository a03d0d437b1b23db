/* The attributes that an object may have. They come from its dictionary and its classes', since its
 * own dir() may hide some. No Python code is run. */
#pragma once

#include "guest/cpython/cpython.h"

enum privacy { PRIVACY_PUBLIC, PRIVACY_PRIVATE, PRIVACY_SPECIAL };

/* Whether it is like `a`, `_a` or `__a__`. */
enum privacy privacy_of(const char *name);

struct listed_name {
    PyObject *key; /* an exact str, which is kept for good */
    const char *text;
    enum privacy privacy;
};

/* Zero-initialise it, and free `items`. */
struct name_list {
    struct listed_name *items;
    size_t count;
};

/* Anything but an exact str is left out. */
void name_list_add(struct name_list *list, PyObject *key);
/* By privacy and then by spelling, without repeats. */
void name_list_sort(struct name_list *list);

/* Sorted. A frugal list lacks the special methods that are written in C, but for `__subclasses__`,
 * and has only `__class__` for a plain value or a bare container. */
struct name_list attribute_names(PyObject *object, bool is_frugal);
