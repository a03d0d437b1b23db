/* Python's coding cookie (PEP 263): a comment such as "# coding: latin-1". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The encoding's name, where it stands in the text. */
struct cookie {
    const char *name;
    size_t len; /* 0 if no name follows the word */
};

/* Whether the line that starts the text is a comment with "coding:" or "coding=" in it. */
bool cookie_in_line(const char *text, size_t len, struct cookie *cookie);
/* The cookie that names a file's encoding, on its first or second line. */
bool cookie_of_file(const char *text, size_t len, struct cookie *cookie);
