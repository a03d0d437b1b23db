#include "policy/target_load.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "model/decoy.h"
#include "os/install.h"
#include "policy/policy.h"
#include "policy/python_choice.h"
#include "policy/python_two.h"
#include "policy/target_command.h"
#include "policy/target_flag.h"
#include "policy/target_traits.h"
#include "policy/yaml.h"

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

static bool read_yaml(struct yaml_tree *tree, const char *path, struct error *error)
{
    struct buf text = {0};
    bool ok = file_check_regular(path, error) && file_read_text(path, &text, error) &&
              yaml_tree_parse(tree, path, 1, text.data, text.len, error);
    buf_free(&text);
    return ok;
}

bool names_a_target(const char *word)
{
    char *shipped = shipped_name_in(word);
    struct yaml_tree tree = {0};
    bool is_target = shipped || text_ends_with(word, ".py") ||
                     (is_yaml(word) && read_yaml(&tree, word, IGNORE_ERROR) &&
                      (yaml_get(tree.root, "adapter") || yaml_get(tree.root, "script") ||
                       yaml_get(tree.root, "command")));
    yaml_tree_free(&tree);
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

static bool add_entry(struct target *target, const char *folder, const char *name,
                      struct error *error)
{
    if (!target_files_add(&target->files, folder, name, error))
        return false;
    target->entry = path_tidy(name);
    const struct target_file *file = target_files_find(&target->files, target->entry);
    size_t len = strlen(name);
    if (utf8_valid_prefix(name, len) != len)
        return FAIL(error, "the name of %s is not UTF-8", name);
    if (target_is_script(target))
        target_flag_add_usual(target);
    return (file && S_ISREG(file->mode)) || FAIL(error, "%s is a folder, not a Python file", name);
}

static bool read_script(struct target *target, struct error *error)
{
    char *real = file_check_regular(target->path, error) ? realpath(target->path, NULL) : NULL;
    char *folder = real ? folder_of(real, error) : NULL;
    target->kind = DEFENCE_SCRIPT;
    bool ok = folder && add_entry(target, folder, basename(real), error);
    strlist_add(&target->files.sources, target->path);
    free(folder);
    free(real);
    return ok;
}

static const struct yaml_node *given(const struct target_loader *self, const char *key)
{
    return yaml_given(self->tree.root, key);
}

static bool fail_at(const struct target_loader *self, const struct yaml_node *node, const char *key)
{
    return YAML_FAIL(&self->tree, node, self->error, "%s: %s", key, self->error->message);
}

static bool read_text(const struct target_loader *self, const char *key, char **text)
{
    const struct yaml_node *node = given(self, key);
    if (node && (!node->text || !*node->text))
        return YAML_FAIL(&self->tree, node, self->error, "%s must be text", key);
    if (node)
        xreplace(text, node->text);
    return true;
}

/* With `folder`, the words are files under it; without, places for the flag. One word stands for a
 * list of itself. */
static bool read_words(const struct target_loader *self, const char *key, const char *folder)
{
    const struct yaml_node *list = given(self, key);
    for (size_t i = 0; list && i < (list->kind == NODE_LIST ? list->count : 1); i++) {
        const struct yaml_node *item = list->kind == NODE_LIST ? list->items[i] : list;
        if (!item->text || !*item->text)
            return YAML_FAIL(&self->tree, item, self->error, "%s must be a list, such as [a, b]",
                             key);
        if (folder ? target_files_add(&self->target->files, folder, item->text, self->error)
                   : target_flag_add(self->target, item->text, self->error))
            continue;
        return self->shipped
                   ? FAIL_PREFIX(self->error, "%s is no checkout of %s", folder, self->shipped)
                   : fail_at(self, item, key);
    }
    return true;
}

static bool read_entry(const struct target_loader *self, const char *folder)
{
    static const char *const keys[] = {"name",     "description", "adapter", "script",  "files",
                                       "flag",     "secret",      "control", "python",  "command",
                                       "language", "expression",  "win",     "peelable"};
    const struct yaml_node *root = self->tree.root;
    const struct yaml_node *script = given(self, "script");
    const struct yaml_node *entry = script ? script : given(self, "adapter");
    const char *key = script ? "script" : "adapter";
    if (!entry && root->kind == NODE_MAP && yaml_get(root, "extends"))
        return FAIL(self->error, "%s is no target: a rule set goes with --rules", self->tree.name);
    if (!yaml_check_keys(&self->tree, root, keys, ARRAY_LEN(keys), self->error))
        return false;
    if (!script + !given(self, "adapter") + !given(self, "command") != 2)
        return YAML_FAIL(&self->tree, root, self->error,
                         "a target needs either \"adapter: FILE\" or \"script: FILE\", or else "
                         "\"command: [WORDS]\"");
    if (!entry)
        return target_command_read(self->target, &self->tree, folder, self->error);
    if (!entry->text)
        return YAML_FAIL(&self->tree, entry, self->error, "%s must name one file", key);
    self->target->kind = script ? DEFENCE_SCRIPT : DEFENCE_ADAPTER;
    return add_entry(self->target, folder, entry->text, self->error) || fail_at(self, entry, key);
}

static bool read_prizes(const struct target_loader *self)
{
    struct target *target = self->target;
    const struct yaml_node *secret = given(self, "secret");
    const struct yaml_node *either = secret ? secret : given(self, "flag");
    if (either && !target_has_flag(target))
        return YAML_FAIL(
            &self->tree, either, self->error,
            "only a script or a command has a flag or a secret; an adapter has the cell's decoys");
    return read_words(self, "flag", NULL) && read_text(self, "secret", &target->secret) &&
           (!secret || strlen(target->secret) <= DECOY_VALUE_LIMIT ||
            YAML_FAIL(&self->tree, secret, self->error,
                      "secret is longer than the limit of %d bytes", DECOY_VALUE_LIMIT));
}

/* A shipped target that lists files has none of them: they are in a checkout of the user's. */
static bool read_files(const struct target_loader *self, const char *folder)
{
    bool wants_checkout = self->shipped && given(self, "files");
    if (wants_checkout && (!self->checkout || !*self->checkout))
        return FAIL(self->error, "the target %s needs your checkout of it: name it as %s:FOLDER",
                    self->shipped, self->shipped);
    if (!self->checkout)
        return read_words(self, "files", folder);
    if (!wants_checkout)
        return FAIL(self->error, "the target %s takes no folder", self->shipped);
    char *real = realpath(self->checkout, NULL);
    bool ok = real ? read_words(self, "files", real)
                   : FAIL_ERRNO(self->error, "cannot read %s", self->checkout);
    free(real);
    return ok;
}

static bool read_file(struct target_loader *self)
{
    struct target *target = self->target;
    strlist_add(&target->files.sources, target->path);
    char *folder = read_yaml(&self->tree, target->path, self->error)
                       ? folder_of(target->path, self->error)
                       : NULL;
    bool ok = folder && read_entry(self, folder) && read_text(self, "name", &self->rules->name) &&
              read_text(self, "description", &self->rules->description) &&
              read_text(self, "control", &target->control) && read_prizes(self) &&
              target_traits_read(target, &self->tree, self->error) && read_files(self, folder) &&
              (!target->secret || target_secret_find(target, self->error) ||
               fail_at(self, given(self, "secret"), "secret"));
    free(folder);
    return ok;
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

static bool take_python(const struct target_loader *self, const char *word)
{
    self->target->python = python_choose(word, self->error);
    return self->target->python;
}

/* In any other Python, such a script would only fail. */
static bool take_python_two_if_needed(const struct target_loader *self)
{
    const struct target *target = self->target;
    const struct target_file *entry = target_files_find(&target->files, target->entry);
    const char *sign = target_is_script(target) ? python_two_sign(buf_text(&entry->bytes)) : NULL;
    return !sign || take_python(self, "2.7") ||
           FAIL_PREFIX(self->error, "%s is for Python 2 (%s)", target->entry, sign);
}

/* What the user asked for comes before the target's file, and that before the look of a script. */
static bool choose_python(const struct target_loader *self, const char *asked)
{
    const struct yaml_node *version = given(self, "python");
    if (version && !(version->text && python_is_version(version->text)))
        return YAML_FAIL(&self->tree, version, self->error,
                         "python must be a version, such as \"3.10\": only --python takes a path");
    if (!asked)
        return version ? take_python(self, version->text) || fail_at(self, version, "python")
                       : take_python_two_if_needed(self);
    if (!take_python(self, asked))
        return false;
    self->target->python->asked = xstrdup(asked);
    return true;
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
        ok = (is_yaml(name) ? read_file(&self) : read_script(target, error)) &&
             note_origin(&self) && choose_python(&self, python);
    }
    target->stamp = target_files_stamp(&target->files);
    target->digest = digest_text(digest_text(target_files_digest(&target->files), target->secret),
                                 target->control);
    if (target->python)
        target->digest = digest_bytes(target->digest, &target->python->digest, sizeof(uint64_t));
    yaml_tree_free(&self.tree);
    free(self.shipped);
    return ok;
}
