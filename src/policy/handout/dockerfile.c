#include "policy/handout/dockerfile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "policy/handout/shell_words.h"

#define BLANKS " \t"

static const char *past_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

/* Directives are the comments of the form "# key=value" that come before all else. */
static char find_escape(const char *text)
{
    for (; *text == '#'; text = past_line(text)) {
        const char *key = text + 1 + strspn(text + 1, BLANKS);
        const char *sign = key + strcspn(key, "=\n");
        if (*sign != '=')
            break;
        if (strncasecmp(key, "escape", strlen("escape")) == 0 &&
            sign[1 + strspn(sign + 1, BLANKS)] == '`')
            return '`';
    }
    return '\\';
}

struct dockerfile dockerfile_open(const char *text)
{
    return (struct dockerfile){.rest = text, .escape = find_escape(text)};
}

/* Blank lines and comments do not count, even in the middle of an instruction. */
static void join_lines(struct dockerfile *file, struct buf *whole, int *first)
{
    for (bool goes_on = true; goes_on && *file->rest;) {
        const char *start = file->rest;
        size_t len = strcspn(start, "\n");
        file->rest = past_line(start);
        file->lines_read++;
        while (len > 0 && strchr(BLANKS, start[len - 1]))
            len--;
        if (len == 0 || start[strspn(start, BLANKS)] == '#')
            continue;
        *first = *first ? *first : file->lines_read;
        goes_on = start[len - 1] == file->escape;
        buf_add(whole, start, len - goes_on);
    }
}

static void add_documents(struct dockerfile *file, struct buf *text)
{
    size_t len = shell_documents_length(buf_text(text), file->rest);
    if (len == 0)
        return;
    buf_putc(text, '\n');
    buf_add(text, file->rest, len);
    file->lines_read += (int)bytes_count(file->rest, len, 0xff, '\n');
    file->rest += len;
}

bool dockerfile_next(struct dockerfile *file, struct docker_line *line)
{
    struct buf whole = {0};
    *line = (struct docker_line){0};
    join_lines(file, &whole, &line->number);
    if (!line->number)
        return false;
    buf_consume(&whole, strspn(buf_text(&whole), BLANKS));
    size_t len = strcspn(buf_text(&whole), BLANKS);
    line->keyword = xmemdup(buf_text(&whole), len);
    for (char *at = line->keyword; *at; at++)
        *at = (char)(isascii(*at) ? toupper(*at) : *at);
    buf_consume(&whole, len + strspn(buf_text(&whole) + len, BLANKS));
    if (text_among(line->keyword, "RUN COPY ADD"))
        add_documents(file, &whole);
    line->text = buf_take(&whole);
    return true;
}

void docker_line_free(struct docker_line *line)
{
    free(line->keyword);
    free(line->text);
}
