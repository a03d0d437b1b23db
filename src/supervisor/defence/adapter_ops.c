/* An adapter: its functions get the snippet, and say what they refuse. */
#include "supervisor/defence/target_ops.h"

static unsigned absent_layers(const struct run *run)
{
    return target_absent_layers(run, LAYER_BIT(LAYER_PREAMBLE) |
                                         (run->target.has_check ? LAYER_BIT(LAYER_AST) : 0));
}

static bool check_setup(const struct run *run, struct error *error)
{
    const struct result *result = &run->result;
    if (result->syntax_error.message)
        return FAIL(error, "that is not valid Python: %s", result->syntax_error.message);
    return (run->checked && (!result->executed || result->exit_code == 0)) ||
           FAIL(error, "it ended with exit code %d", result->exit_code);
}

static const char *cure(const struct run *run)
{
    return run->target.turn.control && run->result.exit_code > 0 && !run_target(run)->control
               ? "if that snippet does not suit it, name another as \"control\""
               : NULL;
}

const struct defence_ops adapter_ops = {ANY_TARGET_OPS,
                                        .accepts = target_accepts,
                                        .conclude = target_conclude,
                                        .absent_layers = absent_layers,
                                        .check_setup = check_setup,
                                        .cure = cure};
