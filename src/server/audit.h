/* The log of findings. A reader that is slow holds up neither the service nor /healthz: lines wait
 * in memory, and none is dropped. */
#ifndef SERVER_AUDIT_H
#define SERVER_AUDIT_H

#include "engine/result.h"

#define AUDIT_ID_SIZE 40

struct audit {
    int fd;
    bool is_file;
    struct buf backlog;
    size_t written;       /* of the backlog */
    struct error failure; /* empty until a write fails */
    unsigned long long instance;
    unsigned long long runs;
};

/* Appends to the file, or writes to standard output if `path` is NULL. */
bool audit_open(struct audit *audit, const char *path, struct error *error);
void audit_close(struct audit *audit);

/* Logs the result's findings, under an id that it makes for the run. */
void audit_record(struct audit *audit, const struct result *result, const char *client,
                  char id[AUDIT_ID_SIZE]);
/* Writes as much as can be written without waiting. */
void audit_flush(struct audit *audit);

/* Whether lines are waiting for `fd` to become writable. */
bool audit_is_behind(const struct audit *audit);
/* Whether so many are that no more runs should start. */
bool audit_is_full(const struct audit *audit);

#endif
