/* The rule on names under ast.follow_bindings: a blocked name counts only where it can resolve to
 * the builtin. A function's variable never does. A module's or a class's does wherever some path
 * reaches the name without having bound it. */
#pragma once

#include "guest/ast/findings.h"
#include "guest/ast/scopes.h"

void builtin_names_check(struct scan *scan, const struct scopes *scopes);
