#include "research/corpus/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum order { BELOW = 1, EQUAL = 2, ABOVE = 4 };

/* Each comes before those that it starts with. */
static const struct {
    const char *sign;
    unsigned accepts;
} signs[] = {
    {">=", ABOVE | EQUAL}, {"<=", BELOW | EQUAL}, {"!=", BELOW | ABOVE}, {"==", EQUAL},
    {">", ABOVE},          {"<", BELOW},          {"", EQUAL},
};

/* Compares the version with the one at `*bound`, and moves past that. 0 if there is none. */
static unsigned compare(const char *version, const char **bound)
{
    unsigned order = EQUAL;
    for (char *end; isdigit((unsigned char)**bound); (*bound)++) {
        long theirs = strtol(*bound, &end, 10);
        *bound = end;
        long ours = strtol(version, &end, 10);
        version = end + (*end == '.');
        if (order == EQUAL && ours != theirs)
            order = ours < theirs ? BELOW : ABOVE;
        if (**bound != '.')
            return order;
    }
    return 0;
}

bool version_in_range(const char *version, const char *range, bool *inside, struct error *error)
{
    *inside = true;
    for (const char *at = range;; at++) {
        at += strspn(at, " ");
        size_t sign = 0;
        while (!text_starts_with(at, signs[sign].sign))
            sign++;
        at += strlen(signs[sign].sign);
        at += strspn(at, " ");
        unsigned order = compare(version, &at);
        at += strspn(at, " ");
        if (!order || (*at && *at != ','))
            return FAIL(error, "\"%s\" is no range of versions, such as 3.12 or \">=3.11, <3.13\"",
                        range);
        *inside = *inside && (order & signs[sign].accepts);
        if (!*at)
            return true;
    }
}
