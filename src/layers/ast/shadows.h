/* The rule on names under ast.follow_bindings: a blocked name counts only where it can resolve to
 * the builtin. A function's variable never does. A module's or a class's does wherever some path
 * reaches the name without having bound it. */
#ifndef LAYERS_AST_SHADOWS_H
#define LAYERS_AST_SHADOWS_H

#include "layers/ast/findings.h"
#include "layers/ast/scopes.h"

void shadows_check(struct scan *scan, const struct scopes *scopes);

#endif
