#include "console/screen/keys.h"

#include <curses.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

#define ESC '\033'
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"
#define MOUSE_START "\033[<"
/* From a terminal that knows no other form. */
#define OLD_MOUSE_START "\033[M"
#define OLD_MOUSE_LEN 6
#define MOUSE_MODIFIERS (4 | 8 | 16)
#define MARKER_LEN (sizeof PASTE_END - 1)
/* Enough for a snippet at its limit with CRLF line ends, and to tell one that is past it. */
#define PASTE_LIMIT (2 * FILE_INPUT_LIMIT + 8)

/* How long to wait for the rest of a sequence, and for a paste whose end was lost. */
#define SEQUENCE_WAIT_MS 25
#define PASTE_WAIT_MS 3000
#define BURST_LEAST 8

/* What curses calls a key, and what terminals send for it whatever TERM says. */
static const struct {
    const char *name;
    int code;
    const char *sequences[4];
} named[] = {
    {"Up", KEY_UP, {"[A", "OA"}},
    {"Down", KEY_DOWN, {"[B", "OB"}},
    {"Right", KEY_RIGHT, {"[C", "OC"}},
    {"Left", KEY_LEFT, {"[D", "OD"}},
    {"Home", KEY_HOME, {"[H", "OH", "[1~", "[7~"}},
    {"End", KEY_END, {"[F", "OF", "[4~", "[8~"}},
    {"PgUp", KEY_PPAGE, {"[5~"}},
    {"PgDn", KEY_NPAGE, {"[6~"}},
    {"Del", KEY_DC, {"[3~"}},
    {"S-Tab", KEY_BTAB, {"[Z"}},
    {"Enter", KEY_ENTER, {"OM"}},
    {"^Right", 0, {"[1;5C", "[1;3C", "Oc"}},
    {"^Left", 0, {"[1;5D", "[1;3D", "Od"}},
    {"^Home", 0, {"[1;5H"}},
    {"^End", 0, {"[1;5F"}},
    {"F1", KEY_F(1), {"OP", "[11~"}},
    {"F2", KEY_F(2), {"OQ", "[12~"}},
    {"F3", KEY_F(3), {"OR", "[13~"}},
    {"F4", KEY_F(4), {"OS", "[14~"}},
    {"F5", KEY_F(5), {"[15~"}},
    {"F6", KEY_F(6), {"[17~"}},
    {"F7", KEY_F(7), {"[18~"}},
    {"F8", KEY_F(8), {"[19~"}},
    {"F9", KEY_F(9), {"[20~"}},
};

bool keys_fill(struct keys *keys, int fd)
{
    char bytes[16 * KIB];
    ssize_t got = read(fd, bytes, sizeof bytes);
    if (got <= 0)
        return got < 0 && (errno == EINTR || errno == EAGAIN);
    buf_add(&keys->bytes, bytes, (size_t)got);
    keys->read_at = clock_ms();
    return true;
}

int keys_timeout(const struct keys *keys)
{
    if (!keys->pasting && keys->bytes.len == 0)
        return -1;
    double left = keys->read_at + (keys->pasting ? PASTE_WAIT_MS : SEQUENCE_WAIT_MS) - clock_ms();
    return left > 0 ? (int)left + 1 : 0;
}

static void set_name(struct key *key, const char *name)
{
    snprintf(key->name, sizeof key->name, "%s", name);
}

/* A sequence that is none of ours gets no name, so that it types nothing. */
static void name_sequence(struct key *key, const char *bytes, size_t len)
{
    char sequence[16];
    snprintf(sequence, sizeof sequence, "%.*s", (int)len, bytes);
    int code = key_defined(sequence);
    for (size_t i = 0; i < ARRAY_LEN(named); i++) {
        bool matches = code > 0 && code == named[i].code;
        for (size_t j = 0; j < ARRAY_LEN(named[i].sequences) && named[i].sequences[j]; j++)
            matches |= strcmp(sequence + 1, named[i].sequences[j]) == 0;
        if (matches)
            set_name(key, named[i].name);
    }
}

/* A report in xterm's terms. Other buttons, and the end of a press, get no name. */
static void name_pointing(struct key *key, long button, long column, long row)
{
    static const long buttons[] = {[GESTURE_CLICK] = 0,
                                   [GESTURE_DRAG] = 32,
                                   [GESTURE_WHEEL_UP] = 64,
                                   [GESTURE_WHEEL_DOWN] = 65};
    for (enum gesture gesture = 0; gesture < ARRAY_LEN(buttons); gesture++) {
        if ((button & ~MOUSE_MODIFIERS) == buttons[gesture] && column > 0 && row > 0) {
            key->pointing = (struct pointing){gesture, (short)(row - 1), (short)(column - 1)};
            set_name(key, KEY_POINTED);
        }
    }
}

static void name_mouse_report(struct key *key, const char *numbers)
{
    char *end;
    long button = strtol(numbers, &end, 10);
    long column = *end == ';' ? strtol(end + 1, &end, 10) : 0;
    long row = *end == ';' ? strtol(end + 1, &end, 10) : 0;
    if (*end == 'M')
        name_pointing(key, button, column, row);
}

/* Each of these two returns the bytes that the key takes: 0 if it is not whole yet. */

static size_t read_character(struct key *key, const char *bytes, size_t len, bool patient)
{
    static const char *const controls[] = {
        [0] = "^Space",   ['\b'] = "Backspace", ['\t'] = "Tab", ['\n'] = "Enter",
        ['\r'] = "Enter", [ESC] = "Esc",        [' '] = "Space"};
    uint32_t c;
    size_t size = utf8_next(bytes, len, &c);
    if (c == TEXT_BAD_BYTE)
        return patient && len < 4 ? 0 : size;
    key->is_control = c < ' ' || c == 0x7f;
    key->control = *bytes;
    if (!key->is_control)
        memcpy(key->text, bytes, size);
    if (c == 0x7f)
        set_name(key, "Backspace");
    else if (c < ARRAY_LEN(controls) && controls[c])
        set_name(key, controls[c]);
    else if (c < ' ')
        set_name(key, (char[]){'^', (char)(c + '@'), '\0'});
    else
        set_name(key, key->text);
    return size;
}

static size_t read_escape(struct key *key, const char *bytes, size_t len, bool patient)
{
    if (len == 1 || bytes[1] == ESC)
        return len == 1 && patient ? 0 : read_character(key, bytes, len, false);
    if (text_starts_with(bytes, OLD_MOUSE_START)) {
        const unsigned char *values = (const unsigned char *)bytes + strlen(OLD_MOUSE_START);
        if (len < OLD_MOUSE_LEN)
            return patient ? 0 : len;
        name_pointing(key, values[0] - ' ', values[1] - ' ', values[2] - ' ');
        return OLD_MOUSE_LEN;
    }
    if (bytes[1] == '[' || bytes[1] == 'O') {
        /* The Linux console's function keys have a second bracket. */
        size_t end = len > 2 && bytes[2] == '[' ? 3 : 2;
        while (end < len && bytes[end] >= ' ' && bytes[end] < '@')
            end++;
        if (end == len)
            return patient ? 0 : len;
        if (text_starts_with(bytes, MOUSE_START))
            name_mouse_report(key, bytes + strlen(MOUSE_START));
        else
            name_sequence(key, bytes, end + 1);
        return end + 1;
    }
    if (bytes[1] <= ' ' || bytes[1] & 0x80)
        return read_character(key, bytes, len, false);
    if (bytes[1] == 0x7f)
        set_name(key, "M-Backspace");
    else
        set_name(key, (char[]){'M', '-', bytes[1], '\0'});
    return 2;
}

static void take_pasted(struct keys *keys, size_t len)
{
    if (keys->paste.len < PASTE_LIMIT)
        buf_add(&keys->paste, keys->bytes.data, len);
    buf_consume(&keys->bytes, len);
}

static bool finish_paste(struct keys *keys)
{
    const struct buf *bytes = &keys->bytes;
    const char *end = memmem(buf_text(bytes), bytes->len, PASTE_END, MARKER_LEN);
    if (!end && keys_timeout(keys) > 0) {
        take_pasted(keys, bytes->len > MARKER_LEN ? bytes->len - MARKER_LEN : 0);
        return false;
    }
    take_pasted(keys, end ? (size_t)(end - bytes->data) : bytes->len);
    buf_consume(&keys->bytes, MARKER_LEN);
    keys->pasting = false;
    return true;
}

/* The length of the unmarked paste at the start, or 0. No one types that fast. */
static size_t burst_length(const struct keys *keys)
{
    const char *text = keys->bytes.data;
    bool indented = keys->read_at - keys->burst_at < SEQUENCE_WAIT_MS;
    size_t len = 0;
    for (; len < keys->bytes.len; len++) {
        bool line_end = text[len] == '\r' || text[len] == '\n';
        if (!line_end && text[len] != '\t' && ((unsigned char)text[len] < ' ' || text[len] == 0x7f))
            break;
        indented |= line_end && (text[len + 1] == ' ' || text[len + 1] == '\t') &&
                    keys->bytes.len >= BURST_LEAST;
    }
    return indented ? utf8_valid_prefix(text, len) : 0;
}

bool keys_next(struct keys *keys, bool takes_code, struct key *key)
{
    struct buf *bytes = &keys->bytes;
    *key = (struct key){0};
    while (!*key->name) {
        size_t burst = takes_code && !keys->pasting ? burst_length(keys) : 0;
        if (burst || (!keys->pasting && text_starts_with(buf_text(bytes), PASTE_START))) {
            buf_truncate(&keys->paste, 0);
            buf_consume(bytes, burst ? 0 : MARKER_LEN);
            take_pasted(keys, burst);
            keys->pasting = !burst;
            keys->burst_at = burst ? clock_ms() : 0;
        }
        if (burst || keys->pasting) {
            set_name(key, KEY_PASTED);
            return burst || finish_paste(keys);
        }
        size_t size = bytes->len == 0 ? 0
                                      : (*bytes->data == ESC ? read_escape : read_character)(
                                            key, bytes->data, bytes->len, keys_timeout(keys) > 0);
        if (size == 0)
            return false;
        buf_consume(bytes, size + text_starts_with(bytes->data, "\r\n"));
    }
    return true;
}

bool keys_split(struct keys *keys, struct key *key)
{
    if (!text_starts_with(key->name, "M-") || key->name[3])
        return false;
    struct buf bytes = {0};
    buf_putc(&bytes, key->name[2]);
    buf_add(&bytes, keys->bytes.data, keys->bytes.len);
    buf_free(&keys->bytes);
    keys->bytes = bytes;
    *key = (struct key){.name = "Esc", .is_control = true, .control = ESC};
    return true;
}

void keys_free(struct keys *keys)
{
    buf_free(&keys->bytes);
    buf_free(&keys->paste);
}
