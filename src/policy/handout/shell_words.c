#include "policy/handout/shell_words.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define BLANKS " \t"
#define SPELLED_LIMIT 60
/* Past this many words, variables give none: each could give thousands. */
#define WORD_LIMIT 1000

static char *read_operand(const char **at, const json_t *variables)
{
    struct strlist words = {0};
    *at += strspn(*at, BLANKS);
    shell_read_word(at, SHELL_OPERATORS, variables, false, &words);
    char *word = strlist_join(&words, "");
    strlist_free(&words);
    return word;
}

/* `*at` is past the "<<", and `*body` at the document. Both move on. The caller frees the text. */
static char *read_document(const char **at, const char **body, const json_t *variables)
{
    bool drops_tabs = **at == '-';
    const char *start = *at += drops_tabs;
    char *end = read_operand(at, NULL);
    bool is_literal = strlen(end) != (size_t)(*at - start) - strspn(start, BLANKS);
    struct buf text = {0};
    while (**body) {
        const char *line = *body + (drops_tabs ? strspn(*body, "\t") : 0);
        size_t len = strcspn(line, "\n");
        *body = line + len + (line[len] == '\n');
        if (len == strlen(end) && memcmp(line, end, len) == 0)
            break;
        buf_add(&text, line, (size_t)(*body - line));
    }
    char *document =
        is_literal ? buf_take(&text) : shell_expand_document(buf_text(&text), variables);
    buf_free(&text);
    free(end);
    return document;
}

static bool starts_document(const char *at)
{
    return text_starts_with(at, "<<") && at[2] != '<';
}

size_t shell_documents_length(const char *line, const char *following)
{
    const char *body = following;
    while (*line) {
        if (starts_document(line)) {
            line += 2;
            free(read_document(&line, &body, NULL));
        } else if (*line == '<') {
            line += strspn(line, "<");
        } else if (strchr(BLANKS "\n" SHELL_OPERATORS, *line)) {
            line++;
        } else {
            free(read_operand(&line, NULL));
        }
    }
    return (size_t)(body - following);
}

/* `self->at` is at the sign, past the number of the descriptor. */
static void read_redirection(struct shell_reader *self, bool of_another, const json_t *variables,
                             struct shell_command *command)
{
    const char *sign = self->at;
    command->is_fed |= *sign == '<' && !of_another;
    if (starts_document(sign)) {
        if (!self->past_documents)
            self->past_documents = strchr(sign, '\n') ? strchr(sign, '\n') + 1 : strchr(sign, '\0');
        self->at += 2;
        free(command->document);
        command->document = read_document(&self->at, &self->past_documents, variables);
        return;
    }
    self->at += strspn(sign, "<>");
    bool duplicates = *self->at == '&';
    self->at += duplicates;
    char *file = read_operand(&self->at, variables);
    if (*sign == '>' && !of_another && !duplicates && !text_starts_with(file, "/dev/")) {
        xreplace(&command->output, file);
        command->appends = sign[1] == '>';
    }
    free(file);
}

static void read_parts(struct shell_reader *self, const json_t *variables,
                       struct shell_command *command)
{
    for (;;) {
        self->at += strspn(self->at, BLANKS);
        size_t number = text_starts_with(self->at, "&>") ? 1 : strspn(self->at, "0123456789");
        if (self->at[number] == '<' || self->at[number] == '>') {
            bool of_another = number && !strchr("&01", *self->at);
            self->at += number;
            read_redirection(self, of_another, variables, command);
        } else if (!*self->at || strchr("#\n" SHELL_OPERATORS, *self->at)) {
            return;
        } else {
            shell_read_word(&self->at, SHELL_OPERATORS,
                            command->words.count < WORD_LIMIT ? variables : NULL,
                            !shell_assigned_name(self->at), &command->words);
        }
    }
}

static void read_separator(struct shell_reader *self)
{
    if (*self->at == '#')
        self->at += strcspn(self->at, "\n");
    self->after_pipe = self->at[0] == '|' && self->at[1] != '|';
    if (*self->at == '\n' && self->past_documents > self->at) {
        self->at = self->past_documents;
        self->past_documents = NULL;
    } else if (*self->at) {
        self->at += text_starts_with(self->at, "||") || text_starts_with(self->at, "&&") ? 2 : 1;
    }
}

bool shell_next(struct shell_reader *reader, const json_t *variables, struct shell_command *command)
{
    *command = (struct shell_command){.is_fed = reader->after_pipe};
    const char *start = reader->at + strspn(reader->at, BLANKS);
    if (!*start)
        return false;
    read_parts(reader, variables, command);
    size_t whole = (size_t)(reader->at - start);
    while (whole > 0 && strchr(BLANKS, start[whole - 1]))
        whole--;
    size_t len = utf8_valid_prefix(start, whole < SPELLED_LIMIT ? whole : SPELLED_LIMIT);
    len = memchr(start, '\n', len) ? strcspn(start, "\n") : len;
    command->spelled = xasprintf("%.*s%s", (int)len, start, len < whole ? "..." : "");
    read_separator(reader);
    reader->after_pipe |= command->is_fed && whole == 0;
    return true;
}

void shell_command_free(struct shell_command *command)
{
    strlist_free(&command->words);
    free(command->output);
    free(command->document);
    free(command->spelled);
}

void shell_split(const char *text, const json_t *variables, struct strlist *words)
{
    while (*(text += strspn(text, BLANKS "\n")))
        shell_read_word(&text, "", words->count < WORD_LIMIT ? variables : NULL, false, words);
}
