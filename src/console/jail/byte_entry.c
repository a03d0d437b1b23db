#include "console/jail/byte_entry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "console/screen/screen.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

static char byte_of(char high, char low)
{
    return (char)strtol((char[]){high, low, '\0'}, NULL, 16);
}

static bool parse_word(struct buf *bytes, const char *word, struct error *error)
{
    static const struct {
        const char *name;
        char byte;
    } named[] = {{"cr", '\r'}, {"lf", '\n'}, {"nul", '\0'}, {"esc", '\033'}, {"tab", '\t'}};
    for (size_t i = 0; i < ARRAY_LEN(named); i++) {
        if (strcasecmp(word, named[i].name) == 0) {
            buf_putc(bytes, named[i].byte);
            return true;
        }
    }
    const char *digits = word + (text_starts_with(word, "0x") ? 2 : 0);
    size_t len = strspn(digits, HEX_DIGITS);
    if (digits[len] || len == 0 || len % 2)
        return FAIL(error,
                    "\"%s\" is no byte: give two hex digits for each, as in 0d or c080, or one of "
                    "cr, lf, nul, esc and tab",
                    word);
    for (size_t at = 0; at < len; at += 2)
        buf_putc(bytes, byte_of(digits[at], digits[at + 1]));
    return true;
}

static bool is_hex_key(const struct key *key)
{
    return isxdigit((unsigned char)*key->text) && !key->text[1];
}

static bool ask_byte(struct screen *screen, struct buf *bytes, struct error *error)
{
    struct key first;
    struct key second;
    if (!screen_ask_key(screen, "Byte: press a control key (Enter is \\r), or type two hex digits.",
                        &first))
        return true;
    if (first.is_control)
        buf_putc(bytes, first.control);
    else if (is_hex_key(&first) &&
             screen_ask_key(screen, "Byte: type its second hex digit.", &second) &&
             is_hex_key(&second))
        buf_putc(bytes, byte_of(*first.text, *second.text));
    return bytes->len || FAIL(error, "no byte was typed: it takes a control key or two hex digits");
}

bool ui_byte(struct invocation *call)
{
    struct screen *screen = call->screen;
    struct editor *editor = screen_typing_editor(screen);
    struct buf bytes = {0};
    bool ok = call->words.count || ask_byte(screen, &bytes, &call->error);
    for (size_t i = 0; ok && i < call->words.count; i++)
        ok = parse_word(&bytes, argument_at(call, i), &call->error);
    const struct document *document = &call->session->document;
    bool is_source = editor == &document->editor && !document->is_bytes;
    ok = ok && editing_insert_bytes(editor, buf_text(&bytes), bytes.len, is_source, &call->error);
    buf_free(&bytes);
    return ok;
}

bool act_byte(struct invocation *call)
{
    return FAIL(&call->error,
                "an entry is text: under a script, :open FILE takes any bytes as they "
                "are, and :run sends them");
}
