/* Regular expressions over UTF-8, by PCRE2, with Unicode's word characters as in Python. */
#pragma once

#include "base/error.h"

struct pattern;

struct pattern *pattern_compile(const char *source, struct error *error);
/* Whether it matches anywhere in valid UTF-8. A search that hits PCRE2's limits counts as a match,
 * so that hostile text cannot slip past by being costly. */
bool pattern_finds(struct pattern *pattern, const char *text, size_t len);
/* Accepts NULL. */
void pattern_free(struct pattern *pattern);
