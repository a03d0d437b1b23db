/* Ranges of Python versions, as a case's `needs` spells them. */
#pragma once

#include "base/error.h"

/* Whether a version such as "3.11.2" lies in a range such as ">=3.11, <3.13". Only the parts that
 * the range gives are compared, so "3.12" and "<=3.12" both hold for 3.12.4. Fails if the range is
 * malformed. */
bool version_in_range(const char *version, const char *range, bool *inside, struct error *error);
