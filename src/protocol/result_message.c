/* The struct goes as it lies in memory, then each block that it points to, after its size. One walk
 * serves both directions, so that they cannot disagree. */
#include "protocol/result_message.h"

#include <string.h>

#include "base/text.h"

struct transfer {
    struct buf *out; /* NULL when unpacking */
    const char *in;
    size_t left;
    bool cut_short;
};

static const char *take(struct transfer *transfer, size_t size)
{
    transfer->cut_short |= size > transfer->left;
    if (transfer->cut_short)
        return NULL;
    transfer->in += size;
    transfer->left -= size;
    return transfer->in - size;
}

/* Returns the block: the one given when packing, a new one when unpacking. NULL stays NULL. */
static void *move_block(struct transfer *transfer, void *block, size_t size)
{
    if (block && transfer->out) {
        buf_add(transfer->out, &size, sizeof size);
        buf_add(transfer->out, block, size);
    } else if (block) {
        const char *bytes = take(transfer, sizeof size);
        if (bytes)
            memcpy(&size, bytes, sizeof size);
        bytes = take(transfer, size);
        block = bytes ? xmemdup(bytes, size) : NULL;
    }
    return block;
}

static void move_text(struct transfer *transfer, char **text)
{
    if (!transfer->out) {
        *text = move_block(transfer, *text, 0);
    } else if (*text) {
        struct buf valid = {0};
        utf8_repair(&valid, *text, strlen(*text));
        move_block(transfer, valid.data, valid.len);
        buf_free(&valid);
    }
}

static void move_stream(struct transfer *transfer, struct buf *stream)
{
    stream->data = move_block(transfer, stream->data, stream->len);
    stream->capacity = stream->len;
}

/* A new array gets the spare capacity that ARRAY_PUSH counts on. */
static void *move_array(struct transfer *transfer, void *items, size_t *count, size_t size)
{
    items = move_block(transfer, items, *count * size);
    *count = items ? *count : 0;
    return items && !transfer->out ? xrealloc(items, 2 * *count * size) : items;
}

static void move_contents(struct transfer *transfer, struct result *result)
{
    result->events =
        move_array(transfer, result->events, &result->event_count, sizeof(struct event));
    result->breaches =
        move_array(transfer, result->breaches, &result->breach_count, sizeof(struct breach));
    result->notes = move_array(transfer, result->notes, &result->note_count, sizeof(struct note));
    for (size_t i = 0; i < result->event_count; i++) {
        move_text(transfer, &result->events[i].detail);
        move_text(transfer, &result->events[i].script_file);
    }
    for (size_t i = 0; i < result->breach_count; i++)
        move_text(transfer, &result->breaches[i].detail);
    for (size_t i = 0; i < result->note_count; i++) {
        move_text(transfer, &result->notes[i].detail);
        move_text(transfer, &result->notes[i].path);
        move_text(transfer, &result->notes[i].object);
    }
    struct trace *trace = &result->trace;
    trace->entries = move_array(transfer, trace->entries, &trace->count, sizeof *trace->entries);
    for (size_t i = 0; i < trace->count; i++)
        move_text(transfer, &trace->entries[i].detail);
    move_text(transfer, &result->syntax_error.message);
    move_text(transfer, &result->profile);
    move_text(transfer, &result->rules);
    move_text(transfer, &result->profile_file);
    move_text(transfer, &result->rules_file);
    move_text(transfer, &result->python);
    move_text(transfer, &result->answer);
    move_stream(transfer, &result->out);
    move_stream(transfer, &result->err);
}

void result_pack(struct buf *out, const struct result *result)
{
    struct result shallow = *result;
    buf_add(out, result, sizeof *result);
    move_contents(&(struct transfer){.out = out}, &shallow);
}

bool result_unpack(const struct buf *bytes, struct result *result, struct error *error)
{
    struct transfer transfer = {.in = bytes->data, .left = bytes->len};
    const char *whole = take(&transfer, sizeof *result);
    *result = (struct result){0};
    if (whole)
        memcpy(result, whole, sizeof *result);
    move_contents(&transfer, result);
    if (transfer.cut_short)
        result_free(result);
    return !transfer.cut_short || FAIL(error, "a supervisor's result was cut short");
}

void result_copy(struct result *to, const struct result *from)
{
    struct buf bytes = {0};
    result_pack(&bytes, from);
    result_unpack(&bytes, to, IGNORE_ERROR);
    buf_free(&bytes);
}
