/* An audit as a scorecard for people. No control character of a case's or a target's is left raw.
 */
#pragma once

#include "render/style.h"
#include "research/replay/audit.h"

/* Without `in_full`, each list but that of the escapes shows only its first few cases. */
void text_audit(struct buf *out, struct style style, const struct audit *audit, bool in_full);
