/* Finds the test that is behind a script's refusal, which is seldom the last line that ran. */
#pragma once

#include "supervisor/target/jail/trail_view.h"

/* For a statement that has raised or exited: the test that it lies under or, if it is in a function
 * such as `die`, the one that led there. NULL if it would have run whatever the input. */
const struct statement *test_leading_to(const struct trail_view *view,
                                        const struct statement *stop);
/* A test such as `if bad` or `if not check(text)` passes on what another has found. Gives that
 * other, or else the test itself. */
const struct statement *test_at_the_root(const struct trail_view *view,
                                         const struct statement *test);
/* Whether it only asks which word was typed, as a menu does, or whether any was. */
bool test_is_a_choice(const struct statement *test);
