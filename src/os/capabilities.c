#include "os/capabilities.h"

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

bool capabilities_keep(uint32_t held, uint32_t inherited, struct error *error)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2] = {{held, held, inherited}};
    return syscall(SYS_capset, &header, sets) == 0 || FAIL_ERRNO(error, "cannot drop capabilities");
}
