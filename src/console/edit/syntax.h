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
    int depth; /* brackets that are open */
    char last; /* the last character of the present line that is neither blank nor a comment's */
};

/* Goes over text that starts where a line does. `kinds`, if not NULL, gets an enum syntax_kind for
 * each byte. */
void syntax_scan(struct syntax *state, const char *text, size_t len, unsigned char *kinds);

bool syntax_is_word_byte(char byte);

/* An entry that is typed line by line. Zero-initialise it. */
struct syntax_entry {
    struct syntax syntax;
    bool in_block;
};

/* Takes one more line, without its newline, and says whether the entry is now whole: nothing is
 * left open, and a block has been ended by an empty line. */
bool syntax_entry_add(struct syntax_entry *entry, const char *line, size_t len);
