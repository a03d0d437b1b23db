/* A header's YAML, checked and put into a case's fields. */
#pragma once

#include "policy/yaml.h"
#include "research/corpus/payload.h"

bool payload_read(struct payload *payload, const struct yaml_tree *tree, struct error *error);
/* Reads `chain`, `end`, `breaches` and `stdout` from a map whose keys the caller has checked. Set
 * `partial` first: only then may it end blocked. */
bool payload_read_expectation(struct expectation *expectation, const struct yaml_tree *tree,
                              const struct yaml_node *map, struct error *error);
