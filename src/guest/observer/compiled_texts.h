/* The texts that a target has lately compiled. The interpreter tells of a text and of its code in
 * two separate events, so each code is matched to its text here. They may leave an exception set.
 */
#pragma once

#include "guest/cpython/cpython.h"
#include "model/snippet_lines.h"

/* With the two arguments of the audit event `compile`. Gives where the snippet lies in that text.
 */
struct snippet_lines compiled_texts_add(PyObject *source, PyObject *filename, const char *snippet);
/* Where the snippet lies in the text that this code was made from. */
struct snippet_lines compiled_texts_lines(const PyCodeObject *code);
/* For a tree, that is the text which it was parsed from. */
const char *compiled_texts_newest(void);
/* A digest of all those texts. */
uint64_t compiled_texts_digest(void);
