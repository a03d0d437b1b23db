/* What doctor found, as text and as JSON. */
#ifndef REPORT_DOCTOR_H
#define REPORT_DOCTOR_H

#include "report/style.h"
#include "research/doctor.h"

void text_doctor(struct buf *out, struct style style, const struct doctor *doctor);
json_t *doctor_to_json(const struct doctor *doctor);

#endif
