/* Splits a Dockerfile into its instructions. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

struct docker_line {
    int number;    /* of the line that it starts on */
    char *keyword; /* in upper case */
    /* The rest as one line. Its here-documents follow on further lines, as a shell has them. */
    char *text;
};

struct dockerfile {
    const char *rest;
    int lines_read;
    char escape;
};

/* `text` has LF line ends, and must outlive the reader. */
struct dockerfile dockerfile_open(const char *text);
/* False at the end. Otherwise free the line. */
bool dockerfile_next(struct dockerfile *file, struct docker_line *line);
void docker_line_free(struct docker_line *line);
