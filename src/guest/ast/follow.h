/* The rules on modules' members and on getters under ast.follow_bindings, which go by what an
 * expression is: imports and plain assignments are followed to the modules that are loaded.
 *
 * A variable is taken to hold what was last assigned to it in the text. What that misses, the
 * preamble's module views refuse at run time. */
#pragma once

#include "guest/ast/findings.h"
#include "guest/ast/scopes.h"

void follow_check(struct scan *scan, const struct scopes *scopes);
