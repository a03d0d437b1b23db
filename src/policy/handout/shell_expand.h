/* Reads one word as a shell would, with its quotes and variables. Nothing is run: the output of a
 * command in $(...) becomes TARGET_RANDOM_MARK if that plainly is random, and else SHELL_UNKNOWN.
 */
#pragma once

#include <jansson.h>

#include "base/buf.h"
#include "base/strlist.h"

#define SHELL_UNKNOWN "$(...)"
/* The word that "$@" gives. */
#define SHELL_ARGUMENTS "$@"
#define SHELL_OPERATORS ";&|<>()"

/* Adds the word at `*at`, and moves past it. It ends at white space or one of `stops`. With
 * `splits`, the value of a variable outside quotes may make several words of it, or none.
 * `variables` is an object of strings, or NULL. */
void shell_read_word(const char **at, const char *stops, const json_t *variables, bool splits,
                     struct strlist *words);
/* Puts the variables into the text of a here-document. The caller frees the result. */
char *shell_expand_document(const char *text, const json_t *variables);
/* The length of NAME if the word has the form NAME=value, or else 0. */
size_t shell_assigned_name(const char *word);
