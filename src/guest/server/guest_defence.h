/* What a kind of defence does inside the cell. The fork server and its children go through this
 * table, and never ask which kind they have. A step that a kind has no use for is NULL. */
#pragma once

#include "guest/guest.h"
#include "layers/landlock/grants.h"

struct guest_defence {
    /* In the fork server, once Python has started. */
    bool (*warm)(struct guest *guest, struct error *error);
    /* Does ahead of time what each run would do first: in the fork server, with READY_AT_ONCE, and
     * in a child that has time to spare. */
    void (*rehearse)(const struct guest *guest, enum readiness readiness);

    /* In a child of the full cell, while it can still mount. */
    bool (*furnish)(const struct guest *guest, const struct confinement *confinement,
                    struct error *error);
    /* Applies those of its layers that are on, and that need no tracer. */
    bool (*confine)(const struct guest *guest, const struct confinement *confinement,
                    const struct places *places, struct error *error);
    /* Hands over the snippet. It does not return. */
    void (*deliver)(const struct guest *guest, const struct confinement *confinement,
                    struct run_input *input);
};
