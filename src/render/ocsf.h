/* A result as OCSF Security Findings (class 2001), for a SIEM. */
#pragma once

#include <stdint.h>

#include "model/result.h"

/* What the findings of one run share. */
struct ocsf_run {
    const char *id;
    const char *client; /* the address that asked for it */
    int64_t time_ms;    /* since 1970 */
};

/* Appends one JSON line for each event, then one for each breach. */
void ocsf_findings(struct buf *out, const struct result *result, const struct ocsf_run *run);
