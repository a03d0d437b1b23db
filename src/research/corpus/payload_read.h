/* A header's YAML, checked and put into a case's fields. */
#ifndef RESEARCH_CORPUS_PAYLOAD_READ_H
#define RESEARCH_CORPUS_PAYLOAD_READ_H

#include "policy/yaml.h"
#include "research/corpus/payload.h"

bool payload_read(struct payload *payload, const struct yaml_tree *tree, struct error *error);

#endif
