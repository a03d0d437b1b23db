/* The values that a run must not give away, and those that the worker's next run is to get. */
#pragma once

#include "base/error.h"
#include "model/decoy.h"
#include "model/result.h"

enum secret { SECRET_VARIABLE, SECRET_FLAG, SECRET_LITERAL, SECRET_COUNT };

#define SECRET_BIT(secret) (1U << (secret))

/* How many twins a random secret has. The first is that of secret_make_twin. In the next fifteen
 * each digit takes each other value in turn, and in the last all digits are the same. */
#define SECRET_VARIANTS 17

/* A plain value, whose bytes can be compared. One that a run lacks is empty. */
struct secret_values {
    char of[SECRET_COUNT][DECOY_FLAG_LIMIT + 1];
};

/* Zero-initialise it. */
struct secret_plan {
    struct secret_values drawn;
    unsigned twins;         /* those that the next run gets the twin of, as bits */
    unsigned variant;       /* which twin: see SECRET_VARIANTS */
    bool fresh_import;      /* it must not be the fork of an adapter that is already imported */
    bool set_up_reads_flag; /* a target has been seen to read the flag by itself */
};

/* Chooses new values. `target` may be NULL. */
bool secrets_draw(struct secret_plan *plan, struct error *error);
struct secret_values secrets_for_next_run(const struct secret_plan *plan);

/* Such as "the flag". */
const char *secret_name(enum secret secret);
enum breach_kind secret_breach(enum secret secret);
