/* What the text at some place asks about, for `expr?` and for completion. It goes by the shape of
 * the text alone; the answer comes from the cell. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zero-initialise it. */
struct question {
    char *before;   /* the code to run first; NULL if there is no question */
    char *subject;  /* an expression, or "" for the names in scope */
    char *start;    /* for completion: what has been typed of the name */
    bool of_module; /* for completion: it is the module of an import statement */
};

/* The place of the first ? that ends a line of code; SIZE_MAX if there is none. */
size_t question_mark(const char *text);
/* About the expression before the ? at that place. */
struct question question_before_mark(const char *text, size_t mark);
/* About the name or the attribute that is being typed at that place, if one is. */
struct question question_of_word(const char *text, size_t at);
void question_free(struct question *question);
