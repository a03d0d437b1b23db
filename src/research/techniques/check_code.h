/* Nothing outside the cell parses Python, so the code of techniques is checked by a tool. */
#pragma once

#include "engine/engine.h"
#include "research/techniques/techniques.h"

/* Fails, and names the first technique or spelling whose code the speller could not use. The
 * techniques must outlive the job. */
struct job *techniques_check_start(struct engine *engine, const struct techniques *techniques);
