/* The calls that only reshape a literal, or a table of them: dedent, strip, json.dumps, parametrize
 * and the like. Each function returns NULL for any other. */
#pragma once

#include "guest/survey/script_walk.h"

/* `path` is such as "textwrap.dedent". */
struct script_value *known_function(const char *path, const struct script_call *call);
struct script_value *known_method(struct script_value *owner, const char *name,
                                  const struct script_call *call);
/* As textwrap.dedent. */
struct script_value *known_dedent(struct script_value *text) NEVER_NULL;
