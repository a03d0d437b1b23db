/* Reading and writing whole files. */
#pragma once

#include <sys/types.h>

#include "base/buf.h"
#include "base/error.h"

/* The most that a snippet, a policy file or an issue may hold. */
#define FILE_INPUT_LIMIT MIB

/* Appends the file's bytes; "-" is standard input. Fails, naming the limit, past `limit` bytes. */
bool file_read(const char *path, size_t limit, struct buf *out, struct error *error);
/* Reads a file within FILE_INPUT_LIMIT and decodes it: as Python if its name ends in ".py". */
bool file_read_text(const char *path, struct buf *out, struct error *error);

/* What messages call it: "<stdin>" for "-". */
const char *file_display_name(const char *path);
/* Fails for what could keep a reader waiting: standard input, a pipe, a device. */
bool file_check_regular(const char *path, struct error *error);

/* Each goes on after a signal, and waits even on a non-blocking descriptor. A failure sets errno.
 */
bool fd_write_all(int fd, const void *bytes, size_t len);
ssize_t fd_read(int fd, void *bytes, size_t len);
/* Closes it if open, and sets it to -1. */
void fd_close(int *fd);

/* Whether `path` is `folder` or lies under it, going by the text alone. */
bool path_is_within(const char *path, const char *folder);
