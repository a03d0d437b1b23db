#include "research/techniques/techniques_parse.h"

#include <ctype.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "policy/yaml.h"

#define ROW_LIMIT 5000
#define COST_LIMIT 1000

static const struct {
    const char *key;
    const char *noun;
    bool takes_object;
    bool takes_more_input;
} roles[ROLE_COUNT] = {
    [ROLE_PROBE] = {"probes", "a probe", false, false},
    [ROLE_START] = {"starts", "a start", false, false},
    [ROLE_STEP] = {"steps", "a step", true, false},
    [ROLE_FINISH] = {"finishes", "a finish", true, true},
    [ROLE_INPUT] = {"inputs", "an input", false, true},
    [ROLE_PAYLOAD] = {"payloads", "a payload", false, true},
    [ROLE_HIDEOUT] = {"hideouts", "a hideout", false, false},
};

struct row_reader {
    struct techniques *table;
    const struct yaml_tree *tree;
    bool is_shipped;
    const struct yaml_node *row;
    const char *noun; /* of the row, with its article */
    struct error *error;
};

/* An error on the line of the row's key, or on the row's first if it has no such key. */
#define KEY_FAIL(self, key, ...)                                                                   \
    YAML_FAIL((self)->tree, place_of(self, key), (self)->error, __VA_ARGS__)

static const struct yaml_node *place_of(const struct row_reader *self, const char *key)
{
    const struct yaml_node *node = yaml_get(self->row, key);
    return node ? node : self->row;
}

/* As string.Template reads it: $slot or ${slot}, where $$ is a dollar sign. */
static bool has_slot(const char *code, const char *slot)
{
    for (const char *at = code; (at = strchr(at, '$')) && *++at;) {
        const char *word = at + (*at == '{');
        if (*at == '$')
            at++;
        else if (text_starts_with(word, slot) && !isalnum((unsigned char)word[strlen(slot)]) &&
                 word[strlen(slot)] != '_')
            return true;
    }
    return false;
}

static bool require(const struct row_reader *self, const char *key)
{
    return yaml_given(self->row, key) ||
           KEY_FAIL(self, key, "%s needs \"%s: ...\"", self->noun, key);
}

static bool check_text(const struct row_reader *self, const struct yaml_node *node, const char *key)
{
    if (!node->text)
        return YAML_FAIL(self->tree, node, self->error,
                         "%s must be text; put it in quotes if it has \": \" or starts with a "
                         "bracket",
                         key);
    return true;
}

/* Letter for letter. Without the key it stays NULL. */
static bool read_text(const struct row_reader *self, const char *key, char **text)
{
    const struct yaml_node *node = yaml_given(self->row, key);
    *text = node ? xstrdup_or_null(node->text) : NULL;
    return !node || check_text(self, node, key);
}

/* Without the white space at the end, which a block scalar leaves. */
static bool read_prose(const struct row_reader *self, const char *key, char **text)
{
    if (!read_text(self, key, text))
        return false;
    for (size_t len = *text ? strlen(*text) : 0; len && isspace((unsigned char)(*text)[len - 1]);)
        (*text)[--len] = '\0';
    return !*text || **text || KEY_FAIL(self, key, "%s is empty", key);
}

static bool read_code(const struct row_reader *self, char **code)
{
    if (!read_text(self, "code", code))
        return false;
    if (*code && text_ends_with(*code, "\n"))
        (*code)[strlen(*code) - 1] = '\0';
    return !*code || **code || KEY_FAIL(self, "code", "code is empty");
}

static bool read_words(const struct row_reader *self, const char *key, struct strlist *words)
{
    const struct yaml_node *item;
    for (size_t i = 0; (item = yaml_item(yaml_given(self->row, key), i)); i++) {
        if (!check_text(self, item, key))
            return false;
        if (!*item->text)
            return YAML_FAIL(self->tree, item, self->error, "an item of %s is empty", key);
        if (words->count == ROW_LIMIT)
            return YAML_FAIL(self->tree, item, self->error,
                             "%s has more items than the limit of %d", key, ROW_LIMIT);
        strlist_add_new(words, item->text);
    }
    return true;
}

/* The position of the node's word among the names, or -1. */
static int read_choice(const struct row_reader *self, const struct yaml_node *node, const char *key,
                       const char *const *names, size_t count)
{
    if (!check_text(self, node, key))
        return -1;
    int index = text_index(node->text, names, count);
    if (index < 0) {
        struct error why;
        error_set(&why, "%s: \"%.100s\" is not known", key, node->text);
        suggest_word(&why, "the nearest is", "\"", node->text, names, count);
        yaml_error(self->tree, node, self->error, "%s", why.message);
    }
    return index;
}

static bool read_subject(const struct row_reader *self, enum spelling_subject *of)
{
    int index = read_choice(self, place_of(self, "of"), "of", spelling_subject_names, SPELLS_COUNT);
    *of = index < 0 ? SPELLS_PROGRAM : (enum spelling_subject)index;
    return index >= 0;
}

static bool read_traits(const struct row_reader *self, unsigned *traits)
{
    const struct yaml_node *item;
    for (size_t i = 0; (item = yaml_item(yaml_given(self->row, "traits"), i)); i++) {
        int bit = read_choice(self, item, "traits", spelling_trait_names, TRAIT_COUNT);
        if (bit < 0)
            return false;
        *traits |= 1U << bit;
    }
    return true;
}

static bool check_spelling(const struct row_reader *self, const struct spelling *spelling)
{
    bool has_tool_slot = spelling->code && has_slot(spelling->code, "tool");
    if (has_tool_slot && spelling->tool.count == 0)
        return KEY_FAIL(self, "code", "code has $tool, so the spelling needs \"tool: ...\"");
    if (!has_tool_slot && spelling->tool.count > 0)
        return KEY_FAIL(self, "tool", "tool has no effect, since code does not have $tool");
    return spelling_find(self->table, spelling->of, spelling->name) == spelling ||
           KEY_FAIL(self, "name", "there is already a spelling of %s called \"%s\"",
                    spelling_subject_names[spelling->of], spelling->name);
}

static bool read_spelling(const struct row_reader *self)
{
    static const char *const keys[] = {"name", "of", "about", "code", "tool", "traits", "cause"};
    struct spelling *spelling = ARRAY_PUSH(self->table->spellings, self->table->spelling_count);
    return yaml_check_keys(self->tree, self->row, keys, ARRAY_LEN(keys), self->error) &&
           require(self, "name") && require(self, "of") && require(self, "about") &&
           (self->is_shipped || require(self, "code")) &&
           read_prose(self, "name", &spelling->name) && read_subject(self, &spelling->of) &&
           read_prose(self, "about", &spelling->about) && read_code(self, &spelling->code) &&
           read_words(self, "tool", &spelling->tool) && read_traits(self, &spelling->traits) &&
           read_prose(self, "cause", &spelling->cause) && check_spelling(self, spelling);
}

static bool read_cost(const struct row_reader *self, int *cost)
{
    const struct yaml_node *node = yaml_given(self->row, "cost");
    double number = 0;
    if (node && !(yaml_to_number(self->tree, node, "cost", &number, self->error) && number >= 0 &&
                  number <= COST_LIMIT && number == (int)number))
        return KEY_FAIL(self, "cost", "cost must be a whole number from 0 to %d", COST_LIMIT);
    *cost = (int)number;
    return true;
}

static bool read_flag(const struct row_reader *self, const char *key, bool *flag)
{
    const struct yaml_node *node = yaml_given(self->row, key);
    return !node || yaml_to_bool(self->tree, node, key, flag, self->error);
}

static bool check_technique(const struct row_reader *self, const struct technique *technique)
{
    if (roles[technique->role].takes_object && technique->on.count == 0)
        return KEY_FAIL(self, "on", "%s needs \"on: ...\", which says what $x may be", self->noun);
    if (roles[technique->role].takes_object && !has_slot(technique->code, "x"))
        return KEY_FAIL(self, "code", "the code of %s needs $x, for the object that it takes",
                        self->noun);
    if (technique->then && !roles[technique->role].takes_more_input)
        return KEY_FAIL(self, "then", "only a finish or an input may have \"then\"");
    for (const struct technique *other = self->table->techniques; other < technique; other++)
        if (other->role == technique->role && strcmp(other->name, technique->name) == 0)
            return KEY_FAIL(self, "name", "there is already %s called \"%s\"", self->noun,
                            technique->name);
    return true;
}

static bool read_technique(const struct row_reader *self, enum technique_role role)
{
    static const char *const keys[] = {"name", "about", "code",  "on",  "gives",
                                       "then", "cause", "shows", "cost"};
    struct technique *technique = ARRAY_PUSH(self->table->techniques, self->table->technique_count);
    technique->role = role;
    return yaml_check_keys(self->tree, self->row, keys, ARRAY_LEN(keys), self->error) &&
           require(self, "name") && (role == ROLE_PROBE || require(self, "about")) &&
           require(self, "code") && read_prose(self, "name", &technique->name) &&
           read_prose(self, "about", &technique->about) && read_code(self, &technique->code) &&
           read_words(self, "on", &technique->on) && read_prose(self, "gives", &technique->gives) &&
           read_text(self, "then", &technique->then) &&
           read_prose(self, "cause", &technique->cause) &&
           read_flag(self, "shows", &technique->shows) && read_cost(self, &technique->cost) &&
           check_technique(self, technique);
}

/* The rows under one key of the file: those of a role, or with ROLE_COUNT the spellings. */
static bool read_rows(const struct row_reader *file, const char *key, enum technique_role role)
{
    const struct yaml_node *list = yaml_given(file->row, key);
    if (list && list->kind != NODE_LIST)
        return KEY_FAIL(file, key, "%s must be a list, whose items start with \"- name: ...\"",
                        key);
    struct row_reader self = *file;
    self.noun = role == ROLE_COUNT ? "a spelling" : roles[role].noun;
    for (size_t i = 0; (self.row = yaml_item(list, i)); i++) {
        if (self.table->spelling_count + self.table->technique_count == ROW_LIMIT)
            return YAML_FAIL(self.tree, self.row, self.error, "more rows than the limit of %d",
                             ROW_LIMIT);
        if (!(role == ROLE_COUNT ? read_spelling(&self) : read_technique(&self, role)))
            return false;
    }
    return true;
}

static bool read_file(const struct row_reader *file)
{
    const char *keys[ROLE_COUNT + 3] = {[ROLE_COUNT] = "spellings", "modules", "attributes"};
    for (enum technique_role role = 0; role < ROLE_COUNT; role++)
        keys[role] = roles[role].key;
    if (file->row->kind == NODE_NULL)
        return YAML_FAIL(file->tree, file->row, file->error,
                         "the file is empty: it needs a key such as \"spellings: ...\"");
    bool ok = yaml_check_keys(file->tree, file->row, keys, ARRAY_LEN(keys), file->error);
    for (enum technique_role role = 0; ok && role <= ROLE_COUNT; role++)
        ok = read_rows(file, keys[role], role);
    return ok && read_words(file, "modules", &file->table->modules) &&
           read_words(file, "attributes", &file->table->attributes);
}

bool techniques_parse(struct techniques *techniques, const char *name, const char *text, size_t len,
                      bool is_shipped, struct error *error)
{
    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, name, 1, text, len, error) &&
              read_file(&(struct row_reader){.table = techniques,
                                             .tree = &tree,
                                             .is_shipped = is_shipped,
                                             .row = tree.root,
                                             .error = error});
    yaml_tree_free(&tree);
    return ok;
}

const char *technique_role_key(enum technique_role role)
{
    return roles[role].key;
}
