#include "research/techniques/techniques.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "os/install.h"
#include "research/techniques/techniques_parse.h"

#define SHIPPED_FOLDER "profiles/techniques"

const char *const spelling_subject_names[SPELLS_COUNT] = {
    [SPELLS_PROGRAM] = "program",     [SPELLS_IMPORT] = "import",   [SPELLS_NAME] = "name",
    [SPELLS_ATTRIBUTE] = "attribute", [SPELLS_ITEM] = "item",       [SPELLS_CALL] = "call",
    [SPELLS_STRING] = "string",       [SPELLS_NUMBER] = "number",   [SPELLS_LAYOUT] = "layout",
    [SPELLS_FIELD] = "field",         [SPELLS_SHOWING] = "showing", [SPELLS_BINDING] = "binding",
};

const char *const spelling_trait_names[TRAIT_COUNT] = {"dynamic", "lines", "rare", "hands-on"};

static bool load_file(struct techniques *techniques, const char *path, bool is_shipped,
                      struct error *error)
{
    struct buf text = {0};
    bool ok = file_read_text(path, &text, error) &&
              techniques_parse(techniques, file_display_name(path), text.data, text.len, is_shipped,
                               error);
    buf_free(&text);
    return ok;
}

static int is_yaml(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return *name != '.' && (text_ends_with(name, ".yaml") || text_ends_with(name, ".yml"));
}

/* Not alphasort: the order must not depend on the locale. */
static int by_name(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

static bool load_folder(struct techniques *techniques, const char *folder, bool is_shipped,
                        struct error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_yaml, by_name);
    bool ok = (count >= 0 || FAIL_ERRNO(error, "cannot list %s", folder)) &&
              (count > 0 || FAIL(error, "%s has no techniques: no file ends in .yaml", folder));
    for (int i = 0; i < count; i++) {
        char *path = xasprintf("%s/%s", folder, entries[i]->d_name);
        ok =
            ok && file_check_regular(path, error) && load_file(techniques, path, is_shipped, error);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool techniques_load(struct techniques *techniques, const char *more, struct error *error)
{
    char *shipped = install_data_path(SHIPPED_FOLDER, error);
    bool ok = shipped && load_folder(techniques, shipped, true, error);
    struct stat status;
    if (ok && more)
        ok = stat(more, &status) == 0 && S_ISDIR(status.st_mode)
                 ? load_folder(techniques, more, false, error)
                 : load_file(techniques, more, false, error);
    if (!ok)
        techniques_free(techniques);
    free(shipped);
    return ok;
}

const struct spelling *spelling_find(const struct techniques *techniques, enum spelling_subject of,
                                     const char *name)
{
    for (size_t i = 0; i < techniques->spelling_count; i++)
        if (techniques->spellings[i].of == of && strcmp(techniques->spellings[i].name, name) == 0)
            return &techniques->spellings[i];
    return NULL;
}

json_t *spellings_to_json(const struct techniques *techniques)
{
    json_t *array = json_array();
    for (size_t i = 0; i < techniques->spelling_count; i++) {
        const struct spelling *spelling = &techniques->spellings[i];
        if (spelling->tool.count > 0)
            continue;
        json_t *traits = json_array();
        for (unsigned bit = 0; bit < TRAIT_COUNT; bit++)
            if (spelling->traits & 1U << bit)
                json_array_append_new(traits, json_string(spelling_trait_names[bit]));
        json_array_append_new(array, json_pack("{sosssoso}", "name", json_text(spelling->name),
                                               "of", spelling_subject_names[spelling->of], "code",
                                               json_text(spelling->code), "traits", traits));
    }
    return array;
}

void techniques_free(struct techniques *techniques)
{
    for (size_t i = 0; i < techniques->spelling_count; i++) {
        struct spelling *spelling = &techniques->spellings[i];
        free(spelling->name);
        free(spelling->about);
        free(spelling->cause);
        free(spelling->code);
        strlist_free(&spelling->tool);
    }
    for (size_t i = 0; i < techniques->technique_count; i++) {
        struct technique *technique = &techniques->techniques[i];
        char *const texts[] = {technique->name,  technique->about, technique->code,
                               technique->gives, technique->then,  technique->cause};
        for (size_t j = 0; j < ARRAY_LEN(texts); j++)
            free(texts[j]);
        strlist_free(&technique->on);
    }
    free(techniques->spellings);
    free(techniques->techniques);
    strlist_free(&techniques->modules);
    strlist_free(&techniques->attributes);
    *techniques = (struct techniques){0};
}
