#include "console/repl_terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "console/actions/complete.h"
#include "console/line.h"
#include "console/repl.h"
#include "console/repl_entry.h"
#include "console/signals.h"

#define PASTE_END "\033[201~"

struct reader {
    struct session *session;
    struct line line;
    char prompt[8];
    bool cancelled;
};

static struct termios first_modes;

static void mark_pastes(bool on)
{
    const char *type = getenv("TERM");
    if (type && strcmp(type, "dumb") != 0)
        fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
}

static void last_words(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
}

static void suspend(EditLine *editor)
{
    mark_pastes(false);
    el_set(editor, EL_PREP_TERM, 0);
    signals_suspend();
    el_set(editor, EL_PREP_TERM, 1);
    mark_pastes(true);
    el_set(editor, EL_REFRESH);
}

/* One byte at a time, so that what is typed ahead is left for $EDITOR or the shell. */
static bool read_byte(EditLine *editor, char *byte)
{
    struct reader *reader = line_context(editor);
    fflush(stdout);
    while (!signals_ending() && !(reader->cancelled |= signals_take(SIGINT))) {
        if (signals_take(SIGTSTP))
            suspend(editor);
        if (signals_take(SIGWINCH))
            el_resize(editor);
        if (signals_wait(reader->session, STDIN_FILENO, -1))
            return read(STDIN_FILENO, byte, 1) == 1;
    }
    return false;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    char bytes[4];
    uint32_t c = TEXT_BAD_BYTE;
    for (size_t len = 0; c == TEXT_BAD_BYTE;) {
        if (!read_byte(editor, &bytes[len])) {
            *character = L'\0';
            errno = EINTR;
            return -1;
        }
        /* What starts a character drops the broken one before it. */
        if ((bytes[len] & 0xc0) != 0x80 && len > 0) {
            bytes[0] = bytes[len];
            len = 0;
        }
        utf8_next(bytes, ++len, &c);
        len %= sizeof bytes;
    }
    *character = (wchar_t)c;
    return 1;
}

static unsigned char take_paste(EditLine *editor, int key)
{
    (void)key;
    struct buf text = {0};
    size_t matched = 0;
    char last = 0;
    for (char byte; PASTE_END[matched] && read_byte(editor, &byte); last = byte) {
        matched = byte == PASTE_END[matched] ? matched + 1 : byte == *PASTE_END;
        if (byte && !(byte == '\n' && last == '\r') && text.len < 2 * FILE_INPUT_LIMIT)
            buf_putc(&text, (char)(byte == '\r' ? '\n' : byte));
    }
    buf_truncate(&text, text.len - matched);
    line_insert(editor, buf_text(&text));
    buf_free(&text);
    return CC_REFRESH;
}

struct offer {
    struct buf addition;
    struct buf remark;
};

static void take_offer(void *context, const char *addition, const char *remark)
{
    struct offer *offer = context;
    buf_puts(&offer->addition, addition);
    buf_puts(&offer->remark, remark);
}

static void complete_code(struct session *session, const char *line, struct offer *offer)
{
    struct buf code = {0};
    repl_code_so_far(session, &code);
    buf_puts(&code, line);
    if (completion_start(session, buf_text(&code), code.len, take_offer, offer))
        entry_runner_wait(session);
    else
        buf_puts(&offer->addition, "    ");
    completion_cancel(&session->completion);
    buf_free(&code);
}

static void complete_command(struct session *session, const char *line, struct offer *offer)
{
    struct strlist choices = {0};
    complete_line(session, false, line, &offer->addition, &choices);
    for (size_t i = 0; !offer->addition.len && i < choices.count; i++)
        buf_printf(&offer->remark, "%s ", choices.items[i]);
    strlist_free(&choices);
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct reader *reader = line_context(editor);
    struct buf text = {0};
    struct offer offer = {0};
    buf_truncate(&text, line_text(editor, &text));
    (*buf_text(&text) == ':' ? complete_command : complete_code)(reader->session, buf_text(&text),
                                                                 &offer);
    line_insert(editor, buf_text(&offer.addition));
    bool lists = offer.remark.len > 0;
    if (lists) {
        buf_truncate(&text, 0);
        buf_puts(&text, "\n");
        style_wrap(&text, "", offer.remark.data);
        style_write(stdout, &text);
    }
    buf_free(&offer.addition);
    buf_free(&offer.remark);
    buf_free(&text);
    return lists ? CC_REDISPLAY : CC_REFRESH;
}

static char *prompt_of(EditLine *editor)
{
    return ((struct reader *)line_context(editor))->prompt;
}

static enum repl_read read_line(void *context, const char *prompt, struct buf *line,
                                struct error *error)
{
    (void)error;
    struct reader *reader = context;
    snprintf(reader->prompt, sizeof reader->prompt, "%s", prompt);
    reader->cancelled = false;
    /* libedit would show the prompt first, and a Ctrl-D typed in between would be lost. */
    el_set(reader->line.editor, EL_PREP_TERM, 1);
    mark_pastes(true);
    bool read = line_read(&reader->line, line);
    mark_pastes(false);
    if (read) {
        line_remember(&reader->line, buf_text(line));
        return REPL_LINE;
    }
    puts(reader->cancelled ? "^C" : "");
    return reader->cancelled ? REPL_CANCELLED : REPL_END;
}

void repl_on_terminal(struct session *session, struct style style)
{
    struct reader reader = {.session = session};
    tcgetattr(STDIN_FILENO, &first_modes);
    signals_catch(last_words);
    line_open(&reader.line, &(struct line_options){.journal = "entries.jsonl",
                                                   .out = stdout,
                                                   .in_fd = STDIN_FILENO,
                                                   .out_fd = STDOUT_FILENO,
                                                   .read = read_character,
                                                   .tab = complete,
                                                   .context = &reader});
    EditLine *editor = reader.line.editor;
    el_set(editor, EL_PROMPT, prompt_of);
    el_wset(editor, EL_ADDFN, L"gauntlet-paste", L"Take a marked paste", take_paste);
    el_set(editor, EL_BIND, "\\e[200~", "gauntlet-paste", NULL);
    el_source(editor, NULL);
    repl_run(session, (struct repl_input){read_line, &reader}, style);
    line_close(&reader.line);
}
