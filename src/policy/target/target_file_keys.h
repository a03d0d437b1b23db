/* Reads the keys of a target's file, all but those that choose its Python. */
#pragma once

#include "policy/rules.h"
#include "policy/target/target_store.h"
#include "policy/yaml.h"

struct target_keys {
    const struct yaml_tree *tree;
    struct target_store store; /* that of the file's own folder, until `from` names another */
    const char *shipped;       /* the target's name, if it is a shipped one */
    const char *checkout; /* the folder that the user gave for a shipped one's files; or NULL */
};

/* Fills in the rule set's name and description, and its target. */
bool target_keys_read(struct rules *rules, struct target_keys keys, struct error *error);
/* Makes the file of that name the target's `entry`, and brings it unless it is there. */
bool target_take_entry(struct target *target, const struct target_store *store, const char *name,
                       struct error *error);
