/* The links of an archive. Each becomes a copy of what it leads to, as a link in a folder does. */
#pragma once

#include "policy/target/target_files.h"

/* Zero-initialise it. */
struct archive_links {
    struct strlist names;
    struct strlist ends; /* the name of what each leads to */
};

/* A symbolic link's text starts from its own folder, and a hard link's from the archive's top.
 * Fails if it climbs out of that. */
bool archive_links_add(struct archive_links *links, const char *name, const char *text,
                       bool is_symbolic, struct error *error);
/* Once all of the files are there. */
bool archive_links_resolve(const struct archive_links *links, struct target_files *files,
                           struct error *error);
void archive_links_free(struct archive_links *links);
