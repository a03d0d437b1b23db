/* The kinds of defence. A kind is only an index into tables: policy/defence.h says what each can
 * do, and only a defence's own files name one. */
#pragma once

enum defence_kind { DEFENCE_RULES, DEFENCE_ADAPTER, DEFENCE_SCRIPT, DEFENCE_KIND_COUNT };
