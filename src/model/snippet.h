/* A snippet's text, decoded once so that what is checked is what runs. */
#pragma once

#include <jansson.h>

#include "base/error.h"

struct snippet {
    char *text; /* UTF-8 with LF line ends and no NUL; "" if there is a problem */
    size_t len;
    char *problem; /* why the bytes are not text, which makes its verdict `invalid`; or NULL */
    int problem_line;
    char *raw; /* the bytes as they were given, for a script; NULL if they are `text` */
    size_t raw_len;
    bool escaped;  /* it is a case whose body spells bytes out, and `raw` holds just those bytes */
    json_t *input; /* what it is given to read: see program_input.h */
};

/* These fail only past the size limit or when the file cannot be read. */

/* From a file ("-" is standard input) or a file's bytes, in any encoding that Python source has. */
bool snippet_from_file(struct snippet *snippet, const char *path, struct error *error);
bool snippet_from_bytes(struct snippet *snippet, const char *bytes, size_t len,
                        struct error *error);
/* From what should be UTF-8 already: an argument, a JSON string, the editor's text. */
bool snippet_from_text(struct snippet *snippet, const char *text, size_t len, struct error *error);

void snippet_copy(struct snippet *to, const struct snippet *from);
void snippet_free(struct snippet *snippet);
