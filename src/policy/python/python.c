#include "policy/python/python.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"

bool python_is_venv(const struct python *python)
{
    return python && path_is_within(python->program, PYTHON_CELL_VENV);
}

void python_free(struct python *python)
{
    if (!python)
        return;
    for (size_t i = 0; i < python->part_count; i++) {
        free(python->parts[i].inside);
        free(python->parts[i].source);
    }
    free(python->parts);
    free(python->program);
    free(python->prefix);
    free(python->version);
    free(python->implementation);
    free(python->host_program);
    free(python->asked);
    free(python);
}

json_t *python_to_json(const struct python *python)
{
    if (!python)
        return NULL;
    return json_pack("{so so so so si si sb sI}", "program", json_text(python->program), "prefix",
                     json_text(python->prefix), "version", json_text(python->version),
                     "implementation", json_text(python->implementation), "major", python->major,
                     "minor", python->minor, "observable", python->observable, "digest",
                     (json_int_t)python->digest);
}

struct python *python_from_json(const json_t *json)
{
    if (!json)
        return NULL;
    struct python *python = xcalloc(1, sizeof *python);
    python->program = xstrdup(json_text_at(json, "program"));
    python->prefix = xstrdup(json_text_at(json, "prefix"));
    python->version = xstrdup(json_text_at(json, "version"));
    python->implementation = xstrdup(json_text_at(json, "implementation"));
    python->major = (int)json_integer_value(json_object_get(json, "major"));
    python->minor = (int)json_integer_value(json_object_get(json, "minor"));
    python->observable = json_is_true(json_object_get(json, "observable"));
    python->digest = (uint64_t)json_integer_value(json_object_get(json, "digest"));
    return python;
}
