#include "supervisor/tracing/registers.h"

#include <elf.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

/* Set in the numbers of x32's calls, which claim to be x86_64's. */
#define X32_BIT 0x40000000U

static bool syscall_info(pid_t tid, int op, struct __ptrace_syscall_info *info)
{
    *info = (struct __ptrace_syscall_info){0};
    return ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof *info, info) > 0 && info->op == op;
}

bool registers_call(pid_t tid, struct call *call)
{
    struct __ptrace_syscall_info info;
    /* The two kinds of stop give the number and the arguments in the same places. */
    if (!syscall_info(tid, PTRACE_SYSCALL_INFO_SECCOMP, &info) &&
        info.op != PTRACE_SYSCALL_INFO_ENTRY)
        return false;
    bool native = info.arch == seccomp_arch_native() && (uint32_t)info.seccomp.nr < X32_BIT;
    call->number = native ? (int)info.seccomp.nr : -1;
    memcpy(call->args, info.seccomp.args, sizeof call->args);
    return true;
}

bool registers_filter_data(pid_t tid, struct seccomp_data *data)
{
    struct __ptrace_syscall_info info;
    bool ok = syscall_info(tid, PTRACE_SYSCALL_INFO_ENTRY, &info);
    *data = (struct seccomp_data){.nr = (int)info.entry.nr,
                                  .arch = info.arch,
                                  .instruction_pointer = info.instruction_pointer};
    memcpy(data->args, info.entry.args, sizeof data->args);
    return ok;
}

bool registers_result(pid_t tid, int64_t *result)
{
    struct __ptrace_syscall_info info;
    bool ok = syscall_info(tid, PTRACE_SYSCALL_INFO_EXIT, &info);
    *result = info.exit.rval;
    return ok;
}

static bool transfer(enum __ptrace_request request, pid_t tid, long set, void *data, size_t size)
{
    struct iovec vector = {data, size};
    return ptrace(request, tid, set, &vector) == 0;
}

#if defined(__x86_64__)

#define STACK_POINTER rsp

static bool skip_call(pid_t tid, struct user_regs_struct *registers, int64_t result)
{
    (void)tid;
    registers->orig_rax = (unsigned long long)-1;
    registers->rax = (unsigned long long)result;
    return true;
}

static int call_in(const struct user_regs_struct *registers)
{
    return (int)registers->orig_rax;
}

static bool put_call(pid_t tid, struct user_regs_struct *registers, int number)
{
    (void)tid;
    registers->orig_rax = (unsigned long long)number;
    return true;
}

static void put_argument(struct user_regs_struct *registers, int position, uint64_t value,
                         bool after)
{
    (void)after;
    unsigned long long *const arguments[] = {&registers->rdi, &registers->rsi, &registers->rdx,
                                             &registers->r10, &registers->r8,  &registers->r9};
    *arguments[position] = value;
}

static struct call pass_breakpoint(struct user_regs_struct *registers)
{
    return (struct call){.args = {registers->rdi, registers->rsi, registers->rdx, registers->r10}};
}

uint64_t registers_thread_pointer(pid_t tid)
{
    struct user_regs_struct registers = {0};
    transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers);
    return registers.fs_base;
}

#elif defined(__aarch64__)

#define STACK_POINTER sp

static bool skip_call(pid_t tid, struct user_regs_struct *registers, int64_t result)
{
    int none = -1;
    registers->regs[0] = (unsigned long long)result;
    return transfer(PTRACE_SETREGSET, tid, NT_ARM_SYSTEM_CALL, &none, sizeof none);
}

static int call_in(const struct user_regs_struct *registers)
{
    return (int)registers->regs[8];
}

static bool put_call(pid_t tid, struct user_regs_struct *registers, int number)
{
    registers->regs[8] = (unsigned long long)number;
    return transfer(PTRACE_SETREGSET, tid, NT_ARM_SYSTEM_CALL, &number, sizeof number);
}

static void put_argument(struct user_regs_struct *registers, int position, uint64_t value,
                         bool after)
{
    if (position > 0 || !after)
        registers->regs[position] = value;
}

static struct call pass_breakpoint(struct user_regs_struct *registers)
{
    registers->pc += sizeof(uint32_t);
    return (struct call){
        .args = {registers->regs[0], registers->regs[1], registers->regs[2], registers->regs[3]}};
}

uint64_t registers_thread_pointer(pid_t tid)
{
    uint64_t pointer = 0;
    transfer(PTRACE_GETREGSET, tid, NT_ARM_TLS, &pointer, sizeof pointer);
    return pointer;
}

#else
#error "Gauntlet runs on x86_64 and aarch64"
#endif

void registers_answer(pid_t tid, int64_t result)
{
    struct user_regs_struct registers = {0};
    if (!transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers) ||
        !skip_call(tid, &registers, result) ||
        !transfer(PTRACE_SETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers))
        kill(tid, SIGKILL);
}

int registers_latest_call(pid_t tid)
{
    struct user_regs_struct registers = {0};
    return transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers)
               ? call_in(&registers)
               : -1;
}

void registers_set_call(pid_t tid, int number)
{
    struct user_regs_struct registers = {0};
    if (transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers) &&
        put_call(tid, &registers, number))
        transfer(PTRACE_SETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers);
}

bool registers_breakpoint(pid_t tid, uint64_t mark, struct call *call)
{
    struct user_regs_struct registers = {0};
    if (!transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers))
        return false;
    struct call found = pass_breakpoint(&registers);
    if (found.args[0] != mark)
        return false;
    *call = found;
    return transfer(PTRACE_SETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers);
}

void registers_set_argument(pid_t tid, int position, uint64_t value, bool after)
{
    struct user_regs_struct registers = {0};
    if (!transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers))
        return;
    put_argument(&registers, position, value, after);
    transfer(PTRACE_SETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers);
}

uint64_t registers_stack_pointer(pid_t tid)
{
    struct __ptrace_syscall_info info;
    syscall_info(tid, PTRACE_SYSCALL_INFO_SECCOMP, &info);
    return info.stack_pointer;
}

bool registers_set_stack_pointer(pid_t tid, uint64_t pointer)
{
    struct user_regs_struct registers = {0};
    if (!transfer(PTRACE_GETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers))
        return false;
    registers.STACK_POINTER = pointer;
    return transfer(PTRACE_SETREGSET, tid, NT_PRSTATUS, &registers, sizeof registers);
}
