/* Which rule would keep a name or a member from a snippet. It asks the layers themselves: the
 * static rules about the spelling, and the preamble by reading the member. */
#pragma once

#include "guest/inquiry/withheld.h"

/* guest/inquiry/withheld.h says when to call each. */
void withheld_prepare(struct withheld_test *test, const char *source);
const char *withheld_subject(const struct withheld_test *test);
const char *withheld_by(const struct withheld_test *test, const char *name);
