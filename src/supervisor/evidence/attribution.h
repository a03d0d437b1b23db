/* Says whose doing a failed call was: Landlock's, the cell's, or nobody's. */
#pragma once

#include "supervisor/run.h"

/* Each is for a task stopped after its call has failed with this errno. */
void attribute_path_failure(struct run *run, const struct task *task, int failure);
void attribute_address_failure(struct run *run, const struct task *task, int failure);
void attribute_signal_failure(struct run *run, const struct task *task, int failure);

/* Whether a call on metadata named a decoy that can be changed. */
bool call_names_decoy(struct run *run, const struct task *task);
/* Whether a call of ROLE_LOOKUP could show an absent target. Libraries test for a file before they
 * open it, and imports so often that the path is judged as it is spelled; a program that the
 * snippet started looks for files of its own. */
bool lookup_could_tell(const struct run *run, const struct task *task);
/* Whether it is among the interpreter's own files, or where libraries search. */
bool path_is_installations(const struct run *run, const char *path);
