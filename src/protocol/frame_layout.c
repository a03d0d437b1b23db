#include "protocol/frame_layout.h"

#include <limits.h>

#include "base/alloc.h"

#define NONE LAYOUT_NONE

static const struct frame_layout layouts[] = {
    {10, 3439, {176, 24, NONE}, {24, 32, 96, 352}, {104, 40, 120, NONE, 16, NONE, 32, 56, 64}, 48},
    {11, 3495, {152, 56, 8}, {48, 32, 56, 72}, {112, 72, 136, 184, 56, 76, 68, 24, 32}, 48},
    {12, 3531, {136, 56, 0}, {8, 0, 56, 72}, {112, 68, 136, 192, 52, 72, 64, 24, 32}, 40},
    {13, 3571, {152, 72, NONE}, {8, 0, 56, 72}, {112, 68, 136, 200, 52, 72, 64, 24, 32}, 40},
    {14, 3627, {152, 72, NONE}, {8, 0, 56, 80}, {112, 68, 136, 208, 52, 72, 64, 24, 32}, 40},
    {15, 3666, {176, 72, NONE}, {8, 0, 56, 80}, {112, 68, 136, 208, 52, 72, 64, 24, 32}, 40},
};

const struct frame_layout *frame_layout_of(int minor)
{
    for (size_t i = 0; i < ARRAY_LEN(layouts); i++)
        if (layouts[i].minor == minor)
            return &layouts[i];
    return NULL;
}

/* In Python 3.10 an entry is a length in bytes, and a change of line. */
static int64_t line_by_pairs(const uint8_t *table, size_t len, int64_t line, uint64_t index)
{
    uint64_t covered = 0;
    for (size_t at = 0; at + 1 < len; at += 2) {
        int change = table[at + 1] - (table[at + 1] > INT8_MAX ? UINT8_MAX + 1 : 0);
        line += change == INT8_MIN ? 0 : change;
        if ((covered += table[at]) > index * INSTRUCTION_SIZE)
            return line;
    }
    return 0;
}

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

/* Later, an entry starts with a byte that has its top bit set, a form, and a length less one. */
static int64_t line_by_locations(const uint8_t *table, size_t len, int64_t line, uint64_t index)
{
    enum { FORM_ONE_LINE = 10, FORM_NO_COLUMNS = 13, FORM_LONG = 14, FORM_NONE = 15 };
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
    return covered > index ? line : 0;
}

int python_line_in_table(const struct frame_layout *layout, const uint8_t *table, size_t len,
                         int first_line, uint64_t index)
{
    int64_t line =
        (layout->minor == 10 ? line_by_pairs : line_by_locations)(table, len, first_line, index);
    return line > 0 && line <= INT_MAX ? (int)line : 0;
}
