#include "model/run_settings.h"

#include <math.h>

const char *const preload_packages[PRELOAD_COUNT] = {"matplotlib", "scipy", "sympy"};

bool mode_is_inquiry(enum request_mode mode)
{
    return mode == MODE_VALUE || mode == MODE_MEMBERS;
}

bool mode_executes(enum request_mode mode)
{
    return mode == MODE_RUN || mode == MODE_EXPLORE || mode_is_inquiry(mode);
}

struct run_settings settings_merge(struct run_settings first, struct run_settings second)
{
    first.off |= second.off;
    first.observe |= second.observe;
    first.timeout = first.timeout > 0 ? first.timeout : second.timeout;
    first.cold |= second.cold;
    first.watch |= second.watch;
    first.trace |= second.trace;
    first.compare |= second.compare;
    first.long_output |= second.long_output;
    return first;
}

struct run_settings settings_for_case(struct run_settings settings)
{
    settings.off = settings.observe = settings.seed = 0;
    settings.watch = settings.trace = settings.compare = false;
    return settings;
}

struct run_settings settings_resolve(struct run_settings settings, double timeout_max)
{
    settings.observe &= LAYERS_OBSERVABLE & ~settings.off;
    settings.timeout =
        fmin(settings.timeout > 0 ? settings.timeout : SETTINGS_DEFAULT_TIMEOUT, timeout_max);
    return settings;
}

bool settings_share_server(const struct run_settings *a, const struct run_settings *b)
{
    return a->cold == b->cold && a->preload == b->preload && a->tools == b->tools;
}

bool settings_share_child(const struct run_settings *a, const struct run_settings *b)
{
    return a->off == b->off && a->observe == b->observe;
}
