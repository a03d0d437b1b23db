/* Tells a script for Python 2 by its text, without an interpreter. */
#pragma once

/* What shows that it needs Python 2, such as "it has a print statement"; NULL if nothing does. A
 * script that could also run under Python 3 shows nothing, unless its #! line names python2. */
const char *python_two_sign(const char *source);
/* Just past the string literal whose first quote is at `start`. */
const char *python_string_end(const char *start);
