/* A target catches an exception, and only later says that it refused something. By then the frames
 * are gone, so the line is noted as each traceback is freed. That costs nothing until one is. */
#pragma once

void escaped_exceptions_follow(void);
/* The innermost line of the last exception that has left the snippet's code; 0 if there is none. */
int escaped_exception_line(void);
