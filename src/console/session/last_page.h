/* The page that was shown last, for the commands that export it, copy it or take from it. */
#pragma once

#include "console/session/choices.h"

/* Zero-initialise it. */
struct last_page {
    char *text; /* without colours; NULL until a page has been shown */
    struct choices choices;
};

/* Copies the text, and takes over the choices. */
void last_page_set(struct last_page *page, const char *text, const struct choices *choices);
void last_page_free(struct last_page *page);
