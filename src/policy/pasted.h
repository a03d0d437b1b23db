/* Reads policy text that went through a word processor or a web page as its writer meant it: a
 * no-break space is a space, and curly quotes are quotes. */
#pragma once

#include "policy/yaml.h"

/* As yaml_tree_parse, for a whole file. A no-break space stays one only within plain quotes. */
bool pasted_parse(struct yaml_tree *tree, const char *name, const char *text, size_t len,
                  struct error *error);

/* A name without the quotes and spaces at its ends, which no name has. The caller frees it. */
char *pasted_name(const char *entry);
/* Any text without the pair of curly quotes around it. The caller frees it. */
char *pasted_text(const char *entry);
