#pragma once

/* Milliseconds on the monotonic clock. */
double clock_ms(void);
/* The lesser of two time-outs, of which -1 means never. */
int clock_sooner(int a, int b);
