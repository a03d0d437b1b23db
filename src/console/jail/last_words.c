#include "console/jail/last_words.h"

#include <ctype.h>
#include <string.h>

#include "policy/defence.h"

static struct last_words last_line(const char *stream, const char *text, size_t len)
{
    while (len > 0 && isspace((unsigned char)text[len - 1]))
        len--;
    const char *before = memrchr(text, '\n', len);
    const char *start = before ? before + 1 : text;
    return (struct last_words){stream, start, len - (size_t)(start - text)};
}

size_t last_words_of(const struct result *result, struct last_words words[LAST_WORDS_LIMIT])
{
    if (!defence_of_result(result)->has_flag)
        return 0;
    const char *out = buf_text(&result->out);
    struct last_words error = last_line("stderr", buf_text(&result->err), result->err.len);
    /* Beside an error, a line that was only begun is the prompt. Before that comes a banner, unless
     * the jail had answered and was asking again when its input ran out. */
    size_t len = result->out.len;
    if (error.len && len && out[len - 1] != '\n') {
        const char *end = memrchr(out, '\n', len);
        len = end && strncmp(error.text, "EOFError", strlen("EOFError")) == 0 ? (size_t)(end - out)
                                                                              : 0;
    }
    size_t count = 0;
    words[count] = last_line("stdout", out, len);
    count += words[count].len > 0;
    words[count] = error;
    return count + (error.len > 0);
}
