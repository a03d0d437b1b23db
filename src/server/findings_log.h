/* The log of findings. A reader that is slow holds up neither the service nor /healthz: lines wait
 * in memory, and none is dropped. */
#pragma once

#include "render/result/ocsf.h"

#define FINDINGS_LOG_ID_SIZE 40

struct findings_log {
    enum ocsf_class class;
    int fd;
    bool is_file;
    struct buf backlog;
    size_t written;       /* of the backlog */
    struct error failure; /* empty until a write fails */
    unsigned long long instance;
    unsigned long long runs;
};

/* Appends to the file, or writes to standard output if `path` is NULL. */
bool findings_log_open(struct findings_log *findings, const char *path, enum ocsf_class class,
                       struct error *error);
void findings_log_close(struct findings_log *findings);

/* Logs the result's findings, under an id that it makes for the run. */
void findings_log_record(struct findings_log *findings, const struct result *result,
                         const char *client, char id[FINDINGS_LOG_ID_SIZE]);
/* Writes as much as can be written without waiting. */
void findings_log_flush(struct findings_log *findings);

/* Whether lines are waiting for `fd` to become writable. */
bool findings_log_is_behind(const struct findings_log *findings);
/* Whether so many are that no more runs should start. */
bool findings_log_is_full(const struct findings_log *findings);
