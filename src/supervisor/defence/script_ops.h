/* What the supervisor hears from a script alone. */
#pragma once

#include "supervisor/run.h"

/* It is about to execute code made from text, which cannot be its input unless it has read some. */
void script_note_text(struct run *run, const struct task *task);
