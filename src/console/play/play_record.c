/* The file is {"schema": 1, "ladders": {LADDER: {ID: ENTRY}}}. A ladder goes by its folder, or by
 * "shipped". An entry has "hints" and, once solved, "hints_before_win" and "code". It has
 * "hunted" if a hunt came before the win. */
#include "console/play/play_record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "console/session/store.h"

#define RECORD_FILE "play.json"
#define RECORD_SCHEMA 1
#define RECORD_LIMIT (64 * MIB)
/* Longer code wins all the same, and is not kept. */
#define CODE_LIMIT (16 * KIB)

static bool is_count_or_absent(const json_t *entry, const char *key)
{
    const json_t *count = json_object_get(entry, key);
    return !count || (json_is_integer(count) && json_integer_value(count) >= 0);
}

static bool is_entry(json_t *entry)
{
    return json_is_object(entry) && is_count_or_absent(entry, "hints") &&
           is_count_or_absent(entry, "hints_before_win");
}

static bool is_object_of(json_t *object, bool (*is_member)(json_t *))
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!is_member(json_object_iter_value(at)))
            return false;
    return json_is_object(object);
}

static bool is_ladder(json_t *levels)
{
    return is_object_of(levels, is_entry);
}

static json_t *parse(const char *path, const struct buf *text, struct error *error)
{
    json_error_t problem;
    json_t *all = json_loadb(buf_text(text), text->len, 0, &problem);
    json_int_t schema = json_integer_value(json_object_get(all, "schema"));
    if (schema == RECORD_SCHEMA && is_object_of(json_object_get(all, "ladders"), is_ladder))
        return all;
    if (schema > RECORD_SCHEMA)
        error_set(error, "%s was written by a later release of Gauntlet", path);
    else
        error_set(error, "%s is damaged (%s): mend it, or remove it to start again", path,
                  all ? "it is not a record of levels" : problem.text);
    json_decref(all);
    return NULL;
}

static json_t *read_all(const char *path, struct error *error)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return json_pack("{si s{}}", "schema", RECORD_SCHEMA, "ladders");
    struct buf bytes = {0};
    bool ok = file_check_regular(path, error) && file_read(path, RECORD_LIMIT, &bytes, error);
    buf_consume(&bytes, utf8_mark_length(buf_text(&bytes), bytes.len));
    json_t *all = ok ? parse(path, &bytes, error) : NULL;
    buf_free(&bytes);
    return all;
}

/* The object under `key`, which is added if it is missing. */
static json_t *member(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static json_t *levels_in(json_t *all, const struct ladder *ladder)
{
    struct buf key = {0};
    const char *name = ladder->is_shipped ? "shipped" : ladder->folder;
    text_escape(&key, name, strlen(name), "");
    json_t *levels = member(json_object_get(all, "ladders"), key.data);
    buf_free(&key);
    return levels;
}

static void adopt(struct play_record *record, json_t *all)
{
    json_decref(record->levels);
    record->levels = all ? json_incref(levels_in(all, record->ladder)) : NULL;
}

bool play_record_load(struct play_record *record, const struct ladder *ladder, struct error *error)
{
    char *path = store_path(RECORD_FILE, error);
    json_t *all = path ? read_all(path, error) : NULL;
    bool ok = all;
    record->ladder = ladder;
    adopt(record, all);
    json_decref(all);
    free(path);
    return ok;
}

void play_record_free(struct play_record *record)
{
    json_decref(record->levels);
    *record = (struct play_record){0};
}

static size_t count_at(const json_t *entry, const char *key)
{
    return (size_t)json_integer_value(json_object_get(entry, key));
}

/* Each changes a level's entry. `code` is that of a win. */
typedef bool note_fn(json_t *entry, const struct level *level, const char *code,
                     struct error *error);

static bool note_hint(json_t *entry, const struct level *level, const char *code,
                      struct error *error)
{
    (void)code;
    size_t taken = count_at(entry, "hints");
    if (taken >= level->hints.count)
        return FAIL(error, "level %zu has no %shints", level->number,
                    level->hints.count ? "more " : "");
    json_object_set_new(entry, "hints", json_integer((json_int_t)taken + 1));
    return true;
}

static bool note_hunt(json_t *entry, const struct level *level, const char *code,
                      struct error *error)
{
    (void)level, (void)code, (void)error;
    if (!json_object_get(entry, "hints_before_win"))
        json_object_set_new(entry, "hunted", json_true());
    return true;
}

static bool note_win(json_t *entry, const struct level *level, const char *code,
                     struct error *error)
{
    (void)level, (void)error;
    if (!json_object_get(entry, "hints_before_win"))
        json_object_set_new(entry, "hints_before_win",
                            json_integer((json_int_t)count_at(entry, "hints")));
    const json_t *best = json_object_get(entry, "code");
    if (strlen(code) <= CODE_LIMIT && (!best || strlen(code) < json_string_length(best)))
        json_object_set_new(entry, "code", json_text(code));
    return true;
}

static bool write_all(const char *path, json_t *all, struct error *error)
{
    struct buf text = {0};
    json_add_line(&text, json_incref(all));
    bool ok = (text.len <= RECORD_LIMIT ||
               FAIL(error, "%s would pass its limit of %zu MiB", path, RECORD_LIMIT / MIB)) &&
              save_private(path, &text, error);
    buf_free(&text);
    return ok;
}

static bool change(struct play_record *record, const struct level *level, note_fn *note,
                   const char *code, struct error *error)
{
    int lock = store_lock(RECORD_FILE, true, error);
    char *path = lock < 0 ? NULL : store_path(RECORD_FILE, error);
    json_t *all = path ? read_all(path, error) : NULL;
    json_t *entry = all ? member(levels_in(all, record->ladder), level->id) : NULL;
    bool noted = entry && note(entry, level, code, error);
    bool ok = noted && write_all(path, all, error);
    if (ok || (all && !noted))
        adopt(record, all);
    json_decref(all);
    free(path);
    fd_close(&lock);
    return ok;
}

bool play_record_hint(struct play_record *record, const struct level *level, struct error *error)
{
    return change(record, level, note_hint, NULL, error);
}

bool play_record_hunt(struct play_record *record, const struct level *level, struct error *error)
{
    return change(record, level, note_hunt, NULL, error);
}

bool play_record_win(struct play_record *record, const struct level *level, const char *code,
                     struct error *error)
{
    return change(record, level, note_win, code, error);
}

struct level_state play_record_state(const struct play_record *record, const struct level *level)
{
    const json_t *entry = json_object_get(record->levels, level->id);
    size_t hints = count_at(entry, "hints");
    bool solved = json_object_get(entry, "hints_before_win");
    bool hunted = json_is_true(json_object_get(entry, "hunted"));
    int worth =
        hunted ? 0 : level_worth(level, solved ? count_at(entry, "hints_before_win") : hints);
    return (struct level_state){.solved = solved,
                                .hunted = hunted,
                                .hints = hints < level->hints.count ? hints : level->hints.count,
                                .score = solved ? worth : 0,
                                .worth = worth,
                                .code = json_string_value(json_object_get(entry, "code"))};
}

struct play_total play_record_total(const struct play_record *record)
{
    struct play_total total = {0};
    for (size_t i = 0; record->ladder && i < record->ladder->count; i++) {
        struct level_state state = play_record_state(record, &record->ladder->levels[i]);
        total.solved += state.solved;
        total.score += state.score;
        total.points += record->ladder->levels[i].points;
    }
    return total;
}

const struct level *play_record_first_unsolved(const struct play_record *record)
{
    for (size_t i = 0; record->ladder && i < record->ladder->count; i++)
        if (!play_record_state(record, &record->ladder->levels[i]).solved)
            return &record->ladder->levels[i];
    return NULL;
}
