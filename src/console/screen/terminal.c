#include "console/screen/terminal.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/file.h"
#include "console/signals.h"

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
/* Presses, drags, and reports that work past column 223. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

static SCREEN *terminal;
static bool takes_mouse;
/* What a crash needs to give the terminal back, without curses. */
static struct termios first_modes;
static char farewell[256];

static void send_text(const char *text)
{
    fd_write_all(STDOUT_FILENO, text, strlen(text));
}

static void last_words(void)
{
    if (!*farewell)
        return;
    send_text(takes_mouse ? MOUSE_OFF : "");
    send_text(farewell);
    tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
}

/* "" if the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text && text != (char *)-1 ? text : "";
}

/* Asked of terminfo alone, so that curses never starts on a terminal that it cannot use. */
static bool has_full_screen(void)
{
    int status;
    if (setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return false;
    bool moves = *capability("cup");
    del_curterm(cur_term);
    return moves;
}

bool terminal_open(struct error *error)
{
    const char *type = getenv("TERM");
    tcgetattr(STDIN_FILENO, &first_modes);
    /* First, so that curses installs no handlers of its own. */
    signals_catch(last_words);
    terminal = has_full_screen() ? newterm(NULL, stdout, stdin) : NULL;
    if (!terminal)
        return FAIL(error,
                    "TERM=%s is unknown here or has no full screen: try TERM=xterm, or gauntlet "
                    "repl, which works on any terminal",
                    type ? type : "");
    snprintf(farewell, sizeof farewell, PASTE_OFF "%s%s%s%s", capability("sgr0"),
             capability("cnorm"), capability("rmkx"), capability("rmcup"));
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    typeahead(-1);
    def_prog_mode();
    terminal_enter();
    return true;
}

void terminal_leave(void)
{
    send_text(takes_mouse ? MOUSE_OFF PASTE_OFF : PASTE_OFF);
    endwin();
}

void terminal_enter(void)
{
    struct winsize size;
    reset_prog_mode();
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
    send_text(takes_mouse ? MOUSE_ON PASTE_ON : PASTE_ON);
}

bool terminal_take_mouse(bool on)
{
    if (!*capability("kmous"))
        return !on;
    send_text(on ? MOUSE_ON : MOUSE_OFF);
    takes_mouse = on;
    return true;
}

bool terminal_has_mouse(void)
{
    return takes_mouse;
}

void terminal_close(void)
{
    if (!terminal)
        return;
    send_text(takes_mouse ? MOUSE_OFF PASTE_OFF : PASTE_OFF);
    *farewell = '\0';
    endwin();
    delscreen(terminal);
    terminal = NULL;
}
