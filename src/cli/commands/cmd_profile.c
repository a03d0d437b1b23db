#include <string.h>

#include "base/json.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/commands/profile_export.h"
#include "cli/commands/profile_warnings.h"
#include "cli/policy_name.h"
#include "policy/dead_entries.h"
#include "policy/yaml_write.h"

/* The keys of policy_to_json, by enum policy_kind. */
static const char *const halves[] = {[POLICY_PROFILE] = "profile", [POLICY_RULES] = "rules"};

static const char *name_of(const struct policy *policy, enum policy_kind kind)
{
    return kind == POLICY_RULES ? policy->rules.name : policy->profile.name;
}

/* The shipped files of a kind, as [{"name", "description", "default"}]; NULL on failure. */
static json_t *list_kind(struct cli *cli, enum policy_kind kind)
{
    const char *usual = kind == POLICY_RULES ? POLICY_DEFAULT_RULES : POLICY_DEFAULT_PROFILE;
    struct strlist names = {0};
    json_t *list = json_array();
    bool ok = policy_list_shipped(kind, &names, &cli->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        struct policy *policy = kind == POLICY_RULES
                                    ? policy_load(POLICY_DEFAULT_PROFILE, name, &cli->error)
                                    : policy_load(name, NULL, &cli->error);
        if (!(ok = policy))
            break;
        const char *description =
            kind == POLICY_RULES ? policy->rules.description : policy->profile.description;
        json_array_append_new(list, json_pack("{sososb}", "name", json_text(name), "description",
                                              json_text(description), "default",
                                              strcmp(name, usual) == 0));
        policy_release(policy);
    }
    strlist_free(&names);
    if (!ok)
        json_decref(list);
    return ok ? list : NULL;
}

static void describe_kind(struct buf *out, struct style style, const char *heading,
                          const json_t *list)
{
    style_printf(out, style, TONE_STRONG, "%s\n", heading);
    const json_t *item;
    for (size_t i = 0; (item = json_array_get(list, i)); i++) {
        style_printf(out, style, TONE_INFO, "  %-14s", json_text_at(item, "name"));
        style_printf(out, style, TONE_PLAIN, " %s%s\n", json_text_at(item, "description"),
                     json_is_true(json_object_get(item, "default")) ? " (default)" : "");
    }
}

static int list(struct cli *cli)
{
    json_t *profiles = list_kind(cli, POLICY_PROFILE);
    json_t *rules = profiles ? list_kind(cli, POLICY_RULES) : NULL;
    if (rules && cli->json) {
        cli_print_json(json_pack("{sOsO}", "profiles", profiles, "rules", rules));
    } else if (rules) {
        describe_kind(cli_output(), cli->style, "profiles (--profile):", profiles);
        describe_kind(cli_output(), cli->style, "rule sets (--rules):", rules);
    }
    int status = rules ? 0 : cli_fail(cli);
    json_decref(profiles);
    json_decref(rules);
    return status;
}

/* What an argument names or, without one, what the flags do. The caller releases it. */
static struct policy *load_target(struct cli *cli, const char *name, enum policy_kind *kind)
{
    if (name)
        return policy_name_load(cli, name, kind);
    *kind = cli->rules_name && !cli->profile_name ? POLICY_RULES : POLICY_PROFILE;
    return cli_policy(cli) ? policy_retain(cli->policy) : NULL;
}

/* The target's own file, or the one that was inferred. */
static int show_target(struct cli *cli)
{
    if (cli->arguments.count > 1 || cli->json)
        return cli_failf("profile show --target prints a target's YAML file, and takes neither "
                         "another name nor --json");
    if (!cli_policy(cli))
        return cli_fail(cli);
    const char *text = cli->policy->rules.target->text;
    text_escape(cli_output(), text, strlen(text), "\n\t");
    return 0;
}

static int show(struct cli *cli)
{
    if (cli_flag(cli, "target"))
        return show_target(cli);
    enum policy_kind kind;
    struct policy *policy =
        load_target(cli, cli->arguments.count > 1 ? cli->arguments.items[1] : NULL, &kind);
    if (!policy)
        return cli_fail(cli);
    json_t *both = policy_to_json(policy);
    json_t *half = json_object_get(both, halves[kind]);
    if (cli->json)
        cli_print_json(json_incref(half));
    else
        yaml_write(cli_output(), half, YAML_WRITE_WRAPPED);
    json_decref(both);
    policy_release(policy);
    return 0;
}

/* Says all that is wrong, and leaves the first of it in the `cli`'s error. A dead entry that
 * allows, which other commands only warn of, is wrong here. */
static struct policy *load_strictly(struct cli *cli, const char *name, enum policy_kind *kind)
{
    dead_entries_listen(NULL, NULL);
    struct policy *policy = load_target(cli, name, kind);
    if (!policy)
        cli_fail(cli);
    if (!policy || !policy->dead.count)
        return policy;
    for (size_t i = 0; i < policy->dead.count; i++)
        cli_warn("%s", policy->dead.items[i]);
    error_set(&cli->error, "%s", policy->dead.items[0]);
    policy_release(policy);
    return NULL;
}

static bool check_one(struct cli *cli, const char *name)
{
    enum policy_kind kind;
    struct policy *policy = load_strictly(cli, name, &kind);
    json_t *missing = policy && kind == POLICY_PROFILE
                          ? warn_of_missing_modules(cli, &policy->profile)
                          : json_null();
    json_t *routes = policy ? warn_of_routes(cli, name, kind, policy) : json_null();
    if (cli->json) {
        cli_print_json(json_pack("{so sb so so so sO sO}", "file", json_text(name), "valid",
                                 policy != NULL, "kind", json_text(policy ? halves[kind] : NULL),
                                 "name", json_text(policy ? name_of(policy, kind) : NULL), "error",
                                 json_text(policy ? NULL : cli->error.message), "routes", routes,
                                 "missing", missing));
    } else if (policy) {
        style_printf(cli_output(), cli->style, TONE_STRONG,
                     "%s: ", name ? name : name_of(policy, kind));
        style_printf(cli_output(), cli->style, TONE_GOOD, "ok");
        style_printf(cli_output(), cli->style, TONE_PLAIN, ", the %s \"%s\"\n", policy_nouns[kind],
                     name_of(policy, kind));
    }
    cli_flush();
    bool ok = policy;
    json_decref(routes);
    json_decref(missing);
    policy_release(policy);
    return ok;
}

static int check(struct cli *cli)
{
    bool ok = cli->arguments.count > 1 || check_one(cli, NULL);
    for (size_t i = 1; i < cli->arguments.count; i++)
        ok = check_one(cli, cli->arguments.items[i]) && ok;
    return ok ? 0 : STATUS_TROUBLE;
}

static int export(struct cli *cli)
{
    enum policy_kind kind;
    struct policy *policy =
        load_target(cli, cli->arguments.count > 1 ? cli->arguments.items[1] : NULL, &kind);
    int status = policy ? export_policy(cli, policy) : cli_fail(cli);
    policy_release(policy);
    return status;
}

static const struct {
    const char *name;
    int most_arguments; /* after its own name, which is cli->arguments.items[0] */
    int (*run)(struct cli *cli);
} actions[] = {
    {"list", 0, list},
    {"show", 1, show},
    {"check", ARGUMENTS_ANY, check},
    {"export", 1, export},
};

static int run(struct cli *cli)
{
    const char *names[ARRAY_LEN(actions)];
    for (size_t i = 0; i < ARRAY_LEN(actions); i++)
        names[i] = actions[i].name;
    const char *word = cli->arguments.items[0];
    int index = text_index(word, names, ARRAY_LEN(names));
    if (index < 0) {
        error_set(&cli->error, "profile has no action \"%s\"", word);
        suggest_word(&cli->error, "the nearest is", "\"", word, names, ARRAY_LEN(names));
        return cli_fail(cli);
    }
    int most = actions[index].most_arguments;
    if (most != ARGUMENTS_ANY && cli->arguments.count - 1 > (size_t)most)
        return cli_failf("profile %s: \"%s\" is one argument too many", word,
                         cli->arguments.items[most + 1]);
    for (const struct flag *flag = export_flags; flag->name; flag++)
        if (actions[index].run != export && cli_flag(cli, flag->name))
            return cli_failf("--%s goes with profile export", flag->name);
    if (actions[index].run != show && cli_flag(cli, "target"))
        return cli_failf("--target goes with profile show");
    return actions[index].run(cli);
}

const struct command cmd_profile = {
    .name = "profile",
    .arguments = "list|show|check|export [NAME|FILE]",
    .summary = "list, show, check and export profiles and rule sets",
    .details = "  list                  the shipped profiles and rule sets\n"
               "  show [NAME|FILE]      one of either, as YAML, with all that it inherits\n"
               "  show --target X       the target file that a handout or a script stands for\n"
               "  check [NAME|FILE...]  load each, and say what is wrong with it (status 2);\n"
               "                        warn of modules that cannot be imported, and of the\n"
               "                        routes that a file leaves open (see reach)\n"
               "  export [NAME|FILE]    a container filter or Kubernetes resources, for serve\n",
    .least_arguments = 1,
    .most_arguments = ARGUMENTS_ANY,
    .shared = FLAG_TARGET | FLAGS_POLICY | FLAG_SITE | FLAG_JSON,
    .flags = export_flags,
    .run = run,
};
