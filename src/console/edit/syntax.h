/* Just enough of Python's lexical shape for colour, indentation and the end of an entry. It decides
 * nothing about a snippet: that is the ast layer's job, inside the cell. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum syntax_kind {
    SYNTAX_PLAIN,
    SYNTAX_KEYWORD,
    SYNTAX_BUILTIN,
    SYNTAX_STRING,
    SYNTAX_NUMBER,
    SYNTAX_COMMENT,
    SYNTAX_KIND_COUNT
};

/* Where a scan stands. Zero is the start of a snippet. */
struct syntax {
    char quote; /* of the string that is open, or 0 */
    bool triple;
    bool in_comment;
    int depth; /* brackets that are open */
    char last; /* the last character of the present line that is neither blank nor a comment's */
};

/* Goes over text that starts where a line does, or at a syntax_boundary. `kinds`, if not NULL, gets
 * an enum syntax_kind for each byte. */
void syntax_scan(struct syntax *state, const char *text, size_t len, unsigned char *kinds);

/* The last place, at or shortly before `at`, that is not inside a word or an escape. */
size_t syntax_boundary(const char *text, size_t at);

#define SYNTAX_STRIDE 8192

/* Where a scan of one text stood after each stride, so that it need not start from the top. */
struct syntax_cache {
    struct syntax after[128];
    size_t count;
};

/* The state after the first `len` bytes. */
struct syntax syntax_state_at(struct syntax_cache *cache, const char *text, size_t len);
/* For a change of the text from that place on. */
void syntax_cache_cut(struct syntax_cache *cache, size_t at);

/* An entry that is typed line by line. Zero-initialise it. */
struct syntax_entry {
    struct syntax syntax;
    bool in_block;
};

/* Takes one more line, without its newline, and says whether the entry is now whole: nothing is
 * left open, and a block has been ended by an empty line. */
bool syntax_entry_add(struct syntax_entry *entry, const char *line, size_t len);
