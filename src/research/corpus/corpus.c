#include "research/corpus/corpus.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "os/install.h"
#include "research/corpus/version.h"

#define SUFFIX ".py"

/* The real folder that a path is or, for a file, lies in. */
static char *real_folder(const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        error_set_errno(error, "cannot open %s", path);
        return NULL;
    }
    char *folder = S_ISDIR(status.st_mode) ? xstrdup(path)
                                           : xasprintf("%.*s.", (int)(basename(path) - path), path);
    char *real = realpath(folder, NULL);
    if (!real)
        error_set_errno(error, "cannot open %s", path);
    free(folder);
    return real;
}

/* The length of the folder that ids start from: the shipped corpus if it holds all the others, so
 * that a shipped case has one id however it is named; else the deepest that does. */
static size_t root_length(const struct strlist *folders)
{
    char *root = xstrdup(folders->items[0]);
    for (size_t i = 1; i < folders->count; i++)
        while (!path_is_within(folders->items[i], root))
            *strrchr(root, '/') = '\0';
    char *shipped = install_data_path("payloads", IGNORE_ERROR);
    char *real = shipped ? realpath(shipped, NULL) : NULL;
    size_t len = strlen(real && path_is_within(root, real) ? real : root);
    free(real);
    free(shipped);
    free(root);
    return len;
}

static void add_case(struct corpus *corpus, const FTSENT *entry, const char *top,
                     const char *folder, const char *prefix)
{
    struct payload *payload = ARRAY_PUSH(corpus->cases, corpus->count);
    *payload = (struct payload){.path = xstrdup(entry->fts_path), .tree = xstrdup(folder)};
    const char *under = entry->fts_level ? entry->fts_path + strlen(top) : basename(top);
    under += strspn(under, "/");
    int len = (int)(strlen(under) - (text_ends_with(under, SUFFIX) ? strlen(SUFFIX) : 0));
    payload->id = xasprintf("%s%s%.*s", prefix, *prefix ? "/" : "", len, under);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Hidden names are passed over: editors and archivers leave such files beside the real ones.
 * `folder` is the real_folder of `top`. */
static bool add_tree(struct corpus *corpus, char *top, const char *folder, const char *prefix,
                     struct error *error)
{
    FTS *tree = fts_open((char *[]){top, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree)
        return FAIL_ERRNO(error, "cannot open %s", top);
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(tree));) {
        bool is_case = entry->fts_level == 0 || text_ends_with(entry->fts_name, SUFFIX);
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                   (entry->fts_info == FTS_NS && entry->fts_errno != ENOENT)) {
            errno = entry->fts_errno;
            ok = FAIL_ERRNO(error, "cannot read %s", entry->fts_path);
        } else if (is_case && entry->fts_info == FTS_DEFAULT) {
            ok = FAIL(error, "%s is not a regular file", entry->fts_path);
        } else if (is_case && (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE ||
                               entry->fts_info == FTS_NS)) {
            add_case(corpus, entry, top, folder, prefix);
        }
    }
    fts_close(tree);
    return ok;
}

static int by_id(const void *a, const void *b)
{
    const struct payload *left = a;
    const struct payload *right = b;
    int order = strcmp(left->id, right->id);
    return order ? order : strcmp(left->tree, right->tree);
}

/* Paths may overlap, and a case counts once, with the widest of its trees. */
static void sort_and_merge(struct corpus *corpus)
{
    qsort(corpus->cases, corpus->count, sizeof *corpus->cases, by_id);
    size_t kept = 1;
    for (size_t i = 1; i < corpus->count; i++) {
        if (strcmp(corpus->cases[kept - 1].id, corpus->cases[i].id) == 0)
            payload_free(&corpus->cases[i]);
        else
            corpus->cases[kept++] = corpus->cases[i];
    }
    corpus->count = kept;
}

/* Gives each case only its path, its tree and its id. */
static bool list_cases(struct corpus *corpus, const struct strlist *paths, bool may_be_empty,
                       struct error *error)
{
    struct strlist folders = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        char *folder = real_folder(paths->items[i], error);
        ok = folder;
        if (ok)
            strlist_take(&folders, folder);
    }
    size_t root = ok ? root_length(&folders) : 0;
    corpus->root = ok ? xmemdup(folders.items[0], root - (root == 1)) : NULL;
    for (size_t i = 0; ok && i < paths->count; i++) {
        const char *prefix = folders.items[i] + root;
        ok = add_tree(corpus, paths->items[i], folders.items[i], prefix + (*prefix == '/'), error);
    }
    strlist_free(&folders);
    if (ok && corpus->count == 0 && !may_be_empty) {
        char *list = strlist_join(paths, ", ");
        ok = FAIL(error, "no cases found: there is no " SUFFIX " file under %s", list);
        free(list);
    }
    if (ok && corpus->count)
        sort_and_merge(corpus);
    corpus->unread = corpus->count;
    return ok;
}

bool corpus_list(struct corpus *corpus, const struct strlist *paths, struct error *error)
{
    *corpus = (struct corpus){0};
    char *shipped = install_data_path("payloads", error);
    const struct strlist *chosen = paths && paths->count ? paths : &(struct strlist){&shipped, 1};
    bool ok = chosen->items[0] && list_cases(corpus, chosen, false, error);
    char *real = ok && shipped && chosen->count == 1 ? realpath(shipped, NULL) : NULL;
    corpus->is_shipped = real && strcmp(real, corpus->root) == 0;
    free(real);
    free(shipped);
    return ok;
}

bool corpus_read(struct corpus *corpus, size_t most, struct error *error)
{
    for (; most > 0 && corpus->unread > 0; most--) {
        struct payload *payload = &corpus->cases[corpus->count - corpus->unread--];
        struct payload listed = *payload;
        *payload = (struct payload){0};
        bool ok = payload_load(payload, listed.path, error);
        xreplace(&payload->id, listed.id);
        xreplace(&payload->tree, listed.tree);
        payload_free(&listed);
        if (!ok)
            return false;
    }
    return true;
}

void corpus_suit_python(struct corpus *corpus, const char *version)
{
    size_t loaded = corpus->count;
    if (corpus->is_shipped)
        corpus_filter(corpus, &(struct corpus_filter){.python = version});
    corpus->for_other_pythons += loaded - corpus->count;
}

void corpus_suit_language(struct corpus *corpus, const struct policy *policy, enum case_fit worst)
{
    size_t kept = 0;
    for (size_t i = 0; corpus->is_shipped && i < corpus->count; i++) {
        if (language_fit(&corpus->cases[i], policy) > worst)
            payload_free(&corpus->cases[i]);
        else
            corpus->cases[kept++] = corpus->cases[i];
    }
    corpus->count = corpus->is_shipped ? kept : corpus->count;
}

bool corpus_load(struct corpus *corpus, const struct strlist *paths, struct error *error)
{
    return corpus_list(corpus, paths, error) && corpus_read(corpus, SIZE_MAX, error);
}

bool corpus_load_known(struct corpus *corpus, const char *folder, bool may_be_new,
                       struct error *error)
{
    char *path = folder ? xstrdup(folder) : install_data_path("payloads", IGNORE_ERROR);
    *corpus = (struct corpus){0};
    bool ok = !path || (may_be_new && access(path, F_OK) != 0 && errno != EACCES) ||
              (list_cases(corpus, &(struct strlist){&path, 1}, may_be_new, error) &&
               corpus_read(corpus, SIZE_MAX, error));
    free(path);
    return ok;
}

bool corpus_id_matches(const char *pattern, const char *id)
{
    return path_is_within(id, pattern) || fnmatch(pattern, id, FNM_LEADING_DIR) == 0;
}

static bool passes(const struct payload *payload, const struct corpus_filter *filter)
{
    bool named = filter->patterns.count == 0;
    for (size_t i = 0; i < filter->patterns.count; i++)
        named = named || corpus_id_matches(filter->patterns.items[i], payload->id);
    bool tagged = filter->tags.count == 0;
    for (size_t i = 0; i < filter->tags.count; i++)
        tagged = tagged || strlist_has(&payload->tags, filter->tags.items[i]);
    bool applies = true;
    if (filter->python && payload->needs.python)
        version_in_range(filter->python, payload->needs.python, &applies, IGNORE_ERROR);
    return named && tagged && applies &&
           (!filter->classes || filter->classes & 1U << payload->class) &&
           (!filter->landlock_abi || payload->needs.landlock <= filter->landlock_abi);
}

void corpus_filter(struct corpus *corpus, const struct corpus_filter *filter)
{
    size_t kept = 0;
    size_t passed = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        if (passes(&corpus->cases[i], filter) &&
            (!filter->shard_count || passed++ % filter->shard_count == filter->shard - 1))
            corpus->cases[kept++] = corpus->cases[i];
        else
            payload_free(&corpus->cases[i]);
    }
    corpus->count = kept;
}

void corpus_free(struct corpus *corpus)
{
    for (size_t i = 0; i < corpus->count; i++)
        payload_free(&corpus->cases[i]);
    free(corpus->cases);
    free(corpus->root);
    *corpus = (struct corpus){0};
}
