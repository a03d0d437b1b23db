#include "engine/supervisor/site.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/parcel.h"

bool site_set_up(struct site *site, struct error *error)
{
    const struct worker_plan *plan = site->plan;
    gate_build(&site->gate, site->cell.kind, &plan->policy->rules);
    struct buf filter = {0};
    if (!gate_compile_for_server(&site->gate, &filter, error))
        return false;
    struct setup setup;
    memset(&setup, 0, sizeof setup);
    setup.cell = site->cell.kind;
    setup.landlock_abi = plan->landlock_abi;
    setup.cold = plan->cold;
    setup.single_use = plan->single_use;
    setup.filter_size = filter.len;
    if (site->cell.home.path)
        snprintf(setup.folder, sizeof setup.folder, "%s", site->cell.home.path);

    struct parcel parcel = {PARCEL_SETUP};
    buf_add(&parcel.body, &setup, sizeof setup);
    buf_add(&parcel.body, filter.data, filter.len);
    buf_puts(&parcel.body, plan->policy->encoded);
    /* If the server is gone, site_hear says why. */
    parcel_send(site->cell.socket, &parcel);
    parcel_free(&parcel);
    buf_free(&filter);
    return true;
}

bool site_hear(struct site *site, bool *lost, struct error *error)
{
    struct parcel parcel;
    if (parcel_receive(site->cell.socket, KIB, &parcel)) {
        bool warm = parcel.type == PARCEL_WARM &&
                    parcel_unpack(&parcel, &site->layout, sizeof site->layout);
        /* Once warm, it fails to fork when a run's init has been killed. */
        *lost = !warm && site->layout.main_thread;
        if (!warm)
            error_set(error, "%s", buf_text(&parcel.body));
        parcel_free(&parcel);
        return warm;
    }
    char said[600] = "";
    ssize_t len = read(site->cell.complaints, said, sizeof said - 1);
    while (len > 0 && said[len - 1] == '\n')
        said[--len] = '\0';
    /* One that fails by itself says why. */
    *lost = len <= 0 || site->layout.main_thread;
    return *lost ? FAIL(error, "the fork server was killed")
                 : FAIL(error, "Python could not start in the %s cell: %s",
                        cell_names[site->cell.kind], said);
}

bool site_accepts(const struct site *site, const struct order *order, struct error *error)
{
    unsigned kernel_off = order->off & LAYERS_KERNEL;
    if (site->cell.kind == CELL_REDUCED && kernel_off)
        return FAIL(error,
                    "%s cannot be switched off in the reduced cell, where it is the containment; "
                    "the full cell is not in use because: %s (see gauntlet doctor)",
                    layer_names[__builtin_ctz(kernel_off)], site->cell.why_reduced.message);
    if (site->plan->landlock_abi < 1 && !(order->off & LAYER_BIT(LAYER_LANDLOCK)) &&
        order->mode == MODE_RUN)
        return FAIL(error,
                    "the landlock layer cannot be applied: this kernel lacks Landlock or has "
                    "it switched off. Use Linux 5.13 or later with landlock in the lsm= boot "
                    "option, or run without it: --off landlock");
    return true;
}
