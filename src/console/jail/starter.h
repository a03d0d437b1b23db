/* The snippet that an empty console starts with, which is one that its defence can take. */
#pragma once

#include "console/session/document.h"

/* Puts it in the editor. Until it is edited it is no draft, and does not go into the history. */
void starter_put(struct document *document, const struct policy *policy);
/* Whether the editor holds one that has not been edited. */
bool starter_is_untouched(const struct document *document);
/* A few words on what to try first. */
const char *starter_advice(const struct policy *policy);
