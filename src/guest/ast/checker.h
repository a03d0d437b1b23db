/* A policy's static rules, as tables that answer in one lookup. */
#pragma once

#include "guest/ast/check.h"
#include "guest/ast/name_table.h"

/* The lists that a word is on. */
enum listing {
    LISTED_NAME = 1 << 0,
    LISTED_ATTRIBUTE = 1 << 1,
    LISTED_MODULE_ATTRIBUTE = 1 << 2,
    LISTED_CALL_MODULE = 1 << 3,
    LISTED_CALL_END = 1 << 4, /* the last part of one of `calls` */
    LISTED_GETTER = 1 << 5,
    LISTED_GETTER_NAME = 1 << 6,
    LISTED_SUBSCRIPT = 1 << 7,
    LISTED_STRING = 1 << 8,
    LISTED_FORMAT_FIELD = 1 << 9,
    LISTED_BLOCKLIST_END = 1 << 10, /* the last part of a blocklist entry */
};

struct ast_checker {
    const struct policy *policy;
    const struct ast_rules *rules;
    struct name_table words;
    struct pattern **secrets; /* one for each of rules->secrets */
    bool enabled[RULE_COUNT];
};

/* Whether the word is on any of these lists. */
bool checker_lists(const struct ast_checker *checker, PyObject *word, int listings);
