/* Turns what a user calls a Python into an interpreter of this host. */
#pragma once

#include "policy/python/python.h"
#include "policy/python/python_facts.h"

/* Whether the word is a version: "3", "3.10", "3.10.14", "3.13t", "python3.10", "pypy3". */
bool python_is_version(const char *word);

/* The interpreter of that version, or else the one at that path. The error for a version that is
 * not installed has a command that installs it. */
struct python *python_choose(const char *word, struct error *error);

/* The version by which another host would find its like, such as "3.10" or "pypy3.9". The caller
 * frees it. */
char *python_short_version(const struct python *python);

/* Asks every interpreter that can be found. The caller frees each, and the array. */
struct python_facts *python_list_installed(size_t *count);
