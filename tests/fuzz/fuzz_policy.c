/* Any bytes as a profile and as a rule set. What loads must reach a worker unchanged. */
#include "fuzz.h"

#include <unistd.h>

#include "base/file.h"
#include "policy/policy.h"
#include "policy/yaml.h"

static char folder[] = "/tmp/gauntlet-fuzz-XXXXXX";
static char *input;
static char *other;

static void check(struct policy *policy, const struct error *why_not)
{
    if (!policy) {
        REQUIRE(*why_not->message);
        return;
    }
    struct error error;
    REQUIRE(policy->encoded);
    struct policy *copy = policy_amend(policy, "nothing", "", &error);
    REQUIRE(copy && strcmp(copy->encoded, policy->encoded) == 0);
    policy_release(copy);
    policy_release(policy);
}

static void remove_folder(void)
{
    unlink(input);
    unlink(other);
    rmdir(folder);
}

static void make_folder(void)
{
    REQUIRE(mkdtemp(folder));
    input = xasprintf("%s/input.yaml", folder);
    other = xasprintf("%s/other.yaml", folder);
    save_input(other, "name: other", 11);
    atexit(remove_folder);
}

/* The fuzzer reads only its own files and the shipped ones. */
static bool extends_elsewhere(void)
{
    struct error error;
    struct buf text = {0};
    struct yaml_tree tree = {0};
    if (file_read_text(input, &text, &error))
        yaml_tree_parse(&tree, input, 1, text.data, text.len, &error);
    const struct yaml_node *parent = yaml_get(tree.root, "extends");
    bool elsewhere = parent && parent->text && strchr(parent->text, '/');
    yaml_tree_free(&tree);
    buf_free(&text);
    return elsewhere;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!input)
        make_folder();
    save_input(input, data, size);
    if (extends_elsewhere())
        return 0;
    struct error error = {0};
    check(policy_load(input, other, &error), &error);
    error = (struct error){0};
    check(policy_load(other, input, &error), &error);
    return 0;
}
