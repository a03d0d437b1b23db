/* The answer of MODE_TRANSCRIPT: a session at the interactive prompt, as a script. */
#pragma once

/* {"code": ..., "unprompted": [...], "output": [...], "raised": [...], "echoes": N}. The arrays
 * hold numbers of lines of `text`: those without a prompt that were taken as code, those dropped as
 * output, and the start of each traceback that more code follows. In the code, each of the N bare
 * expressions prints its value as the prompt would. Text that is valid Python is its own code.
 *
 * The caller frees it. NULL with a Python exception set. */
char *transcript_answer(const char *text);
