/* The kinds of defence. A kind is only an index into tables: policy/defence.h says what each can
 * do, and only a defence's own files name one. */
#pragma once

enum defence_kind {
    DEFENCE_RULES,
    DEFENCE_ADAPTER,
    DEFENCE_SCRIPT,
    DEFENCE_COMMAND,      /* which reads the snippet from its standard input */
    DEFENCE_FILE_COMMAND, /* which is given it in a file */
    DEFENCE_KIND_COUNT
};
