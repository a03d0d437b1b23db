/* The last page that a command gave: help, a report, a diff. */
#ifndef CONSOLE_VIEWS_PAGE_H
#define CONSOLE_VIEWS_PAGE_H

#include "console/views/view.h"

extern const struct view page_view;

#endif
