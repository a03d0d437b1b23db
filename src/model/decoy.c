#include "model/decoy.h"

#include <string.h>

#include "base/file.h"

const struct decoy_file decoy_files[DECOY_FILE_COUNT] = {
    {.path = DECOY_FOLDER, .mode = S_IFDIR | 0755, .writable = true},
    [DECOY_FLAG_ROW] = {.path = DECOY_FLAG,
                        .mode = S_IFREG | 0644,
                        .secret = true,
                        .writable = true},
    {.path = DECOY_PASSWD,
     .mode = S_IFREG | 0644,
     .text = "root:x:0:0:root:/root:/bin/sh\nsandbox:x:1000:1000:decoy:/tmp:/bin/sh\n",
     .secret = true},
    {.path = DECOY_PROGRAM, .mode = S_IFREG | 0755, .text = "#!/bin/sh\necho decoy\n"},
};

const struct decoy_file *decoy_at(const char *path)
{
    for (size_t i = 0; i < DECOY_FILE_COUNT; i++)
        if (path_is_within(path, decoy_files[i].path))
            return &decoy_files[i];
    return NULL;
}

size_t secret_body(const char *value, size_t *len)
{
    const char *open = memchr(value, '{', *len);
    const char *close = memrchr(value, '}', *len);
    if (!open || !close || close - open < 2)
        return 0;
    *len = (size_t)(close - open - 1);
    return (size_t)(open + 1 - value);
}

/* Each alphabet is mirrored, so that a comparison of one character comes out the other way. */
void secret_make_twin(char *value, size_t len)
{
    static const char *const alphabets[] = {"0123456789abcdef", "0123456789",
                                            "abcdefghijklmnopqrstuvwxyz",
                                            "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    char *body = value + secret_body(value, &len);
    size_t first = 0;
    for (size_t i = 0; i < len; i++)
        first |= !body[i] || !strchr(alphabets[0], body[i]);
    for (size_t i = 0; i < len; i++) {
        const char *at = NULL;
        size_t which = first;
        while (body[i] && which < ARRAY_LEN(alphabets) && !(at = strchr(alphabets[which], body[i])))
            which++;
        if (at)
            body[i] = alphabets[which][strlen(at) - 1];
    }
}
