/* How to spell each step of a route so that the static rules let it through. */
#pragma once

#include "guest/objects/walk.h"
#include "policy/policy.h"

/* The name whose import gives a snippet this very object; NULL if there is none. */
const char *route_importable(const struct policy *policy, PyObject *object);
/* The plainest way to read `owner.name`, which is `value`; STEP_NONE if there is none. */
enum step route_attribute_step(const struct policy *policy, PyObject *owner, PyObject *name,
                               PyObject *value);
/* A snippet that binds the object at `at` to `target`. The caller frees it. */
char *route_code(const struct policy *policy, const struct place *places, size_t at);
/* Its `module`, `member`, `attribute` and `by_pattern`, as research/reach.h describes them. */
json_t *route_parts(const struct policy *policy, const struct place *places, size_t at);
