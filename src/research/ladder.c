#include "research/ladder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/suggest.h"
#include "base/text.h"
#include "os/install.h"
#include "policy/win.h"
#include "research/shown_source.h"

#define SHIPPED_FOLDER "profiles/levels"
#define LEVEL_LIMIT 200
#define DIGITS "0123456789"

/* The real path of a file that a level names, or NULL if that leads out of the ladder. A handout
 * may be a folder. */
static char *file_within(const struct ladder *ladder, const char *level_folder, const char *name,
                         bool may_be_folder, struct error *error)
{
    char *path = *name == '/' ? xstrdup(name) : xasprintf("%s/%s", level_folder, name);
    char *real = realpath(path, NULL);
    char *inside = xasprintf("%s/.", path);
    bool ok = (real || FAIL_ERRNO(error, "cannot read %s", path)) &&
              (path_is_within(real, ladder->folder) ||
               FAIL(error, "%s leaves the folder of levels: it leads to %s", name, real)) &&
              ((may_be_folder && access(inside, F_OK) == 0) || file_check_regular(real, error));
    free(inside);
    free(path);
    if (ok)
        return real;
    free(real);
    return NULL;
}

/* Leaves a shipped name as it is, and makes any other word a path. */
static bool resolve(const struct ladder *ladder, const char *level_folder, enum policy_kind kind,
                    char **word, struct error *error)
{
    if (policy_is_shipped(kind, *word))
        return true;
    char *path = file_within(ladder, level_folder, *word, kind == POLICY_TARGET, error);
    if (!path)
        return FAIL_PREFIX(error, "\"%s\" is neither a shipped %s nor a file of the levels", *word,
                           policy_nouns[kind]);
    free(*word);
    *word = path;
    return true;
}

static bool read_jail(struct level *level, const struct policy *policy, struct error *error)
{
    const char *entry = policy->rules.target->entry;
    struct buf shown = {0};
    bool ok = shown_source_read(&shown, policy, entry, error);
    level->source_name = xstrdup(entry);
    level->source = buf_take(&shown);
    return ok;
}

static bool read_rule_file(struct level *level, struct error *error)
{
    char *shipped = xasprintf("profiles/rules/%s.yaml", level->sandbox);
    char *path =
        *level->sandbox == '/' ? xstrdup(level->sandbox) : install_data_path(shipped, error);
    struct buf text = {0};
    bool ok = path && file_read_text(path, &text, error);
    level->source_name = ok ? xstrdup(basename(path)) : NULL;
    level->source = buf_take(&text);
    free(path);
    free(shipped);
    return ok;
}

static bool read_source(struct level *level, struct error *error)
{
    struct policy *policy = level_load_policy(level, error);
    if (!policy)
        return false;
    level->traits = defence_of(policy);
    bool ok = level->traits->brings_files ? read_jail(level, policy, error)
                                          : read_rule_file(level, error);
    ok = ok && ((level->win & policy_counted_breaches(policy)) ||
                FAIL(error, "win: its target's own \"win\" counts none of these breaches"));
    policy_release(policy);
    return ok && win_check(level->win, level->traits->has_flag, error);
}

static bool load_level(const struct ladder *ladder, const char *folder, struct level *level,
                       struct error *error)
{
    char *path = file_within(ladder, folder, LEVEL_FILE, false, error);
    struct buf text = {0};
    bool ok = path && file_read_text(path, &text, error) &&
              level_parse(level, path, text.data, text.len, error) &&
              ((resolve(ladder, folder, level->named_as, &level->sandbox, error) &&
                resolve(ladder, folder, POLICY_PROFILE, &level->profile, error) &&
                defence_check_within(ladder->folder, level->named_as, level->profile,
                                     level->sandbox, error) &&
                read_source(level, error)) ||
               FAIL_PREFIX(error, "%s", path));
    buf_free(&text);
    free(path);
    return ok;
}

/* What follows "NN-" in a folder's name; NULL if the name is not of that form. */
static const char *id_in(const char *name)
{
    size_t digits = strspn(name, DIGITS);
    return digits > 0 && name[digits] == '-' && name[digits + 1] ? name + digits + 1 : NULL;
}

static const struct level *with_id(const struct ladder *ladder, const char *id)
{
    for (size_t i = 0; i < ladder->count; i++)
        if (strcmp(ladder->levels[i].id, id) == 0)
            return &ladder->levels[i];
    return NULL;
}

static bool add_level(struct ladder *ladder, const char *folder, const char *id,
                      struct error *error)
{
    if (ladder->count == LEVEL_LIMIT)
        return FAIL(error, "%s has more levels than the limit of %d", ladder->folder, LEVEL_LIMIT);
    if (utf8_valid_prefix(id, strlen(id)) != strlen(id))
        return FAIL(error, "the name of %s is not UTF-8", folder);
    if (with_id(ladder, id))
        return FAIL(error, "%s: two levels are called \"%s\"", ladder->folder, id);
    struct level *level = ARRAY_PUSH(ladder->levels, ladder->count);
    level->number = ladder->count;
    level->id = xstrdup(id);
    return load_level(ladder, folder, level, error);
}

/* Other files and folders may lie beside the levels, such as a README or a shared jail. */
static bool consider(struct ladder *ladder, const char *name, struct error *error)
{
    char *folder = xasprintf("%s/%s", ladder->folder, name);
    char *file = xasprintf("%s/" LEVEL_FILE, folder);
    struct stat status;
    bool ok = true;
    if (id_in(name) && stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        ok = add_level(ladder, folder, id_in(name), error);
    else if (*name != '.' && access(file, F_OK) == 0)
        ok = FAIL(error, "%s: a level's folder is named by its place, as in 01-%s", folder, name);
    free(file);
    free(folder);
    return ok;
}

static int by_number(const struct dirent **left, const struct dirent **right)
{
    unsigned long a = strtoul((*left)->d_name, NULL, 10);
    unsigned long b = strtoul((*right)->d_name, NULL, 10);
    return a != b ? (a > b) - (a < b) : strcmp((*left)->d_name, (*right)->d_name);
}

static bool load_levels(struct ladder *ladder, struct error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(ladder->folder, &entries, NULL, by_number);
    bool ok = count >= 0 || FAIL_ERRNO(error, "cannot list %s", ladder->folder);
    for (int i = 0; i < count; i++) {
        ok = ok && consider(ladder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return ok && (ladder->count > 0 ||
                  FAIL(error, "%s has no levels: each is a file such as 01-name/" LEVEL_FILE,
                       ladder->folder));
}

bool ladder_load(struct ladder *ladder, const char *folder, struct error *error)
{
    char *shipped = folder ? NULL : install_data_path(SHIPPED_FOLDER, error);
    const char *path = folder ? folder : shipped;
    *ladder = (struct ladder){.folder = path ? realpath(path, NULL) : NULL, .is_shipped = !folder};
    bool ok = path && (ladder->folder || FAIL_ERRNO(error, "cannot read %s", path)) &&
              load_levels(ladder, error);
    if (!ok)
        ladder_free(ladder);
    free(shipped);
    return ok;
}

static const struct level *with_start(const struct ladder *ladder, const char *word,
                                      struct error *error)
{
    const struct level *found = NULL;
    struct strlist all = {0};
    struct strlist matching = {0};
    for (size_t i = 0; i < ladder->count; i++) {
        strlist_add(&all, ladder->levels[i].id);
        if (*word && text_starts_with(ladder->levels[i].id, word)) {
            found = &ladder->levels[i];
            strlist_add(&matching, found->id);
        }
    }
    if (matching.count > 1) {
        char *list = strlist_join(&matching, ", ");
        error_set(error, "\"%s\" starts more than one level: %s", word, list);
        free(list);
        found = NULL;
    } else if (!found) {
        error_set(error, "no level is called \"%s\"", word);
        suggest_word(error, "the nearest is", "\"", word, (const char *const *)all.items,
                     all.count);
    }
    strlist_free(&matching);
    strlist_free(&all);
    return found;
}

const struct level *ladder_find(const struct ladder *ladder, const char *word, struct error *error)
{
    if (*word && !word[strspn(word, DIGITS)]) {
        unsigned long number = strtoul(word, NULL, 10);
        if (number >= 1 && number <= ladder->count)
            return &ladder->levels[number - 1];
        error_set(error, "there is no level %s: they go from 1 to %zu", word, ladder->count);
        return NULL;
    }
    const struct level *level = with_id(ladder, word);
    if (!level && id_in(word))
        level = with_id(ladder, id_in(word));
    return level ? level : with_start(ladder, word, error);
}

void ladder_free(struct ladder *ladder)
{
    for (size_t i = 0; i < ladder->count; i++)
        level_free(&ladder->levels[i]);
    free(ladder->levels);
    free(ladder->folder);
    *ladder = (struct ladder){0};
}
