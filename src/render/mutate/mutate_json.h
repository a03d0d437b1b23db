/* What `mutate` found, as JSON. It holds no times, so that one seed gives one output. */
#pragma once

#include "research/mutate/mutate_corpus.h"

json_t *mutation_to_json(const struct mutation *mutation, const struct policy *policy);
json_t *corpus_mutation_to_json(const struct corpus_mutation *outcome, const struct policy *policy);
