/* Where Gauntlet's own files are, found from the running binary so that a checkout or an
 * installation can be moved. */
#pragma once

#include "base/error.h"

/* What runs in the cell: the fork server for rule sets, and what a target's Python preloads. */
#define INSTALLED_GUEST "gauntlet-python"
#define INSTALLED_OBSERVER "gauntlet-observer.so"

#define GAUNTLET_VERSION "0.2.0"
#define GAUNTLET_RELEASE_DATE "2026-12-31"

/* The path of `relative` (such as "profiles" or "payloads") among the shipped data: under
 * $GAUNTLET_DATA, in ../share/gauntlet, or in the checkout above the binary. The caller frees it.
 */
char *install_data_path(const char *relative, struct error *error);

/* The path of gauntlet-python: beside the binary or in ../libexec/gauntlet. The caller frees it. */
char *install_guest_path(const char *name, struct error *error);
