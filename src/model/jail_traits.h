/* What each statement of a jail is for, going by the names in it. */
#pragma once

#include "model/outline.h"

enum jail_trait {
    TRAIT_TESTS = 1 << 0,   /* if, elif, while, case or assert */
    TRAIT_STOPS = 1 << 1,   /* it raises, or ends the program */
    TRAIT_JUMPS = 1 << 2,   /* return, break or continue */
    TRAIT_READS = 1 << 3,   /* standard input */
    TRAIT_OPENS = 1 << 4,   /* a file */
    TRAIT_STARTS = 1 << 5,  /* a program */
    TRAIT_TAINTED = 1 << 6, /* it uses something that may have come from the input */

    /* A statement with one of these is a *sink*: it puts the input to work. Only a script's own
     * file has sinks, since a library beside it may evaluate all sorts of things. */
    TRAIT_EXECUTES = 1 << 7,   /* as Python code */
    TRAIT_EVALUATES = 1 << 8,  /* through a library's evaluator, which may refuse it */
    TRAIT_INTERPRETS = 1 << 9, /* as a pickle, a format string, a file or a command */
};

#define TRAITS_OF_SINKS (TRAIT_EXECUTES | TRAIT_EVALUATES | TRAIT_INTERPRETS)

void jail_traits_mark(struct outline *outline, bool is_script);

/* The kinds of sink that it has. */
unsigned outline_sinks(const struct outline *outline);
/* Those of the statements from `from` to just before `end`, and of the functions of the same file
 * that they call. */
unsigned traits_between(const struct statement *from, const struct statement *end);
/* The `def` whose name it calls at that token; NULL if the outline has none. */
const struct statement *statement_callee(const struct statement *statement, size_t at,
                                         const struct outline *outline);
/* Whether it is the body of an `if` on the same line, and goes on to the next statement as if it
 * had not run. Only its instructions can show that it did. */
bool statement_is_quiet_body(const struct statement *statement);
