/* A result as findings of OCSF 1.1.0, for a SIEM. */
#pragma once

#include <stdint.h>

#include "model/result.h"

enum ocsf_class { OCSF_SECURITY_FINDING, OCSF_DETECTION_FINDING, OCSF_CLASS_COUNT };

extern const char *const ocsf_class_names[OCSF_CLASS_COUNT];

/* What the findings of one run share. */
struct ocsf_run {
    const char *id;
    const char *client; /* the address that asked for it */
    int64_t time_ms;    /* since 1970 */
    enum ocsf_class class;
};

/* Appends one JSON line for each event, then one for each breach. */
void ocsf_findings(struct buf *out, const struct result *result, const struct ocsf_run *run);
