/* What doctor found, as text and as JSON. */
#pragma once

#include "render/style.h"
#include "research/doctor.h"

void text_doctor(struct buf *out, struct style style, const struct doctor *doctor);
json_t *doctor_to_json(const struct doctor *doctor);
