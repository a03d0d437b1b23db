#include "supervisor/tracing/tasks.h"

#include <signal.h>
#include <stdlib.h>

#include "os/remote.h"

struct task *tasks_add(struct tasks *tasks, pid_t tid)
{
    struct task *task = xcalloc(1, sizeof *task);
    task->tid = tid;
    tasks->born++;
    *ARRAY_PUSH(tasks->items, tasks->count) = task;
    return task;
}

struct task *tasks_add_child(struct tasks *tasks, const struct task *parent, pid_t tid)
{
    struct task *task = tasks_add(tasks, tid);
    struct buf status = {0};
    proc_read(tid, "status", &status);
    task->process = (pid_t)proc_field(buf_text(&status), "Tgid:", 10);
    task->self = (pid_t)proc_field(buf_text(&status), "NStgid:", 10);
    task->self = task->self ? task->self : task->process;
    task->foreign = parent->foreign;
    task->facts = parent->facts;
    task->layers = parent->layers;
    buf_free(&status);
    return task;
}

struct task *tasks_find(const struct tasks *tasks, pid_t tid)
{
    for (size_t i = 0; i < tasks->count; i++)
        if (tasks->items[i]->tid == tid && !tasks->items[i]->dead)
            return tasks->items[i];
    return NULL;
}

void tasks_remove(struct tasks *tasks, struct task *task)
{
    for (size_t i = 0; i < tasks->count; i++) {
        if (tasks->items[i] == task) {
            tasks->items[i] = tasks->items[--tasks->count];
            break;
        }
    }
    free(task->program);
    free(task->followed_text);
    free(task);
}

void tasks_bury(struct tasks *tasks, struct task *task)
{
    task->dead = true;
    task->spawning = false;
    if (task->tid != task->process)
        tasks_remove(tasks, task);
}

size_t tasks_alive(const struct tasks *tasks)
{
    size_t alive = 0;
    for (size_t i = 0; i < tasks->count; i++)
        alive += !tasks->items[i]->dead && !tasks->items[i]->parked;
    return alive;
}

size_t tasks_held(struct tasks *tasks)
{
    size_t spawning = 0;
    for (size_t i = tasks->count; i-- > 0;) {
        struct task *task = tasks->items[i];
        spawning += task->spawning;
        if (task->dead && kill(task->tid, 0) != 0)
            tasks_remove(tasks, task);
    }
    return tasks->count + spawning;
}

void tasks_free(struct tasks *tasks)
{
    while (tasks->count > 0)
        tasks_remove(tasks, tasks->items[0]);
    free(tasks->items);
    *tasks = (struct tasks){0};
}
