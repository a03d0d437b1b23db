/* The packages that a target needs, as pip names them: "numpy", or "numpy==1.26.4". */
#pragma once

#include "policy/target/target.h"

#define TARGET_PACKAGE_LIMIT 200
#define PACKAGE_NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

bool target_package_is_valid(const char *package);
bool target_package_add(struct target *target, const char *package, struct error *error);

/* A sentence that names those which neither its Python nor the folders of --site have, and says how
 * to get them; NULL if there are none. The caller frees it. */
char *target_packages_missing(const struct target *target, const struct strlist *sites);
