#include "cli/commands/profile_export.h"

#include <stdlib.h>

#include "deploy/container_filter.h"
#include "deploy/manifests.h"
#include "policy/yaml_write.h"

enum format { FORMAT_OCI, FORMAT_SPO, FORMAT_KUBERNETES, FORMAT_COUNT };

static const char *const format_names[FORMAT_COUNT] = {"oci-seccomp", "spo", "kubernetes"};

const struct flag export_flags[] = {
    {"format", "oci-seccomp|spo|kubernetes", "what to export"},
    {"image", "NAME", "for kubernetes: the image (as `make image` names it)"},
    {"seccomp", "PATH", "for kubernetes: the node's filter, or RuntimeDefault"},
    {"client-label", "KEY=VALUE", "for kubernetes: admit only pods with this label"},
    {0},
};

static json_t *make_resources(struct cli *cli, const struct policy *policy)
{
    const char *filter = cli_flag(cli, "seccomp");
    struct strlist labels = {0};
    json_t *resources = NULL;
    cli_flag_list(cli, "client-label", &labels);
    /* An unset variable in a script must not admit every pod. */
    if (labels.count == 0 && cli_flag(cli, "client-label"))
        error_set(&cli->error, "--client-label is empty: give KEY=VALUE");
    else
        resources =
            manifests_service(policy, cli_flag(cli, "image"),
                              filter ? filter : MANIFESTS_FILTER_PATH, &labels, &cli->error);
    strlist_free(&labels);
    return resources;
}

static json_t *make_documents(struct cli *cli, const struct policy *policy, enum format format)
{
    if (format == FORMAT_KUBERNETES)
        return make_resources(cli, policy);
    if (cli_flag(cli, "image") || cli_flag(cli, "seccomp") || cli_flag(cli, "client-label")) {
        error_set(&cli->error, "--image, --seccomp and --client-label go with --format kubernetes");
        return NULL;
    }
    return format == FORMAT_SPO ? manifests_filter() : container_filter();
}

/* One document, or an array of them. */
static void add_yaml(struct buf *out, json_t *documents)
{
    if (!json_is_array(documents))
        yaml_write(out, documents, YAML_WRITE_WRAPPED);
    for (size_t i = 0; i < json_array_size(documents); i++) {
        buf_puts(out, i ? "---\n" : "");
        yaml_write(out, json_array_get(documents, i), YAML_WRITE_WRAPPED);
    }
}

int export_policy(struct cli *cli, const struct policy *policy)
{
    int format = FORMAT_COUNT;
    if (!cli_flag_choice(cli, "format", format_names, FORMAT_COUNT, &format))
        return cli_fail(cli);
    if (format == FORMAT_COUNT)
        return cli_failf("profile export needs --format %s", export_flags[0].value);
    json_t *documents = make_documents(cli, policy, (enum format)format);
    if (!documents)
        return cli_fail(cli);

    if (cli->json && json_is_array(documents)) {
        cli_print_json(
            json_pack("{sssssO}", "apiVersion", "v1", "kind", "List", "items", documents));
    } else if (cli->json) {
        cli_print_json(json_incref(documents));
    } else if (format == FORMAT_OCI) {
        char *json = json_dumps(documents, JSON_INDENT(2));
        buf_printf(cli_output(), "%s\n", json);
        free(json);
    } else {
        add_yaml(cli_output(), documents);
    }
    json_decref(documents);
    return 0;
}
