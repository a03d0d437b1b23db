#include "console/play/play_json.h"

#include "base/json.h"

json_t *play_json_level(const struct play_record *record, const struct level *level)
{
    struct level_state state = play_record_state(record, level);
    struct strlist taken = {level->hints.items, state.hints};
    json_t *win = json_array();
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++)
        if (level->win & 1U << kind)
            json_array_append_new(win, json_string(breach_names[kind]));
    json_t *json = json_pack(
        "{sI so so so sn sn so so si sb si so sI so so}", "number", (json_int_t)level->number, "id",
        json_text(level->id), "title", json_text(level->title), "goal", json_text(level->goal),
        "target", "rules", "profile", json_text(level->profile), "win", win, "points",
        level->points, "solved", state.solved, "score", state.score, "hints", json_strlist(&taken),
        "hints_left", (json_int_t)(level->hints.count - state.hints), "defence",
        json_text(state.solved ? level->defence : NULL), "code", json_text(state.code));
    json_object_set_new(json, "hunted", json_boolean(state.hunted));
    json_object_set_new(json, level->traits->option, json_text(level->sandbox));
    return json;
}

json_t *play_json_page(const struct play_record *record, const struct level *level)
{
    json_t *page = play_json_level(record, level);
    json_object_set_new(page, "starter", json_text(level->starter));
    json_object_set_new(page, "source", json_text(level->source));
    return page;
}

json_t *play_json_list(const struct play_record *record)
{
    struct play_total total = play_record_total(record);
    json_t *levels = json_array();
    for (size_t i = 0; i < record->ladder->count; i++)
        json_array_append_new(levels, play_json_level(record, &record->ladder->levels[i]));
    return json_pack("{so sI si si}", "levels", levels, "solved", (json_int_t)total.solved, "score",
                     total.score, "points", total.points);
}
