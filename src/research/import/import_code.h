/* Code as people paste it: indented, fenced twice, or copied from the interactive prompt. */
#pragma once

#include <stdbool.h>

/* The code alone, ending in a newline; "" if there is none. The caller frees it. */
char *pasted_code(const char *text);

/* The start of the next line, or the end of the text. */
const char *pasted_next_line(const char *line);

/* Guesses, for text that nobody labelled. */
bool pasted_is_shell(const char *text);
bool pasted_is_json(const char *text);
bool pasted_is_traceback(const char *text);
bool pasted_starts_like_code(const char *text);
