#include "console/jail/dialogue_log.h"

#include <string.h>

#include "base/text.h"
#include "console/edit/stand_in.h"

/* A line that grows past this is no prompt. */
#define BEGUN_LIMIT KIB
#define UTF8_LONGEST 4

static void keep(struct dialogue_log *log, enum voice voice, const char *bytes, size_t len)
{
    if (len == 0)
        return;
    buf_add(&log->bytes, bytes, len);
    buf_add(&log->voices, bytes, len);
    memset(log->voices.data + log->voices.len - len, (int)voice, len);
    if (log->bytes.len > 2 * DIALOGUE_LOG_KEPT) {
        buf_consume(&log->voices, log->bytes.len - DIALOGUE_LOG_KEPT);
        buf_consume(&log->bytes, log->bytes.len - DIALOGUE_LOG_KEPT);
        log->has_dropped = true;
    }
}

static void release(struct dialogue_log *log, enum voice voice, size_t len)
{
    keep(log, voice, buf_text(&log->begun[voice]), len);
    buf_consume(&log->begun[voice], len);
}

static enum voice older(const struct dialogue_log *log)
{
    return log->newest == VOICE_OUT ? VOICE_ERR : VOICE_OUT;
}

static void add_output(struct dialogue_log *log, enum voice voice, const char *bytes, size_t len)
{
    struct buf *begun = &log->begun[voice];
    buf_add(begun, bytes, len);
    const char *end = memrchr(buf_text(begun), '\n', begun->len);
    size_t whole = end ? (size_t)(end + 1 - begun->data) : 0;
    release(log, voice, begun->len - whole > BEGUN_LIMIT ? begun->len : whole);
    log->newest = begun->len ? voice : log->begun[log->newest].len ? log->newest : older(log);
}

void dialogue_log_add(struct dialogue_log *log, enum voice voice, const char *bytes, size_t len)
{
    log->version++;
    if (voice <= VOICE_ERR) {
        add_output(log, voice, bytes, len);
        return;
    }
    release(log, older(log), log->begun[older(log)].len);
    release(log, log->newest, log->begun[log->newest].len);
    if (voice == VOICE_GAUNTLET && log->bytes.len && log->bytes.data[log->bytes.len - 1] != '\n')
        keep(log, voice, "\n", 1);
    keep(log, voice, bytes, len);
}

void dialogue_log_prompt(struct buf *out, const struct dialogue_log *log)
{
    const struct buf *begun = &log->begun[log->newest];
    stand_ins_from_bytes(out, buf_text(begun), begun->len, false);
}

static void add_voice(struct buf *out, enum voice voice, const char *bytes, size_t len)
{
    static const enum tone tones[] = {[VOICE_OUT] = TONE_PLAIN,
                                      [VOICE_ERR] = TONE_WARN,
                                      [VOICE_USER] = TONE_INFO,
                                      [VOICE_GAUNTLET] = TONE_FAINT};
    struct buf text = {0};
    stand_ins_from_bytes(&text, bytes, len, false);
    for (const char *at = buf_text(&text); *at;) {
        size_t plain = strcspn(at, "\n\t");
        size_t blank = strspn(at + plain, "\n\t");
        style_printf(out, (struct style){.colour = true}, tones[voice], "%.*s", (int)plain, at);
        buf_add(out, at + plain, blank);
        at += plain + blank;
    }
    buf_free(&text);
}

/* The least that the byte adds to a row. */
static size_t columns_of(char byte)
{
    bool is_spelled = (unsigned char)byte < ' ' && !strchr("\t\n\r", byte ? byte : ' ');
    return is_spelled ? strlen("\\x00") : (byte & 0xc0) != 0x80;
}

static size_t tail_start(const struct dialogue_log *log, size_t lines, size_t columns)
{
    const char *text = buf_text(&log->bytes);
    size_t bytes = columns * UTF8_LONGEST;
    size_t least = log->bytes.len > bytes ? log->bytes.len - bytes : 0;
    size_t at = log->bytes.len;
    for (size_t ends = 0, filled = 0; at > least && filled < columns; at--) {
        if (text[at - 1] == '\n' && ends++ == lines)
            break;
        filled += columns_of(text[at - 1]);
    }
    return at;
}

void dialogue_log_tail(struct buf *out, const struct dialogue_log *log, size_t lines,
                       size_t columns, bool with_prompt)
{
    const char *voices = buf_text(&log->voices);
    size_t start = tail_start(log, lines, columns);
    if (start > 0 || log->has_dropped)
        style_printf(out, (struct style){.colour = true}, TONE_FAINT,
                     "(What came before this is not kept.)\n");
    for (size_t at = start, end = at; at < log->bytes.len; at = end) {
        while (end < log->bytes.len && voices[end] == voices[at])
            end++;
        add_voice(out, (enum voice)voices[at], log->bytes.data + at, end - at);
    }
    const struct buf *first = &log->begun[older(log)];
    const struct buf *last = &log->begun[log->newest];
    add_voice(out, older(log), buf_text(first), first->len);
    add_voice(out, log->newest, buf_text(last), with_prompt ? last->len : 0);
    if (out->len && out->data[out->len - 1] != '\n')
        buf_putc(out, '\n');
}

void dialogue_log_clear(struct dialogue_log *log)
{
    buf_free(&log->bytes);
    buf_free(&log->voices);
    buf_free(&log->begun[VOICE_OUT]);
    buf_free(&log->begun[VOICE_ERR]);
    *log = (struct dialogue_log){.version = log->version + 1};
}
