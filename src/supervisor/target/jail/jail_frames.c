#include "supervisor/target/jail/jail_frames.h"

#include "policy/target/target_paths.h"
#include "supervisor/target/control.h"
#include "supervisor/tracing/python_frames.h"

struct frame_search {
    struct run *run;
    struct jail_frames found;
};

const struct outline *jail_outline(struct run *run, const char *name)
{
    return jail_source_outline(&run->server->jail_source, run_target(run), name);
}

static bool take_frame(void *context, const char *file, int line)
{
    struct frame_search *search = context;
    const char *name = target_name_at(run_target(search->run), file);
    const struct statement *statement =
        *file == '/' ? outline_at(jail_outline(search->run, name), line) : NULL;
    if (statement)
        search->found.statements[search->found.count++] = statement;
    return search->found.count < JAIL_FRAME_LIMIT;
}

struct jail_frames jail_frames_of(struct run *run, const struct task *task)
{
    struct frame_search search = {.run = run};
    thread_each_frame(&task->facts, task->tid, take_frame, &search);
    return search.found;
}
