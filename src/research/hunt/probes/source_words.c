#include "research/hunt/probes/source_words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define MOST_WORDS 250
#define LONGEST_WORD 24

static void add(struct strlist *list, const char *start, size_t len)
{
    bool is_printable = true;
    for (size_t i = 0; i < len; i++)
        is_printable &= start[i] >= ' ' && start[i] <= '~';
    if (!is_printable || len == 0 || len > LONGEST_WORD || list->count == MOST_WORDS)
        return;
    char *word = xmemdup(start, len);
    strlist_add_new(list, word);
    free(word);
}

static size_t word_length(const char *at, const char *end)
{
    size_t len = 0;
    while (at + len < end && text_is_word_byte(at[len]))
        len++;
    return len;
}

static void add_identifiers(struct strlist *list, const char *at, const char *end)
{
    for (size_t len; at < end; at += len ? len : 1)
        if ((len = word_length(at, end)) && !isdigit((unsigned char)*at))
            add(list, at, len);
}

static void add_imports(struct strlist *modules, const char *line, const char *end)
{
    line += strspn(line, " \t");
    if (text_starts_with(line, "from "))
        add(modules, line + strlen("from "), word_length(line + strlen("from "), end));
    if (!text_starts_with(line, "import "))
        return;
    for (const char *at = line + strlen("import"); at < end; at += 1 + strcspn(at + 1, ",;\n")) {
        const char *name = at + 1 + strspn(at + 1, " ");
        add(modules, name, word_length(name, end));
    }
}

void source_words_read(const char *source, struct strlist *names, struct strlist *strings,
                       struct strlist *modules)
{
    for (const char *line = source, *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        add_imports(modules, line, end);
        for (const char *at = line; (at += strcspn(at, "\"'\n")) < end; at++) {
            const char *close = memchr(at + 1, *at, (size_t)(end - at - 1));
            if (!close)
                continue;
            add(strings, at + 1, (size_t)(close - at - 1));
            add_identifiers(strings, at + 1, close);
            add_identifiers(names, at + 1, close);
            at = close;
        }
    }
    add_identifiers(names, source, source + strlen(source));
}
