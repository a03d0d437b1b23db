#include "layers/seccomp/filter_action.h"

#include <stdbool.h>
#include <string.h>

struct machine {
    uint32_t a;
    uint32_t x;
    uint32_t memory[BPF_MEMWORDS];
};

static uint32_t load(const struct machine *machine, const struct sock_filter *step,
                     const struct seccomp_data *call)
{
    uint32_t word = 0;
    switch (BPF_MODE(step->code)) {
    case BPF_ABS:
        if (step->k <= sizeof *call - sizeof word)
            memcpy(&word, (const char *)call + step->k, sizeof word);
        return word;
    case BPF_MEM:
        return machine->memory[step->k % BPF_MEMWORDS];
    case BPF_LEN:
        return sizeof *call;
    default:
        return step->k;
    }
}

static uint32_t calculate(unsigned operation, uint32_t a, uint32_t operand)
{
    switch (operation) {
    case BPF_ADD:
        return a + operand;
    case BPF_SUB:
        return a - operand;
    case BPF_MUL:
        return a * operand;
    case BPF_DIV:
        return operand ? a / operand : 0;
    case BPF_OR:
        return a | operand;
    case BPF_AND:
        return a & operand;
    case BPF_XOR:
        return a ^ operand;
    case BPF_LSH:
        return a << operand % 32;
    case BPF_RSH:
        return a >> operand % 32;
    default:
        return 0U - a;
    }
}

static uint32_t jump(const struct sock_filter *step, uint32_t a, uint32_t operand)
{
    unsigned test = BPF_OP(step->code);
    if (test == BPF_JA)
        return step->k;
    bool holds = test == BPF_JEQ   ? a == operand
                 : test == BPF_JGT ? a > operand
                 : test == BPF_JGE ? a >= operand
                                   : (a & operand) != 0;
    return holds ? step->jt : step->jf;
}

/* Jumps go forward only, so it ends. */
static uint32_t run_program(const struct filter_chain *filter, const struct seccomp_data *call)
{
    struct machine machine = {0};
    for (uint64_t at = 0; at < filter->length; at++) {
        const struct sock_filter *step = &filter->program[at];
        uint32_t operand = BPF_SRC(step->code) == BPF_X ? machine.x : step->k;
        switch (BPF_CLASS(step->code)) {
        case BPF_LD:
            machine.a = load(&machine, step, call);
            break;
        case BPF_LDX:
            machine.x = load(&machine, step, call);
            break;
        case BPF_ST:
        case BPF_STX:
            machine.memory[step->k % BPF_MEMWORDS] = step->code == BPF_ST ? machine.a : machine.x;
            break;
        case BPF_ALU:
            if (BPF_OP(step->code) == BPF_DIV && operand == 0)
                return SECCOMP_RET_KILL_THREAD;
            machine.a = calculate(BPF_OP(step->code), machine.a, operand);
            break;
        case BPF_JMP:
            at += jump(step, machine.a, operand);
            break;
        case BPF_RET:
            return BPF_RVAL(step->code) == BPF_A ? machine.a : step->k;
        default:
            machine.a = machine.x = BPF_MISCOP(step->code) == BPF_TAX ? machine.a : machine.x;
        }
    }
    return SECCOMP_RET_ALLOW;
}

uint32_t filter_action(const struct filter_chain *chain, const struct seccomp_data *call)
{
    uint32_t strictest = SECCOMP_RET_ALLOW;
    for (; chain; chain = chain->earlier) {
        uint32_t action = run_program(chain, call);
        if ((int32_t)(action & SECCOMP_RET_ACTION_FULL) <
            (int32_t)(strictest & SECCOMP_RET_ACTION_FULL))
            strictest = action;
    }
    return strictest;
}
