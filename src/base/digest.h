/* A short fingerprint, to tell whether something has changed. It resists no attacker. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* Each returns `digest`, which starts as 0, with more mixed in. */
uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t len);
/* NULL counts as "". */
uint64_t digest_text(uint64_t digest, const char *text);
/* What any change to a file moves: its identity, its size and the time of its last change. */
uint64_t digest_file_state(uint64_t digest, const struct stat *status);
