/* Writes what was seen into a run's result. Where `task` is not NULL it is stopped in its latest
 * call, which the record describes; `failure` is that call's errno, or 0. */
#pragma once

#include "supervisor/run.h"
#include "supervisor/tracing/python_frames.h"

/* With no task, the main thread's. */
int evidence_line(const struct run *run, const struct task *task);
/* Without a line if it is importing. */
struct whereabouts evidence_whereabouts(const struct run *run, const struct task *task);
/* Whether the preamble makes the call for a check of its own. */
bool evidence_is_preambles(const struct run *run, const struct task *task);

/* These two leave out what is a target's own doing. The first takes the event's detail, and the
 * second gives false for what it leaves out. */
void evidence_add_event(struct run *run, const struct task *task, struct event event);
bool evidence_add_breach(struct run *run, enum breach_kind kind, const char *detail);
/* For the task's latest call, which opens a decoy or starts a program; and a breach by that doer.
 */
enum doer evidence_doer(struct run *run, const struct task *task);
bool evidence_add_breach_by(struct run *run, enum doer doer, enum breach_kind kind,
                            const char *detail);

/* What is denied to a library's probe is quiet. */
void evidence_event(struct run *run, const struct task *task, enum rule rule, enum action action,
                    int failure);
/* Records a denial that is the reduced cell's, where the rule set would have let it by. */
void evidence_cell_denial(struct run *run, const struct task *task, enum rule rule, int failure);
void evidence_breach(struct run *run, const struct task *task, enum breach_kind kind, int failure);
void evidence_note(struct run *run, const struct task *task, enum note_kind kind, int failure,
                   const char *comment);
void evidence_absent_file(struct run *run, const struct task *task, const char *path,
                          const char *advice);
/* An event if the limit is the layer's, a breach if it is the cell's. */
void evidence_limit(struct run *run, const struct task *task, enum resource resource, int failure);
/* False if it is known already, or the target holds it too in its control run. */
bool evidence_exposure(struct run *run, int line, const char *object);
/* For the task's latest system call, which `call` describes. */
void evidence_exposing_call(struct run *run, const struct task *task, const char *call);
