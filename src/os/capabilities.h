/* The calling process's capabilities. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Each mask has the bits (1U << CAP_...) to keep; all others are dropped. */
bool capabilities_keep(uint32_t held, uint32_t inherited, struct error *error);
