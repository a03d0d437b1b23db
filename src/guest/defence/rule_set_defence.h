/* A rule set as a defence: Gauntlet's own layers, in the interpreter that it embeds. */
#pragma once

#include "guest/server/guest_defence.h"

extern const struct guest_defence rule_set_defence;
