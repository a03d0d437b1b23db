#include "policy/profile.h"

#include "policy/checks.h"
#include "policy/matchable.h"

#define AT(member) offsetof(struct profile, member)

SHORT_ROWS_BEGIN
static const struct field fields[] = {
    {"name", FIELD_TEXT, AT(name)},
    {"description", FIELD_TEXT, AT(description)},
    {"imports.allowed", FIELD_ADDED, AT(imports), check_dotted_name, .matchable = matchable_dotted},
    {"imports.additional", FIELD_ALIAS, AT(imports), check_dotted_name,
     .matchable = matchable_dotted},
    {"builtins", FIELD_ADDED, AT(builtins), check_grantable},
    {"blocklist", FIELD_PAIRS, AT(blocklist), check_member, .matchable = matchable_dotted,
     .refuses = true},
    {"preimport", FIELD_ADDED, AT(preimport), check_dotted_name, .matchable = matchable_dotted},
    {"resources.memory", FIELD_TEXT, AT(memory), check_quantity},
    {"resources.cpu", FIELD_TEXT, AT(cpu), check_quantity},
    {"resources.timeout_max", FIELD_NUMBER, AT(timeout_max), NULL, 0.001, 86400},
    {"resources.subprocess_memory_mb", FIELD_NUMBER, AT(subprocess_memory_mb), NULL, 1, 1e9},
    {"resources.cpu_seconds", FIELD_NUMBER, AT(cpu_seconds), NULL, 0, 86400},
    {"scan_stages.pre", FIELD_LIST, AT(pre_stages), check_stage},
    {"scan_stages.post", FIELD_LIST, AT(post_stages), check_no_stage},
    {"audit.mode." STAGE_AST_SCAN, FIELD_MODE, AT(observe_ast_scan)},
    {"audit.mode." STAGE_BLOCKLIST, FIELD_MODE, AT(observe_blocklist)},
};
SHORT_ROWS_END

/* A section that is not empty replaces the parent's whole. */
static bool restart_section(struct profile *profile, const struct yaml_node *root, const char *key)
{
    const struct yaml_node *section = yaml_get(root, key);
    bool given = section && section->count > 0;
    if (given)
        schema_clear(&profile_schema, profile, key);
    return given;
}

static bool prepare(void *filled, const struct yaml_tree *tree, struct error *error)
{
    struct profile *profile = filled;
    const struct yaml_node *parent = yaml_get(tree->root, "extends");
    const struct yaml_node *allowed = yaml_get(yaml_get(tree->root, "imports"), "allowed");
    bool first = !parent || !parent->text;
    if (!first && allowed && allowed->count > 0)
        return YAML_FAIL(
            tree, allowed, error,
            "a profile that extends another lists its modules under imports.additional");

    restart_section(profile, tree->root, "preimport");
    restart_section(profile, tree->root, "audit");
    if (restart_section(profile, tree->root, "resources") || first) {
        profile->timeout_max = 30;
        profile->subprocess_memory_mb = 512;
    }
    if (restart_section(profile, tree->root, "scan_stages") || first)
        strlist_add(&profile->pre_stages, STAGE_AST_SCAN);
    return true;
}

const struct schema profile_schema = {fields, ARRAY_LEN(fields), prepare};
