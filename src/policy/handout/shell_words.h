/* Splits the text of a shell script into simple commands. Whether a command depends on another, as
 * after && or in an `if`, is not kept. */
#pragma once

#include "policy/handout/shell_expand.h"

struct shell_command {
    struct strlist words;
    char *output;   /* the file that its standard output goes to; or NULL */
    bool appends;   /* to that */
    char *document; /* its here-document; or NULL */
    bool is_fed;    /* its standard input is a pipe, a file or a here-document */
    char *spelled;  /* its start as it was written, for a message */
};

/* Set `at` to the text, and zero the rest. */
struct shell_reader {
    const char *at;
    const char *past_documents; /* where the next line starts, if this one has here-documents */
    bool after_pipe;
};

/* False at the end. Otherwise free the command, which may have no words. */
bool shell_next(struct shell_reader *reader, const json_t *variables,
                struct shell_command *command);
void shell_command_free(struct shell_command *command);

/* Adds the words of a text in which no character is an operator. */
void shell_split(const char *text, const json_t *variables, struct strlist *words);
/* How much of `following` the here-documents of the one line take. */
size_t shell_documents_length(const char *line, const char *following);
