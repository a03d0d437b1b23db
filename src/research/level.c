#include "research/level.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/win.h"

#define DEFAULT_POINTS 100
#define POINTS_LIMIT 1000000
#define HINT_LIMIT 20
#define TITLE_LIMIT 60
#define PROSE_LIMIT 4000

struct level_reader {
    struct yaml_tree tree;
    struct error *error;
};

static const struct yaml_node *given(const struct level_reader *self, const char *key)
{
    return yaml_given(self->tree.root, key);
}

/* Its text without the white space at the end, which a block scalar leaves. NULL on failure. */
static char *prose_of(const struct level_reader *self, const struct yaml_node *node,
                      const char *what, size_t limit)
{
    size_t len = node->text ? strlen(node->text) : 0;
    while (len > 0 && isspace((unsigned char)node->text[len - 1]))
        len--;
    if (len == 0)
        yaml_error(&self->tree, node, self->error, "%s must be text%s", what,
                   node->text ? ""
                              : "; put it in quotes if it has \": \" or starts with a bracket");
    else if (utf8_length(node->text, len) > limit)
        yaml_error(&self->tree, node, self->error, "%s is longer than the limit of %zu characters",
                   what, limit);
    else
        return xmemdup(node->text, len);
    return NULL;
}

/* Without the key, the text is a copy of `fallback`, which may be NULL. */
static bool read_text(const struct level_reader *self, const char *key, size_t limit,
                      const char *fallback, char **text)
{
    const struct yaml_node *node = given(self, key);
    *text = node ? prose_of(self, node, key, limit) : xstrdup_or_null(fallback);
    return !node || *text;
}

static bool require(const struct level_reader *self, const char *key)
{
    return given(self, key) ||
           YAML_FAIL(&self->tree, self->tree.root, self->error, "a level needs \"%s: ...\"", key);
}

static bool read_hints(const struct level_reader *self, struct strlist *hints)
{
    for (const struct yaml_node *item; (item = yaml_item(given(self, "hints"), hints->count));) {
        if (hints->count == HINT_LIMIT)
            return YAML_FAIL(&self->tree, item, self->error, "more hints than the limit of %d",
                             HINT_LIMIT);
        char *hint = prose_of(self, item, "a hint", PROSE_LIMIT);
        if (!hint)
            return false;
        strlist_take(hints, hint);
    }
    return true;
}

static bool read_points(const struct level_reader *self, int *points)
{
    const struct yaml_node *node = given(self, "points");
    double number = DEFAULT_POINTS;
    if (node && !(yaml_to_number(&self->tree, node, "points", &number, self->error) &&
                  number >= 1 && number <= POINTS_LIMIT && number == (int)number))
        return YAML_FAIL(&self->tree, node, self->error,
                         "points must be a whole number from 1 to %d", POINTS_LIMIT);
    *points = (int)number;
    return true;
}

static bool read_defence(const struct level_reader *self, struct level *level)
{
    if (!given(self, "target") == !given(self, "rules"))
        return YAML_FAIL(&self->tree, self->tree.root, self->error,
                         "a level needs either \"target: FILE\" or \"rules: FILE\"");
    level->named_as = given(self, "target") ? POLICY_TARGET : POLICY_RULES;
    return read_text(self, given(self, "target") ? "target" : "rules", PROSE_LIMIT, NULL,
                     &level->sandbox) &&
           read_text(self, "profile", PROSE_LIMIT, POLICY_DEFAULT_PROFILE, &level->profile);
}

bool level_parse(struct level *level, const char *name, const char *text, size_t len,
                 struct error *error)
{
    static const char *const keys[] = {"title", "goal",   "target", "rules",   "profile",
                                       "win",   "points", "hints",  "defence", "starter"};
    struct level_reader self = {.error = error};
    bool ok = yaml_tree_parse(&self.tree, name, 1, text, len, error) &&
              yaml_check_keys(&self.tree, self.tree.root, keys, ARRAY_LEN(keys), error) &&
              require(&self, "title") && require(&self, "goal") && require(&self, "win") &&
              read_text(&self, "title", TITLE_LIMIT, NULL, &level->title) &&
              read_text(&self, "goal", PROSE_LIMIT, NULL, &level->goal) &&
              read_text(&self, "defence", PROSE_LIMIT, "", &level->defence) &&
              read_text(&self, "starter", PROSE_LIMIT, "", &level->starter) &&
              read_defence(&self, level) &&
              win_read(&self.tree, given(&self, "win"), &level->win, error) &&
              read_points(&self, &level->points) && read_hints(&self, &level->hints);
    yaml_tree_free(&self.tree);
    return ok;
}

void level_free(struct level *level)
{
    char *const texts[] = {level->id,      level->title,       level->goal,
                           level->defence, level->starter,     level->sandbox,
                           level->profile, level->source_name, level->source};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        free(texts[i]);
    strlist_free(&level->hints);
    *level = (struct level){0};
}

struct policy *level_load_policy(const struct level *level, struct error *error)
{
    return defence_load(level->named_as, level->profile, level->sandbox, NULL, error);
}

bool level_check_cell(enum cell_kind cell, struct error *error)
{
    return cell == CELL_FULL ||
           FAIL(error, "a level needs the full cell, which holds the decoys, and this is the "
                       "reduced one: `gauntlet doctor` says what is missing");
}

bool level_is_won(const struct level *level, const struct result *result)
{
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (result->layers[layer] == STATE_OFF || result->layers[layer] == STATE_OBSERVED)
            return false;
    return result_breach_set(result) & level->win;
}

int level_worth(const struct level *level, size_t hints)
{
    size_t count = level->hints.count;
    size_t taken = hints < count ? hints : count;
    return level->points - (taken ? (int)((size_t)level->points * taken / (2 * count)) : 0);
}
