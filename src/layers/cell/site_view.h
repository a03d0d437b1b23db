/* A view is what a run gets in place of a folder of --site: a new folder with only the parts that
 * it may see. Little is copied, so a large environment costs little more than a small one. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"

/* For the full cell: replaces the mount at `site` by its view, whose parts are mounts. */
bool site_view_mount(const char *site, struct error *error);
/* For an interpreter's own folder, which has hundreds of entries: every run pays for each mount, so
 * only the folders that have something to leave out get a view. `hollow` is as for site_parts_find.
 */
bool site_view_mount_within(const char *folder, const char *hollow, struct error *error);

/* For the reduced cell, which cannot mount: makes the folder `view`, whose parts are links, and
 * adds the paths that they lead to. Landlock must grant those, and nothing else of `site`. */
bool site_view_link(const char *site, const char *view, struct strlist *linked,
                    struct error *error);
/* In the reduced cell: where the view of each of the sites goes, and then the sites themselves. */
struct strlist site_view_places(const struct strlist *sites, const char *home);
