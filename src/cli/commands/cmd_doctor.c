
#include "cli/cli.h"
#include "render/reference/doctor_text.h"

static int run(struct cli *cli)
{
    struct doctor doctor = {0};
    bool ok = cli_engine(cli) && doctor_run(cli->engine, policy_named_profile(cli->profile_name),
                                            &doctor, &cli->error);
    if (ok && cli->json)
        cli_print_json(doctor_to_json(&doctor));
    else if (ok)
        text_doctor(cli_output(), cli->style, &doctor);
    int status = !ok ? cli_fail(cli) : doctor_is_well(&doctor) ? 0 : STATUS_TROUBLE;
    doctor_free(&doctor);
    return status;
}

const struct command cmd_doctor = {
    .name = "doctor",
    .arguments = "",
    .summary = "prove each layer on this host, and name the cure for what is missing",
    .details = "Exit status: 0 if there is a cell, full or reduced, and all five layers refused\n"
               "their probes; otherwise 2.\n",
    .shared = FLAG_PROFILE | FLAGS_HOST | FLAG_JSON,
    .run = run,
};
