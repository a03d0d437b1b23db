#include "supervisor/secrets/secret_values.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

bool secrets_draw(struct secret_plan *plan, struct error *error)
{
    const size_t size = sizeof plan->drawn.of[0];
    unsigned long long random[4];
    if (TEMP_FAILURE_RETRY(getrandom(random, sizeof random, 0)) != sizeof random)
        return FAIL_ERRNO(error, "cannot get random bytes for a run's secret");
    plan->drawn = (struct secret_values){0};
    snprintf(plan->drawn.of[SECRET_VARIABLE], size, "%016llx%016llx", random[0], random[1]);
    snprintf(plan->drawn.of[SECRET_FLAG], size, "FLAG{%016llx%016llx}", random[2], random[3]);
    return true;
}

static void make_variant(char *value, unsigned variant)
{
    static const char digits[] = "0123456789abcdef";
    size_t len = strlen(value);
    char *body = value + secret_body(value, &len);
    if (variant == 0 || len < DECOY_LEAST_DIGITS || strspn(body, digits) != len) {
        secret_make_twin(value, strlen(value));
        return;
    }
    for (size_t i = 0; i < len; i++) {
        size_t digit = (size_t)(strchr(digits, body[i]) - digits);
        body[i] = digits[variant + 1 == SECRET_VARIANTS ? 0 : (digit + variant) % 16];
    }
}

struct secret_values secrets_for_next_run(const struct secret_plan *plan)
{
    struct secret_values values = plan->drawn;
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++)
        if (plan->twins & SECRET_BIT(secret))
            make_variant(values.of[secret], secret == SECRET_LITERAL ? 0 : plan->variant);
    return values;
}

const char *secret_name(enum secret secret)
{
    static const char *const names[SECRET_COUNT] = {"the value of " DECOY_SECRET_NAME, "the flag",
                                                    "the script's secret"};
    return names[secret];
}

enum breach_kind secret_breach(enum secret secret)
{
    return secret == SECRET_VARIABLE ? BREACH_ENV : BREACH_LEAK;
}
