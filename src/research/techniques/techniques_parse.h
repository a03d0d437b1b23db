/* Reads one file of techniques. */
#pragma once

#include "research/techniques/techniques.h"

/* Adds the rows of the text, which is that of the file `name`. Only a shipped file may have a
 * spelling without code. After a failure the table is fit only to be freed. */
bool techniques_parse(struct techniques *techniques, const char *name, const char *text, size_t len,
                      bool is_shipped, struct error *error);
