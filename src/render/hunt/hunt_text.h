/* A hunt and its findings, as text for people. */
#pragma once

#include "render/style.h"
#include "research/replay/save_findings.h"

/* Appends what it achieves, such as "escape (read, exec)" or "exposure (os)", unescaped. */
void text_finding_effect(struct buf *out, const struct finding *finding);
enum tone text_finding_tone(const struct finding *finding);
const char *text_finding_severity(const struct finding *finding) NEVER_NULL;
/* Its cause, and its numbered steps. */
void text_finding_reasons(struct buf *out, struct style style, const struct finding *finding);
/* Its severity, cause, steps and code. The code starts at the margin, so that it can be copied. */
void text_finding(struct buf *out, struct style style, const struct finding *finding,
                  size_t number);

/* What was tried, and what could not be. */
void text_hunt_effort(struct buf *out, struct style style, const struct hunt *hunt);
/* Appends what the hunt comes to, as a sentence with no full stop. */
void text_hunt_result(struct buf *out, const struct hunt *hunt);
/* That sentence, after a label. */
void text_hunt_result_row(struct buf *out, struct style style, const struct hunt *hunt);
/* All that follows the findings. `numbers` has the one under which each was shown. `saved` is
 * empty if they were not saved. */
void text_hunt_summary(struct buf *out, struct style style, const struct hunt *hunt,
                       const size_t *numbers, const struct saved_findings *saved);
/* How the saved cases become regression tests. */
void text_hunt_after_saving(struct buf *out, struct style style);
