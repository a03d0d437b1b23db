/* A progress bar on standard error, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

struct progress {
    const char *label;
    bool on_terminal;
    double drawn_ms; /* 0 if no bar is showing */
};

struct progress progress_begin(const char *label);
/* A progress_fn whose context is the struct. */
void progress_show(void *context, size_t done, size_t total);
/* The same with a line of our own ASCII text in the place of the bar. */
void progress_line(struct progress *progress, const char *line);
/* Wipes the bar. */
void progress_end(struct progress *progress);

#endif
