#include "policy/handout/build_context.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* About what it costs to match one pattern against so much of a path. */
#define BYTES_PER_WORK 256

/* `path` has no slash at its start. A pattern that names a folder matches all that is in it. */
static bool matches(const char *pattern, const char *path)
{
    if (!text_starts_with(pattern, "**/"))
        return fnmatch(pattern, path,
                       FNM_LEADING_DIR | (strstr(pattern, "**") ? 0 : FNM_PATHNAME)) == 0;
    for (const char *at = path; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
        if (fnmatch(pattern + strlen("**/"), at, FNM_LEADING_DIR | FNM_PATHNAME) == 0)
            return true;
    return false;
}

/* Each starts with "+" if it keeps what it matches, and otherwise with "-". */
static struct strlist read_patterns(char *text)
{
    struct strlist patterns = {0};
    for (char *line; (line = strsep(&text, "\n"));) {
        line += strspn(line, " \t");
        for (size_t len = strlen(line); len > 0 && strchr(" \t", line[len - 1]);)
            line[--len] = '\0';
        char *pattern = image_path("/", line + (*line == '!'));
        if (*line != '#' && pattern[1])
            strlist_take(&patterns, xasprintf("%c%s", *line == '!' ? '+' : '-', pattern + 1));
        free(pattern);
    }
    return patterns;
}

json_t *build_context_at(struct image_reading *reading, json_t *all, const char *folder)
{
    json_t *under = image_files_under(all, folder);
    json_t *context = json_object();
    char *text = image_text_at(reading, under, "/.dockerignore");
    struct strlist patterns = read_patterns(text);
    for (void *at = json_object_iter(under); at && !image_work_is_used_up(reading);
         at = json_object_iter_next(under, at)) {
        const char *path = json_object_iter_key(at);
        size_t last = patterns.count;
        reading->work += patterns.count * strlen(path) / BYTES_PER_WORK;
        while (last > 0 && !matches(patterns.items[last - 1] + 1, path + 1))
            last--;
        struct image_file file = image_file_at(under, path);
        if (last == 0 || *patterns.items[last - 1] == '+')
            image_file_put(context, path, file.kind, file.text);
    }
    strlist_free(&patterns);
    free(text);
    json_decref(under);
    return context;
}
