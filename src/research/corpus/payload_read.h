/* A header's YAML, checked and put into a case's fields. */
#pragma once

#include "policy/yaml.h"
#include "research/corpus/payload.h"

bool payload_read(struct payload *payload, const struct yaml_tree *tree, struct error *error);
