/* The registers of a stopped tracee: all that differs between x86_64 and aarch64. */
#pragma once

#include <linux/seccomp.h>

#include "layers/seccomp/calls.h"

/* At a seccomp stop, or the stop before it. False if the thread has been killed. */
bool registers_call(pid_t tid, struct call *call);
/* At the stop before a call: that call as a filter sees it. */
bool registers_filter_data(pid_t tid, struct seccomp_data *data);
/* At a SIGTRAP: whether it is a breakpoint with this mark as its first argument. If so, `call` has
 * the arguments, and the thread will go on after it. */
bool registers_breakpoint(pid_t tid, uint64_t mark, struct call *call);
/* At the stop after a call: its result, or a negative errno. */
bool registers_result(pid_t tid, int64_t *result);
/* At a seccomp stop: the call is not made, and gives this. If that fails, kills the thread. */
void registers_answer(pid_t tid, int64_t result);
/* At either stop. `after` the call, the register that holds its result is left alone. */
void registers_set_argument(pid_t tid, int position, uint64_t value, bool after);
/* The number of the call that a thread was in when it was stopped. */
int registers_latest_call(pid_t tid);
/* At the stop before a call: makes this one in its place. Every filter then judges the new one. */
void registers_set_call(pid_t tid, int number);
uint64_t registers_stack_pointer(pid_t tid);
bool registers_set_stack_pointer(pid_t tid, uint64_t pointer);
/* 0 if the thread is not stopped. */
uint64_t registers_thread_pointer(pid_t tid);
