#include "base/digest.h"

#include <string.h>

/* FNV-1a. */
#define BASIS 0xcbf29ce484222325ULL
#define PRIME 0x100000001b3ULL

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t len)
{
    digest ^= BASIS;
    for (size_t i = 0; i < len; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * PRIME;
    return digest;
}

uint64_t digest_text(uint64_t digest, const char *text)
{
    return digest_bytes(digest, text ? text : "", text ? strlen(text) + 1 : 1);
}

uint64_t digest_file_state(uint64_t digest, const struct stat *status)
{
    digest = digest_bytes(digest, &status->st_ino, sizeof status->st_ino);
    digest = digest_bytes(digest, &status->st_size, sizeof status->st_size);
    return digest_bytes(digest, &status->st_ctim, sizeof status->st_ctim);
}
