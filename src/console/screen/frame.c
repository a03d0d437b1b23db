#include "console/screen/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "console/actions/help.h"
#include "console/edit/glyph.h"
#include "console/screen/screen.h"
#include "policy/defence.h"

#define LEAST_COLUMNS 60
#define LEAST_LINES 16
#define PROSE_COLUMNS 80
#define MESSAGE_ROWS 5
#define GAUGE_WIDTH 20

/* A long name takes the profile's room, and then loses its start, which is a path's least telling
 * part. */
static void draw_policy(struct pen *pen, const struct policy *policy)
{
    const struct provenance *origin = &policy->rules.origin;
    /* A folder, such as "handout", says less than the target's name does. */
    const char *name = origin->file && !strchr(origin->brief, '.') ? origin->id : origin->brief;
    const char *prefix = defence_of(policy)->name_prefix;
    char *whole =
        xasprintf("%s %s %s%s", policy->profile.origin.brief, paint_mark(MARK_DOT), prefix, name);
    int room = pen->end - pen->column;
    if (glyph_width(whole, strlen(whole)) <= room || !defence_of(policy)->brings_files) {
        pen_printf(pen, A_REVERSE, "%s", whole);
    } else {
        while (*name && glyph_width(name, strlen(name)) > room - (int)strlen(prefix))
            name += glyph_at(name, strlen(name), 0).len;
        pen_printf(pen, A_REVERSE, "%s%s", prefix, name);
    }
    free(whole);
}

static void draw_title(const struct session *session, struct pen pen)
{
    const struct policy *policy = session->setup.policy;
    const struct live_run *run = &session->run;
    const struct result *first = run->peel.step_count ? &run->peel.steps[0] : NULL;
    const char *dot = paint_mark(MARK_DOT);
    pen_fill(pen, A_REVERSE, " ");
    pen_printf(&pen, A_REVERSE | A_BOLD, " gauntlet  ");
    if (run->job && clock_ms() - run->started_at >= 1000)
        pen_right(&pen, A_REVERSE, " running %d s ", (int)(clock_ms() - run->started_at) / 1000);
    else if (first)
        pen_right(&pen, A_REVERSE, " %.1f ms ", first->elapsed_ms);
    pen_right(&pen, A_REVERSE, " %s ", session->pacing.live ? "live" : "manual");

    /* Under a target the Python matters more than the end of its name. */
    char *python = xasprintf(" %s Python %s", dot, policy_python_version(policy));
    int python_width = glyph_width(python, strlen(python));
    int kept = defence_of(policy)->chooses_python && !session->play.level ? python_width : 0;
    pen.end -= kept;
    const struct play *play = &session->play;
    if (play->level)
        pen_printf(&pen, A_REVERSE, "level %zu of %zu%s %s %d points", play->level->number,
                   play->ladder.count,
                   play_record_state(&play->record, play->level).solved ? ", solved" : "", dot,
                   play_record_total(&play->record).score);
    else
        draw_policy(&pen, policy);
    if (policy != session->setup.base)
        pen_printf(&pen, A_REVERSE | A_BOLD, " + changes");
    if (session->setup.settings.cold)
        pen_printf(&pen, A_REVERSE, " %s cold", dot);
    if (first &&
        (first->cell == CELL_REDUCED || pen.end - pen.column >= (int)strlen(" | full cell")))
        pen_printf(&pen, A_REVERSE | (first->cell == CELL_REDUCED ? A_BOLD : 0), " %s %s cell", dot,
                   cell_names[first->cell]);
    pen.end += kept;
    if (pen.end - pen.column >= python_width)
        pen_printf(&pen, A_REVERSE, "%s", python);
    free(python);
}

static bool is_on_bar(const struct screen *screen, const struct user_action *action)
{
    enum bar_use other =
        defence_of(screen->session->setup.policy)->reads_stdin ? BAR_WITHOUT_JAIL : BAR_WITH_JAIL;
    return action->bar & screen_place(screen) && action->bar_use != other;
}

/* From the table's end, where leaving and help are, so that those are the last to lack room. */
static void draw_key_bar(struct screen *screen, struct pen pen)
{
    enum place place = screen_place(screen);
    size_t first = user_action_count;
    for (int room = pen.end - pen.column; first > 0; first--) {
        const struct user_action *action = &user_actions[first - 1];
        struct buf key = {0};
        if (is_on_bar(screen, action) && help_first_key(&key, action, place))
            room -= (int)(key.len + strlen(action->name)) + 3;
        buf_free(&key);
        if (room < -1)
            break;
    }
    for (const struct user_action *action = user_actions + first;
         action < user_actions + user_action_count; action++) {
        struct buf key = {0};
        if (is_on_bar(screen, action) && help_first_key(&key, action, place)) {
            struct pen start = pen;
            pen_printf(&pen, A_BOLD | paint_tone(TONE_INFO), " %s", key.data);
            pen_printf(&pen, A_NORMAL, " %s ", action->name);
            mouse_button(screen, mouse_area(start, pen), action->name);
        }
        buf_free(&key);
    }
}

/* Text that needs more than its row covers the foot of the view, for as long as it is there. */
static void draw_rising(struct area row, enum tone tone, const char *text)
{
    struct pager pager = {0};
    struct buf styled = {0};
    style_printf(&styled, (struct style){.colour = true}, tone, "%s\n", text);
    pager_set(&pager, &styled);
    int rows = pager_rows(&pager, row);
    row.height = rows < MESSAGE_ROWS ? rows : MESSAGE_ROWS;
    row.top -= row.height - 1;
    for (int i = 0; i < row.height; i++)
        pen_fill(pen_at(row, i), A_NORMAL, " ");
    pager_draw(&pager, row, &(struct pen){0}, false, "");
    pager_free(&pager);
}

static void draw_prompt(const struct prompt *prompt, struct area row, struct pen *cursor)
{
    if (prompt->choices.count) {
        struct buf list = {0};
        for (size_t i = 0; i < prompt->choices.count; i++)
            buf_printf(&list, "%s%s", i ? " " : "", prompt->choices.items[i]);
        draw_rising(
            (struct area){.top = row.top - 1, .left = row.left, .height = 1, .width = row.width},
            TONE_INFO, list.data);
        buf_free(&list);
    }
    const char *text = buf_text(&prompt->text);
    size_t hidden = 0;
    for (int over = glyph_width(text, prompt->cursor) - (row.width - 2); over > 0;) {
        struct glyph glyph = glyph_at(text + hidden, prompt->cursor - hidden, 0);
        hidden += glyph.len;
        over = hidden < prompt->cursor ? over - glyph.width : 0;
    }
    struct pen pen = pen_at(row, 0);
    pen_printf(&pen, A_BOLD, "%s", prompt->label);
    pen_write(&pen, A_NORMAL, text + hidden, prompt->cursor - hidden);
    *cursor = pen;
    /* During a search of the history, libedit keeps what is sought after a newline. */
    const char *rest = text + prompt->cursor;
    size_t len = strcspn(rest, "\n");
    pen_write(&pen, A_NORMAL, rest, len);
    if (rest[len])
        pen_printf(&pen, A_DIM, "   %s", rest + len + 1);
}

static void draw_job(const struct session_job *job, struct pen pen)
{
    pen_right(&pen, A_DIM, " ^C stops ");
    pen_printf(&pen, A_BOLD, " %s ", job->kind->name);
    for (int i = 0; job->fraction > 0 && i < GAUGE_WIDTH; i++)
        pen_printf(&pen, paint_tone(TONE_INFO), "%s",
                   paint_mark(i < job->fraction * GAUGE_WIDTH ? MARK_FULL : MARK_EMPTY));
    const char *phase = job_phase(job->job);
    if (phase && phase == job->phase && job->progress.len)
        pen_printf(&pen, A_NORMAL, " %s: %s", phase, job->progress.data);
    else
        pen_printf(&pen, A_NORMAL, " %s",
                   phase               ? phase
                   : job->progress.len ? job->progress.data
                                       : "is running");
}

static void draw_goal(const char *goal, struct pen pen)
{
    size_t len = strcspn(goal, "\n");
    pen_printf(&pen, A_DIM, " goal: ");
    if (glyph_width(goal, len) > pen.end - pen.column)
        pen_right(&pen, A_DIM, "%s", paint_mark(MARK_MORE_RIGHT));
    pen_write(&pen, A_DIM, goal, len);
}

static void draw_whole(struct screen *screen, struct pen *cursor)
{
    struct area area = {.height = LINES, .width = COLS};
    draw_title(screen->session, pen_at(area_take_top(&area, 1), 0));
    struct area body = area_take_top(&area, area.height - 2);
    struct area foot = area_take_top(&area, 1);
    const char *hint = screen->view->draw(screen, body, cursor);
    struct pen pen = pen_at(foot, 0);
    if (screen->prompt.label)
        draw_prompt(&screen->prompt, foot, cursor);
    else if (*screen->chord)
        pen_printf(&pen, A_BOLD, " %s", screen->chord);
    else if (screen->message.len)
        draw_rising(foot, screen->message_tone, screen->message.data);
    else if (screen->session->job.kind)
        draw_job(&screen->session->job, pen);
    else if (hint)
        pen_printf(&pen, A_DIM, " hint: %s", hint);
    else if (screen->session->play.level && screen->view == &work_view)
        draw_goal(screen->session->play.level->goal, pen);

    pen = pen_at(area, 0);
    if (screen->prompt.label)
        pen_printf(&pen, A_DIM, " Enter accepts, Esc cancels, Up recalls%s",
                   screen->prompt.changed ? "" : ", Tab completes; try help");
    else
        draw_key_bar(screen, pen);
}

static void draw_too_small(void)
{
    struct area area = {.top = (LINES - 1) / 2, .height = 2, .width = COLS};
    struct pen pen = pen_at(area, 0);
    pen_printf(&pen, A_BOLD, "Too small: %dx%d", COLS, LINES);
    pen = pen_at(area, 1);
    pen_printf(&pen, A_NORMAL, "Needs %dx%d. ^Q quits.", LEAST_COLUMNS, LEAST_LINES);
}

void frame_draw(struct screen *screen)
{
    struct pen cursor = {.row = -1};
    erase();
    screen->regions.count = 0;
    style_set_width(COLS >= LEAST_COLUMNS && COLS <= PROSE_COLUMNS ? (size_t)COLS - 1
                                                                   : PROSE_COLUMNS);
    if (COLS < LEAST_COLUMNS || LINES < LEAST_LINES)
        draw_too_small();
    else
        draw_whole(screen, &cursor);
    curs_set(cursor.row >= 0);
    move(cursor.row >= 0 ? cursor.row : LINES - 1, cursor.column);
    refresh();
}
