#include "cli/input_flags.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/program_input.h"

static bool command_reads_stdin(const struct cli *cli)
{
    return strlist_has(&cli->arguments, "-") ||
           (text_among(cli->command->name, "batch console repl") && cli->arguments.count == 0);
}

static bool read_one(struct cli *cli, const char *flag, const char *path)
{
    bool is_file = strcmp(flag, "file") == 0;
    if (strcmp(path, "-") == 0 && is_file)
        return FAIL(&cli->error, "a file needs a name: give its path");
    if (strcmp(path, "-") == 0 && command_reads_stdin(cli))
        return FAIL(&cli->error, "%s reads standard input itself here: name a file",
                    cli->command->name);
    struct buf bytes = {0};
    bool ok = file_read(path, INPUT_BYTE_LIMIT, &bytes, &cli->error) &&
              (is_file ? input_add_file(&cli->input, basename(path), buf_text(&bytes), bytes.len,
                                        &cli->error)
                       : input_set_stdin(&cli->input, buf_text(&bytes), bytes.len, &cli->error));
    buf_free(&bytes);
    return ok;
}

bool input_flags_read(struct cli *cli)
{
    for (size_t i = 0; (cli->command->shared & FLAGS_INPUT) && i < cli->given_count; i++) {
        const char *flag = cli->given[i].flag->name;
        if (strcmp(flag, "stdin") == 0 && json_object_get(cli->input, "stdin"))
            return FAIL(&cli->error, "--stdin may be given once: join the files first");
        if (text_among(flag, "stdin file") && !read_one(cli, flag, cli->given[i].value))
            return FAIL_PREFIX(&cli->error, "--%s", flag);
    }
    return true;
}
