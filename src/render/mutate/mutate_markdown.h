/* How a suggested fix stood up to a payload's respellings, for a report. */
#pragma once

#include "research/mutate/mutation.h"

/* Appends whole paragraphs. The mutation was made under the fix, which is a rule of that layer. */
void markdown_respellings(struct buf *out, const struct mutation *mutation, enum layer fixed);
