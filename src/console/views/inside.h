/* The trace, the tree and the bytecode as lines, each with the part of the code that it is about.
 */
#pragma once

#include "console/session/session.h"

/* The column at which the details of the trace start. */
#define TRACE_HANG 18

enum inside { INSIDE_TRACE, INSIDE_TREE, INSIDE_BYTECODE, INSIDE_COUNT };

extern const char *const inside_names[INSIDE_COUNT];

/* Columns count bytes from 0, and the end is past the last. Line 0 is no part of the code. */
struct code_span {
    int line;
    int column;
    int end_line;
    int end_column;
};

/* Zero-initialise it. */
struct spans {
    struct code_span *items;
    size_t count;
};

/* The insight that it is made from. */
enum insight_kind inside_source(enum inside inside);
/* Makes the spans anew, and appends a line for each. */
void inside_text(struct buf *out, struct spans *spans, const struct session *session,
                 enum inside inside);

/* The index of the narrowest span that has the cursor or, failing that, the first on its line;
 * SIZE_MAX if there is none. */
size_t spans_at_cursor(const struct spans *spans, const struct editor *editor);
/* False if it is about no code. */
bool span_places(struct code_span span, const struct editor *editor, size_t *from, size_t *to);
