/* Results and peels as the JSON that docs/commands.md describes. */
#ifndef RENDER_RESULT_JSON_H
#define RENDER_RESULT_JSON_H

#include <jansson.h>

#include "research/peel.h"

json_t *result_to_json(const struct result *result);
json_t *peel_to_json(const struct peel *peel);

#endif
