/* Which places of the cell a target may take, and how its files get there.
 *
 * The fork server has capabilities and no tracer, so it must never load a file of a target's. Any
 * folder could be on some library's search path. So the files that lie outside TARGET_FOLDER wait
 * in TARGET_STAGE, and each run mounts them on their places for itself. */
#pragma once

#include "policy/target/target.h"

/* A run covers this with TARGET_STAGE_COVER once it has its mounts. */
#define TARGET_STAGE_TOP "/usr/libexec/stage"
#define TARGET_STAGE TARGET_STAGE_TOP "/files"
#define TARGET_STAGE_COVER TARGET_STAGE_TOP "/empty"
#define TARGET_MOUNT_LIMIT 100

/* Whether a file at this absolute path would cover nothing that the cell needs. */
bool cell_has_room_at(const char *path);
/* The flag can also be under /tmp and TARGET_FOLDER. */
bool cell_has_room_for_flag_at(const char *path);
/* The working folder can also be one that has some of the cell's own places in it, such as "/". */
bool cell_has_room_for_workdir(const char *path);

/* Fills in `mounts`, once its files, its flag's places and its Python are settled. */
bool target_mounts_plan(struct target *target, struct error *error);
/* Whether the path lies in one of them. */
bool target_mounts_hold(const struct target *target, const char *path);
