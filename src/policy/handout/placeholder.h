/* Knows the stand-in that a handout has where the deployed jail has its flag. */
#pragma once

#include <stdbool.h>

/* Whether a file of this name would hold a flag: "flag", "flag.txt", "real_flag-1.txt". */
bool placeholder_names_a_flag(const char *name);
/* Whether a variable of this name would: "FLAG" and "GZCTF_FLAG", but not "CFLAGS". */
bool placeholder_names_a_variable(const char *name);
/* The same by its value too, which may say that it only names a file, or that it is a flag. */
bool placeholder_is_in_variable(const char *name, const char *value);
/* Whether the text is such as "ctf{fake}", with nothing after it but white space. */
bool placeholder_is_flag(const char *text);

/* The literal in a script's source that stands for the flag; NULL if it has none. With `only_named`
 * it must be assigned to a name such as `flag`. The caller frees it. */
char *placeholder_in_script(const char *source, bool only_named);
/* The same for a file of settings, such as .env or config.json; NULL for a file of any other name.
 */
char *placeholder_in_settings(const char *name, const char *text);
