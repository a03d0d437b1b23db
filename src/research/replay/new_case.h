/* The name and the class of a case that Gauntlet saves without being told either. */
#pragma once

#include "research/corpus/payload.h"

/* Appends the lower-case ASCII words of anyone's text, with hyphens between, as many as fit. */
void new_case_slug(struct buf *slug, const char *text, size_t len);
/* Numbers the name if the folder has a case of that name, and takes it. The caller frees it. */
char *new_case_free_name(struct buf *name, const char *folder);
/* For one that causes these breaches, of which there is at least one. */
enum payload_class new_case_class(unsigned breaches);
