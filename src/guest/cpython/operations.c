#include "guest/cpython/operations.h"

#include "guest/cpython/cpython.h"

#define OLDEST 10

/* From each version's `opcode.opmap`. */
/* clang-format off */
static const unsigned char operations[][UINT8_MAX + 1] = {
    [10 - OLDEST] = {
        [1] = OP_POP_TOP, [83] = OP_RETURN_VALUE, [100] = OP_LOAD_CONST, [108] = OP_IMPORT_NAME,
        [131] = OP_CALL, [141] = OP_CALL_KW, [142] = OP_CALL_FUNCTION_EX, [144] = OP_EXTENDED_ARG,
        [161] = OP_CALL_METHOD,
    },
    [11 - OLDEST] = {
        [1] = OP_POP_TOP, [83] = OP_RETURN_VALUE, [100] = OP_LOAD_CONST, [108] = OP_IMPORT_NAME,
        [142] = OP_CALL_FUNCTION_EX, [144] = OP_EXTENDED_ARG, [171] = OP_CALL,
        [172] = OP_KW_NAMES,
    },
    [12 - OLDEST] = {
        [1] = OP_POP_TOP, [75] = OP_RETURN_GENERATOR, [83] = OP_RETURN_VALUE, [93] = OP_BRANCH,
        [100] = OP_LOAD_CONST, [108] = OP_IMPORT_NAME, [110] = OP_JUMP_FORWARD, [114] = OP_BRANCH,
        [115] = OP_BRANCH, [119] = OP_RAISE, [121] = OP_RETURN_CONST, [123] = OP_BRANCH,
        [128] = OP_BRANCH, [129] = OP_BRANCH, [130] = OP_RAISE, [134] = OP_JUMP_BACKWARD,
        [140] = OP_JUMP_BACKWARD, [142] = OP_CALL_FUNCTION_EX, [144] = OP_EXTENDED_ARG,
        [171] = OP_CALL, [172] = OP_KW_NAMES,
    },
    [13 - OLDEST] = {
        [32] = OP_POP_TOP, [35] = OP_RETURN_GENERATOR, [36] = OP_RETURN_VALUE, [53] = OP_CALL,
        [54] = OP_CALL_FUNCTION_EX, [57] = OP_CALL_KW, [71] = OP_EXTENDED_ARG, [72] = OP_BRANCH,
        [75] = OP_IMPORT_NAME, [77] = OP_JUMP_BACKWARD, [78] = OP_JUMP_BACKWARD,
        [79] = OP_JUMP_FORWARD, [83] = OP_LOAD_CONST, [97] = OP_BRANCH, [98] = OP_BRANCH,
        [99] = OP_BRANCH, [100] = OP_BRANCH, [101] = OP_RAISE, [102] = OP_RAISE,
        [103] = OP_RETURN_CONST, [104] = OP_BRANCH,
    },
    [14 - OLDEST] = {
        [4] = OP_CALL_FUNCTION_EX, [31] = OP_POP_TOP, [35] = OP_RETURN_VALUE, [52] = OP_CALL,
        [55] = OP_CALL_KW, [69] = OP_EXTENDED_ARG, [73] = OP_IMPORT_NAME, [81] = OP_LOAD_CONST,
        [82] = OP_LOAD_CONST,
    },
    [15 - OLDEST] = {
        [4] = OP_CALL_FUNCTION_EX, [29] = OP_POP_TOP, [33] = OP_RETURN_VALUE, [50] = OP_CALL,
        [53] = OP_CALL_KW, [67] = OP_EXTENDED_ARG, [72] = OP_IMPORT_NAME, [80] = OP_LOAD_CONST,
        [81] = OP_LOAD_CONST,
    },
};
/* clang-format on */

enum operation operation_of(unsigned char opcode)
{
    return operations[cpython->minor - OLDEST][opcode];
}
