#include "supervisor/target/jail/jail_source.h"

#include <stdlib.h>
#include <string.h>

const struct outline *jail_source_outline(struct jail_source *source, const struct target *target,
                                          const char *name)
{
    for (size_t i = 0; i < source->count; i++)
        if (strcmp(source->outlines[i]->name, name) == 0)
            return source->outlines[i];
    const struct target_file *file = target_files_find(&target->files, name);
    if (!file)
        return NULL;
    struct outline *outline = outline_of_bytes(name, &file->bytes);
    jail_traits_mark(outline, strcmp(name, target->entry) == 0);
    *ARRAY_PUSH(source->outlines, source->count) = outline;
    return outline;
}

void jail_source_free(struct jail_source *source)
{
    for (size_t i = 0; i < source->count; i++)
        outline_free(source->outlines[i]);
    free(source->outlines);
    *source = (struct jail_source){0};
}
