#include "base/text.h"
#include "cli/cli.h"
#include "server/server.h"

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_QUEUE 64
#define DEFAULT_CLIENT_TIMEOUT 10
#define QUEUE_LIMIT 10000

static int run(struct cli *cli)
{
    const char *host = cli_flag(cli, "host");
    struct server_options options = {.host = host ? host : DEFAULT_HOST,
                                     .token_path = cli_flag(cli, "token-file"),
                                     .log_path = cli_flag(cli, "log"),
                                     .client_timeout = DEFAULT_CLIENT_TIMEOUT,
                                     .say = cli_warn};
    options.is_private = !host && !options.token_path;
    const char *class = cli_flag(cli, "log-class");
    int chosen = class ? text_index(class, ocsf_class_names, OCSF_CLASS_COUNT) : 0;
    if (chosen < 0)
        return cli_failf("--log-class must be %s or %s, not \"%s\"", ocsf_class_names[0],
                         ocsf_class_names[1], class);
    options.log_class = (enum ocsf_class)chosen;
    long port = SERVER_DEFAULT_PORT;
    long queue = DEFAULT_QUEUE;
    if (!cli_flag_integer(cli, "port", 0, UINT16_MAX, &port) ||
        !cli_flag_integer(cli, "queue", 0, QUEUE_LIMIT, &queue) ||
        !cli_flag_number(cli, "client-timeout", 0.1, 3600, &options.client_timeout) ||
        !cli_request_template(cli, &options.request) || !cli_engine(cli))
        return cli_fail(cli);
    options.port = (unsigned)port;
    options.queue = (size_t)queue;
    cli_flag_list(cli, "allow-host", &options.host_names);
    strlist_add(&options.host_names, options.host);
    bool ok = server_run(cli->engine, &options, &cli->error);
    strlist_free(&options.host_names);
    return ok ? 0 : cli_fail(cli);
}

static const struct flag flags[] = {
    {"port", "N", "the port to listen on (8000); 0 takes a free one"},
    {"host", "ADDRESS", "the address to listen on (" DEFAULT_HOST ")"},
    {"allow-host", "NAME,...", "more names that a Host header may give, for a proxy"},
    {"token-file", "FILE", "require the bearer token that this file holds"},
    {"queue", "N", "requests that may wait for a worker (64)"},
    {"client-timeout", "SECONDS", "how long a client may take to send or read (10)"},
    {"log", "FILE", "append the findings here, not to standard output"},
    {"log-class", "NAME", "security-finding (the default) or detection-finding"},
    {0},
};

const struct command cmd_serve = {
    .name = "serve",
    .summary = "run snippets for HTTP clients, as code-sandbox does",
    .details = "  POST /execute   {\"code\": \"print(1)\", \"timeout\": 10} gives a result\n"
               "  GET /profile    what a snippet may use\n"
               "  GET /healthz    whether the service is up\n"
               "\n"
               "With neither --host nor --token-file, it admits only your own user and root.\n"
               "Each event and breach is logged as one line of OCSF. A request cannot choose\n"
               "rules or switch a layer off. SIGTERM finishes the requests that have begun.\n",
    .shared = FLAGS_RUN | FLAG_JOBS,
    .flags = flags,
    .run = run,
};
