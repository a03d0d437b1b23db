#include "research/import/import_code.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define BLANKS " \t"

const char *pasted_next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

static const char *first_word(const char *text)
{
    return text + strspn(text, BLANKS "\n");
}

static bool is_blank(const char *line)
{
    return strchr("\n", line[strspn(line, BLANKS)]);
}

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (text_starts_with(text, *prefixes))
            return true;
    return false;
}

static bool has_prompt(const char *line, const char *prompt)
{
    return text_starts_with(line, prompt) && strchr(" \n", line[strlen(prompt)]);
}

static bool has_prompts(const char *text)
{
    static const char *const openings[] = {"$ python", "Python 3.", NULL};
    text = first_word(text);
    return has_prompt(text, ">>>") || (starts_with_any(text, openings) && strstr(text, "\n>>> "));
}

/* What has no prompt is the interpreter's output. */
static char *without_prompts(const char *text)
{
    struct buf out = {0};
    bool in_statement = false;
    for (const char *line = text; *line; line = pasted_next_line(line)) {
        in_statement = has_prompt(line, ">>>") || (in_statement && has_prompt(line, "..."));
        if (!in_statement)
            continue;
        const char *code = line + 3 + (line[3] == ' ');
        buf_add(&out, code, (size_t)(pasted_next_line(line) - code));
    }
    return buf_take(&out);
}

static char *without_margin(const char *text)
{
    const char *model = NULL;
    size_t margin = 0;
    for (const char *line = text; *line; line = pasted_next_line(line)) {
        if (is_blank(line))
            continue;
        size_t shared = model ? 0 : strspn(line, BLANKS);
        while (model && shared < margin && line[shared] == model[shared])
            shared++;
        model = line;
        margin = shared;
    }
    struct buf out = {0};
    for (const char *line = text; *line; line = pasted_next_line(line)) {
        size_t indent = strspn(line, BLANKS);
        const char *kept = line + (indent < margin ? indent : margin);
        if (out.len > 0 || !is_blank(line))
            buf_add(&out, kept, (size_t)(pasted_next_line(line) - kept));
    }
    return buf_take(&out);
}

/* A fence inside a longer one. */
static char *without_inner_fence(const char *text)
{
    if (!text_starts_with(first_word(text), "```"))
        return xstrdup(text);
    const char *start = pasted_next_line(first_word(text)), *end = start;
    while (*end && !text_starts_with(end, "```"))
        end = pasted_next_line(end);
    return xmemdup(start, (size_t)(end - start));
}

char *pasted_code(const char *text)
{
    char *inner = without_inner_fence(text), *code = without_margin(inner);
    free(inner);
    if (has_prompts(code)) {
        inner = code;
        code = without_prompts(inner);
        free(inner);
    }
    size_t len = strlen(code);
    while (len > 0 && strchr(BLANKS "\n", code[len - 1]))
        len--;
    char *trimmed = xasprintf("%.*s%s", (int)len, code, len ? "\n" : "");
    free(code);
    return trimmed;
}

bool pasted_is_shell(const char *text)
{
    static const char *const openings[] = {
        "$ ",      "% ",        "curl -",  "curl h",    "curl l", "curl '",       "curl \"",
        "curl \\", "curl 1",    "curl $",  "curl.exe ", "echo ",  "POST /",       "HTTP/1.",
        "#!/bin/", "gauntlet ", "docker ", "podman ",   "cat <<", "pip install ", NULL};
    while (text_starts_with(first_word(text), "# "))
        text = pasted_next_line(first_word(text));
    text = first_word(text);
    bool assigns = text_starts_with(text + strcspn(text, " "), " =");
    return starts_with_any(text, openings) && !assigns && !has_prompts(text);
}

bool pasted_is_json(const char *text)
{
    text = first_word(text);
    return *text == '{' && *first_word(text + 1) == '"';
}

bool pasted_is_traceback(const char *text)
{
    return text_starts_with(first_word(text), "Traceback (most recent call last)");
}

bool pasted_starts_like_code(const char *text)
{
    static const char *const openings[] = {"import ", "from ", "def ",   "class ", "try:", "for ",
                                           "while ",  "with ", "match ", "async ", "if ",  "#",
                                           "@",       "(",     "[",      ">>> ",   NULL};
    text = first_word(text);
    const char *after_name = text + strcspn(text, " \n([=`");
    return starts_with_any(text, openings) || (*after_name && strchr("([=", *after_name)) ||
           text_starts_with(after_name, " = ");
}
