#include "cli/command.h"

#include <string.h>

#include "base/alloc.h"

#define COMMAND_ROW(name) &cmd_##name,

const struct command *const commands[] = {COMMANDS(COMMAND_ROW)};
const size_t command_count = ARRAY_LEN(commands);

const struct command *command_find(const char *name)
{
    for (size_t i = 0; i < command_count; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}
