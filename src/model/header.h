/* Where a case's header is: YAML in comments between two "# ---" lines, before which may come only
 * blank lines, a "#!" line and a coding cookie. */
#pragma once

#include "base/buf.h"
#include "base/error.h"

#define HEADER_FENCE "# ---"

struct header {
    int first_line;  /* of the opening fence; 0 if there is none */
    int last_line;   /* of the closing fence */
    size_t body_at;  /* the offset after that line */
    struct buf yaml; /* the lines between the two, without their comment marks */
};

/* Looks in UTF-8 text with LF line ends, which `path` names in messages. Free `yaml` whether or not
 * this works. */
bool header_find(struct header *header, const char *path, const char *text, struct error *error);

/* Where the code after a header starts in UTF-8 text: 0 if it has no header. */
size_t header_body_offset(const char *text);
/* Where a script's input starts: after the header, and after the comments that follow it, which a
 * prompt would take for the answer. */
size_t header_input_offset(const char *text);

/* Appends each line of the YAML as a comment. */
void header_comment(struct buf *out, const char *yaml);

/* Whether Python would take this line for a coding cookie, were it a file's first or second. */
bool header_is_cookie(const char *line);
