/* The words of a target's own files are good things to probe: it spells out what it refuses, and
 * the names that it hands out. They are only guesses, so no parser is needed to find them. */
#pragma once

#include "base/strlist.h"

/* Adds the identifiers, the short string literals and the imported modules of Python source, each
 * up to a limit. The identifiers in strings come first. */
void source_words_read(const char *source, struct strlist *names, struct strlist *strings,
                       struct strlist *modules);
