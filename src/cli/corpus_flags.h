/* What replay, audit, diff and coverage share: the flags that choose cases and rule sets. */
#pragma once

#include "cli/cli.h"
#include "research/replay/replay.h"

/* Rows for a command's table of flags. */
/* clang-format off */
#define CORPUS_FLAGS                                                                               \
    {"match", "GLOB,...", "only the cases whose id matches or lies under a GLOB"},         \
    {"tag", "TAG,...", "only the cases with one of these tags"},                                   \
    {"class", "CLASS,...", "only the cases of these classes"},                                     \
    {"applicable", NULL, "leave out cases for another Python, or past an ABI cap"}
#define BASELINE_FLAG {"baseline", "FILE", "compare with the outcomes in FILE, not the headers"}
#define SHARD_FLAG {"shard", "I/N", "only every Nth case, from the Ith on"}
#define JUNIT_FLAG {"junit", "FILE", "also write JUnit XML"}
/* clang-format on */

/* Loads the cases under the arguments from `first_path` on, or else the shipped ones, and applies
 * those flags and --shard. Fails if none is left. Free the corpus whether or not this works. */
bool cli_corpus(struct cli *cli, size_t first_path, struct corpus *corpus);

/* As cli_policy. A case names its own profile, so $SANDBOX_PROFILE has no say. */
bool cli_corpus_policy(struct cli *cli);
/* From the shared flags. The policies belong to the `cli`. */
bool cli_replay_options(struct cli *cli, struct replay_options *options);
/* If --baseline is given, loads it for this corpus and puts it among the options. Free it whether
 * or not this works. */
bool cli_baseline(struct cli *cli, const struct corpus *corpus, struct baseline *baseline,
                  struct replay_options *options);

/* Fails if --junit names a file that is neither empty nor a JUnit report. Call it before the work.
 */
bool cli_check_junit(struct cli *cli);
/* Writes it to the file that --junit names, if any, and frees it. */
bool cli_write_junit(struct cli *cli, struct buf *xml);
