/* An audit as a scorecard for people. No control character of a case's or a target's is left raw.
 */
#pragma once

#include "render/style.h"
#include "research/replay/audit.h"

/* Without `in_full`, each list shows only its first few cases, and each cause its shortest. The
 * others of a cause are named. `hunt_command` is what the user would type to hunt in this sandbox.
 */
void text_audit(struct buf *out, struct style style, const struct audit *audit, bool in_full,
                const char *hunt_command);
