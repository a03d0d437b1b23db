#include "render/result/trace_text.h"

#include "base/text.h"

static const enum tone tones[TRACE_KIND_COUNT] = {
    [TRACE_CALL] = TONE_PLAIN,   [TRACE_IMPORT] = TONE_PLAIN, [TRACE_AUDIT] = TONE_INFO,
    [TRACE_EXPOSURE] = TONE_BAD, [TRACE_LIMIT] = TONE_WARN,   [TRACE_SYSCALL] = TONE_INFO,
    [TRACE_EVENT] = TONE_WARN,   [TRACE_BREACH] = TONE_BAD,
};

void text_trace_entry(struct buf *out, struct style style, const struct trace_entry *entry)
{
    if (entry->line)
        style_printf(out, style, TONE_FAINT, "%6d  ", entry->line);
    else
        style_printf(out, style, TONE_FAINT, "%6s  ", "-");
    style_printf(out, style, tones[entry->kind], "%-10s", trace_kind_names[entry->kind]);
    style_printf(out, style, TONE_PLAIN, "%s", entry->detail);
    if (entry->count > 1)
        style_printf(out, style, TONE_FAINT, "  (%u times)", entry->count);
    if (entry->folded)
        style_printf(out, style, TONE_FAINT, "  (+%u system call%s)", entry->folded,
                     text_plural(entry->folded));
    buf_putc(out, '\n');
}

void text_trace(struct buf *out, struct style style, const struct trace *trace)
{
    if (!trace->recorded)
        return;
    style_printf(out, style, TONE_STRONG, "trace:%s\n", trace->count ? "" : " nothing to show");
    if (trace->count)
        style_printf(out, style, TONE_FAINT, "%6s  %-10s%s\n", "line", "kind", "what");
    for (size_t i = 0; i < trace->count; i++)
        text_trace_entry(out, style, &trace->entries[i]);
}
