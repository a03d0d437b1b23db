/* What the fork server imports for the runs that it will make. */
#pragma once

#include "guest/guest.h"

/* Puts the user's folders of packages ahead of the installation's own. */
bool libraries_add_sites(const struct guest *guest, struct error *error);
/* The profile's preimports and, unless it is cold, the other allowed modules and the preloads. */
bool libraries_import(const struct guest *guest, struct error *error);
