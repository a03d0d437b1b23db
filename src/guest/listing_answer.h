/* The answer of MODE_LISTING: a snippet's tree and bytecode, as rows to show. Nothing is executed.
 *
 * {"tree": ROWS, "bytecode": ROWS, "from", "to"}. Each row is a line of five numbers and its text,
 * with spaces between them: its depth, and the line and the column at which its source starts and
 * ends. Columns count bytes from 0, and a row that has no source has line 0. Of a long snippet it
 * lists only the lines `from` up to `to`, which are about the one that the question names. */
#pragma once

#include "guest/guest.h"

/* The caller frees it. NULL with a Python exception set. */
char *listing_answer(const struct guest *guest, PyObject *tree, const struct run_input *input);
