/* What a sandbox accepts, as text for people. */
#pragma once

#include "render/style.h"
#include "research/hunt/hunt_outcome.h"

#define ACCEPTS_MOST_LISTED 12
/* The column at which the lists start. */
#define ACCEPTS_INDENT 21

/* A row for each list that has something, cut at `most` items; nothing if all are empty. */
void text_accepts(struct buf *out, struct style style, const struct accepts *accepts, size_t most);
/* Appends the first `most` items, and how many more there are. */
void text_cut_list(struct buf *out, const struct strlist *list, size_t most);
