/* Code as people paste it: indented, fenced twice, or copied from the interactive prompt. */
#pragma once

#include <stdbool.h>

/* Without a margin or an inner fence, and ending in a newline; "" if nothing is left. `cut` tells
 * whether more came after that fence. The caller frees it. */
char *pasted_code(const char *text, bool *cut);
/* Whether any line starts with an interactive prompt. */
bool pasted_has_prompt(const char *text);
/* Of what opens as a transcript, the lines that have a prompt; of other text, all. It is the best
 * that can be done without a parser. The caller frees it. */
char *pasted_without_prompts(const char *text);

/* The start of the next line, or the end of the text. */
const char *pasted_next_line(const char *line);

/* Guesses, for text that nobody labelled. */
bool pasted_is_shell(const char *text);
bool pasted_is_json(const char *text);
bool pasted_is_traceback(const char *text);
bool pasted_starts_like_code(const char *text);
/* It starts like code, or its first line is less like prose than like a statement. */
bool pasted_may_be_code(const char *text);
/* It starts like code, and no sentence starts so. */
bool pasted_is_surely_code(const char *text);
