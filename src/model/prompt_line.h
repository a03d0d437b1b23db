/* The prompts in a transcript of an interactive session: Python's own, and IPython's. */
#pragma once

#include <stddef.h>

/* Each gives the length of the prompt that the line starts with, its space included; or 0. */
size_t prompt_opens(const char *line);
size_t prompt_continues(const char *line);
