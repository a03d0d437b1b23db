/* Any bytes as a baseline. What loads must survive being saved and loaded again. */
#include "fuzz.h"

#include "research/corpus/baseline.h"

static char path[] = "/tmp/gauntlet-fuzz-XXXXXX";

static void remove_file(void)
{
    unlink(path);
}

static void check_saving(const struct baseline *baseline)
{
    struct baseline again = {0};
    struct error error;
    REQUIRE(baseline_save(baseline, &error) && baseline_load(&again, path, false, &error));
    REQUIRE(again.count == baseline->count);
    for (size_t i = 0; i < again.count; i++) {
        const struct outcome *before = &baseline->entries[i].expected.outcome;
        const struct outcome *after = &again.entries[i].expected.outcome;
        REQUIRE(strcmp(again.entries[i].id, baseline->entries[i].id) == 0);
        REQUIRE(before->chain_length == after->chain_length && before->end == after->end &&
                before->breaches == after->breaches);
    }
    baseline_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (text_ends_with(path, "XXXXXX")) {
        REQUIRE(close(mkstemp(path)) == 0);
        atexit(remove_file);
    }
    save_input(path, data, size);
    struct baseline baseline = {0};
    struct error error = {0};
    if (baseline_load(&baseline, path, false, &error))
        check_saving(&baseline);
    else
        REQUIRE(*error.message);
    baseline_free(&baseline);
    return 0;
}
