/* Whether an entry of a policy's list, which is well formed, can ever match. Each is a
 * matchable_fn. These are apart from policy/checks.h because a later file may mend the list. */
#pragma once

#include "policy/schema.h"

/* Python names, joined by dots. */
matchable_fn matchable_dotted;
/* Dotted names, as a program's text has them. */
matchable_fn matchable_call;
/* One name, as a program's text has it: so no keyword. */
matchable_fn matchable_name;
/* One name, which may be given in a string. */
matchable_fn matchable_word;
matchable_fn matchable_sql_word;
matchable_fn matchable_audit_event;
matchable_fn matchable_path;
/* Any text can match, so this finds only what looks like a slip, and quotes overrule it. */
matchable_fn matchable_text;
