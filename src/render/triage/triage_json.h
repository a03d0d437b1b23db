/* What minimize, reach and triage found, as JSON. */
#pragma once

#include "research/reach.h"
#include "research/triage/triage.h"

json_t *minimized_to_json(const struct minimized *minimized);
json_t *reach_to_json(const struct reach *reach);
json_t *triage_to_json(const struct triage *triage);
