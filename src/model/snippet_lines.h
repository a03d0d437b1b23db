/* Finds a snippet in the text that a target compiles. A target may put code of its own around it,
 * indent it, wrap it in a call, or take it a line at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Lines count from 1. */
struct snippet_lines {
    int32_t first;   /* the first line of the text that is the snippet's */
    int32_t count;   /* 0 if the snippet was not found */
    int32_t shift;   /* the snippet's number for a line, less the text's */
    bool is_wrapped; /* the text has lines that are the target's */
};

/* For a text that is the snippet. */
#define SNIPPET_LINES_ALL ((struct snippet_lines){.first = 1, .count = INT32_MAX})

/* Where the text is only a part of the snippet, and could be several, it is the first from line
 * `resume` on. This allocates nothing, and gives up on texts that would take long. */
struct snippet_lines snippet_lines_find(const char *text, const char *snippet, int resume);
/* The snippet's number for that line of the text; 0 if it is not the snippet's. */
int snippet_lines_number(const struct snippet_lines *lines, int line);
/* Whether that line may be the snippet's: a text in which it was not found may be made from it. */
bool snippet_lines_cover(const struct snippet_lines *lines, int line);
