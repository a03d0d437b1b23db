/* What someone else's seccomp filter makes of a call. The kernel applies the filter, and tells a
 * tracer nothing of what it decided; so the supervisor works that out from a copy. */
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdint.h>

/* A filter, and those that were loaded before it. */
struct filter_chain {
    struct sock_filter *program;
    size_t length;
    const struct filter_chain *earlier;
};

/* The SECCOMP_RET_ value, with its data, that prevails. A program that the kernel would not have
 * loaded allows the call. */
uint32_t filter_action(const struct filter_chain *chain, const struct seccomp_data *call);
