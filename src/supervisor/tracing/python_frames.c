#include "supervisor/tracing/python_frames.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "os/remote.h"
#include "protocol/frame_layout.h"
#include "supervisor/tracing/registers.h"

/* The memory is the snippet's, so every walk is bounded. */
#define THREAD_LIMIT 256
#define FRAME_LIMIT 2000
#define TABLE_LIMIT (16 * MIB)

/* A walk from a thread's innermost frame outwards. */
struct frame_walk {
    const struct frame_layout *layout;
    pid_t tid;
    uint64_t frame; /* 0 at the end */
    uint64_t code;
    int depth;
};

static uint64_t find_thread(const struct interpreter_facts *facts, const struct frame_walk *walk)
{
    uint64_t pointer = registers_thread_pointer(walk->tid);
    uint64_t thread = facts->main_thread;
    for (int i = 0; pointer && thread && i < THREAD_LIMIT; i++) {
        if (remote_pointer(walk->tid, thread + walk->layout->thread.id) ==
            pointer + facts->thread_id_bias)
            return thread;
        thread = remote_pointer(walk->tid, thread + LAYOUT_THREAD_NEWER);
    }
    return pointer ? 0 : thread;
}

static void go_to(struct frame_walk *walk, uint64_t pointer_to_frame)
{
    walk->frame = walk->depth++ < FRAME_LIMIT ? remote_pointer(walk->tid, pointer_to_frame) : 0;
    if (walk->frame)
        walk->code = remote_pointer(walk->tid, walk->frame + walk->layout->frame.code) &
                     ~LAYOUT_POINTER_TAGS;
}

static struct frame_walk begin_walk(const struct interpreter_facts *facts, pid_t tid)
{
    struct frame_walk walk = {.layout = frame_layout_of((int)facts->minor), .tid = tid};
    uint64_t thread = walk.layout ? find_thread(facts, &walk) : 0;
    if (!thread)
        return walk;
    uint64_t pointer = thread + walk.layout->thread.frame;
    if (walk.layout->thread.frame_second_step != LAYOUT_NONE)
        pointer = remote_pointer(tid, pointer) + walk.layout->thread.frame_second_step;
    go_to(&walk, pointer);
    return walk;
}

static void step_out(struct frame_walk *walk)
{
    go_to(walk, walk->frame + walk->layout->frame.previous);
}

static uint64_t filename_of(const struct frame_walk *walk)
{
    return remote_pointer(walk->tid, walk->code + walk->layout->code.filename);
}

static int line_of(const struct frame_walk *walk)
{
    const struct frame_layout *layout = walk->layout;
    uint64_t instruction = remote_pointer(walk->tid, walk->frame + layout->frame.instruction);
    uint64_t bytes = remote_pointer(walk->tid, walk->code + layout->code.line_table);
    uint64_t len = remote_pointer(walk->tid, bytes + LAYOUT_OBJECT_SIZE);
    int first_line = (int)remote_pointer(walk->tid, walk->code + layout->code.first_line);
    if (len == 0 || len > TABLE_LIMIT)
        return 0;
    uint8_t *table = xcalloc(len, 1);
    uint64_t index =
        layout->code.instructions == LAYOUT_NONE
            ? (uint32_t)instruction
            : (instruction - walk->code - layout->code.instructions) / INSTRUCTION_SIZE;
    int line = remote_read(walk->tid, bytes + LAYOUT_BYTES_DATA, table, len)
                   ? python_line_in_table(layout, table, len, first_line, index)
                   : 0;
    free(table);
    return line;
}

/* The line of the snippet's node that is among a frame's arguments; 0 if none is. */
static int line_of_node(const struct frame_walk *walk, const struct node_mark *nodes, size_t count)
{
    uint64_t arguments[WALKER_ARGUMENTS] = {0};
    int taken = (int)remote_pointer(walk->tid, walk->code + walk->layout->code.argument_count);
    remote_read(walk->tid, walk->frame + walk->layout->frame.variables, arguments,
                sizeof arguments);
    for (int i = 0; i < taken && i < WALKER_ARGUMENTS; i++) {
        const struct node_mark *mark =
            map_find_node(nodes, count, arguments[i] & ~LAYOUT_POINTER_TAGS);
        if (mark)
            return mark->line > 0 ? mark->line : 0;
    }
    return 0;
}

/* NULL if there are none. */
static struct node_mark *fetch_nodes(const struct observer_map *map, pid_t tid)
{
    if (!map->node_count || map->node_count > MAP_NODE_LIMIT)
        return NULL;
    struct node_mark *nodes = xcalloc(map->node_count, sizeof *nodes);
    remote_read(tid, map->nodes, nodes, map->node_count * sizeof *nodes);
    return nodes;
}

struct whereabouts whereabouts_of_thread(const struct interpreter_facts *facts, pid_t tid,
                                         bool past_imports)
{
    struct whereabouts where = {0};
    struct observer_map map;
    if (!facts->map || !remote_read(tid, facts->map, &map, sizeof map))
        return where;
    for (size_t i = 0; i < map.text_count && i < MAP_TEXT_LIMIT; i++)
        where.knows_snippet |= map.texts[i].lines.count > 0;
    struct node_mark *nodes = fetch_nodes(&map, tid);
    for (struct frame_walk walk = begin_walk(facts, tid); walk.frame; step_out(&walk)) {
        where.importing |= walk.code == facts->importer;
        if (where.importing && !past_imports)
            break;
        const struct text_mark *mark = map_find_text(&map, filename_of(&walk));
        int line = mark ? line_of(&walk) : 0;
        where.line = mark    ? snippet_lines_number(&mark->lines, line)
                     : nodes ? line_of_node(&walk, nodes, map.node_count)
                             : 0;
        where.under_snippet |= where.line || (mark && snippet_lines_cover(&mark->lines, line));
        where.in_snippet = where.line && walk.depth == 1;
        if (where.line)
            break;
    }
    free(nodes);
    return where;
}

/* False if it is too long. One that is not ASCII comes out as other bytes. */
static bool read_filename(const struct frame_walk *walk, char text[PATH_MAX])
{
    uint64_t file = filename_of(walk);
    uint64_t len = remote_pointer(walk->tid, file + LAYOUT_OBJECT_SIZE);
    if (len >= PATH_MAX || !remote_read(walk->tid, file + walk->layout->ascii_text, text, len))
        return false;
    text[len] = '\0';
    return true;
}

bool thread_is_in_module(const struct interpreter_facts *facts, pid_t tid, const char *name)
{
    char file[PATH_MAX];
    for (struct frame_walk walk = begin_walk(facts, tid); walk.frame; step_out(&walk))
        if (read_filename(&walk, file) && strstr(file, name))
            return true;
    return false;
}

void thread_each_frame(const struct interpreter_facts *facts, pid_t tid,
                       bool (*take)(void *context, const char *file, int line), void *context)
{
    char file[PATH_MAX];
    for (struct frame_walk walk = begin_walk(facts, tid); walk.frame; step_out(&walk))
        if (read_filename(&walk, file) && !take(context, file, line_of(&walk)))
            return;
}

bool preamble_is_at_work(const struct interpreter_facts *facts, pid_t tid)
{
    char preamble_at_work = 0;
    return facts->map &&
           remote_read(tid, facts->map + offsetof(struct observer_map, preamble_at_work),
                       &preamble_at_work, sizeof preamble_at_work) &&
           preamble_at_work;
}
