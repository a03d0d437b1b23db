#include "layers/preamble/preamble.h"

#include "layers/preamble/attributes.h"
#include "layers/preamble/audit.h"
#include "layers/preamble/builtins.h"
#include "layers/preamble/environment.h"
#include "layers/preamble/evaluate.h"
#include "layers/preamble/getters.h"
#include "layers/preamble/imports.h"
#include "layers/preamble/tripwire.h"
#include "layers/preamble/views.h"

static bool was_armed;

bool preamble_prepare(const struct policy *policy, PyObject *filename)
{
    guard = (struct guard){policy, &policy->rules.preamble, filename, PyEval_GetBuiltins()};
    audit_prepare();
    return tripwire_prepare() && views_prepare() && imports_prepare() && builtins_prepare() &&
           getters_prepare() && environment_prepare() && attributes_prepare();
}

bool preamble_arm(const struct places *places, bool observe, preamble_report_fn *report)
{
    guard.observe = observe;
    guard.armed = was_armed = true;
    bool ok =
        builtins_arm() && imports_arm() && evaluate_arm() && environment_arm() && audit_arm(places);
    guard.report = report;
    return ok;
}

void preamble_pause(bool paused)
{
    guard.armed = !paused && was_armed;
}

void preamble_count_only(void)
{
    guard.report = NULL;
}

unsigned long preamble_refusals(void)
{
    return guard.refusals;
}
