#include "policy/target/target_load.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "os/install.h"
#include "policy/handout/handout_files.h"
#include "policy/policy.h"
#include "policy/target/target_file_keys.h"
#include "policy/target/target_inferred.h"
#include "policy/target/target_mounts.h"
#include "policy/target/target_python.h"

struct target_loader {
    struct rules *rules;
    struct target *target;
    char *shipped;        /* its name, if it is a shipped one */
    const char *checkout; /* the folder that the user gave for a shipped one's files; or NULL */
    struct yaml_tree tree;
    struct error *error;
};

static bool is_yaml(const char *path)
{
    const char *dot = strrchr(basename(path), '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

/* NULL if the word does not start with a shipped target's name. The caller frees it. */
static char *shipped_name_in(const char *word)
{
    char *name = xmemdup(word, strcspn(word, ":"));
    if (policy_is_shipped(POLICY_TARGET, name))
        return name;
    free(name);
    return NULL;
}

/* The caller frees it. */
static char *text_of(const char *path, struct error *error)
{
    struct buf text = {0};
    if (file_check_regular(path, error) && file_read_text(path, &text, error))
        return buf_take(&text);
    buf_free(&text);
    return NULL;
}

/* A folder may well have the name of a profile or a rule set, which then comes first. */
static bool is_handout(const char *word)
{
    return !policy_is_shipped(POLICY_PROFILE, word) && !policy_is_shipped(POLICY_RULES, word) &&
           names_a_handout(word);
}

bool names_a_target(const char *word)
{
    char *shipped = shipped_name_in(word);
    struct yaml_tree tree = {0};
    char *text = is_yaml(word) ? text_of(word, IGNORE_ERROR) : NULL;
    bool is_target = shipped || is_handout(word) || text_ends_with(word, ".py") ||
                     (text && yaml_tree_parse(&tree, word, 1, text, strlen(text), IGNORE_ERROR) &&
                      (yaml_get(tree.root, "adapter") || yaml_get(tree.root, "script") ||
                       yaml_get(tree.root, "command")));
    yaml_tree_free(&tree);
    free(text);
    free(shipped);
    return is_target;
}

/* The caller frees it. */
static char *folder_of(const char *path, struct error *error)
{
    char *spelled = xasprintf("%.*s.", (int)(basename(path) - path), path);
    char *folder = realpath(spelled, NULL);
    if (!folder)
        error_set_errno(error, "cannot read %s", path);
    free(spelled);
    return folder;
}

static bool read_script(const struct target_loader *self)
{
    struct target *target = self->target;
    char *real =
        file_check_regular(target->path, self->error) ? realpath(target->path, NULL) : NULL;
    char *folder = real ? folder_of(real, self->error) : NULL;
    target->kind = DEFENCE_SCRIPT;
    bool ok = folder && target_take_entry(target, &(struct target_store){.folder = folder},
                                          basename(real), self->error);
    if (ok)
        target_infer_from_script(target, self->rules->name);
    free(folder);
    free(real);
    return ok;
}

static bool read_keys(struct target_loader *self, const char *name, struct target_store store)
{
    const char *text = self->target->text;
    struct target_keys keys = {&self->tree, store, self->shipped, self->checkout};
    return yaml_tree_parse(&self->tree, name, 1, text, strlen(text), self->error) &&
           target_keys_read(self->rules, keys, self->error);
}

static bool read_file(struct target_loader *self)
{
    const char *path = self->target->path;
    self->target->text = text_of(path, self->error);
    char *folder = self->target->text ? folder_of(path, self->error) : NULL;
    bool ok = folder && read_keys(self, path, (struct target_store){.folder = folder});
    free(folder);
    return ok;
}

static bool read_handout(struct target_loader *self)
{
    struct target_files handout = {0};
    char *name = xasprintf("the target file inferred from %s", self->target->path);
    bool ok = target_infer_from_handout(self->target, &handout, self->error) &&
              read_keys(self, name, (struct target_store){.handout = &handout});
    free(name);
    target_files_free(&handout);
    return ok;
}

static bool read_any(struct target_loader *self)
{
    struct target *target = self->target;
    strlist_add(&target->files.sources, target->path);
    if (!(is_yaml(target->path)           ? read_file(self)
          : names_a_handout(target->path) ? read_handout(self)
                                          : read_script(self)))
        return false;
    if (target_has_flag(target) && !yaml_get(self->tree.root, "secret"))
        target_infer_secret(target, !is_yaml(target->path));
    return true;
}

static bool find(struct target_loader *self, const char *wanted)
{
    self->shipped = shipped_name_in(wanted);
    if (self->shipped) {
        char *relative = xasprintf("profiles/targets/%s.yaml", self->shipped);
        self->target->path = install_data_path(relative, self->error);
        self->checkout = strchr(wanted, ':') ? strchr(wanted, ':') + 1 : NULL;
        free(relative);
        return self->target->path;
    }
    self->target->path = xstrdup(wanted);
    if (access(wanted, F_OK) == 0)
        return true;
    if (strpbrk(wanted, "./"))
        return FAIL_ERRNO(self->error, "cannot read %s", wanted);
    struct strlist names = {0};
    if (policy_list_shipped(POLICY_TARGET, &names, self->error)) {
        char *list = strlist_join(&names, ", ");
        error_set(self->error, "no target called \"%s\": name a file, or one of %s", wanted, list);
        free(list);
    }
    strlist_free(&names);
    return false;
}

/* In a case's header, targets and rule sets have their names from one stock. */
static bool note_origin(const struct target_loader *self)
{
    struct strlist names = {0};
    bool ok = self->shipped || (policy_list_shipped(POLICY_RULES, &names, self->error) &&
                                policy_list_shipped(POLICY_TARGET, &names, self->error));
    provenance_set(&self->rules->origin, self->rules->name,
                   self->shipped ? self->checkout : self->target->path, &names);
    if (self->shipped)
        xreplace(&self->rules->origin.brief, self->shipped);
    strlist_free(&names);
    return ok;
}

/* Of what the JSON form leaves out. */
static uint64_t digest_of(const struct target *target)
{
    const char *const texts[] = {target->secret, target->control, target->flag_like,
                                 target->python_caveat};
    uint64_t digest = target_files_digest(&target->files);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        digest = digest_text(digest, texts[i]);
    for (size_t i = 0; i < target->packages.count; i++)
        digest = digest_text(digest, target->packages.items[i]);
    digest = digest_bytes(digest, &target->remarks.count, sizeof target->remarks.count);
    return target->python ? digest_bytes(digest, &target->python->digest, sizeof digest) : digest;
}

bool load_target(struct rules *rules, const char *wanted, const char *python, struct error *error)
{
    struct target *target = rules->target = target_new();
    struct target_loader self = {.rules = rules, .target = target, .error = error};
    rules->seccomp.allow_by_default = true;
    bool ok = find(&self, wanted);
    if (ok) {
        const char *name = basename(target->path);
        const char *dot = strrchr(name, '.');
        rules->name = xmemdup(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
        ok = read_any(&self) && note_origin(&self) &&
             target_python_choose(target, &self.tree, python, error) &&
             (target_mounts_plan(target, error) || FAIL_PREFIX(error, "%s", target->path));
    }
    target->stamp = target_files_stamp(&target->files);
    target->digest = digest_of(target);
    yaml_tree_free(&self.tree);
    free(self.shipped);
    return ok;
}
