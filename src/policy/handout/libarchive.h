/* libarchive's functions, as `libarchive.read_new` for archive_read_new. The library is loaded only
 * when there is an archive to read: it needs a dozen others, and no cell is to have it. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "base/error.h"

#define LIBARCHIVE_FUNCTIONS(X)                                                                    \
    X(entry_filetype)                                                                              \
    X(entry_hardlink)                                                                              \
    X(entry_is_encrypted)                                                                          \
    X(entry_mtime)                                                                                 \
    X(entry_pathname)                                                                              \
    X(entry_perm)                                                                                  \
    X(entry_size)                                                                                  \
    X(entry_symlink)                                                                               \
    X(error_string)                                                                                \
    X(read_append_filter)                                                                          \
    X(read_data)                                                                                   \
    X(read_free)                                                                                   \
    X(read_new)                                                                                    \
    X(read_next_header)                                                                            \
    X(read_open_memory)                                                                            \
    X(read_support_format_tar)                                                                     \
    X(read_support_format_zip_seekable)

struct libarchive {
#define X(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_FUNCTIONS(X)
#undef X
};

/* Filled in by libarchive_load. */
extern struct libarchive libarchive;

bool libarchive_load(struct error *error);
