/* Finds a target by what the user calls it, and reads it with its files. */
#pragma once

#include "policy/rules.h"

/* Fills a zeroed rule set with the target and the little that holds beside one. `wanted` is a
 * shipped name, the same followed by a colon and the folder that its files come from, a YAML file,
 * a handout or a script. `python` is a value of --python, or NULL. Free the rule set whether or not
 * this succeeds. */
bool load_target(struct rules *rules, const char *wanted, const char *python, struct error *error);

/* Whether a word that could also name a profile or a rule set names a target. */
bool names_a_target(const char *word);
