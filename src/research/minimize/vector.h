/* A payload's vector: the modules, attributes and builtins that its minimal form needs. */
#pragma once

#include <jansson.h>

#include "base/strlist.h"

/* Each list is in the order of evaluation, without repeats. Zero-initialise it. */
struct vector {
    struct strlist modules;
    struct strlist members; /* of from-imports, as "module.member" */
    struct strlist attributes;
    struct strlist builtins; /* names that are read and never bound, but for print */
};

/* From the answer of the tool `vector`, which may be NULL. What is not a string is left out. */
void vector_read(struct vector *vector, const json_t *answer);
void vector_free(struct vector *vector);
