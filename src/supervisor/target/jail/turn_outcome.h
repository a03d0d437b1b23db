/* What a script made of the input of one turn. A jail says "no" in words of its own, so this goes
 * by where it went: whether it stopped, or was steered round the statement that puts input to work.
 */
#pragma once

#include "supervisor/target/jail/trail_view.h"

enum turn_kind {
    TURN_ACCEPTED,
    TURN_REFUSED,
    TURN_STEERED,  /* away from executing, as by a menu: a refusal if it never gets there */
    TURN_UNPARSED, /* the script could not make sense of it */
    TURN_STARVED,  /* it asked for more, and there was none */
};

struct turn_outcome {
    enum turn_kind kind;
    const struct statement *test; /* of a refusal or a steering; NULL if none is known */
    struct trail_exception error; /* of what was not parsed */
};

struct turn_facts {
    bool is_last;       /* the script has ended */
    bool failed;        /* with a status other than 0 */
    bool executes_text; /* it has been seen to, for a harmless input */
};

struct turn_outcome turn_outcome_of(const struct trail_view *view, struct turn_facts facts);
