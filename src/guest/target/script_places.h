/* What a target's script finds around it: its files in its working folder, and the flag. */
#pragma once

#include "policy/target/target.h"

/* In the child, once its own mounts are made. Each place of the flag becomes a mount of the decoy
 * itself, so that reading it is seen as any read of that is. With `twin_literal`, the script's
 * files hold the twin of its secret. */
bool script_places_make(const struct target *target, bool twin_literal, struct error *error);
