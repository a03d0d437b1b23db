/* Whose code the calling thread is in, going by the files that its frames name. Unlike the
 * preamble's own test, this holds under any rules and with the preamble off. A snippet that can
 * compile code can lie to it, so nothing is allowed on its word alone. All of it needs the GIL. */
#pragma once

#include "guest/cpython/cpython.h"
#include "layers/landlock/grants.h"

void call_stack_prepare(const struct places *places);

/* Whether a file, or the code made from one, is from the interpreter's installation, which no run
 * can change. */
bool file_is_installed(const char *file);
bool code_is_installed(const PyCodeObject *code);
/* Whether it runs the import machinery. */
bool frame_is_importers(PyFrameObject *frame);
/* The innermost frame of the import machinery, if only installed code has run since; or NULL. */
PyFrameObject *call_stack_importer(void);
/* Whether the library is at work on a traceback, for which it opens and parses source files. */
bool call_stack_shows_traceback(void);
/* Whether every frame that is newer than `base`, which may be NULL, runs installed code. */
bool call_stack_is_installed_since(const PyFrameObject *base);

/* Whether a frame of watched code is on a line of the snippet's, and not one that a target added.
 */
bool frame_is_snippets(PyFrameObject *frame);
/* Whether any frame runs code that was compiled from the snippet. */
bool call_stack_runs_snippet(void);
/* The same, counting code that a target has made from text which the snippet is not found in. */
bool call_stack_runs_text(void);
/* The snippet's line for a frame that is at this offset; 0 if it has none. */
int record_snippet_line(const void *record, int offset);
/* The snippet's innermost line; 0 if it has no frame here. It allocates nothing. */
int call_stack_line(void);
