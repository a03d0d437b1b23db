/* Where each version of CPython keeps what the observer and the supervisor read of it. With these
 * figures Gauntlet needs no headers of the interpreter that it watches. They are those of a 64-bit
 * release build with the GIL, which do not change within a version. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A version lacks the field. */
#define LAYOUT_NONE UINT16_MAX
/* Offsets that no version has changed. */
enum { LAYOUT_THREAD_NEWER = 0, LAYOUT_OBJECT_SIZE = 16, LAYOUT_BYTES_DATA = 32 };
/* From Python 3.14 on, the low bits of a frame's pointers say whether it counts as a reference, or
 * that it is a number. */
#define LAYOUT_POINTER_TAGS ((uintptr_t)3)
#define INSTRUCTION_SIZE 2

/* Offsets in bytes. A `frame` is the interpreter's own record, which from Python 3.11 on is apart
 * from the frame `object` that Python code sees. */
struct frame_layout {
    int minor;
    int magic; /* the number of its bytecode, which a pre-release may not have yet */
    struct {
        uint16_t id;
        uint16_t frame;
        uint16_t frame_second_step;
    } thread;
    struct {
        uint16_t previous;
        uint16_t code;
        uint16_t instruction; /* a pointer; in Python 3.10, an index */
        uint16_t variables;
    } frame;
    struct {
        uint16_t filename;
        uint16_t first_line;
        uint16_t line_table;
        uint16_t instructions;
        uint16_t argument_count;
        uint16_t variable_count;
        uint16_t stack_size;
        uint16_t constants;
        uint16_t names;
    } code;
    uint16_t ascii_text; /* in a str that has no other characters */
};

/* For Python 3.`minor`; NULL if it is not known. */
const struct frame_layout *frame_layout_of(int minor);

/* The line of the instruction at `index`, by a code object's table of lines; 0 if it has none. */
int python_line_in_table(const struct frame_layout *layout, const uint8_t *table, size_t len,
                         int first_line, uint64_t index);
