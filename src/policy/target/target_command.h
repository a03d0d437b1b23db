/* A target that is a list of words to start. */
#pragma once

#include "policy/target/target_store.h"
#include "policy/yaml.h"

/* Makes the target a command of these words, which it copies, and gives it its kind, its `entry`
 * and the usual places for its flag. Add the files that the words name first. */
bool target_command_set(struct target *target, const struct strlist *words, struct error *error);
/* The same from the key `command`. A word that names a file of the store brings
 * that file along. */
bool target_command_read(struct target *target, const struct yaml_tree *tree,
                         const struct target_store *store, struct error *error);

/* The path in the cell that TARGET_FILE_MARK stands for; NULL if no word has it. */
const char *target_command_file(const struct target *target);
