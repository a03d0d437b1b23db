/* Any bytes as the Dockerfile of a handout, and after a NUL as its start script. What is inferred
 * must be a target's file that can be parsed, and that names only files of the handout. */
#include "fuzz.h"

#include "base/json.h"
#include "policy/handout/handout.h"
#include "policy/handout/placeholder.h"
#include "policy/yaml.h"
#include "policy/yaml_write.h"

static void put(struct target_files *files, const char *name, const char *bytes, size_t len)
{
    struct target_file file = {.mode = bytes ? S_IFREG : S_IFDIR,
                               .bytes = {.data = (char *)bytes, .len = len}};
    REQUIRE(target_files_put(files, name, &file, IGNORE_ERROR));
}

static void check_keys(const struct target_files *files, json_t *keys)
{
    json_t *placed = json_object_get(keys, "place");
    const json_t *listed = json_object_get(keys, "files");
    for (void *at = json_object_iter(placed); at; at = json_object_iter_next(placed, at))
        REQUIRE(target_files_find(files, json_string_value(json_object_iter_value(at))));
    for (size_t i = 0; i < json_array_size(listed); i++)
        REQUIRE(target_files_find(files, json_string_value(json_array_get(listed, i))));
    REQUIRE(!json_object_get(keys, "script") != !json_object_get(keys, "command"));
    struct buf text = {0};
    struct yaml_tree tree;
    yaml_write(&text, keys, YAML_WRITE_WRAPPED);
    REQUIRE(yaml_tree_parse(&tree, "inferred", 1, text.data, text.len, IGNORE_ERROR));
    yaml_tree_free(&tree);
    buf_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const fixed[][2] = {{"main.py", "#!/usr/bin/env python3\neval(input())\n"},
                                           {"flag.txt", "ctf{placeholder}\n"},
                                           {"lib/a.py", ""},
                                           {"lib/.env", "A=1\n"}};
    static const char *const scripts[] = {"run.sh", "settings", "requirements.txt",
                                          ".dockerignore"};
    char *dockerfile = xmemdup((const char *)data, size);
    const char *second = strlen(dockerfile) < size ? strchr(dockerfile, '\0') + 1 : "";
    struct target_files files = {0};
    put(&files, "Dockerfile", dockerfile, strlen(dockerfile));
    put(&files, "lib", NULL, 0);
    for (size_t i = 0; i < ARRAY_LEN(fixed); i++)
        put(&files, fixed[i][0], fixed[i][1], strlen(fixed[i][1]));
    for (size_t i = 0; i < ARRAY_LEN(scripts); i++)
        put(&files, scripts[i], second, strlen(second));

    json_t *keys = json_object();
    struct strlist remarks = {0};
    struct error error = {0};
    if (handout_describe(&files, NULL, keys, &remarks, &error))
        check_keys(&files, keys);
    else
        REQUIRE(*error.message);
    char *literal = placeholder_in_script(dockerfile, false);
    REQUIRE(!literal || strstr(dockerfile, literal));
    free(literal);
    free(placeholder_in_settings(".env", dockerfile));
    strlist_free(&remarks);
    json_decref(keys);
    target_files_free(&files);
    free(dockerfile);
    return 0;
}
