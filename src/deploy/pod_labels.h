/* Labels of pods, as Kubernetes spells them. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "base/strlist.h"

/* An object of the labels, each given as KEY=VALUE. NULL if Kubernetes would refuse one, or if a
 * key has two values. */
json_t *pod_labels_parse(const struct strlist *pairs, struct error *error);
