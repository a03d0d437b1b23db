/* A name that the deployed jail gets at random, such as "/flag-{random}.txt". The mark stands for
 * 32 hex digits, or for as many as "{random:8}" says. They are drawn once in each process, so a
 * target keeps its names when it is loaded again. */
#pragma once

#include <stddef.h>

#define TARGET_RANDOM_OPEN "{random"
#define TARGET_RANDOM_MARK TARGET_RANDOM_OPEN "}"
#define TARGET_RANDOM_LIMIT 128

/* Draws new hex digits. */
void target_random_digits(char *digits, size_t count);
/* The text with digits in the place of each mark. The caller frees it. */
char *target_random_fill(const char *text);
