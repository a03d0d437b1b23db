#include "model/decoy.h"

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
