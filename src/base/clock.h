#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

/* Milliseconds on the monotonic clock. */
double clock_ms(void);

#endif
