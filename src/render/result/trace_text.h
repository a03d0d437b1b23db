/* A run's trace as a timeline for people. */
#pragma once

#include "model/trace.h"
#include "render/style.h"

/* Appends nothing for a run that was not traced. */
void text_trace(struct buf *out, struct style style, const struct trace *trace);
/* One line of it. */
void text_trace_entry(struct buf *out, struct style style, const struct trace_entry *entry);
