#include "research/import/import_code.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/prompt_line.h"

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

bool pasted_has_prompt(const char *text)
{
    while (*text && !prompt_opens(text))
        text = pasted_next_line(text);
    return *text;
}

static bool is_transcript(const char *text)
{
    static const char *const openings[] = {"$ python", "$ ipython", "Python 3.", NULL};
    text = first_word(text);
    return prompt_opens(text) || (starts_with_any(text, openings) && pasted_has_prompt(text));
}

/* Ending in one newline, unless it is blank. Frees the text. */
static char *trimmed(char *text)
{
    size_t len = strlen(text);
    while (len > 0 && strchr(BLANKS "\n", text[len - 1]))
        len--;
    char *shorter = xasprintf("%.*s%s", (int)len, text, len ? "\n" : "");
    free(text);
    return shorter;
}

char *pasted_without_prompts(const char *text)
{
    struct buf out = {0};
    size_t prompt = 0;
    for (const char *line = is_transcript(text) ? text : ""; *line; line = pasted_next_line(line)) {
        prompt = prompt && !prompt_opens(line) ? prompt_continues(line) : prompt_opens(line);
        if (prompt)
            buf_add(&out, line + prompt, (size_t)(pasted_next_line(line) - line) - prompt);
    }
    if (!*first_word(buf_text(&out))) {
        buf_truncate(&out, 0);
        buf_puts(&out, text);
    }
    return trimmed(buf_take(&out));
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
static char *without_inner_fence(const char *text, bool *cut)
{
    if (!text_starts_with(first_word(text), "```"))
        return xstrdup(text);
    const char *start = pasted_next_line(first_word(text)), *end = start;
    while (*end && !text_starts_with(end, "```"))
        end = pasted_next_line(end);
    *cut = *first_word(pasted_next_line(end));
    return xmemdup(start, (size_t)(end - start));
}

char *pasted_code(const char *text, bool *cut)
{
    *cut = false;
    char *inner = without_inner_fence(text, cut), *code = without_margin(inner);
    free(inner);
    return trimmed(code);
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
    return starts_with_any(text, openings) && !assigns && !is_transcript(text);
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

bool pasted_may_be_code(const char *text)
{
    text = first_word(text);
    return pasted_starts_like_code(text) ||
           (*text >= 'a' && *text <= 'z' && strcspn(text, "=(\n") < strcspn(text, "\n"));
}

bool pasted_is_surely_code(const char *text)
{
    static const char *const openings[] = {"def ",   "class ", "try:", "for ",
                                           "while ", "with ",  "if ",  NULL};
    text = first_word(text);
    size_t len = strcspn(text, "\n"), name = 0;
    while (text_is_word_byte(text[name]) || (name > 0 && text[name] == '.'))
        name++;
    if (len == 0 || text[len - 1] == '.')
        return false;
    if (starts_with_any(text, openings))
        return text[len - 1] == ':';
    return text_starts_with(text, "import ") || text_starts_with(text + name, " = ") ||
           (text_starts_with(text, "from ") && memmem(text, len, " import ", 8)) ||
           (name > 0 && strchr("([", text[name]) && strchr(")]([,", text[len - 1]) && name < len);
}
