#include "supervisor/defence/defence_ops.h"

#include "policy/defence.h"

const struct defence_ops *defence_ops_of(const struct policy *policy)
{
    static const struct defence_ops *const rows[DEFENCE_KIND_COUNT] = {
        [DEFENCE_RULES] = &rule_set_ops,       [DEFENCE_ADAPTER] = &adapter_ops,
        [DEFENCE_SCRIPT] = &script_ops,        [DEFENCE_COMMAND] = &command_ops,
        [DEFENCE_FILE_COMMAND] = &command_ops,
    };
    return rows[defence_of(policy)->kind];
}
