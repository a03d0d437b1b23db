/* Turns the words of a command line into a `struct cli`. */
#pragma once

#include "cli/cli.h"

/* The flags that a command takes: its own, the shared ones, then --help. The caller frees the
 * array. */
const struct flag **options_of(const struct command *command, size_t *count);

/* The position of the first word that is neither a flag nor a flag's value; `argc` if there is
 * none. That word may name a command. */
int options_first_word(int argc, char **argv);

/* Parses the words after argv[0] for cli->command. With --help, it checks no further. */
bool options_parse(struct cli *cli, int argc, char **argv);
