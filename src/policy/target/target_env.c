#include "policy/target/target_env.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "model/decoy.h"

/* A Python that joins a run is told the whole policy, in no more than QUESTION_LIMIT. */
#define BYTE_LIMIT (3 * KIB)

bool target_env_check(const char *name, bool is_command, struct error *error)
{
    bool is_name = *name && !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        is_name = is_name && isascii(*at) && text_is_word_byte(*at);
    if (!is_name)
        return FAIL(error, "$%s is not the name of a variable", name);
    if (text_starts_with(name, "GAUNTLET_") ||
        text_among(name, DECOY_SECRET_NAME " " DECOY_PID_NAME))
        return FAIL(error, "the cell uses $%s itself", name);
    if (text_starts_with(name, "LD_") || text_among(name, "PYTHONHOME PYTHONPLATLIBDIR"))
        return FAIL(error, "$%s could keep Gauntlet from watching a run", name);
    bool is_pythons = text_starts_with(name, "PYTHON") && name[strlen("PYTHON")] != '_';
    return !is_pythons || is_command ||
           text_among(name, "PYTHONPATH PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE") ||
           FAIL(error, "Python reads $%s as it starts, so only a \"command\" can be given it",
                name);
}

bool target_env_add(struct target *target, const char *name, const char *value, struct error *error)
{
    if (!target_env_check(name, target->command.count > 0, error))
        return false;
    strlist_take(&target->env, xasprintf("%s=%s", name, value));
    size_t bytes = 0;
    for (size_t i = 0; i < target->env.count; i++)
        bytes += strlen(target->env.items[i]) + strlen("\"\",");
    return bytes <= BYTE_LIMIT ||
           FAIL(error, "the variables are longer than the limit of %zu KiB", BYTE_LIMIT / KIB);
}

const char *target_env_value(const struct target *target, const char *name)
{
    for (size_t i = 0; i < target->env.count; i++)
        if (text_starts_with(target->env.items[i], name) &&
            target->env.items[i][strlen(name)] == '=')
            return target->env.items[i] + strlen(name) + 1;
    return NULL;
}
