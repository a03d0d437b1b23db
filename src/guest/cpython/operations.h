/* The instructions that the observer has to tell apart, whatever number a version gives them. */
#pragma once

enum operation {
    OP_OTHER,
    OP_EXTENDED_ARG,
    OP_CALL,
    OP_CALL_KW,
    OP_CALL_FUNCTION_EX,
    OP_KW_NAMES,    /* Python 3.11 and 3.12 */
    OP_CALL_METHOD, /* Python 3.10, in which no other call has a slot for `self` */
    OP_IMPORT_NAME,
    OP_POP_TOP,
    OP_LOAD_CONST,
    OP_RETURN_CONST,
    OP_RETURN_VALUE,
    OP_STORE,
    OP_RAISE,
    OP_PRINT_EXPR,     /* Python 3.10 and 3.11 */
    OP_CALL_INTRINSIC, /* with one operand */
    /* The rest are known only where stack_depths needs them. */
    OP_RETURN_GENERATOR,
    OP_RERAISE,
    OP_BRANCH,
    OP_JUMP_FORWARD,
    OP_JUMP_BACKWARD,
};

/* In the running interpreter. */
enum operation operation_of(unsigned char opcode);
/* The whole argument of the instruction at this offset, in bytes. */
int operation_argument(const unsigned char *instructions, int offset);
/* Which of its code's names it loads, as a variable or an attribute; -1 if it loads none. */
int operation_name_index(const unsigned char *instructions, int offset);
