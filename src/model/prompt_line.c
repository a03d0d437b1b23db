#include "model/prompt_line.h"

#include <string.h>

#include "base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define ELLIPSIS "\xe2\x80\xa6"

/* 0 unless a space or the line's end follows. */
static size_t with_space(const char *line, size_t len)
{
    if (text_starts_with(line + len, NO_BREAK_SPACE))
        return len + strlen(NO_BREAK_SPACE);
    return strchr(" \n", line[len]) ? len + (line[len] == ' ') : 0;
}

size_t prompt_opens(const char *line)
{
    if (text_starts_with(line, ">>>"))
        return text_is_word_byte(line[3]) && !with_space(line, 3) ? 3 : with_space(line, 3);
    size_t digits = text_starts_with(line, "In [") ? strspn(line + 4, "0123456789") : 0;
    return digits && text_starts_with(line + 4 + digits, "]:") ? with_space(line, digits + 6) : 0;
}

size_t prompt_continues(const char *line)
{
    size_t indent = strspn(line, " ");
    if (indent && text_starts_with(line + indent, "...:"))
        return with_space(line, indent + 4);
    return text_starts_with(line, "...") || text_starts_with(line, ELLIPSIS) ? with_space(line, 3)
                                                                             : 0;
}
