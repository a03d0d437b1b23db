/* What minimize, reach and triage found, as text for people. No control character is left raw. */
#pragma once

#include "render/style.h"
#include "research/reach.h"
#include "research/triage/triage.h"

/* Each route as code, then how far the search went. */
void text_reach(struct buf *out, struct style style, const struct policy *policy,
                const struct reach *reach);
/* Its two parts. */
void text_route(struct buf *out, struct style style, const struct route *route);
void text_reach_summary(struct buf *out, struct style style, const struct policy *policy,
                        const struct reach *reach);

/* One report in full: each peel, the judgement, any duplicate and the minimal payload. */
void text_triage(struct buf *out, struct style style, const struct triage *triage);

/* A table of many. `width` is that of its first column, from text_triage_width. */
int text_triage_width(const struct strlist *files);
void text_triage_heading(struct buf *out, struct style style, int width,
                         const struct lineup *lineup);
void text_triage_row(struct buf *out, struct style style, int width, const struct triage *triage);
void text_triage_failure(struct buf *out, struct style style, int width, const char *name,
                         const struct error *error);
