#include "console/screen/prompt.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "console/actions/complete.h"
#include "console/screen/screen.h"

#define PASTE_LIMIT (4 * KIB)

/* What libedit is sent for each key that is not simply a character. */
static const char *const sequences[][2] = {
    {"Enter", "\n"},  {"Tab", "\t"},    {"Backspace", "\b"}, {"Del", "\033[3~"},
    {"Up", "\020"},   {"Down", "\016"}, {"Left", "\002"},    {"Right", "\006"},
    {"Home", "\001"}, {"End", "\005"},  {"^Left", "\033b"},  {"^Right", "\033f"},
    {"M-b", "\033b"}, {"M-f", "\033f"}, {"M-d", "\033d"},    {"M-Backspace", "\027"},
};

static void look_at_line(struct screen *screen, EditLine *editor)
{
    struct prompt *prompt = &screen->prompt;
    struct buf text = {0};
    prompt->cursor = line_text(editor, &text);
    bool changed = strcmp(buf_text(&text), buf_text(&prompt->text)) != 0;
    buf_free(&prompt->text);
    prompt->text = text;
    if (changed && prompt->changed)
        prompt->changed(screen, buf_text(&text));
}

static void insert_paste(EditLine *editor, const struct buf *paste)
{
    char *text = xmemdup(buf_text(paste), paste->len < PASTE_LIMIT ? paste->len : PASTE_LIMIT);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    line_insert(editor, text);
    free(text);
}

static bool cancels(struct screen *screen, struct key *key)
{
    static const char *const names[] = {"Esc", "^C", "^G", "^Q"};
    keys_split(&screen->keys, key);
    return text_index(key->name, names, ARRAY_LEN(names)) >= 0;
}

/* Returns the character for libedit: 0 if the key gives none, -1 to cancel. */
static int translate(struct screen *screen, EditLine *editor, struct key *key)
{
    struct prompt *prompt = &screen->prompt;
    bool empty = prompt->text.len == 0;
    if (empty && strcmp(key->name, "Backspace") == 0)
        return -1;
    for (size_t i = 0; i < ARRAY_LEN(sequences); i++) {
        if (strcmp(key->name, sequences[i][0]) == 0) {
            prompt->pending = sequences[i][1];
            return 0;
        }
    }
    if (cancels(screen, key))
        return -1;
    if (strcmp(key->name, KEY_PASTED) == 0)
        insert_paste(editor, &screen->keys.paste);
    else if (*key->text & 0x80)
        line_insert(editor, key->text);
    else if (strcmp(key->name, "^Z") == 0)
        screen_suspend(screen);
    else if (*key->text) /* Esc opened the line, so the colon of a vi habit is there already. */
        return empty && *key->text == ':' && *prompt->label == ':' ? 0 : *key->text;
    else if (*key->name == '^' && !key->name[2] && strchr("ABDEFKNPRTUWY", key->name[1]))
        return key->name[1] - '@';
    return 0;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    struct screen *screen = line_context(editor);
    struct prompt *prompt = &screen->prompt;
    if (prompt->start) {
        line_insert(editor, prompt->start);
        prompt->start = NULL;
    }
    int given = 0;
    while (given == 0) {
        struct key key;
        if (prompt->pending && *prompt->pending) {
            given = (unsigned char)*prompt->pending++;
            break;
        }
        look_at_line(screen, editor);
        given = screen_next_key(screen, &key) ? translate(screen, editor, &key) : -1;
        strlist_free(&prompt->choices);
    }
    *character = given < 0 ? L'\0' : (wchar_t)given;
    return given < 0 ? -1 : 1;
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct screen *screen = line_context(editor);
    struct buf text = {0};
    struct buf addition = {0};
    buf_truncate(&text, line_text(editor, &text));
    if (!screen->prompt.changed)
        complete_line(screen->session, true, buf_text(&text), &addition, &screen->prompt.choices);
    line_insert(editor, buf_text(&addition));
    buf_free(&addition);
    buf_free(&text);
    return CC_REFRESH;
}

static bool prepare(struct screen *screen, struct line *line, const char *journal)
{
    struct prompt *prompt = &screen->prompt;
    struct error error;
    if (!prompt->sink) {
        /* libedit edits only on a terminal, and sets its modes: it gets a spare one. */
        prompt->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        prompt->sink = prompt->terminal < 0 ? NULL : fopen("/dev/null", "we");
    }
    if (!prompt->sink) {
        error_set_errno(&error, "the command line needs a spare pseudo-terminal");
        session_say(screen->session, TONE_BAD, "%s", error.message);
        if (prompt->terminal >= 0)
            close(prompt->terminal);
        return false;
    }
    if (!line->editor)
        line_open(line, &(struct line_options){.journal = journal,
                                               .out = prompt->sink,
                                               .in_fd = prompt->terminal,
                                               .out_fd = prompt->terminal,
                                               .read = read_character,
                                               .tab = complete,
                                               .context = screen});
    return true;
}

static bool ask(struct screen *screen, struct line *line, const char *label, struct buf *answer)
{
    struct prompt *prompt = &screen->prompt;
    prompt->label = label;
    prompt->pending = NULL;
    buf_truncate(&prompt->text, 0);
    buf_truncate(&screen->message, 0);
    bool answered = line_read(line, answer);
    if (answered)
        line_remember(line, buf_text(answer));
    prompt->label = NULL;
    prompt->changed = NULL;
    return answered;
}

void prompt_command(struct screen *screen, const char *name)
{
    struct prompt *prompt = &screen->prompt;
    if (!prepare(screen, &prompt->commands, "commands.jsonl"))
        return;
    struct buf answer = {0};
    char *start = name ? xasprintf("%s ", name) : NULL;
    prompt->start = start;
    if (ask(screen, &prompt->commands, ":", &answer)) {
        screen->keyed = false;
        action_call_line(screen->session, screen, buf_text(&answer));
    }
    free(start);
    buf_free(&answer);
}

bool prompt_search(struct screen *screen, void (*changed)(struct screen *screen, const char *text))
{
    struct prompt *prompt = &screen->prompt;
    if (!prepare(screen, &prompt->searches, NULL))
        return false;
    struct buf answer = {0};
    prompt->changed = changed;
    bool answered = ask(screen, &prompt->searches, "/", &answer);
    buf_free(&answer);
    return answered;
}

void prompt_close(struct prompt *prompt)
{
    line_close(&prompt->commands);
    line_close(&prompt->searches);
    if (prompt->sink) {
        fclose(prompt->sink);
        close(prompt->terminal);
    }
    buf_free(&prompt->text);
    strlist_free(&prompt->choices);
}
