/* Tells the supervisor that the snippet is not valid Python. */
#pragma once

/* Takes the cause from the pending exception, which the compiler raised. */
void invalid_report(void);
