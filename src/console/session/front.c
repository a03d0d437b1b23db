#include "console/session/front.h"

#include <stdlib.h>

void front_vsay(const struct front *front, enum tone tone, const char *format, va_list args)
{
    char *message = xvasprintf(format, args);
    front->say(front->context, tone, message);
    free(message);
}

void front_say(const struct front *front, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    front_vsay(front, tone, format, args);
    va_end(args);
}
