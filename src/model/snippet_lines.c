#include "model/snippet_lines.h"

#include <ctype.h>
#include <string.h>

#define COMPARISON_LIMIT 1000000
/* A shorter line would turn up by chance within the lines of a target's own code. */
#define TELLING_LENGTH 8

/* A line without the space around it. */
struct text_line {
    const char *start; /* NULL past the last */
    size_t len;
    const char *next;
    int number;
};

enum likeness { UNLIKE, WITHIN, EQUAL };

static struct text_line line_at(const char *at, int number)
{
    if (!*at)
        return (struct text_line){.next = at, .number = number};
    size_t whole = strcspn(at, "\n");
    struct text_line line = {at + strspn(at, " \t"), 0, at + whole + (at[whole] != '\0'), number};
    line.len = whole - (size_t)(line.start - at);
    while (line.len > 0 && isspace((unsigned char)line.start[line.len - 1]))
        line.len--;
    return line;
}

static struct text_line after(struct text_line line)
{
    return line_at(line.next, line.number + 1);
}

static struct text_line skip_blank(struct text_line line)
{
    while (line.start && !line.len)
        line = after(line);
    return line;
}

static enum likeness compare(struct text_line inner, struct text_line outer)
{
    if (inner.len && (!outer.start || !memmem(outer.start, outer.len, inner.start, inner.len)))
        return UNLIKE;
    return !inner.len || inner.len == outer.len ? EQUAL : WITHIN;
}

/* How all the lines from `inner` on lie in those from `outer` on. */
static enum likeness compare_all(struct text_line inner, struct text_line outer, long *left)
{
    enum likeness least = EQUAL;
    for (; inner.start && least != UNLIKE; inner = after(inner), outer = after(outer)) {
        enum likeness likeness = --*left < 0 ? UNLIKE : compare(inner, outer);
        least = likeness < least ? likeness : least;
    }
    return least;
}

static int last_number(struct text_line line)
{
    int number = 0;
    for (; line.start; line = skip_blank(after(line)))
        number = line.number;
    return number;
}

/* A target's own code mostly comes first, so of equal places the last is taken. */
static struct snippet_lines find_whole(struct text_line text, struct text_line snippet)
{
    int first = text.number;
    int last = last_number(text);
    int count = last_number(snippet) - snippet.number + 1;
    bool is_wrapped = last - first + 1 > count;
    enum likeness needed =
        is_wrapped && count == 1 && snippet.len < TELLING_LENGTH ? EQUAL : WITHIN;
    struct snippet_lines found = {0};
    long left = COMPARISON_LIMIT;
    for (; text.start && text.number + count - 1 <= last; text = after(text)) {
        enum likeness likeness = compare_all(snippet, text, &left);
        if (likeness < needed)
            continue;
        needed = likeness;
        found =
            (struct snippet_lines){text.number, count, snippet.number - text.number, is_wrapped};
    }
    return found;
}

/* The text is some of the snippet's lines, or it is one line, with one of those in it. */
static struct snippet_lines find_part(struct text_line text, struct text_line snippet, int resume)
{
    int count = last_number(text) - text.number + 1;
    struct snippet_lines found = {0};
    int best = 0;
    long left = COMPARISON_LIMIT;
    for (; snippet.start && left > 0; snippet = skip_blank(after(snippet))) {
        enum likeness likeness = compare_all(text, snippet, &left);
        if (likeness == UNLIKE && count == 1)
            likeness = compare(snippet, text);
        int rank = 2 * (int)likeness + (snippet.number >= resume);
        if (likeness == UNLIKE || rank <= best)
            continue;
        best = rank;
        found = (struct snippet_lines){text.number, count, snippet.number - text.number, false};
    }
    return found;
}

struct snippet_lines snippet_lines_find(const char *text, const char *snippet, int resume)
{
    struct text_line of_text = skip_blank(line_at(text, 1));
    struct text_line of_snippet = skip_blank(line_at(snippet, 1));
    if (!of_text.start || !of_snippet.start)
        return (struct snippet_lines){0};
    struct snippet_lines whole = find_whole(of_text, of_snippet);
    return whole.count ? whole : find_part(of_text, of_snippet, resume);
}

int snippet_lines_number(const struct snippet_lines *lines, int line)
{
    int64_t number = (int64_t)line + lines->shift;
    bool is_snippets = line >= lines->first && (int64_t)line - lines->first < lines->count;
    return is_snippets && number > 0 && number <= INT32_MAX ? (int)number : 0;
}

bool snippet_lines_cover(const struct snippet_lines *lines, int line)
{
    return !lines->is_wrapped || snippet_lines_number(lines, line);
}
