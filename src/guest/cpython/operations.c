#include "guest/cpython/operations.h"

#include "guest/cpython/cpython.h"

#define OLDEST 10

/* From each version's `opcode.opmap`. */
/* clang-format off */
static const unsigned char operations[][UINT8_MAX + 1] = {
    [10 - OLDEST] = {
        [1] = OP_POP_TOP, [60] = OP_STORE, [70] = OP_PRINT_EXPR, [83] = OP_RETURN_VALUE,
        [90] = OP_STORE, [95] = OP_STORE, [97] = OP_STORE, [100] = OP_LOAD_CONST,
        [108] = OP_IMPORT_NAME, [125] = OP_STORE, [130] = OP_RAISE, [131] = OP_CALL,
        [137] = OP_STORE, [141] = OP_CALL_KW, [142] = OP_CALL_FUNCTION_EX, [144] = OP_EXTENDED_ARG,
        [161] = OP_CALL_METHOD,
    },
    [11 - OLDEST] = {
        [1] = OP_POP_TOP, [60] = OP_STORE, [70] = OP_PRINT_EXPR, [83] = OP_RETURN_VALUE,
        [90] = OP_STORE, [95] = OP_STORE, [97] = OP_STORE, [100] = OP_LOAD_CONST,
        [108] = OP_IMPORT_NAME, [125] = OP_STORE, [130] = OP_RAISE, [138] = OP_STORE,
        [142] = OP_CALL_FUNCTION_EX, [144] = OP_EXTENDED_ARG, [171] = OP_CALL, [172] = OP_KW_NAMES,
    },
    [12 - OLDEST] = {
        [1] = OP_POP_TOP, [60] = OP_STORE, [75] = OP_RETURN_GENERATOR, [83] = OP_RETURN_VALUE,
        [90] = OP_STORE, [93] = OP_BRANCH, [95] = OP_STORE, [97] = OP_STORE, [100] = OP_LOAD_CONST,
        [108] = OP_IMPORT_NAME, [110] = OP_JUMP_FORWARD, [114] = OP_BRANCH, [115] = OP_BRANCH,
        [119] = OP_RERAISE, [121] = OP_RETURN_CONST, [123] = OP_BRANCH, [125] = OP_STORE,
        [128] = OP_BRANCH, [129] = OP_BRANCH, [130] = OP_RAISE, [134] = OP_JUMP_BACKWARD,
        [138] = OP_STORE, [140] = OP_JUMP_BACKWARD, [142] = OP_CALL_FUNCTION_EX,
        [144] = OP_EXTENDED_ARG, [171] = OP_CALL, [172] = OP_KW_NAMES, [173] = OP_CALL_INTRINSIC,
    },
    [13 - OLDEST] = {
        [32] = OP_POP_TOP, [35] = OP_RETURN_GENERATOR, [36] = OP_RETURN_VALUE, [39] = OP_STORE,
        [53] = OP_CALL, [54] = OP_CALL_FUNCTION_EX, [55] = OP_CALL_INTRINSIC, [57] = OP_CALL_KW,
        [71] = OP_EXTENDED_ARG, [72] = OP_BRANCH, [75] = OP_IMPORT_NAME, [77] = OP_JUMP_BACKWARD,
        [78] = OP_JUMP_BACKWARD, [79] = OP_JUMP_FORWARD, [83] = OP_LOAD_CONST, [97] = OP_BRANCH,
        [98] = OP_BRANCH, [99] = OP_BRANCH, [100] = OP_BRANCH, [101] = OP_RAISE, [102] = OP_RERAISE,
        [103] = OP_RETURN_CONST, [104] = OP_BRANCH, [108] = OP_STORE, [109] = OP_STORE,
        [110] = OP_STORE, [111] = OP_STORE, [112] = OP_STORE, [113] = OP_STORE, [114] = OP_STORE,
    },
    [14 - OLDEST] = {
        [4] = OP_CALL_FUNCTION_EX, [31] = OP_POP_TOP, [35] = OP_RETURN_VALUE, [38] = OP_STORE,
        [52] = OP_CALL, [53] = OP_CALL_INTRINSIC, [55] = OP_CALL_KW, [69] = OP_EXTENDED_ARG,
        [73] = OP_IMPORT_NAME, [81] = OP_LOAD_CONST, [82] = OP_LOAD_CONST, [104] = OP_RAISE,
        [110] = OP_STORE, [111] = OP_STORE, [112] = OP_STORE, [113] = OP_STORE, [114] = OP_STORE,
        [115] = OP_STORE, [116] = OP_STORE,
    },
    [15 - OLDEST] = {
        [4] = OP_CALL_FUNCTION_EX, [29] = OP_POP_TOP, [33] = OP_RETURN_VALUE, [36] = OP_STORE,
        [50] = OP_CALL, [51] = OP_CALL_INTRINSIC, [53] = OP_CALL_KW, [67] = OP_EXTENDED_ARG,
        [72] = OP_IMPORT_NAME, [80] = OP_LOAD_CONST, [81] = OP_LOAD_CONST, [103] = OP_RAISE,
        [109] = OP_STORE, [110] = OP_STORE, [111] = OP_STORE, [112] = OP_STORE, [113] = OP_STORE,
        [114] = OP_STORE, [115] = OP_STORE,
    },
};
/* clang-format on */

/* The instructions that load something by one of the code's names. From some version on, the low
 * bit of the argument is a flag. */
static const struct {
    unsigned char name, global, attribute, method;
} loads[] = {
    [10 - OLDEST] = {101, 116, 106, 160}, [11 - OLDEST] = {101, 116, 106, 160},
    [12 - OLDEST] = {101, 116, 106, 106}, [13 - OLDEST] = {92, 91, 82, 82},
    [14 - OLDEST] = {93, 92, 80, 80},     [15 - OLDEST] = {92, 91, 79, 79},
};

enum operation operation_of(unsigned char opcode)
{
    return operations[cpython->minor - OLDEST][opcode];
}

/* An instruction's argument has a byte in each EXTENDED_ARG before it. */
int operation_argument(const unsigned char *instructions, int offset)
{
    unsigned argument = instructions[offset + 1];
    for (int shift = CHAR_BIT; shift < 4 * CHAR_BIT; shift += CHAR_BIT) {
        if ((offset -= INSTRUCTION_SIZE) < 0 ||
            operation_of(instructions[offset]) != OP_EXTENDED_ARG)
            break;
        argument |= (unsigned)instructions[offset + 1] << shift;
    }
    return (int)argument;
}

int operation_name_index(const unsigned char *instructions, int offset)
{
    int row = cpython->minor - OLDEST;
    unsigned char opcode = instructions[offset];
    int argument = operation_argument(instructions, offset);
    if (opcode == loads[row].global)
        return argument >> (cpython->minor >= 11);
    if (opcode == loads[row].attribute || opcode == loads[row].method)
        return argument >> (cpython->minor >= 12);
    return opcode == loads[row].name ? argument : -1;
}
