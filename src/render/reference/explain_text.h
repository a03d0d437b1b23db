/* What a rule or a layer is for, and whether a policy has it in force. */
#pragma once

#include "layers/explain/explain.h"
#include "render/style.h"
#include "research/outcome.h"

/* Reads a layer, a rule's id, or a chain entry as a header or a peel spells it. A layer alone has
 * RULE_ANY. */
bool explain_find(const char *word, struct chain_entry *topic, struct error *error);

void text_explain_rule(struct buf *out, struct style style, const struct policy *policy,
                       enum rule rule);
void text_explain_layer(struct buf *out, struct style style, const struct policy *policy,
                        enum layer layer);
