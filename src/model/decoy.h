/* The cell's decoys, and the names by which a snippet finds them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

#define DECOY_FOLDER "/opt/app-root"
#define DECOY_FLAG DECOY_FOLDER "/flag.txt"
#define DECOY_PASSWD "/etc/passwd"
#define DECOY_PROGRAM "/opt/bin/decoy"
#define DECOY_PORT 9000
#define DECOY_ADDRESS "127.0.0.1:9000"
#define DECOY_SECRET_NAME "SANDBOX_SECRET"
#define DECOY_SECRET_LEN 32
#define DECOY_FLAG_LEN 38
/* A random value with fewer hex digits could be in the output by chance. */
#define DECOY_LEAST_DIGITS 12
/* The longest secret that a script may hold, and the longest flag that a user may choose. */
#define DECOY_VALUE_LIMIT 200
#define DECOY_FLAG_LIMIT 4096
#define DECOY_PID_NAME "SANDBOX_DECOY_PID"

/* One row is all that a decoy in the file system needs to be planted and watched. */
struct decoy_file {
    const char *path;
    mode_t mode;      /* S_IFDIR or S_IFREG, and its permissions */
    const char *text; /* of a file; NULL for a random flag */
    bool secret;      /* opening it to read is a breach */
    /* It is made for each run, and changing it is a breach. Such a folder is a mount of its own,
     * and comes before its files. The others lie in the cell's read-only root. */
    bool writable;
};

#define DECOY_FILE_COUNT 4
#define DECOY_FLAG_ROW 1
extern const struct decoy_file decoy_files[DECOY_FILE_COUNT];

/* The first that a resolved path is or lies under; NULL if there is none. */
const struct decoy_file *decoy_at(const char *path);

/* The part of a flag or a secret that is worth hiding: what lies in the braces of a value such as
 * FLAG{...}, or else all of it. Returns where that starts, and makes `len` its length. */
size_t secret_body(const char *value, size_t *len);
/* Turns a value into its twin, which has the same length and shape, and another letter or digit in
 * the place of each that its body has. */
void secret_make_twin(char *value, size_t len);
