/* The part of an audit's text that says what to fix. */
#pragma once

#include "render/style.h"
#include "research/replay/audit.h"

/* One case in a list: its id and outcome after `indent` spaces, and its detail below. */
void text_audit_case(struct buf *out, struct style style, const struct audit_case *audited,
                     int indent);
/* The escapes by cause, and then those that need their own profile. Nothing if there are none. */
void text_audit_causes(struct buf *out, struct style style, const struct audit *audit,
                       bool in_full);
/* The last lines: what to fix first, how much was not tested, and how to search further. */
void text_audit_advice(struct buf *out, struct style style, const struct audit *audit,
                       const char *hunt_command);
