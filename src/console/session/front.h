/* How a session speaks to its user. The console and the REPL each fill one in. */
#pragma once

#include <stdarg.h>

#include "render/style.h"

struct front {
    void *context;
    struct style style; /* that the text for `show` is written in */
    bool has_no_editor; /* so the snippet is seen only when it is shown */
    /* One line, which may quote anyone's text. */
    void (*say)(void *context, enum tone tone, const char *message);
    /* Lines, made safe already. `late` means that a job gave them, not a command. */
    void (*show)(void *context, const char *title, const char *text, bool late);
};

void front_say(const struct front *front, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);
void front_vsay(const struct front *front, enum tone tone, const char *format, va_list args)
    PRINTF_LIKE(3, 0);
