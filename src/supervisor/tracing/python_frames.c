#include "supervisor/tracing/python_frames.h"

#include <stdlib.h>
#include <string.h>

#include "os/remote.h"
#include "supervisor/tracing/registers.h"

/* The memory is the snippet's, so every walk is bounded. */
#define THREAD_LIMIT 256
#define FRAME_LIMIT 2000
#define TABLE_LIMIT (16 * MIB)
#define POINTER_TAGS 7U
#define INSTRUCTION_SIZE 2
/* An ASCII string has its length where bytes have theirs, and from Python 3.12 its text here. */
#define STRING_HEADER 40

/* An entry starts with a byte that has its top bit set, a form, and a length less one. */
enum { FORM_ONE_LINE = 10, FORM_NO_COLUMNS = 13, FORM_LONG = 14, FORM_NONE = 15 };

static int64_t signed_varint(const uint8_t *bytes, size_t len)
{
    uint32_t value = 0;
    for (size_t i = 0; i < len && i < 5; i++) {
        value |= (bytes[i] & 63U) << (6 * i);
        if (!(bytes[i] & 64))
            break;
    }
    return value & 1 ? -(int64_t)(value >> 1) : (int64_t)(value >> 1);
}

int line_in_table(const uint8_t *table, size_t len, int first_line, uint64_t index)
{
    int64_t line = first_line;
    uint64_t covered = 0;
    for (size_t at = 0; at < len && covered <= index; at++) {
        if (!(table[at] & 128))
            continue;
        int form = table[at] >> 3 & 15;
        if (form == FORM_NO_COLUMNS || form == FORM_LONG)
            line += signed_varint(table + at + 1, len - at - 1);
        else if (form >= FORM_ONE_LINE && form != FORM_NONE)
            line += form - FORM_ONE_LINE;
        covered += (table[at] & 7U) + 1;
    }
    return covered > index && line > 0 && line <= INT_MAX ? (int)line : 0;
}

static int line_of_frame(const struct frame_layout *layout, pid_t tid, uint64_t frame,
                         uint64_t code)
{
    uint64_t instruction = remote_pointer(tid, frame + layout->frame_instruction);
    uint64_t bytes = remote_pointer(tid, code + layout->code_line_table);
    uint64_t len = remote_pointer(tid, bytes + layout->bytes_size);
    int first_line;
    if (len == 0 || len > TABLE_LIMIT ||
        !remote_read(tid, code + layout->code_first_line, &first_line, sizeof first_line))
        return 0;
    uint8_t *table = xcalloc(len, 1);
    uint64_t index = (instruction - code - layout->code_instructions) / INSTRUCTION_SIZE;
    int line = remote_read(tid, bytes + layout->bytes_data, table, len)
                   ? line_in_table(table, len, first_line, index)
                   : 0;
    free(table);
    return line;
}

static uint64_t find_thread(const struct frame_layout *layout, pid_t tid)
{
    uint64_t pointer = registers_thread_pointer(tid);
    uint64_t thread = layout->main_thread;
    for (int i = 0; pointer && thread && i < THREAD_LIMIT; i++) {
        if (remote_pointer(tid, thread + layout->thread_id) == pointer + layout->thread_id_bias)
            return thread;
        thread = remote_pointer(tid, thread + layout->thread_newer);
    }
    return pointer ? 0 : thread;
}

static uint64_t innermost_frame(const struct frame_layout *layout, pid_t tid)
{
    uint64_t thread = find_thread(layout, tid);
    uint64_t frame = thread ? remote_pointer(tid, thread + layout->thread_frame) : 0;
    if (frame && layout->cframe_frame != UINT32_MAX)
        frame = remote_pointer(tid, frame + layout->cframe_frame);
    return frame;
}

static uint64_t code_of_frame(const struct frame_layout *layout, pid_t tid, uint64_t frame)
{
    return remote_pointer(tid, frame + layout->frame_code) & ~(uint64_t)POINTER_TAGS;
}

bool thread_is_in_module(const struct frame_layout *layout, pid_t tid, const char *name)
{
    uint64_t frame = innermost_frame(layout, tid);
    for (int i = 0; frame && i < FRAME_LIMIT; i++) {
        uint64_t code = code_of_frame(layout, tid, frame);
        uint64_t file = remote_pointer(tid, code + layout->code_filename);
        uint64_t len = remote_pointer(tid, file + layout->bytes_size);
        char text[PATH_MAX];
        if (len <= sizeof text && remote_read(tid, file + STRING_HEADER, text, len) &&
            memmem(text, len, name, strlen(name)))
            return true;
        frame = remote_pointer(tid, frame + layout->frame_previous);
    }
    return false;
}

struct whereabouts whereabouts_of_thread(const struct frame_layout *layout, pid_t tid,
                                         bool past_imports)
{
    struct whereabouts where = {0};
    uint64_t frame = innermost_frame(layout, tid);
    for (int i = 0; frame && i < FRAME_LIMIT; i++) {
        uint64_t code = code_of_frame(layout, tid, frame);
        where.importing |= code == layout->importer;
        if (where.importing && !past_imports)
            break;
        if (remote_pointer(tid, code + layout->code_filename) == layout->filename) {
            where.line = line_of_frame(layout, tid, frame, code);
            where.in_snippet = i == 0;
            break;
        }
        frame = remote_pointer(tid, frame + layout->frame_previous);
    }
    return where;
}
