/* Any bytes as the seccomp filter that a target loads, which the supervisor runs a copy of. */
#include "fuzz.h"

#include "layers/seccomp/filter_action.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct seccomp_data call;
    if (size < sizeof call + sizeof(struct sock_filter))
        return 0;
    memcpy(&call, data, sizeof call);
    size_t length = (size - sizeof call) / sizeof(struct sock_filter);
    struct filter_chain filter = {xcalloc(length, sizeof *filter.program), length, NULL};
    memcpy(filter.program, data + sizeof call, length * sizeof *filter.program);
    struct filter_chain twice = {filter.program, length, &filter};
    REQUIRE(filter_action(&twice, &call) == filter_action(&filter, &call));
    free(filter.program);
    return 0;
}
