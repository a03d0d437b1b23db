#include "model/header.h"

#include <string.h>

#include "base/coding_cookie.h"
#include "base/text.h"

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static bool is_blank(const char *line)
{
    line += strspn(line, " \t\f");
    return !*line || *line == '\n';
}

static const char *uncommented(const char *line)
{
    return line + 1 + (line[1] == ' ');
}

static bool is_fence(const char *line)
{
    return *line == '#' && text_starts_with(uncommented(line), "---") &&
           is_blank(uncommented(line) + 3);
}

bool header_is_cookie(const char *line)
{
    struct cookie cookie;
    return cookie_in_line(line, strcspn(line, "\n"), &cookie);
}

bool header_find(struct header *header, const char *path, const char *text, struct error *error)
{
    *header = (struct header){0};
    const char *line = text;
    int number = 1;
    for (; *line && (is_blank(line) || text_starts_with(line, "#!") || header_is_cookie(line));
         number++)
        line = next_line(line);
    if (!is_fence(line))
        return FAIL(error,
                    "%s:%d: no header: a case starts with YAML in comments, between two "
                    "\"" HEADER_FENCE "\" lines (gauntlet add writes one)",
                    path, number);
    header->first_line = number;

    for (line = next_line(line), number++; !is_fence(line); line = next_line(line), number++) {
        if (!*line || (*line != '#' && !is_blank(line)))
            return FAIL(error, "%s:%d: the header that starts on line %d has no closing \"%s\"",
                        path, number, header->first_line, HEADER_FENCE);
        if (*line == '#')
            buf_add(&header->yaml, uncommented(line), strcspn(uncommented(line), "\n"));
        buf_putc(&header->yaml, '\n');
    }
    header->last_line = number;
    header->body_at = (size_t)(next_line(line) - text);
    return true;
}

/* Code may well start with a comment between two rulers: a header is YAML with a title or class. */
size_t header_body_offset(const char *text)
{
    struct header header;
    bool found = header_find(&header, "", text, IGNORE_ERROR);
    const char *yaml = buf_text(&header.yaml);
    found = found && (strstr(yaml, "title:") || strstr(yaml, "class:"));
    buf_free(&header.yaml);
    return found ? header.body_at : 0;
}

size_t header_input_offset(const char *text)
{
    const char *line = text + header_body_offset(text);
    while (line > text && (text_starts_with(line, "# ") || text_starts_with(line, "#\n")) &&
           !header_is_cookie(line))
        line = next_line(line);
    return (size_t)(line - text);
}

void header_comment(struct buf *out, const char *yaml)
{
    for (const char *line = yaml; *line; line = next_line(line)) {
        buf_puts(out, *line == '\n' ? "#" : "# ");
        buf_add(out, line, strcspn(line, "\n"));
        buf_putc(out, '\n');
    }
}
