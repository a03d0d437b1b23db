/* Any bytes as a target's file. What loads must name only files under its folder, and must reach a
 * worker unchanged. */
#include "fuzz.h"

#include <unistd.h>

#include "base/file.h"
#include "policy/policy.h"

static char folder[] = "/tmp/gauntlet-fuzz-XXXXXX";
static char *input;
static char *entry;

static void remove_folder(void)
{
    unlink(input);
    unlink(entry);
    rmdir(folder);
}

static void make_folder(void)
{
    REQUIRE(mkdtemp(folder));
    input = xasprintf("%s/input.yaml", folder);
    entry = xasprintf("%s/a.py", folder);
    save_input(entry, "pass", 4);
    atexit(remove_folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!input)
        make_folder();
    save_input(input, data, size);
    struct error error = {0};
    struct policy *policy = policy_load_target(NULL, input, &error);
    if (!policy) {
        REQUIRE(*error.message);
        return 0;
    }
    const struct target_files *files = &policy->rules.target->files;
    for (size_t i = 0; i < files->count; i++)
        REQUIRE(text_among(files->items[i].name, "a.py input.yaml"));
    struct policy *copy = policy_decode(policy->encoded, &error);
    REQUIRE(copy && strcmp(copy->encoded, policy->encoded) == 0);
    policy_release(copy);
    policy_release(policy);
    return 0;
}
