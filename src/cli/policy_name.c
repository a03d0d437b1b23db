#include "cli/policy_name.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "policy/pasted.h"
#include "policy/schema.h"

static size_t known_keys(const struct schema *schema, const struct yaml_node *root)
{
    size_t known = 0;
    for (size_t i = 0; root->kind == NODE_MAP && i < root->count; i += 2) {
        const char *key = root->items[i]->text;
        bool found = false;
        for (size_t j = 0; j < schema->count && !found; j++) {
            const char *path = schema->fields[j].path;
            found = strcspn(path, ".") == strlen(key) && strncmp(path, key, strlen(key)) == 0;
        }
        known += found;
    }
    return known;
}

/* By its keys, so that a file with a mistake in it gets the error of its own kind. */
static enum policy_kind kind_of_file(const char *path)
{
    struct buf text = {0};
    struct yaml_tree tree = {0};
    bool rules = false;
    if (file_read_text(path, &text, IGNORE_ERROR) &&
        pasted_parse(&tree, path, text.data, text.len, IGNORE_ERROR)) {
        const struct yaml_node *extends = yaml_get(tree.root, "extends");
        size_t as_rules = known_keys(&rules_schema, tree.root);
        size_t as_profile = known_keys(&profile_schema, tree.root);
        rules = as_rules > as_profile;
        if (as_rules == as_profile && extends) {
            struct policy *as_rule_set = policy_load(POLICY_DEFAULT_PROFILE, path, IGNORE_ERROR);
            rules = as_rule_set || policy_is_shipped(POLICY_RULES, extends->text);
            policy_release(as_rule_set);
        }
    }
    yaml_tree_free(&tree);
    buf_free(&text);
    return rules ? POLICY_RULES : POLICY_PROFILE;
}

static void no_such_name(const char *name, struct error *error)
{
    struct strlist names = {0};
    if (policy_list_shipped(POLICY_PROFILE, &names, error) &&
        policy_list_shipped(POLICY_RULES, &names, error)) {
        char *list = strlist_join(&names, ", ");
        error_set(error, "no profile or rule set called \"%s\": name a file, or one of %s", name,
                  list);
        free(list);
    }
    strlist_free(&names);
}

struct policy *policy_name_load(struct cli *cli, const char *name, enum policy_kind *kind)
{
    struct stat status;
    bool exists = stat(name, &status) == 0;
    *kind = POLICY_PROFILE;
    if (policy_is_shipped(POLICY_RULES, name)) {
        *kind = POLICY_RULES;
    } else if (!policy_is_shipped(POLICY_PROFILE, name)) {
        if (!exists && !strpbrk(name, "./")) {
            no_such_name(name, &cli->error);
            return NULL;
        }
        /* A pipe can be read only once. */
        if (exists && S_ISREG(status.st_mode))
            *kind = kind_of_file(name);
    }
    return *kind == POLICY_RULES ? policy_load(cli->profile_name, name, &cli->error)
                                 : cli_load_policy(cli, name);
}
