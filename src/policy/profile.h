/* What a snippet may use, in code-sandbox's file format. */
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "policy/provenance.h"

#define STAGE_AST_SCAN "ast_scan"
#define STAGE_BLOCKLIST "blocklist_audit"

struct profile {
    struct provenance origin;
    char *name;
    char *description;
    struct strlist imports;
    struct strlist builtins;  /* granted, whatever the rule set lists */
    struct strlist blocklist; /* each pair as "module.attribute" */
    struct strlist preimport;

    char *memory; /* these two are a container's, as Kubernetes spells them; no layer reads them */
    char *cpu;
    double timeout_max;
    double subprocess_memory_mb;
    double cpu_seconds; /* 0: above the wall clock */

    struct strlist pre_stages;
    struct strlist post_stages;
    bool observe_ast_scan;
    bool observe_blocklist;
};

extern const struct schema profile_schema;
